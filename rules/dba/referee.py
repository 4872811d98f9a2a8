"""Judging a finished table. The referee measures shapes, and knows nothing of how they were placed."""

from collections.abc import Callable, Iterable

from rules.dba.battle import Battle
from rules.dba.board import Edge
from rules.dba.deployment.referee import judge_sides
from rules.dba.editions import Edition
from rules.dba.problems import Problem
from rules.dba.terrain.base_edges import base_edges
from rules.dba.terrain.choice import judge_choice
from rules.dba.terrain.placement import judge_gaps, judge_quarters, judge_walled_places
from rules.dba.terrain.rivers_roads import judge_rivers, judge_roads
from rules.dba.terrain.sizes import judge_sizes
from rules.dba.terrain.waterways import judge_waterways
from rules.models import Model
from rules.prose import counted

Judge = Callable[[Battle], Iterable[Problem]]

_JUDGES: tuple[Judge, ...] = (
    judge_choice,
    judge_sizes,
    judge_quarters,
    judge_gaps,
    judge_walled_places,
    judge_waterways,
    judge_rivers,
    judge_roads,
    judge_sides,
)


class Verdict(Model):
    """Every fault and warning of a battle. It is legal if it has no fault."""

    legal: bool
    edition: Edition
    summary: str
    problems: tuple[Problem, ...]  # errors first
    base_edges: tuple[Edge, ...]  # where the invader may end up

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.level == "error"]


def check(battle: Battle) -> Verdict:
    """Every fault of a table and of its armies at once."""
    found = (problem for judge in _JUDGES for problem in judge(battle))
    problems = tuple(sorted(found, key=lambda problem: problem.level))
    errors = sum(problem.level == "error" for problem in problems)
    warnings = counted(len(problems) - errors, "warning") if len(problems) > errors else ""
    if errors:
        summary = f"Not legal in DBA {battle.edition}: {counted(errors, 'fault')}{' and ' * bool(warnings)}{warnings}."
    else:
        summary = f"Legal in DBA {battle.edition}{', with ' * bool(warnings)}{warnings}."
    edges = base_edges(battle).legal
    return Verdict(legal=not errors, edition=battle.edition, summary=summary, problems=problems, base_edges=edges)
