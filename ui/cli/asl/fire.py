"""`planner asl los` and `planner asl fire`: what a hex sees, and what the enemy covers."""

from typing import Annotated

from ui.cli.asl.options import ScenarioFile, Table, print_answer, required
from ui.cli.options import grouped, option
from ui.cli.output import JsonFlag, SvgFile

Viewer = Annotated[str | None, option("--from", "HEX", "Who looks, such as H5, 3H5 or H5@1.")]
Only = Annotated[str | None, option("--to", "HEX", "This location alone, with the reasons.")]


@grouped
def los(
    *,
    start: Viewer = None,
    target: Only = None,
    table: Table,
    scenario: ScenarioFile = None,
    as_json: JsonFlag = False,
    svg: SvgFile = None,
) -> None:
    """Line of sight: all that a hex sees, or one line and what blocks it."""
    from planner import asl
    from ui.words.asl.fire import sight_sections

    game, asked = table.open(scenario, start=start)
    answer = asl.los(game, required(asked.start, "--from"), target)
    print_answer(game, answer, sight_sections(answer), [], as_json, svg)


@grouped
def fire(
    *,
    target: Only = None,
    table: Table,
    scenario: ScenarioFile = None,
    as_json: JsonFlag = False,
    svg: SvgFile = None,
) -> None:
    """What the enemies see, and their fire at a unit that moves there."""
    from planner import asl
    from ui.words.asl.fire import enemy_fire_sections

    game, _ = table.open(scenario)
    answer = asl.enemy_fire(game, target)
    print_answer(game, answer, enemy_fire_sections(answer), [], as_json, svg)
