"""Opening a saved game or a log for one side, and reading a scenario from a file of either kind."""

import re
from collections import Counter as Tally
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from planner.asl.boards.library import Library
from planner.asl.boards.missing import MissingError
from planner.asl.game import set_up
from planner.asl.saves import remarks
from planner.asl.saves.answers import Imported
from planner.asl.saves.boards import SavedMap, read_boards
from planner.asl.saves.counters import INFANTRY, Kind, counter_of
from planner.asl.saves.placing import Placing
from planner.asl.saves.secrets import SavedStack, nations_in_sight, needs_a_side, seen_by
from planner.asl.saves.sides import adjective, parse_side, rules_nation, side_needed
from planner.asl.saves.stacks import ENEMY, FRIEND, Standing, read_stack
from planner.asl.saves.vassal.container import game_text, is_save
from planner.asl.saves.vassal.limits import MOST_FILE_BYTES
from planner.asl.saves.vassal.replay import replay
from planner.asl.saves.waiting import OffBoards
from planner.files import parse, read_bytes, validate
from planner.files.reading import require_small
from rules.asl.boards.changes import Changes
from rules.asl.force.scenario import PlanScenario
from rules.asl.map.map import Map
from rules.asl.nations import AXIS, Nation
from rules.asl.scenario import Scenario
from rules.errors import InputError, within
from rules.prose import counted, listed, sentence

_TURN = re.compile(r"(?:Axis|Allied) Turn [0-9]+ - \w+")
_NO_BOARDS = "The save has no boards, so every counter lies off them."
_NO_SIDE = "No side was named, so hidden counters are left out."


class _Table(NamedTuple):
    """A save with both sides' secrets still in it."""

    saved_map: SavedMap
    stacks: list[SavedStack]
    switches: frozenset[str]

    @property
    def nations(self) -> tuple[str, ...]:
        # Without boards, the whole window is the table.
        return nations_in_sight(
            [stack._replace(on_board=stack.on_board or not self.saved_map.rows) for stack in self.stacks]
        )


def read_scenario(path: str | Path, side: str | None = None, library: Library | None = None) -> Scenario:
    """Read a scenario file, or a VASL save or log as `side` sees it.

    `side` is a nation, several between commas, `axis` or `allied`. A save's boards are looked up in `library`. A
    scenario's board paths start from its own folder: pass that to `set_up`.
    """
    content = read_bytes(Path(path), MOST_FILE_BYTES)
    if is_save(content, str(path)):
        scenario = open_save(content, str(path), side, library).scenario
        if not scenario.boards:
            raise InputError(f"{path} has no boards; choose them in VASL, and save the game again")
        return scenario
    require_small(content, str(path))
    if side is not None:
        raise InputError(f"a side is chosen only for a VASL save; {path} is a scenario, which says who the friends are")
    try:
        return parse(content, Scenario, str(path))
    except InputError:
        if _is_plan(content):
            raise InputError(f"{path} is the plan of a force; open it with planner asl plan") from None
        raise


def nations_in(content: bytes, file_name: str, library: Library | None = None) -> tuple[str, ...]:
    """The nations from which a player chooses his side. One that has only hidden units is not among them."""
    return _read(content, file_name, library or Library()).nations


def open_save(
    content: bytes, file_name: str, side: str | None = None, library: Library | None = None, entries: Sequence[str] = ()
) -> Imported:
    """A save as `side` sees it. `entries` give waiting units an edge: `north`, or `north=2 x 4-6-7, 9-1`."""
    library = library or Library()
    table = _read(content, file_name, library)
    if side is None and needs_a_side(table.stacks, table.nations):
        raise side_needed(file_name, table.nations)
    friends = frozenset(table.nations) if side is None else parse_side(side, table.nations)
    view = table._replace(stacks=seen_by(friends, table.stacks, with_hidden=side is not None))
    with within(file_name):
        return _imported(view, friends, library, entries, [_NO_SIDE] if side is None and friends else [])


def _is_plan(content: bytes) -> bool:
    with suppress(InputError):
        parse(content, PlanScenario, "")
        return True
    return False


