"""Everything on the table that a moving stack has to reckon with."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from rules.asl.conditions import Conditions
from rules.asl.map.hexes import DIRECTIONS, Hex, Location, OffMap
from rules.asl.map.map import Map
from rules.asl.map.terrain import Barrier, Terrain
from rules.asl.rule_sets import RuleSet
from rules.asl.scenario import PlacedStack, Scenario
from rules.asl.stack_notation import parse_stack
from rules.asl.units import Stack, Unit
from rules.errors import InputError, within
from rules.names import quote

#: Where a stack can be between two phases.
Place = Location | OffMap
PlacedStacks = tuple[tuple[Location, Stack], ...]


@dataclass(frozen=True)
class Situation:
    map: Map
    conditions: Conditions
    enemies: PlacedStacks = ()
    friends: PlacedStacks = ()
    smoke: frozenset[Hex] = frozenset()

    @cached_property
    def rules(self) -> RuleSet:
        return self.conditions.rules

    @cached_property
    def locations(self) -> tuple[Location, ...]:
        """Every location that the rules have."""
        every = (Location(hex, floor) for hex, cell in self.map.cells.items() for floor in cell.floors)
        return tuple(location for location in every if location.floor <= 0 or self.rules.upper_floors)

    @cached_property
    def enemy_locations(self) -> frozenset[Location]:
        return frozenset(location for location, _ in self.enemies)

    @cached_property
    def enemy_hexes(self) -> frozenset[Hex]:
        return frozenset(location.hex for location in self.enemy_locations)

    @cached_property
    def friends_at(self) -> dict[Location, Stack]:
        return dict(self.friends)

    @cached_property
    def unmodelled(self) -> dict[str, list[Hex]]:
        """The hexes that hold or touch terrain whose rules we lack, by its name."""
        kinds = defaultdict(list)
        for hex, cell in self.map.cells.items():
            if cell.unmodelled:
                kinds[cell.unmodelled].append(hex)
            if any(self.map.sides[hex, side].barrier is Barrier.UNMODELLED for side in DIRECTIONS):
                kinds["hexside terrain"].append(hex)
        return dict(kinds)

    @cached_property
    def warnings(self) -> tuple[str, ...]:
        warnings = [
            f"{quote(kind)} is not modelled, so routes keep out of it: {self._names(hexes)}."
            for kind, hexes in self.unmodelled.items()
        ]
        if slopes := [hex for hex, cell in self.map.cells.items() if cell.slope]:
            warnings.append(f"Slopes are not modelled and add no MF here: {self._names(slopes)}.")
        rubbled = (hex for hex, cell in self.map.cells.items() if cell.cover is Terrain.RUBBLE)
        if streets := [hex for hex in rubbled if self.map.sides.roads(hex)]:
            warnings.append(
                f"A road still runs through this rubble at the road rate, unless you take it off its hexsides: "
                f"{self._names(streets)}."
            )
        return tuple(warnings)

    @cached_property
    def without_smoke(self) -> "Situation":
        return replace(self, smoke=frozenset()) if self.smoke else self

    @cached_property
    def without_friends(self) -> "Situation":
        """Friends change nothing but stacking, so all else is worked out once, for this."""
        return replace(self, friends=()) if self.friends else self

    def unmodelled_on_way(self, start: Place, goals: Collection[Hex], most_hexes: float) -> bool:
        """Whether a way of so many hexes, to one of `goals` if there are any, could pass unmodelled terrain."""
        starts = start.entries if isinstance(start, OffMap) else (start.hex,)
        return most_hexes > 0 and any(
            min(map(hex.distance_to, starts)) + min(map(hex.distance_to, goals), default=0) <= most_hexes
            for hexes in self.unmodelled.values()
            for hex in hexes
        )

    def friends_with(self, placed: Iterable[tuple[Place, Unit]]) -> dict[Location, Stack]:
        """Who stands in each location, when these units join the friends."""
        stacks = dict(self.friends)
        for place, unit in placed:
            if isinstance(place, Location):
                stacks[place] = (*stacks.get(place, ()), unit)
        return stacks

    def under(self, rules_name: str) -> "Situation":
        """The same table under another rule set."""
        return replace(self, conditions=self.conditions._replace(rules_name=rules_name))

    def start(self, text: str) -> Place:
        """The place of this name, if a move can start there."""
        start = self.map.start(text)
        self.require_playable(start)
        if start in self.enemy_locations:
            raise InputError(f"{self.map.name(start)} holds an enemy, and a unit in close combat cannot move")
        if isinstance(start, Location):
            cell = self.map.cells[start.hex]
            if cell.cover is Terrain.WATER and not (cell.bridge and start.floor == 0):
                raise InputError(f"{self.map.name(start)} is water, where no infantry can stand (B21.4)")
        return start

    def require_playable(self, place: Place) -> None:
        """Refuse a location that these rules do not have."""
        if isinstance(place, Location) and place.floor > 0 and not self.rules.upper_floors:
            raise InputError(f"{self.map.name(place)} is an upper floor, and {self.rules.title} have none")

    def _names(self, hexes: Iterable[Hex]) -> str:
        return ", ".join(map(self.map.name, hexes))


def arrange(area: Map, scenario: Scenario) -> Situation:
    """Place the scenario's counters on its map."""
    with within("enemies"):
        enemies = _placed_stacks(area, scenario.enemies)
    with within("friends"):
        friends = _placed_stacks(area, scenario.friends)
    with within("smoke"):
        smoke = frozenset(area.hex(name) for name in scenario.smoke)
    return Situation(area, scenario.conditions, enemies, friends, smoke)


def _placed_stacks(area: Map, entries: Iterable[PlacedStack]) -> PlacedStacks:
    stacks: dict[Location, Stack] = defaultdict(tuple)
    for entry in entries:
        stacks[area.location(entry.at)] += parse_stack(entry.stack)
    return tuple(sorted(stacks.items()))
