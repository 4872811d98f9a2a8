"""Everything on the table that a moving stack has to reckon with."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import NamedTuple

from rules.asl.conditions import Conditions
from rules.asl.map.hexes import DIRECTIONS, Hex, Location, OffMap, opposite
from rules.asl.map.map import Map
from rules.asl.map.terrain import Barrier, Terrain
from rules.asl.map_counters import (
    ENTRENCHMENTS,
    TRENCH_SQUADS,
    VEHICLES,
    CounterKind,
    MapCounter,
    PlacedCounter,
)
from rules.asl.nations import Nation
from rules.asl.posts import Stand, plain, standing_at
from rules.asl.rule_sets import RuleSet
from rules.asl.scenario import USUAL_WIRE_ROLL
from rules.asl.units import Stack, State, Unit, squad_equivalents
from rules.errors import InputError
from rules.names import quote

#: Where a stack can be between two phases.
Place = Location | OffMap
PlacedStacks = tuple[tuple[Location, Stack], ...]
MOST_SMOKE = 3  # in one location (A24.2)
_FIRE_SMOKE = 2
_SMOKE_LEVELS = {CounterKind.SMOKE: 2, CounterKind.WP: 4, CounterKind.BURNING_WRECK: 4, CounterKind.BLAZE: 4}
_FIRES = (CounterKind.BURNING_WRECK, CounterKind.BLAZE)


class Smoke(NamedTuple):
    """The smoke in a hex: its hindrance, and how many levels high it stands."""

    strength: int
    levels: int


class Waiting(NamedTuple):
    """Friends off the map, and where they come on, if that is known."""

    stack: Stack
    entry: OffMap | None


@dataclass(frozen=True)
class Situation:
    map: Map
    conditions: Conditions
    enemies: PlacedStacks = ()
    friends: PlacedStacks = ()
    counters: tuple[PlacedCounter, ...] = ()
    waiting: tuple[Waiting, ...] = ()
    nation: Nation = Nation.GERMAN
    enemy_nation: Nation = Nation.GERMAN
    wire_roll: int = USUAL_WIRE_ROLL
    held_walls: frozenset[Location] = frozenset()  # where friends have wall advantage
    remarks: tuple[str, ...] = ()  # warnings that do not follow from the table, such as those of an import

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """A situation is the key of many caches, and to hash all its units each time is slow."""
        return hash(tuple(getattr(self, field.name) for field in fields(self)))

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
        return frozenset(location.hex for location in self.enemy_locations | self.enemy_vehicles)

    @cached_property
    def enemy_vehicles(self) -> frozenset[Location]:
        return frozenset(placed.at for placed in self.counters if placed.counter.holds_location)

    @cached_property
    def held(self) -> frozenset[Location]:
        """Where the enemy has infantry or a vehicle. A route that enters there ends in close combat."""
        return self.enemy_locations | self.enemy_vehicles

    @cached_property
    def friends_at(self) -> dict[Location, Stack]:
        return dict(self.friends)

    def counters_of(self, *kinds: CounterKind) -> list[PlacedCounter]:
        return [placed for placed in self.counters if placed.counter.kind in kinds]

    @cached_property
    def entrenchments(self) -> dict[Location, MapCounter]:
        """The foxhole or trench of each location. Foxholes in one location add up to one of three squads at most."""
        found: dict[Location, MapCounter] = {}
        for counter, at, *_ in self.counters_of(*ENTRENCHMENTS):
            if at in found:
                squads = min(found[at].strength + counter.strength, TRENCH_SQUADS)
                counter = (counter if counter.kind is CounterKind.TRENCH else found[at])._replace(strength=squads)
            found[at] = counter
        return found

    @cached_property
    def wire(self) -> frozenset[Location]:
        return frozenset(placed.at for placed in self.counters_of(CounterKind.WIRE))

    @cached_property
    def mines(self) -> dict[Location, int]:
        """The firepower of each known minefield."""
        return self._strongest(CounterKind.MINES)

    @cached_property
    def residual(self) -> dict[Location, int]:
        return self._strongest(CounterKind.RESIDUAL)

    @cached_property
    def blazes(self) -> frozenset[Location]:
        return frozenset(placed.at for placed in self.counters_of(CounterKind.BLAZE))

    @cached_property
    def obstacles(self) -> dict[Hex, frozenset[tuple[MapCounter, int]]]:
        """The wire, mines and blazes of each hex that has any, each with its floor."""
        found: dict[Hex, frozenset[tuple[MapCounter, int]]] = {}
        for placed in self.counters_of(CounterKind.WIRE, CounterKind.MINES, CounterKind.BLAZE):
            found[placed.at.hex] = found.get(placed.at.hex, frozenset()) | {(placed.counter, placed.at.floor)}
        return found

    @cached_property
    def roadblocks(self) -> frozenset[tuple[Hex, int]]:
        """Each roadblock's hexside, as both of its hexes have it."""
        sides = [(placed.at.hex, placed.side) for placed in self.counters if placed.side is not None]
        return frozenset([*sides, *((hex.neighbour(side), opposite(side)) for hex, side in sides)])

    @cached_property
    def smoke_at(self) -> dict[Hex, Smoke]:
        """The smoke that exists in today's weather, that of fires included."""
        found: dict[Hex, Smoke] = {}
        for placed in self.counters_of(*_SMOKE_LEVELS):
            if not self._cleared(placed):
                strength, levels = found.get(placed.at.hex, (0, 0))
                strength += _FIRE_SMOKE if placed.counter.kind in _FIRES else placed.counter.strength
                found[placed.at.hex] = Smoke(min(strength, MOST_SMOKE), max(levels, _SMOKE_LEVELS[placed.counter.kind]))
        return found

    @cached_property
    def smoke(self) -> frozenset[Hex]:
        return frozenset(self.smoke_at)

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
        return (*self.map.warnings, *warnings, *self.counter_warnings, *self.remarks)

    @cached_property
    def counter_warnings(self) -> tuple[str, ...]:
        return tuple(self._counter_warnings())

    @cached_property
    def bare(self) -> "Situation":
        """The map and its conditions, with nothing on it."""
        return Situation(self.map, self.conditions)

    @cached_property
    def without_friends(self) -> "Situation":
        """Friends change nothing but stacking, so all else is worked out once, for this."""
        alone = replace(self, friends=(), waiting=(), remarks=())
        return alone if self.friends or self.waiting or self.remarks else self

    def unmodelled_on_way(self, start: Place, goals: Collection[Hex], most_hexes: float) -> bool:
        """Whether a way of so many hexes, to one of `goals` if there are any, could pass unmodelled terrain."""
        starts = start.entries if isinstance(start, OffMap) else (start.hex,)
        return most_hexes > 0 and any(
            min(map(hex.distance_to, starts)) + min(map(hex.distance_to, goals), default=0) <= most_hexes
            for hexes in self.unmodelled.values()
            for hex in hexes
        )

    def friends_with(self, placed: Iterable[tuple[Stand, Unit]]) -> dict[Location, Stack]:
        """Who stands in each location, when these units join the friends."""
        stacks = dict(self.friends)
        for place, unit in placed:
            if isinstance(location := plain(place), Location):
                stacks[location] = (*stacks.get(location, ()), standing_at(place, unit))
        return stacks

    def under(self, rules_name: str) -> "Situation":
        """The same table under another rule set."""
        return replace(self, conditions=self.conditions._replace(rules_name=rules_name))

    def start(self, text: str) -> Place:
        """The place of this name, if a move can start there."""
        start = self.map.start(text)
        self.require_playable(start)
        if start in self.held:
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

    def posted(self, location: Location, stack: Stack, beside: Stack = ()) -> Stack:
        """Units that do not say otherwise are on the wire of their location, or in its foxhole while there is room."""
        dug = self.entrenchments.get(location)
        units = list(stack)
        for index, unit in enumerate(stack):
            if State.ENTRENCHED in unit.states and not dug:
                raise InputError(f"{unit.name} is entrenched, but {self.map.name(location)} has no foxhole or trench")
            if State.ON_WIRE in unit.states and location not in self.wire:
                raise InputError(f"{unit.name} is on the wire, but {self.map.name(location)} has none")
            if unit.states & {State.ENTRENCHED, State.ON_WIRE}:
                continue
            inside = [other for other in (*units, *beside) if State.ENTRENCHED in other.states]
            if dug and State.OUTSIDE not in unit.states and squad_equivalents([*inside, unit]) <= dug.strength:
                units[index] = unit.marked(State.ENTRENCHED)
            elif location in self.wire and State.PAST_WIRE not in unit.states:
                units[index] = unit.marked(State.ON_WIRE)
        return tuple(units)

    def _strongest(self, kind: CounterKind) -> dict[Location, int]:
        weakest_first = sorted(self.counters_of(kind), key=lambda placed: placed.counter.strength)
        return {placed.at: placed.counter.strength for placed in weakest_first}

    def _cleared(self, smoke: PlacedCounter) -> bool:
        outdoors = self.map.cells[smoke.at.hex].house is None
        return self.conditions.clears_smoke and outdoors and smoke.counter.kind not in _FIRES

    def _counter_warnings(self) -> Iterator[str]:
        others = defaultdict(list)
        for placed in self.counters_of(CounterKind.OTHER):
            others[placed.counter.name].append(placed.at.hex)
        for name, hexes in others.items():
            yield f"{quote(name)} is not modelled, and changes no answer: {self._names(dict.fromkeys(hexes))}."
        armed = (placed for placed in self.counters_of(*VEHICLES, CounterKind.GUN) if not placed.counter.abandoned)
        if hexes := [placed.at.hex for placed in armed if placed.counter.enemy]:
            yield f"The fire of enemy guns and vehicles is not modelled: {self._names(dict.fromkeys(hexes))}."
        if hexes := [placed.at.hex for placed in self.counters_of(*_SMOKE_LEVELS) if self._cleared(placed)]:
            yield f"In this weather there is no smoke outdoors (A24.6), so it is left out: {self._names(hexes)}."
        if hexes := [at.hex for at, stack in self.enemies if any(unit.unknown for unit in stack)]:
            yield f"Until you say what is under it, each enemy ? counts as one usual squad: {self._names(hexes)}."

    def _names(self, hexes: Iterable[Hex]) -> str:
        return ", ".join(map(self.map.name, hexes))
