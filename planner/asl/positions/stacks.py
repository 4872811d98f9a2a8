"""The units in one place of a position, and which of them move. A scenario goes in, and its changed fields come out."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from planner.asl.game import Game
from planner.asl.saves.units import stack_texts
from planner.files import validate
from rules.asl.arranging import MOST_WAITING_UNITS
from rules.asl.loads import LARGEST_COUNT
from rules.asl.map.hexes import Location, OffMap
from rules.asl.map.map import Map
from rules.asl.movement.move_kind import ORDINARY, MoveKind
from rules.asl.nations import Nation
from rules.asl.scenario import Scenario
from rules.asl.situation import Place
from rules.asl.special_moves.overrun_berserk import BERSERK
from rules.asl.special_moves.rout import ROUT
from rules.asl.stack_notation import MOST_UNITS, parse_stack, write_stack
from rules.asl.units import Stack, State, Unit
from rules.errors import InputError

S = TypeVar("S", bound=Scenario)
Fields = dict[str, Any]
FRIENDS, ENEMIES = "friends", "enemies"
#: The states that a unit has because of where it stands.
STATES_OF_A_PLACE = frozenset(
    {State.ENTRENCHED, State.OUTSIDE, State.ON_WIRE, State.PAST_WIRE, State.WALL_ADVANTAGE, State.MELEE}
)
_MOVES_OF_A_STATE: dict[str | None, MoveKind] = {"rout": ROUT, "berserk": BERSERK}


class Picked(NamedTuple):
    """The player's units at the start, and the indices of those that move."""

    place: Place
    units: Stack
    moving: frozenset[int]


def nation_of(scenario: Scenario, side: str) -> Nation:
    return scenario.enemy_nation if side == ENEMIES else scenario.nation


def read_units(text: str, nation: Nation) -> Stack:
    """Units without their names, so that two that are alike are equal."""
    return tuple(unit.model_copy(update={"name": ""}) for unit in parse_stack(text, nation, MOST_WAITING_UNITS))


def entry_at(area: Map, entry: str | None) -> OffMap | None:
    return None if entry is None else area.entry(entry)


def units_at(scenario: Scenario, area: Map, side: str, place: Place | None) -> Stack:
    """The units as the scenario writes them. Those of no place are the friends who wait and have no entry."""
    if isinstance(place, Location):
        texts = [entry.stack for entry in getattr(scenario, side) if area.location(entry.at) == place]
    else:
        texts = [waiting.stack for waiting in scenario.waiting if entry_at(area, waiting.entry) == place]
    return tuple(unit for text in texts for unit in read_units(text, nation_of(scenario, side)))


def with_units(scenario: Scenario, area: Map, side: str, place: Place | None, units: Sequence[Unit]) -> Fields:
    """Put these units in the place of those that are there."""
    nation = nation_of(scenario, side)
    if isinstance(place, Location):
        new = [{"at": area.name(place), "stack": text} for text in stack_texts(units, nation)]
        entries = getattr(scenario, side)
        return {side: _replaced(entries, [area.location(entry.at) == place for entry in entries], new)}
    entry = place.name if place else None
    waiting = [{"entry": entry, "stack": text} for text in stack_texts(units, nation, LARGEST_COUNT)]
    are_there = [entry_at(area, each.entry) == place for each in scenario.waiting]
    return {"waiting": _replaced(scenario.waiting, are_there, waiting)}


def lifted(units: Iterable[Unit], states: Collection[State] = STATES_OF_A_PLACE) -> Stack:
    """The units as they are when they have been taken out of their place."""
    return tuple(unit.model_copy(update={"states": unit.states.difference(states)}) for unit in units)


def indices_among(some: Stack, units: Stack) -> frozenset[int] | None:
    """Where each of `some` stands among the `units`, if all of them do."""
    found: set[int] = set()
    for unit in some:
        index = next((index for index, other in enumerate(units) if other == unit and index not in found), None)
        if index is None:
            return None
        found.add(index)
    return frozenset(found)


def able_to_move(units: Stack, move: str | None = None) -> frozenset[int]:
    """The units that their states allow this move. A dummy is no unit."""
    kind = _MOVES_OF_A_STATE.get(move, ORDINARY)
    able = [index for index, unit in enumerate(units) if not (unit.unknown or kind.holds_back(unit))]
    return frozenset([index for index in able if kind.only_for in units[index].states] or able)


