"""Carrying a position over to a map whose boards were added, moved or taken away."""

from collections.abc import Callable

from planner.asl.positions.stacks import Fields
from planner.asl.positions.terrain import hexside_name
from rules.asl.force.scenario import PlanScenario, StackEntry, UnitEntry, WeaponEntry
from rules.asl.map.hexes import EDGES, Hex, Lane, OffMap, opposite
from rules.asl.map.map import Map
from rules.asl.map_counters import parse_counter, place_counter
from rules.asl.scenario import CounterEntry, PlacedStack, Scenario
from rules.asl.situation import Place
from rules.errors import InputError


def carried_over(scenario: Scenario, old: Map, new: Map) -> tuple[Fields, int]:
    """The scenario's hexes under their names on a new map, and how many entries lay on boards that are gone."""
    places = _NewPlaces(old, new)
    hexes, sides = scenario.changes.hexes, scenario.changes.hexsides

    def lanes(name: str, neighbours: tuple[str, ...] | None) -> list[str] | None:
        moved = (places.lane(f"{name}/{other}") for other in neighbours or ())
        return None if neighbours is None else [new.name(lane).partition("/")[2] for lane in moved if lane]

    def stacks(entries: tuple[PlacedStack, ...]) -> list[Fields]:
        return [{"at": at, "stack": entry.stack} for entry in entries if (at := places.name(entry.at))]

    def counters(entries: tuple[CounterEntry, ...]) -> list[Fields]:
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
        "enemies": stacks(scenario.enemies),
        "friends": stacks(scenario.friends),
        "counters": counters(scenario.counters),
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
    after = sum(map(len, (*kept.values(), *placed.values())))
    return {"changes": kept | whole_boards, **placed, **ends}, before - after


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
