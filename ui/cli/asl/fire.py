"""`planner asl los` and `planner asl fire`: what a hex sees, and what the enemy covers."""

from typing import Annotated

from planner import asl
from ui.cli.asl.options import Outputs, ScenarioTable, required
from ui.cli.options import option

Viewer = Annotated[str | None, option("--from", "HEX", "Who looks, such as H5, 3H5 or H5@1.")]
Only = Annotated[str | None, option("--to", "HEX", "This location alone, with the reasons.")]


def los(*, start: Viewer = None, target: Only = None, table: ScenarioTable, outputs: Outputs) -> None:
    """Line of sight: all that a hex sees, or one line and what blocks it."""
    game, asked = table.open(start=start)
    outputs.emit(game, asl.los(game, required(asked.start, "--from"), target))


def fire(*, target: Only = None, table: ScenarioTable, outputs: Outputs) -> None:
    """What the enemies see, and their fire at a unit that moves there."""
    game, _ = table.open()
    outputs.emit(game, asl.enemy_fire(game, target))
