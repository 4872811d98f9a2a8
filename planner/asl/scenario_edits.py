"""What the page's controls do to a scenario. Plain functions: a scenario in, its changed fields out."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from planner.asl import Game, PlanScenario, Scenario
from planner.files import validate
from rules.asl.boards.changes import BUILDINGS
from rules.asl.force.scenario import StackEntry, UnitEntry, WeaponEntry
from rules.asl.map.hexes import EDGES, Hex, Lane, OffMap, opposite
from rules.asl.map.map import Map
from rules.asl.map.terrain import Terrain
from rules.asl.map_counters import parse_counter, place_counter
from rules.asl.movement.move_kind import ORDINARY
from rules.asl.movement.movers import take_movers
from rules.asl.scenario import CounterEntry, PlacedStack
from rules.asl.situation import Place
from rules.errors import InputError, within
from rules.names import quote

Fields = dict[str, Any]
_QUESTION = frozenset({"stack", "start", "target", "turns", "climb", "safest", "sight", "move", "morale"})


def hexside_name(area: Map, hex: Hex, side: int) -> str:
    """The one name that a hexside has, from whichever of its hexes it is seen."""
    other = hex.neighbour(side)
    return area.name(Lane(other, opposite(side)) if other in area.cells and other < hex else Lane(hex, side))


def corrected(scenario: Scenario, kind: str, name: str, **values: Any) -> Fields:
    """Change one of the `hexes` or `hexsides`, keeping what was changed there before."""
    changes = scenario.changes.model_dump(exclude_defaults=True)
    entry = changes.setdefault(kind, {}).setdefault(name, {})
    if "terrain" in values and BUILDINGS.keys().isdisjoint(values["terrain"]):
        entry.pop("floors", None)
        entry.pop("stairs", None)
    if "terrain" in values:  # the lanes ran round the old terrain
        entry.pop("bypass", None)
    entry.update(values)
    return {"changes": changes}


def newest_wins(chosen: Sequence[str], held: Sequence[str]) -> list[str]:
    """The terrain of a hex that `held` some. Brush replaces grain, and rubble a building; a gully is added."""
    added = [name for name in chosen if name not in held]
    return [name for name in chosen if name in added or all(_can_share(name, new) for new in added)]


def _can_share(one: str, other: str) -> bool:
    """A building stands in the place of any cover but woods."""
    slots = {"cover" if name in BUILDINGS else Terrain(name).slot for name in (one, other)}
    return len(slots) == 2 or (Terrain.WOODS in (one, other) and (one in BUILDINGS or other in BUILDINGS))


def uncorrected(scenario: Scenario, area: Map, hex: Hex) -> Fields:
    """Put a hex and its hexsides back as the board has them."""
    names = {area.name(hex), *(hexside_name(area, hex, side) for side in range(6))}
    changes = scenario.changes.model_dump(exclude_defaults=True, exclude={"hexes": names, "hexsides": names})
    return {"changes": changes}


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


def force_on(position: Scenario, plan: PlanScenario) -> PlanScenario:
    """The plan, on a position that gives all that the plan's own file leaves unsaid."""
    table = {key: getattr(position, key) for key in position.model_fields_set - _QUESTION}
    return validate(table | {key: getattr(plan, key) for key in plan.model_fields_set}, PlanScenario)


def without_force(game: Game, plan: PlanScenario) -> Game:
    """The game without those of its friends that the plan's units name, so that none counts twice for stacking."""
    situation = game.situation
    for entry in plan.force:
        with within(f"unit {quote(entry.name or entry.unit)}"):
            situation, stack = take_movers(situation, entry.unit, situation.start(entry.at), ORDINARY)
            if why := ORDINARY.held_back(stack):
                raise InputError(why)
    return replace(game, situation=situation)


def wave_start(game: Game, scenario: Scenario) -> str | None:
    """A Human Wave is the chain of friends at the start, or else that of the friend who was placed last."""
    with suppress(InputError):
        starts = (scenario.start or "").replace(",", " ").split()
        if starts and all(game.situation.map.location(name) in game.situation.friends_at for name in starts):
            return scenario.start
    return scenario.friends[-1].at if scenario.friends else None


