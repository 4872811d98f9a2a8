"""Putting the counters that lie on the boards into a position."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from planner.asl.saves import remarks
from planner.asl.saves.answers import SeenCounter, seen_counter
from planner.asl.saves.boards import HexOnBoard, SavedMap
from planner.asl.saves.counters import BURNING, ROOF, Kind
from planner.asl.saves.remarks import Remarks
from planner.asl.saves.stacks import FRIEND, TROOPS, Standing
from planner.asl.saves.units import has_guessed_weight, item_of, map_counter_of, stack_texts, unit_of
from rules.asl.boards.changes import HexChange
from rules.asl.map.hexes import Hex, Location
from rules.asl.map.map import Map
from rules.asl.map.terrain import Terrain
from rules.asl.map_counters import write_counter
from rules.asl.nations import Nation
from rules.asl.scenario import CounterEntry, PlacedStack
from rules.asl.units import State

_UPSTAIRS_TOO = (*TROOPS, Kind.WEAPON, Kind.GUN, Kind.RESIDUAL, Kind.BLAZE, Kind.OTHER, Kind.MARKER)
_TERRAIN = (Kind.RUBBLE, Kind.SHELLHOLES)


class Placed(NamedTuple):
    """`at` names the location on the board on which the counter lies."""

    standing: Standing
    location: Location
    at: str


class Placing:
    """The counters on the boards. Without the map, `area`, their levels are taken on trust."""

    def __init__(
        self, stacks: Sequence[tuple[HexOnBoard, list[Standing]]], saved_map: SavedMap, area: Map | None
    ) -> None:
        self._saved_map, self._area = saved_map, area
        self.remarks = Remarks()
        self._rubbled = {spot.hex for spot, stack in stacks for each in stack if _is_rubble(each) and not each.floor}
        ordered = sorted(stacks, key=lambda entry: _map_order(saved_map, entry[0]))
        self._placed = [self._place(each, self._likelier(spot)) for spot, stack in ordered for each in stack]
        self._settle()

    @property
    def counters(self) -> tuple[SeenCounter, ...]:
        return tuple(seen_counter(each.standing, each.at) for each in self._placed)

    def stacks(self, side: str, nation: Nation) -> tuple[PlacedStack, ...]:
        troops = (each for each in self._placed if each.standing.kind in TROOPS and each.standing.side == side)
        return tuple(
            PlacedStack(at=at, stack=text)
            for at, stack in groupby(troops, key=lambda each: each.at)
            for text in stack_texts([unit_of(each.standing) for each in stack], nation)
        )

    @property
    def map_counters(self) -> tuple[CounterEntry, ...]:
        others = (each for each in self._placed if each.standing.kind not in (*TROOPS, *_TERRAIN))
        return tuple(CounterEntry(at=each.at, counter=write_counter(map_counter_of(each.standing))) for each in others)

    @property
    def terrain(self) -> dict[str, HexChange]:
        """Rubble and shellholes take the place of what stood in their hex, but not of a stream or its bridge."""
        changes = {}
        for standing, location, at in self._placed:
            if _is_rubble(standing) or (standing.kind is Kind.SHELLHOLES and location.hex not in self._rubbled):
                cell = self._area.cells[location.hex] if self._area else None
                kept = [cell.depression, Terrain.BRIDGE if cell.bridge else None] if cell else []
                changes[at] = HexChange(terrain=tuple(map(str, filter(None, (standing.kind, *kept)))))
        return changes

    @property
    def unmodelled(self) -> Remarks:
        """What a position warns of by itself, once it is set up."""
        others = Remarks()
        for standing, _, at in self._placed:
            if standing.kind is Kind.OTHER:
                others.add(remarks.NOT_MODELLED, standing.counter.name, at)
        return others

    def _likelier(self, spot: HexOnBoard) -> HexOnBoard:
        """A unit on a hexside is in bypass, and so in the hex that has the obstacle."""
        if spot.beyond is not None and self._has_obstacle(spot.beyond) and not self._has_obstacle(spot.hex):
            return HexOnBoard(spot.board, spot.beyond, spot.hex)
        return spot

    def _has_obstacle(self, hex: Hex) -> bool:
        return self._area is not None and self._area.cells[hex].has_obstacle

    def _place(self, standing: Standing, spot: HexOnBoard) -> Placed:
        name = self._saved_map.name(spot.board, spot.hex)
        hexside = None if spot.beyond is None else f"{name}/{self._saved_map.name(spot.board, spot.beyond)}"
        if standing.kind is Kind.ROADBLOCK:
            if at := hexside or self._faced_hexside(standing, spot):
                return Placed(standing, Location(spot.hex), at)
            standing.counter = replace(standing.counter, kind=Kind.OTHER, name="Roadblock that faces no hexside")
        if standing.kind in _TERRAIN and not self._can_change(standing, spot.hex):
            standing.counter = replace(standing.counter, kind=Kind.OTHER)
        if standing.kind is Kind.MARKER:
            return Placed(standing, Location(spot.hex), hexside or name)
        if hexside:
            self.remarks.add(remarks.ON_HEXSIDE, standing.counter.name, hexside)
        floor = self._floor(standing, spot.hex, name)
        return Placed(standing, Location(spot.hex, floor), f"{name}@{floor}" if floor else name)

    def _can_change(self, terrain: Standing, hex: Hex) -> bool:
        """Rubble on an upper level leaves the building standing below it, and so do shellholes."""
        return not terrain.floor and (terrain.kind is Kind.RUBBLE or not self._has_obstacle(hex))

    def _faced_hexside(self, roadblock: Standing, spot: HexOnBoard) -> str | None:
        """Facings count clockwise from the top of the screen."""
        if roadblock.counter.facing is None:
            return None
        beyond = spot.hex.neighbour(roadblock.counter.facing - 1)
        if not self._saved_map.in_play(beyond):
            return None
        hexside = f"{self._saved_map.name(spot.board, spot.hex)}/{self._saved_map.name(spot.board, beyond)}"
        self.remarks.add(remarks.ROADBLOCK, roadblock.counter.name, hexside)
        return hexside

    def _floor(self, standing: Standing, hex: Hex, name: str) -> int:
        if standing.kind not in _UPSTAIRS_TOO:
            return 0
        if hex in self._rubbled:
            highest = 0
        elif self._area:
            highest = self._area.cells[hex].floors[-1]
        else:
            highest = 0 if standing.floor == ROOF else standing.floor
        if highest < standing.floor != ROOF:
            self.remarks.add(remarks.NO_SUCH_LEVEL, standing.counter.name, f"{name}@{standing.floor}")
        return min(standing.floor, highest)

    def _settle(self) -> None:
        """What depends on the other counters of a location, whichever stack they are in."""
        kinds: dict[Location, set[Kind]] = defaultdict(set)
        for standing, location, _ in self._placed:
            kinds[location].add(standing.kind)
        kept = []
        for placed in self._placed:
            standing, here = placed.standing, kinds[placed.location]
            for remark, name in _remarks_on(standing):
                self.remarks.add(remark, name, placed.at)
            if standing.kind in TROOPS:
                _set_footing(standing, here)
            if standing.kind is Kind.WRECK and Kind.BLAZE in here:
                standing.mark(BURNING)
            if standing.kind is not Kind.MARKER and not (standing.kind is Kind.BLAZE and Kind.WRECK in here):
                kept.append(placed)
        self._placed = kept


def _is_rubble(standing: Standing) -> bool:
    return standing.kind is Kind.RUBBLE


def _map_order(saved_map: SavedMap, spot: HexOnBoard) -> tuple[int, Hex]:
    return saved_map.placements.index(spot.board), spot.board.to_board(spot.hex)


def _set_footing(unit: Standing, here: set[Kind]) -> None:
    """A position takes a unit to be in the foxhole of its location, or on its wire, unless it says otherwise."""
    states = set(unit.counter.states)
    if here.isdisjoint((Kind.FOXHOLE, Kind.TRENCH)):
        states.discard(State.ENTRENCHED)
    elif State.ENTRENCHED not in states:
        states.add(State.OUTSIDE)
    if Kind.WIRE not in here:
        states.discard(State.ON_WIRE)
    elif states.isdisjoint((State.ON_WIRE, State.ENTRENCHED)):
        states.add(State.PAST_WIRE)
    unit.counter = replace(unit.counter, states=frozenset(states))


def _remarks_on(standing: Standing) -> Iterator[tuple[str, str]]:
    counter = standing.counter
    for name in (counter.name,) if counter.kind is Kind.MARKER else counter.extras:
        yield remarks.NOT_MODELLED, name
    if standing.on_vehicle:
        yield remarks.RIDERS, counter.name
    if counter.kind is Kind.MINES and not counter.number:
        yield remarks.UNKNOWN_MINES, counter.name
    if counter.kind is Kind.OTHER and counter.name.endswith(" FL"):
        yield remarks.FIRE_LANE, counter.name
    if standing.side != FRIEND:
        return
    for weapon in standing.carries:
        if has_guessed_weight(item := item_of(weapon)):
            yield remarks.GUESSED_WEIGHT, f"{weapon.name} ({item.pp} PP)"
