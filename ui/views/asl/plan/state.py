"""The state of a question about a whole force. Its scenario lives in the address, as a route's does."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from planner.asl import PlanScenario, set_up
from planner.asl.force.plan import TIME_LIMIT_S
from planner.asl.positions.force import has_movers
from rules.asl.force.force import read_force
from rules.asl.force.scenario import StackEntry, UnitEntry, WeaponEntry
from rules.asl.map.hexes import Location
from rules.asl.map.map import Map
from rules.asl.situation import Place
from rules.asl.stack_notation import told_apart
from rules.errors import InputError
from ui.views.asl import session
from ui.views.asl.map import clicks
from ui.views.tab import work

Entry = UnitEntry | WeaponEntry | StackEntry

FORCE_MODES = (session.TARGET, session.ANOTHER, session.START)
TIME_LIMITS_S = (TIME_LIMIT_S, 30.0, 120.0, 600.0)
TURN = "turn"
_CHOSEN, _TURNS_FOR_SAFETY = "chosen", "turns-set-for-safety"
_USUAL_SAFE_TURNS = 4


def scenario() -> PlanScenario:
    read = session.scenario()
    assert isinstance(read, PlanScenario)
    return read


def shown_turn(turns: int) -> int | None:
    """None for the whole plan. Any change to the scenario goes back to that."""
    text = work().address.get(TURN, "")
    return int(text) if text in map(str, range(turns + 1)) else None


def show_turn(turn: int | None) -> None:
    if turn is None:
        work().address.pop(TURN, None)
    else:
        work().address[TURN] = str(turn)


def time_limit_s() -> float:
    text = work().address.get(session.SECONDS, "")
    return next((limit for limit in TIME_LIMITS_S if text == f"{limit:g}"), TIME_LIMIT_S)


def set_time_limit(limit_s: float) -> None:
    work().address[session.SECONDS] = f"{limit_s:g}"


def put_safety_first(is_on: bool) -> None:
    """Safety needs a limit on the turns. One that we set goes again with it, and the player's own stays."""
    turns = scenario().turns
    if is_on and turns is None:
        turns = work().kept[_TURNS_FOR_SAFETY] = _USUAL_SAFE_TURNS
    elif not is_on and work().kept.pop(_TURNS_FOR_SAFETY, None) == turns:
        turns = None
    session.change(safest=is_on, turns=turns)


def entry_names(asked: PlanScenario) -> list[str]:
    """The units, the weapons and then the stacks, each under a name of its own."""
    names = [unit.name or unit.unit for unit in asked.force] + [weapon.name for weapon in asked.weapons]
    names += [f"Stack at {stack.at}" for stack in asked.stacks]
    return told_apart(names)


def chosen(asked: PlanScenario) -> list[str]:
    """The entries that a click on the map is for. At first that is the first unit."""
    names = entry_names(asked)
    return [name for name in work().kept.get(_CHOSEN, names[:1]) if name in names]


def choose(names: Sequence[str]) -> None:
    work().kept[_CHOSEN] = list(names)


def change_entries(field: str, rows: Sequence[Mapping[str, str]]) -> None:
    """Take the rows of one table. A chosen entry stays chosen under a new name, and no other takes its place."""
    old = scenario()
    was_chosen, names = chosen(old), entry_names(old)
    session.change(**{field: rows})
    if scenario().force:  # the units are checked alone, so that a wrong weapon cannot keep them from being mended
        checked = scenario().model_copy(update={"weapons": ()}) if field == "force" else scenario()
        read_force(set_up(checked, session.library()).situation, checked)
    new_names = entry_names(scenario())
    if len(new_names) == len(names):
        renamed = {name: new for name, new in zip(names, new_names, strict=True) if new not in names}
        was_chosen = [renamed.get(name, name) for name in was_chosen]
    if names:
        choose(was_chosen)


def empty_the_force() -> None:
    session.change(force=[], weapons=[], stacks=[])
    work().kept.pop(_CHOSEN, None)
    work().drafts.clear()


def chosen_entries(asked: PlanScenario) -> list[Entry]:
    return [_entries(asked)[index] for index in _chosen_indices(asked)]


def drop_stack(at: str) -> None:
    """The stack leaves the force, and stays on the map."""
    was_chosen = chosen(scenario())
    session.change(stacks=[entry for entry in scenario().stacks if entry.at != at])
    choose(was_chosen)


def leave_behind(at: str, stay: str) -> None:
    session.change(stacks=[dict(entry) | {"stay": stay} if entry.at == at else entry for entry in scenario().stacks])


def pick_waiting(entry: str) -> None:
    if not _pick([session.game_of(scenario()).situation.map.start(entry)]):
        raise InputError("none of these units can move")
    session.set_click_mode(session.TARGET)


def click(hex_name: str) -> None:
    """A click on one of the player's stacks chooses it, and takes it into the force. Then comes its target."""
    asked, mode = scenario(), session.click_mode()
    if mode not in FORCE_MODES:
        clicks.edit_position(hex_name)
        return
    situation = session.game_of(asked).situation
    hex = situation.map.hex(hex_name)
    floors = (Location(hex, floor) for floor in situation.map.cells[hex].floors)
    if mode == session.TARGET and _pick([at for at in floors if at not in situation.held]):
        return
    if not chosen(asked):
        raise InputError("first choose the units or weapons that the click is for, or click one of your stacks")
    if mode == session.START and any(isinstance(entry, StackEntry) for entry in chosen_entries(asked)):
        raise InputError("a stack of the position starts where it stands; move its counters in the Hex tab")
    session.change(**clicked(situation.map, asked, _chosen_indices(asked), mode, hex_name))


def clicked(area: Map, asked: PlanScenario, entries: Sequence[int], mode: str, hex_name: str) -> dict[str, Any]:
    """The scenario's lists after a click. A second click on another target takes it away again."""
    rows = [dict(entry) for entry in _entries(asked)]
    for row in (rows[entry] for entry in entries):
        if mode == session.START:
            row["at"] = hex_name
        elif mode == session.ANOTHER:
            row["to"] = clicks.toggled(area, row["to"], hex_name)
        else:
            row["to"] = [hex_name]
    units, typed = len(asked.force), len(asked.force) + len(asked.weapons)
    return {"force": rows[:units], "weapons": rows[units:typed], "stacks": rows[typed:]}


def _entries(asked: PlanScenario) -> list[Entry]:
    return [*asked.force, *asked.weapons, *asked.stacks]


def _chosen_indices(asked: PlanScenario) -> list[int]:
    return [entry_names(asked).index(name) for name in chosen(asked)]


def _pick(places: Sequence[Place]) -> bool:
    """Choose all who can move from these places, and say whether there are any."""
    asked = scenario()
    area = session.game_of(asked).situation.map

    def start_of(entry: Entry) -> Place | None:
        with suppress(InputError):
            return area.start(entry.at)
        return None

    new = [at for at in places if at not in map(start_of, asked.stacks) and has_movers(asked, area, at)]
    if new:
        session.change(stacks=[*asked.stacks, *({"at": area.name(at)} for at in new)])
    named = zip(entry_names(scenario()), _entries(scenario()), strict=True)
    if names := [name for name, entry in named if start_of(entry) in places]:
        choose(names)
    return bool(names)
