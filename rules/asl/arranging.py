"""Placing a scenario's units and counters on its map."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from rules.asl.map.hexes import Location
from rules.asl.map.map import Map
from rules.asl.map_counters import CounterKind, PlacedCounter, parse_counter, place_counter
from rules.asl.nations import Nation
from rules.asl.scenario import PlacedStack, Scenario, WaitingStack
from rules.asl.situation import PlacedStacks, Situation, Waiting
from rules.asl.stack_notation import named_apart, parse_stack
from rules.asl.units import Stack, State
from rules.errors import within
from rules.names import quote

MOST_WAITING_UNITS = 200


def arrange(area: Map, scenario: Scenario) -> Situation:
    """Place the scenario's counters on its map."""
    with within("smoke"):
        smoky = dict.fromkeys(Location(area.hex(name)) for name in scenario.smoke)
    counters = [PlacedCounter(parse_counter(CounterKind.SMOKE), at) for at in smoky]
    for entry in scenario.counters:
        with within(f"counters, {quote(entry.at)}"):
            counters.append(place_counter(area, entry.at, parse_counter(entry.counter)))
    with within("waiting"):
        waiting = tuple(_waiting(area, entry, scenario.nation) for entry in scenario.waiting)
    table = Situation(
        area,
        scenario.conditions,
        counters=tuple(counters),
        waiting=waiting,
        nation=scenario.nation,
        enemy_nation=scenario.enemy_nation,
        wire_roll=scenario.wire_roll,
        remarks=scenario.warnings,
    )
    with within("enemies"):
        enemies = _placed_stacks(table, scenario.enemies, scenario.enemy_nation)
    with within("friends"):
        friends = _placed_stacks(table, scenario.friends, scenario.nation)
    held = frozenset(at for at, stack in friends if any(State.WALL_ADVANTAGE in unit.states for unit in stack))
    return replace(table, enemies=enemies, friends=friends, held_walls=held)


def _placed_stacks(table: Situation, entries: Iterable[PlacedStack], nation: Nation) -> PlacedStacks:
    stacks: dict[Location, Stack] = defaultdict(tuple)
    for entry in entries:
        stacks[table.map.location(entry.at)] += parse_stack(entry.stack, nation)
    return tuple((at, table.posted(at, named_apart(stacks[at]))) for at in sorted(stacks))


def _waiting(area: Map, entry: WaitingStack, nation: Nation) -> Waiting:
    stack = parse_stack(entry.stack, nation, MOST_WAITING_UNITS)
    return Waiting(stack, None if entry.entry is None else area.entry(entry.entry))