def picked_stack(scenario: Scenario, area: Map) -> Picked | None:
    """The stack of the position that the question is about. There is none if the question brings its own units."""
    with suppress(InputError):
        place = area.start(scenario.start or "")
        units = units_at(scenario, area, FRIENDS, place)
        if scenario.stack is None:
            has_units = any(not unit.unknown for unit in units)
            return Picked(place, units, able_to_move(units, scenario.move)) if has_units else None
        named = read_units(scenario.stack, scenario.nation)
        if all(unit.counter for unit in named) and (moving := indices_among(named, units)):
            return Picked(place, units, moving)
    return None


def with_picked(scenario: Scenario, area: Map, picked: Picked) -> Fields:
    """Set the units at the start, and say which move. Those that move are known by their values, so each gets some."""
    place, units, moving = picked
    if moving == able_to_move(units, scenario.move) and len(moving) <= MOST_UNITS:
        return with_units(scenario, area, FRIENDS, place, units) | {"stack": None}
    if not moving:
        raise InputError("at least one unit must move")
    if len(moving) > MOST_UNITS:
        raise InputError(f"at most {MOST_UNITS} units move as one stack")
    units = tuple(unit if unit.unknown else unit.model_copy(update={"counter": unit.values}) for unit in units)
    stack = write_stack(tuple(units[index] for index in sorted(moving)), scenario.nation)
    return with_units(scenario, area, FRIENDS, place, units) | {"stack": stack}


def starting_at(scenario: Scenario, area: Map, place: Place) -> Fields:
    """The player's units in this place move. If he has none there, the units that moved so far start there."""
    units, was_picked = units_at(scenario, area, FRIENDS, place), picked_stack(scenario, area)
    if len(able := able_to_move(units, scenario.move)) > MOST_UNITS:
        return with_picked(scenario, area, Picked(place, units, frozenset([min(able)])))
    if any(not unit.unknown for unit in units):
        return {"stack": None}
    if was_picked and was_picked.moving:
        movers = lifted(was_picked.units[index] for index in sorted(was_picked.moving)[:MOST_UNITS])
        return {"stack": write_stack(movers, scenario.nation)}
    return {}


def given_entry(
    scenario: Scenario, area: Map, old: OffMap | None, indices: Collection[int], new: OffMap | None
) -> Fields:
    """Let some of the units that wait at one entry come on at another."""
    if old == new:
        return {}
    units = units_at(scenario, area, FRIENDS, old)
    stay = [unit for index, unit in enumerate(units) if index not in indices]
    rest = changed(scenario, with_units(scenario, area, FRIENDS, old, stay))
    sent = [*units_at(rest, area, FRIENDS, new), *(units[index] for index in sorted(indices))]
    return with_units(rest, area, FRIENDS, new, sent)


def stack_at(scenario: Scenario, side: str, location: str) -> str:
    """The `enemies` or `friends` in one location."""
    return ", ".join(entry.stack for entry in getattr(scenario, side) if entry.at == location)


def with_stack(scenario: Scenario, side: str, location: str, stack: str) -> Fields:
    """Set the `enemies` or `friends` in one location; an empty stack takes them away."""
    entries = getattr(scenario, side)
    others: list[Any] = [entry for entry in entries if entry.at != location]
    if stack.strip():
        places = [entry.at for entry in entries]
        others.insert(places.index(location) if location in places else len(places), {"at": location, "stack": stack})
    return {side: others}


def with_entry(scenario: Scenario, entry: str) -> list[Fields]:
    """The `waiting` units, of which those that had no entry now come on at this edge or hex."""
    if not scenario.waiting:
        raise InputError("an entry is for units that wait off the boards, and this position has none")
    return [{"stack": waiting.stack, "entry": waiting.entry or entry} for waiting in scenario.waiting]


def wave_start(game: Game, scenario: Scenario) -> str | None:
    """A Human Wave is the chain of friends at the start, or else that of the friend who was placed last."""
    with suppress(InputError):
        starts = (scenario.start or "").replace(",", " ").split()
        if starts and all(game.situation.map.location(name) in game.situation.friends_at for name in starts):
            return scenario.start
    return scenario.friends[-1].at if scenario.friends else None


def changed(scenario: S, fields: Fields) -> S:
    return validate(dict(scenario) | fields, type(scenario))


def _replaced(entries: Sequence[Any], are_there: list[bool], new: Sequence[Fields]) -> list[Any]:
    """The new entries take the place in the list of the first that they replace."""
    others = [entry for entry, is_there in zip(entries, are_there, strict=True) if not is_there]
    first = are_there.index(True) if any(are_there) else len(others)
    return [*others[:first], *new, *others[first:]]
