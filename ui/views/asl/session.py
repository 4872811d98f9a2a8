"""The page's state. The scenario lives in the address, and what a click will do is kept beside it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

from planner.asl import Game, PlanScenario, Scenario, set_up
from planner.asl.boards.uploads import PageLibrary
from planner.asl.force.plan import sample_scenario
from planner.asl.positions.force import without_empty_stacks
from planner.asl.positions.new_boards import carried_over
from planner.asl.positions.stacks import Fields, changed, picked_stack, stack_at, with_stack
from planner.asl.routes.routes import ROUTE_TURNS
from planner.files import validate
from rules.asl.map.hexes import Hex
from rules.asl.map.notation import BoardName, split_row
from rules.asl.nations import UnitKind, usual_values
from rules.asl.stack_notation import parse_stack
from rules.errors import InputError
from ui.views.asl.address import PLAN, REST, from_query, to_query
from ui.views.tab import tab, tell, work
from ui.views.widgets import css_name, typed

CLICK_MODES = ("Target", "Another target", "Start", "Enemy", "Friend", "Change a hex")
TARGET, ANOTHER, START, ENEMY, FRIEND, CORRECT = CLICK_MODES
DRAW = "Own route"  # a mode that only the Route tab offers
CLICK_MODE, PICKED, TAB = "click-mode", "picked-hex", "tab"
HEX_TAB, ENEMIES_TAB, WAITING_TAB = "Hex", "Enemies", "Off the map"
CARRIED = "carried"  # the names of the picked hex's counters that the next click moves
_UPLOAD, SHADE, WITHIN, _OWN_PATH = "upload", "shade", "within", "own"
SECONDS = "seconds"  # the time limit of a plan
_NEW_ENEMY = "new-enemy"
USUAL_SHADED_TURNS, MOST_SHADED_TURNS = 2, 6


def scenario() -> Scenario:
    if tab().page == PLAN and PLAN not in work().address and REST not in work().address:
        return sample_scenario()
    return _read(tuple((key, tuple(values)) for key, values in work().address.lists.items()))


@lru_cache(8)
def _read(query: tuple[tuple[str, tuple[str, ...]], ...]) -> Scenario:
    return from_query(dict(query))


def library() -> PageLibrary:
    return PageLibrary.of(work().address.get_all(_UPLOAD))


def game_of(asked: Scenario) -> Game:
    return _first_alike(set_up(asked, library()))


@lru_cache(8)
def _first_alike(game: Game) -> Game:
    """The first of several equal games has already worked out what they would all have to."""
    return game


def hex_named(game: Game, name: str | None) -> Hex | None:
    with suppress(InputError):
        return game.situation.map.hex((name or "").partition("@")[0].removeprefix("off:"))
    return None


def shaded_turns() -> int:
    """With enemies on the map, their fire is shaded instead, or else the odds of one turn."""
    text = work().address.get(SHADE, "")
    if text in map(str, range(MOST_SHADED_TURNS + 1)):
        return int(text)
    if scenario().best_odds:
        return 1
    return 0 if scenario().enemies else USUAL_SHADED_TURNS


def shade(turns: int) -> None:
    work().address[SHADE] = str(turns)


def chosen_turns() -> int | None:
    """The turns that the player will spend on safety. Any change to the scenario drops the choice."""
    text = work().address.get(WITHIN, "")
    return int(text) if text in map(str, range(1, (scenario().turns or ROUTE_TURNS) + 1)) else None


def choose_turns(turns: int) -> None:
    work().address[WITHIN] = str(turns)


def own_path() -> tuple[str, ...]:
    """The route that the player has drawn, from the start. It is dropped when he asks about another start."""
    path = tuple(work().address.get(_OWN_PATH, "").split())
    return path if len(path) > 1 and path[0] == scenario().start else ()


def draw_own_path(path: Sequence[str]) -> None:
    work().address[_OWN_PATH] = " ".join(path) if len(path) > 1 else ""


def new_enemy() -> str:
    return str(work().kept.get(_NEW_ENEMY, usual_values(UnitKind.SQUAD, None, scenario().enemy_nation)))


def set_new_enemy(stack: str) -> None:
    parse_stack(stack)
    work().kept[_NEW_ENEMY] = stack


def stack_field(side: str, location: str) -> dict[str, Any]:
    """The binding of the field for the `enemies` or `friends` in one location."""
    return typed(_stack_key(side, location), stack_at(scenario(), side, location), partial(place, side, location))


def _stack_key(side: str, location: str) -> str:
    return css_name(f"{'enemy' if side == 'enemies' else 'friend'}-at-{location}")


def place(side: str, location: str, stack: str) -> None:
    """Set the `enemies` or `friends` in one location. An empty stack takes them away."""
    if stack.strip():
        parse_stack(stack)
    old = scenario()
    fields = with_stack(old, side, location, stack)
    if not (isinstance(old, PlanScenario) or old.safest or old.sight or old.move):
        had_enemies, has_enemies = bool(old.enemies), bool(fields.get("enemies", old.enemies))
        if had_enemies != has_enemies:  # with enemies on the map, the best odds are the first choice
            fields["best_odds"] = has_enemies
    change_units(fields)


def change_units(fields: Fields) -> None:
    """If the units that were ticked to move are no longer at the start, all who are there move.

    A stack that has gone leaves the force.
    """
    old = scenario()
    new, area = changed(old, fields), game_of(old).situation.map
    if picked_stack(old, area) and not picked_stack(new, area):
        new = changed(new, {"stack": None})
    replace(without_empty_stacks(new, area) if isinstance(new, PlanScenario) else new)


def add_upload(ticket: str) -> None:
    work().address[_UPLOAD] = [*(kept for kept in work().address.get_all(_UPLOAD) if kept != ticket), ticket]


def change(**fields: Any) -> None:
    """Change the scenario. One that cannot be set up is refused, and the page stays as it was."""
    replace(changed(scenario(), fields))


def replace(new: Scenario) -> None:
    """The address names each uploaded board by its content, so a later upload of that name changes nothing here."""
    game_of(new)
    for row in new.boards:
        names = (entry.name for entry in split_row(row) if isinstance(entry, BoardName))
        for ticket in filter(None, map(library().earlier_upload, names)):
            add_upload(ticket)
    _forget_fields_of_those_gone(new)
    kept = {key: work().address.get_all(key) for key in (_UPLOAD, SHADE, SECONDS) if key in work().address}
    if (path := work().address.get(_OWN_PATH, "")).split()[:1] == [new.start]:
        kept[_OWN_PATH] = [path]
    work().address.replace(to_query(new) | kept)
    if tab().page == PLAN and PLAN not in work().address:  # or it would show the sample force
        work().address.setdefault(REST, '{"version":1}')


def _forget_fields_of_those_gone(new: Scenario) -> None:
    """A slip in the field of a stack that has left the map could never be mended."""
    with suppress(InputError):
        for side in ("enemies", "friends"):
            for entry in getattr(scenario(), side):
                if not stack_at(new, side, entry.at):
                    work().drafts.pop(_stack_key(side, entry.at), None)


def open_scenario(new: Scenario) -> None:
    """Show a scenario from a file, with its hexes under the names that the page uses."""
    new = new if new.boards else new.model_copy(update={"boards": scenario().boards})
    area = set_up(new, library()).situation.map
    fields = carried_over(new, area, area)[0] | {"start": new.start, "target": new.target}
    replace(changed(new, fields))
    draw_own_path(())
    work().kept = {key: value for key, value in work().kept.items() if key == TAB and value != HEX_TAB}
    work().drafts.clear()


def change_boards(rows: list[str]) -> None:
    """Lay other boards. Changes and counters stay with the boards that remain."""
    new = set_up(validate({"boards": rows}, Scenario), library())
    old = _game_if_any()
    fields, lost = carried_over(scenario(), old.situation.map, new.situation.map) if old else ({}, 0)
    change(boards=rows, **fields)
    work().kept.pop(PICKED, None)
    if lost:
        what = "1 change or counter" if lost == 1 else f"{lost} changes or counters"
        tell(f"{what} left with the board. Undo brings {'it' if lost == 1 else 'them'} back.")


def click_mode() -> str:
    mode = str(work().kept.get(CLICK_MODE) or TARGET)
    needs_start = not (scenario().start or isinstance(scenario(), PlanScenario))
    return START if mode in (TARGET, ANOTHER, DRAW) and needs_start else mode


def set_click_mode(mode: str) -> None:
    work().kept[CLICK_MODE] = mode
    work().kept.pop(CARRIED, None)
    if mode in (CORRECT, ENEMY):
        work().kept[TAB] = HEX_TAB if mode == CORRECT else ENEMIES_TAB


def _game_if_any() -> Game | None:
    try:
        return set_up(scenario(), library())
    except InputError:
        return None
