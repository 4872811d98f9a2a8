"""Judging a finished table. The referee measures shapes, and knows nothing of how they were placed."""

from collections.abc import Callable, Iterable

from rules.answers import Judgement
from rules.dba.battle import Battle
from rules.dba.board import Edge
from rules.dba.deployment.referee import side_problems
from rules.dba.editions import Edition
from rules.dba.planned_landing import planned_landing_problems
from rules.dba.side import Role
from rules.dba.terrain.base_edges import base_edges
from rules.dba.terrain.choice import choice_problems
from rules.dba.terrain.quarters_gaps import gap_problems, quarter_problems, walled_place_problems
from rules.dba.terrain.rivers_roads import river_problems, road_problems
from rules.dba.terrain.sizes import size_problems
from rules.dba.terrain.waterways import waterway_problems
from rules.errors import InputError
from rules.problems import Problem
from rules.prose import counted, listed

_REFEREES: tuple[Callable[[Battle], Iterable[Problem]], ...] = (
    choice_problems,
    size_problems,
    quarter_problems,
    gap_problems,
    walled_place_problems,
    waterway_problems,
    river_problems,
    road_problems,
)


class Verdict(Judgement):
    """Every fault and warning of a battle, the faults first. It is legal if it has no fault."""

    edition: Edition
    base_edges: tuple[Edge, ...]  # where the invader may end up


def check(battle: Battle) -> Verdict:
    """Every fault of a table and of its armies at once."""
    found = [problem for referee in _REFEREES for problem in referee(battle)]
    found += _play_problems(battle) if battle.is_under_way else _set_up_problems(battle)
    problems = tuple(sorted(found, key=lambda problem: not problem.is_error))
    errors = sum(problem.is_error for problem in problems)
    numbers = {"fault": errors, "warning": len(problems) - errors}
    counts = listed(counted(number, noun) for noun, number in numbers.items() if number)
    if errors:
        summary = f"Not legal in DBA {battle.edition}: {counts}."
    else:
        summary = f"Legal in DBA {battle.edition}, with {counts}." if counts else f"Legal in DBA {battle.edition}."
    edges = base_edges(battle).legal
    return Verdict(legal=not errors, edition=battle.edition, summary=summary, problems=problems, base_edges=edges)


def _set_up_problems(battle: Battle) -> list[Problem]:
    return [*side_problems(battle), *(problem for role in Role for problem in planned_landing_problems(battle, role))]


def _play_problems(battle: Battle) -> list[Problem]:
    """The set-up rules hold for the start of a battle, and not for the table as it now stands."""
    from rules.dba.bounds.battle_file import replayed, table_state  # loads all the rules of play
    from rules.dba.play.start import position_problems

    try:
        if impossible := position_problems(table_state(battle)):
            return impossible
        start = replayed(battle).battle
    except InputError as error:
        return [Problem(rule="play", message=str(error))]
    if start.is_under_way:
        message = "the battle is under way and the file does not show how it was deployed, so that is not judged"
        return [Problem(level="warning", rule="under way", message=message)]
    return [one.model_copy(update={"message": f"as deployed, {one.message}"}) for one in side_problems(start)]
