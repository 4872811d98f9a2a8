"""The page's state. The scenario lives in the address; only what a click will do lives in the session."""

from typing import Any

from planner.asl import Game, Library, Scenario, set_up
from planner.asl.boards.uploads import kept_uploads
from planner.asl.force.plan import sample_scenario
from planner.asl.routes.routes import ROUTE_TURNS
from planner.asl.scenario_edits import carried_over, stack_at, with_stack
from planner.files import validate
from rules.asl.stack_notation import parse_stack
from rules.errors import InputError
from ui.views.asl.address import PLAN, from_query, to_query
from ui.views.tab import tab, tell, work

TARGET, START, ENEMY, FRIEND, CORRECT = CLICK_MODES = ("Target", "Start", "Enemy", "Friend", "Change a hex")
CLICK_MODE, PICKED, TAB = "click-mode", "picked-hex", "tab"
HEX_TAB, ENEMIES_TAB = "Hex", "Enemies"
_UPLOAD, _SHADE, _WITHIN = "upload", "shade", "within"
SECONDS = "seconds"  # the time limit of a plan
_NEW_ENEMY, _USUAL_ENEMY = "new-enemy", "4-6-7"
USUAL_SHADED_TURNS, MOST_SHADED_TURNS = 2, 6


def scenario() -> Scenario:
    if tab().page == PLAN and PLAN not in work().address:
        return sample_scenario()
    return from_query(work().address.lists)


def library() -> Library:
    """No paths: an address must not be able to name a file on this machine."""
    return Library(uploads=kept_uploads(work().address.get_all(_UPLOAD)), folder=None)


def shaded_turns() -> int:
    """With enemies on the map, their fire is shaded instead, unless the player asks for both."""
    text = work().address.get(_SHADE, "")
    if text in map(str, range(MOST_SHADED_TURNS + 1)):
        return int(text)
    return 0 if scenario().enemies else USUAL_SHADED_TURNS


def shade(turns: int) -> None:
    work().address[_SHADE] = str(turns)


def chosen_turns() -> int | None:
    """The turns that the player will spend on safety. Any change to the scenario drops the choice."""
    text = work().address.get(_WITHIN, "")
    return int(text) if text in map(str, range(1, (scenario().turns or ROUTE_TURNS) + 1)) else None


def choose_turns(turns: int) -> None:
    work().address[_WITHIN] = str(turns)


def new_enemy() -> str:
    return str(work().kept.get(_NEW_ENEMY, _USUAL_ENEMY))


def set_new_enemy(stack: str) -> None:
    parse_stack(stack)
    work().kept[_NEW_ENEMY] = stack


def add_upload(ticket: str) -> None:
    work().address[_UPLOAD] = [*(kept for kept in work().address.get_all(_UPLOAD) if kept != ticket), ticket]


def change(**fields: Any) -> None:
    """Change the scenario. One that cannot be set up is refused, and the page stays as it was."""
    old = scenario()
    replace(validate(dict(old) | fields, type(old)))


def replace(new: Scenario) -> None:
    set_up(new, library())
    kept = {key: work().address.get_all(key) for key in (_UPLOAD, _SHADE, SECONDS) if key in work().address}
    work().address.replace(to_query(new) | kept)


def open_scenario(new: Scenario) -> None:
    """Show a scenario from a file, with its hexes under the names that the page uses."""
    new = new if new.boards else new.model_copy(update={"boards": scenario().boards})
    area = set_up(new, library()).situation.map
    fields = carried_over(new, area, area)[0] | {"start": new.start, "target": new.target}
    replace(validate(dict(new) | fields, type(new)))
    work().kept.pop(PICKED, None)


def change_boards(rows: list[str]) -> None:
    """Lay other boards. Changes and counters stay with the boards that remain."""
    new = set_up(validate({"boards": rows}, Scenario), library())
    old = _game_if_any()
    fields, lost = carried_over(scenario(), old.situation.map, new.situation.map) if old else ({}, 0)
    change(boards=rows, **fields)
    work().kept.pop(PICKED, None)
    if lost:
        what = "1 change or counter" if lost == 1 else f"{lost} changes or counters"
        tell(f"{what} left with the board. The browser's Back undoes it.")


def click(hex_name: str) -> None:
    """A click on the map. After the start comes the target."""
    mode = click_mode()
    if mode == CORRECT:
        work().kept[PICKED], work().kept[TAB] = hex_name, HEX_TAB
    elif mode == ENEMY:
        held = stack_at(scenario(), "enemies", hex_name)
        change(**with_stack(scenario(), "enemies", hex_name, "" if held else new_enemy()))
    elif mode == FRIEND:
        _place_friend(hex_name)
    elif mode == START:
        change(start=hex_name)
        work().kept[CLICK_MODE] = TARGET
    else:
        change(target=hex_name)


def _place_friend(hex_name: str) -> None:
    """A click places a copy of the stack, or takes it away. A Human Wave starts from the friend placed last."""
    now = scenario()
    held = stack_at(now, "friends", hex_name)
    start = {"start": hex_name} if now.move == "human-wave" and not held else {}
    change(**with_stack(now, "friends", hex_name, "" if held else now.units), **start)


def click_mode() -> str:
    mode = str(work().kept.get(CLICK_MODE) or TARGET)
    return START if mode == TARGET and not scenario().start else mode


def set_click_mode(mode: str) -> None:
    work().kept[CLICK_MODE] = mode
    if mode in (CORRECT, ENEMY):
        work().kept[TAB] = HEX_TAB if mode == CORRECT else ENEMIES_TAB


def _game_if_any() -> Game | None:
    try:
        return set_up(scenario(), library())
    except InputError:
        return None
