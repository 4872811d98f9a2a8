"""Moving, correcting and taking away the counters of one hex."""

from collections.abc import Sequence
from typing import NamedTuple

from planner.asl.positions.stacks import ENEMIES, FRIENDS, S, changed, lifted, nation_of, units_at, with_units
from rules.asl.map.hexes import Hex, Lane, Location
from rules.asl.map.map import Map
from rules.asl.map_counters import ENTRENCHMENTS, CounterKind, PlacedCounter, parse_counter, place_counter, place_name
from rules.asl.scenario import CounterEntry, Scenario
from rules.asl.stack_notation import told_apart, write_unit
from rules.asl.units import State
from rules.errors import InputError

COUNTERS = "counters"


class Movable(NamedTuple):
    """A unit, with its index in the stack of its side and location, or a counter, with its index in the scenario."""

    side: str
    at: Location
    number: int


def counters_in(scenario: Scenario, area: Map, hex: Hex) -> dict[int, CounterEntry]:
    """The counters that are not infantry, by their index. A roadblock is in both of its hexes."""
    found = {}
    for index, entry in enumerate(scenario.counters):
        placed = _placed(area, entry)
        if placed.at.hex == hex or (placed.side is not None and placed.at.hex.neighbour(placed.side) == hex):
            found[index] = entry
    return found


def movables_in(scenario: Scenario, area: Map, hex: Hex) -> dict[str, Movable]:
    """Every unit and counter in a hex, each under a name of its own."""
    names, movables = [], []
    for side, whose in ((FRIENDS, ""), (ENEMIES, "enemy ")):
        for at in (Location(hex, floor) for floor in area.cells[hex].floors):
            for index, unit in enumerate(units_at(scenario, area, side, at)):
                where = f" in {area.name(at)}" if at.floor else ""
                names.append(whose + write_unit(unit, nation_of(scenario, side)) + where)
                movables.append(Movable(side, at, index))
    for index, entry in counters_in(scenario, area, hex).items():
        names.append(entry.counter)
        movables.append(Movable(COUNTERS, _placed(area, entry).at, index))
    return dict(zip(told_apart(names), movables, strict=True))


def moved(scenario: S, area: Map, chosen: Sequence[Movable], to: Location | None) -> S:
    """The position with these in another location, or off the table if there is none."""
    entries = list(scenario.counters)
    for index in sorted((each.number for each in chosen if each.side == COUNTERS), reverse=True):
        entries[index : index + 1] = [_put_down(area, entries[index], to)] if to else []
    for side, at in dict.fromkeys((each.side, each.at) for each in chosen if each.side != COUNTERS and each.at != to):
        units = units_at(scenario, area, side, at)
        leave = [unit for index, unit in enumerate(units) if Movable(side, at, index) in chosen]
        stay = [unit for index, unit in enumerate(units) if Movable(side, at, index) not in chosen]
        scenario = changed(scenario, with_units(scenario, area, side, at, stay))
        if to:
            there = [*units_at(scenario, area, side, to), *lifted(leave)]
            scenario = changed(scenario, with_units(scenario, area, side, to, there))
    return with_counters(scenario, area, entries)


def with_counters(scenario: S, area: Map, entries: Sequence[CounterEntry]) -> S:
    """The position with other counters. A unit whose foxhole or wire has gone is no longer in it or on it."""
    old, new = ([_placed(area, entry) for entry in each] for each in (scenario.counters, entries))
    scenario = changed(scenario, {COUNTERS: entries})
    for kinds, state in ((ENTRENCHMENTS, State.ENTRENCHED), ((CounterKind.WIRE,), State.ON_WIRE)):
        had, have = ({placed.at for placed in each if placed.counter.kind in kinds} for each in (old, new))
        for at in sorted(had - have):
            for side in (FRIENDS, ENEMIES):
                units = lifted(units_at(scenario, area, side, at), [state])
                scenario = changed(scenario, with_units(scenario, area, side, at, units))
    return scenario


def _placed(area: Map, entry: CounterEntry) -> PlacedCounter:
    return place_counter(area, entry.at, parse_counter(entry.counter))


def _put_down(area: Map, entry: CounterEntry, to: Location) -> CounterEntry:
    """A roadblock and a fire lane keep their direction."""
    placed = _placed(area, entry)
    if placed.side is not None:
        return CounterEntry(at=area.name(Lane(to.hex, placed.side)), counter=entry.counter)
    across, down = to.hex.x - placed.at.hex.x, to.hex.y - placed.at.hex.y
    row = tuple(hex for old in placed.row if (hex := Hex(old.x + across, old.y + down)) in area.cells)
    if len(row) == 1:
        raise InputError(f"a fire lane from {area.name(to)} would leave the map at once")
    return CounterEntry(at=place_name(area, placed._replace(at=to, row=row)), counter=entry.counter)