def carried_over(scenario: Scenario, old: Map, new: Map) -> tuple[Fields, int]:
    """The scenario's hexes under their names on a new map, and how many entries lay on boards that are gone."""
    places = _NewPlaces(old, new)
    hexes, sides = scenario.changes.hexes, scenario.changes.hexsides

    def lanes(name: str, neighbours: tuple[str, ...] | None) -> list[str] | None:
        moved = (places.lane(f"{name}/{other}") for other in neighbours or ())
        return None if neighbours is None else [new.name(lane).partition("/")[2] for lane in moved if lane]

    def counters(entries: tuple[PlacedStack, ...]) -> list[Fields]:
        return [{"at": at, "stack": entry.stack} for entry in entries if (at := places.name(entry.at))]

    def others(entries: tuple[CounterEntry, ...]) -> list[Fields]:
        return [{"at": at, "counter": entry.counter} for entry in entries if (at := places.counter(entry))]

    kept: Fields = {
        "hexes": {
            moved: dict(change) | {"bypass": lanes(name, change.bypass)}
            for name, change in hexes.items()
            if (moved := places.name(name))
        },
        "hexsides": {
            hexside_name(new, lane.hex, lane.side): change
            for name, change in sides.items()
            if (lane := places.lane(name))
        },
    }
    placed: Fields = {
        "enemies": counters(scenario.enemies),
        "friends": counters(scenario.friends),
        "counters": others(scenario.counters),
        "smoke": [moved for name in scenario.smoke if (moved := places.name(name))],
    }
    before = len([*hexes, *sides, *scenario.enemies, *scenario.friends, *scenario.smoke, *scenario.counters])
    targets = filter(None, (places.end(name, old.start) for name in (scenario.target or "").split(",")))
    ends: Fields = {"start": places.end(scenario.start, old.start), "target": ", ".join(targets) or None}
    ends["waiting"] = [dict(each) | {"entry": places.end(each.entry, old.start)} for each in scenario.waiting]
    if isinstance(scenario, PlanScenario):
        ends |= {"force": list(map(places.mover, scenario.force)), "weapons": list(map(places.mover, scenario.weapons))}
        ends["stacks"] = list(map(places.mover, scenario.stacks))
    labels = {board.label for board in new.placements}
    whole_boards: Fields = {
        "terrain": scenario.changes.terrain,
        "boards": {label: change for label, change in scenario.changes.boards.items() if label in labels},
        "overlays": scenario.changes.overlays if labels == {board.label for board in old.placements} else (),
    }
    return {"changes": kept | whole_boards, **placed, **ends}, before - sum(
        map(len, (*kept.values(), *placed.values()))
    )


class _NewPlaces:
    """Finds a place of one map on another, by its board and its printed name."""

    def __init__(self, old: Map, new: Map) -> None:
        self._old, self._new = old, new
        laid = {board.label: board for board in new.placements}
        self._boards = [(board, laid[board.label]) for board in old.placements if board.label in laid]

    def name(self, text: str) -> str | None:
        name, at, floor = text.partition("@")
        moved = self.lane_at(self._old.hex(name), 0)
        return moved and self._new.name(moved.hex) + at + floor

    def counter(self, entry: CounterEntry) -> str | None:
        _, at, side, row = place_counter(self._old, entry.at, parse_counter(entry.counter))
        if side is not None:
            lane = self.lane_at(at.hex, side)
            return lane and self._new.name(lane)
        ends = [self.name(self._old.name(at)), *(self.name(self._old.name(hex)) for hex in row[-1:])]
        return None if None in ends else "-".join(filter(None, ends))

    def lane(self, text: str) -> Lane | None:
        hex, side, _ = self._old.lane(text)
        return self.lane_at(hex, side)

    def lane_at(self, hex: Hex, side: int) -> Lane | None:
        for before, after in self._boards:
            if before.holds(own := before.to_board(hex)) and after.holds(own):
                return Lane(after.to_map(own), side if before.flipped == after.flipped else opposite(side))
        return None

    def mover(self, entry: UnitEntry | WeaponEntry | StackEntry) -> Fields:
        """A hex that is on neither map keeps its name, and the plan says what is wrong with it."""
        goals = [self.end(goal, self._old.location) or goal for goal in entry.to]
        return dict(entry) | {"at": self.end(entry.at, self._old.start) or entry.at, "to": goals}

    def end(self, text: str | None, read: Callable[[str], Place]) -> str | None:
        """A start or a target. If its board is gone it stays where it was on the table."""
        try:
            place = read(text or "")
        except InputError:
            return None
        if isinstance(place, OffMap):
            if place.name in EDGES:
                return place.name if len(place.entries) > 1 else None
            entry = self.name(self._old.name(place.entries[0]))
            return entry and f"off:{entry}"
        stays = self._new.name(place.hex) if place.hex in self._new.cells else None
        return self.name(self._old.name(place)) or stays
