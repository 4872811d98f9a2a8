"""Reading a force's scenario, and planning its move. The solver loads only when `plan` is called."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from planner.asl.force.answers import Plan
from planner.asl.game import Game
from planner.asl.saves.vassal.container import is_save
from planner.files import parse, read_bytes
from planner.progress import Clock, Progress, finishing
from rules.asl.force.force import read_force
from rules.asl.force.mustering import mustered
from rules.asl.force.scenario import MOST_PLAN_TURNS, PlanScenario, require_units
from rules.asl.movement.orders import Limits
from rules.errors import InputError, within

TIME_LIMIT_S, FIRST_PLAN_S = 7, 60
_SAMPLE = "reinforcements.yaml"


def plan(
    game: Game, scenario: PlanScenario, *, time_limit_s: float | None = None, progress: Progress | None = None
) -> Plan:
    """The best plan for the scenario's units, weapons and stacks: fewest turns, then fewest CX turns, then fewest MF.

    `game` is `set_up(scenario)`. If the scenario says `safest`, safety comes first, within its `turns`. At the time
    limit, or when `progress` is stopped, the answer is the best plan so far. Without a limit that is after 7 s, or
    up to 60 s while there is no plan yet. Bad input raises `InputError`; demands that cannot be met give
    an answer with `found` false.
    """
    clock = Clock(time_limit_s, progress, usual_s=TIME_LIMIT_S, grace_s=FIRST_PLAN_S)
    situation, scenario = mustered(game.situation, scenario)
    force = read_force(situation, scenario)
    if scenario.safest and not situation.enemies:
        raise InputError("the safest plan needs enemies on the map; add some, as in enemies: [S2=4-6-7]")
    if scenario.safest and not scenario.turns:
        raise InputError("the safest plan needs a limit on its turns; add one, as in turns: 4")
    from planner.asl.force.problem.problem import Request
    from planner.asl.force.report import answer

    limits = Limits(scenario.turns or MOST_PLAN_TURNS, scenario.advance, scenario.cx)
    with finishing():
        return answer(Request(situation, force, limits, scenario.safest), clock)


def read_plan_scenario(path: str | Path) -> PlanScenario:
    """Read a scenario for `plan`. Its board paths start from its own folder: pass that to `set_up`."""
    content = read_bytes(Path(path))
    if is_save(content, str(path)):
        raise InputError(f"{path} is a VASL save, which does not say where the units go; give it as the --scenario")
    scenario = parse(content, PlanScenario, str(path))
    with within(str(path)):
        require_units(scenario)
    return scenario


def sample_text() -> str:
    return (files("planner.asl.force") / "samples" / _SAMPLE).read_text("utf-8")


@cache
def sample_scenario() -> PlanScenario:
    return parse(sample_text().encode(), PlanScenario, _SAMPLE)
