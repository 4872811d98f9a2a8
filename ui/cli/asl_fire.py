"""`planner asl los` and `planner asl fire`: what a hex sees, and what the enemy covers."""

from typing import Annotated

from ui.cli.asl_common import (
    Boards,
    BoardsDir,
    Enemies,
    Rules,
    ScenarioFile,
    Season,
    Smoke,
    Weather,
    open_game,
    option,
    print_answer,
    required,
)
from ui.cli.output import JsonFlag, SvgFile

Viewer = Annotated[str | None, option("--from", "HEX", "Who looks, such as H5, 3H5 or H5@1.")]
Only = Annotated[str | None, option("--to", "HEX", "This location alone, with the reasons.")]


def los(
    board: Boards = None,
    start: Viewer = None,
    target: Only = None,
    rules: Rules = None,
    weather: Weather = None,
    season: Season = None,
    smoke: Smoke = None,
    scenario: ScenarioFile = None,
    boards_dir: BoardsDir = None,
    as_json: JsonFlag = False,
    svg: SvgFile = None,
) -> None:
    """Line of sight: all that a hex sees, or one line and what blocks it."""
    from planner import asl
    from ui.words.asl_fire import sight_sections

    given = {"boards": board, "start": start, "rules": rules, "weather": weather, "season": season, "smoke": smoke}
    game, asked = open_game(scenario, boards_dir, **given)
    answer = asl.los(game, required(asked.start, "--from"), target)
    print_answer(game, answer, sight_sections(answer), [], as_json, svg)


def fire(
    board: Boards = None,
    enemies: Enemies = None,
    target: Only = None,
    rules: Rules = None,
    weather: Weather = None,
    season: Season = None,
    smoke: Smoke = None,
    scenario: ScenarioFile = None,
    boards_dir: BoardsDir = None,
    as_json: JsonFlag = False,
    svg: SvgFile = None,
) -> None:
    """What the enemies see, and their fire at a unit that moves there."""
    from planner import asl
    from ui.words.asl_fire import enemy_fire_sections

    given = {"boards": board, "enemies": enemies, "rules": rules, "weather": weather, "season": season, "smoke": smoke}
    game, _ = open_game(scenario, boards_dir, **given)
    answer = asl.enemy_fire(game, target)
    print_answer(game, answer, enemy_fire_sections(answer), [], as_json, svg)