def _read(content: bytes, file_name: str, library: Library) -> _Table:
    with within(file_name):
        boards, piles, switches = replay(game_text(content))
        saved_map = read_boards(boards, library, keep_levels="PersistElevation" in switches)
    stacks = [SavedStack(x, y, saved_map.spot(x, y) is not None, list(map(counter_of, faces))) for x, y, faces in piles]
    return _Table(saved_map, stacks, switches)


def _imported(
    view: _Table, friends: frozenset[str], library: Library, entries: Sequence[str], warnings: list[str]
) -> Imported:
    saved_map = view.saved_map
    stacks = [(saved_map.spot(stack.x, stack.y), read_stack(stack.counters, friends)) for stack in view.stacks]
    seen = [each for _, stack in stacks for each in stack]
    nation = _commonest(seen, FRIEND) or rules_nation(min(friends, default=Nation.GERMAN))
    enemy_nation = _commonest(seen, ENEMY) or (Nation.RUSSIAN if nation in AXIS else Nation.GERMAN)
    area, lacking = _map(saved_map, library)
    on_boards = Placing([(spot, stack) for spot, stack in stacks if spot], saved_map, area)
    off_boards = OffBoards([each for spot, stack in stacks if not spot for each in stack], friends, nation)
    off_boards.send(entries)
    warnings = [
        *warnings,
        *remarks.on_sides(seen),
        *remarks.on_conditions(seen, view.switches),
        *on_boards.remarks,
        *off_boards.warnings,
    ]
    position = {
        "boards": saved_map.rows,
        "changes": Changes(boards=saved_map.changes, hexes=on_boards.terrain),
        "nation": nation,
        "enemy_nation": enemy_nation,
        "friends": on_boards.stacks(FRIEND, nation),
        "enemies": on_boards.stacks(ENEMY, enemy_nation),
        "counters": on_boards.map_counters,
        "waiting": off_boards.stacks,
        "warnings": warnings,
    }
    scenario = validate(position, Scenario)
    if area:
        all_warnings = set_up(scenario, library).situation.warnings
    else:
        all_warnings = (*lacking, *warnings, *on_boards.unmodelled)
    return Imported(
        summary=_summary(seen, saved_map, on_boards, off_boards),
        side=tuple(sorted({each.counter.nation for each in seen} & friends)),
        boards=scenario.boards,
        boards_found=area is not None,
        turn=next((each.counter.name for each in seen if _TURN.fullmatch(each.counter.name)), None),
        counters=on_boards.counters,
        waiting=off_boards.counters,
        warnings=all_warnings,
        scenario=scenario,
        marked_weather=remarks.marked_weather(seen),
    )


def _map(saved_map: SavedMap, library: Library) -> tuple[Map | None, list[str]]:
    """The map of the save's boards, or else why it cannot be had."""
    if not saved_map.rows:
        return None, [_NO_BOARDS]
    try:
        boards_alone = Scenario(boards=tuple(saved_map.rows), changes=Changes(boards=saved_map.changes))
        return set_up(boards_alone, library).situation.map, []
    except InputError as error:
        guessed = any(board.guessed for board in saved_map.boards)
        if not (guessed or isinstance(error, MissingError)):
            raise
        assumed = ["Hexes are named as on boards of the usual size, and levels are not checked."] if guessed else []
        return None, [sentence(str(error)), *assumed]


def _commonest(seen: Sequence[Standing], side: str) -> Nation | None:
    nations = Tally(each.counter.nation for each in seen if each.side == side)
    return rules_nation(min(nations, key=lambda nation: (-nations[nation], nation))) if nations else None


def _summary(seen: Sequence[Standing], saved_map: SavedMap, on_boards: Placing, off_boards: OffBoards) -> str:
    nations = sorted(
        {each.counter.nation for each in seen if each.side == FRIEND and each.kind in (*INFANTRY, Kind.VEHICLE)}
    )
    whose = f"The {listed(map(adjective, nations))} side has" if nations else "Your side has"
    ours, theirs = (sum(each.side == side for each in on_boards.counters) for side in (FRIEND, ENEMY))
    waiting = sum(each.kind in INFANTRY for each in off_boards.counters)
    boards = counted(len(saved_map.boards), "board")
    return (
        f"{whose} {counted(ours, 'unit')} on {boards} and {waiting} waiting to enter, and sees {theirs} of the enemy."
    )
