"""Every edge of the map graph against the referee.

The graph prices one step for each of the rules' step keys. If a rule read something that the key lacks, the search
would miss a cheaper route and still call its own the best, and replaying that route would not show it.
"""

import random
from collections import defaultdict
from dataclasses import replace
from itertools import cycle

import pytest

from planner.asl import Library, Scenario, set_up
from planner.asl.search.adjacency import network_for
from planner.asl.search.graph import lanes_to, map_graph
from rules.asl.conditions import Conditions, Weather
from rules.asl.map.hexes import DIRECTIONS, Corner, Lane, Location, opposite
from rules.asl.map_counters import PlacedCounter, parse_counter
from rules.asl.movement import steps
from rules.asl.movement.walk import ADVANCE, walk
from rules.asl.special_moves.overrun_berserk import BERSERK
from rules.asl.stack_notation import parse_stack
from tests.support.random_boards import WEATHER, random_board
from tests.support.tables import game

STACK = parse_stack("2 squads")
CONDITIONS = [
    Conditions(),
    Conditions("asl", frozenset({Weather.MUD, Weather.RAIN}), "spring", "deep"),
    Conditions("primer", frozenset({Weather.DEEP_SNOW})),
    Conditions("sk", frozenset({Weather.GROUND_SNOW})),
]


def with_counters(situation, rng):
    """Smoke, enemies, and friends who overstack with `STACK`, each in about one hex of twelve."""
    smoke, enemies, friends = (rng.sample(situation.locations, len(situation.locations) // 12 + 1) for _ in range(3))
    return replace(
        situation,
        counters=tuple(PlacedCounter(parse_counter("smoke"), at) for at in smoke),
        enemies=tuple((at, STACK) for at in enemies),
        friends=tuple((at, STACK) for at in friends),
    )


def random_situation(seed):
    rng = random.Random(seed)
    table = game(random_board(rng)[0], rules=["asl", "primer", "sk"][seed % 3], weather=rng.choice(WEATHER))
    return with_counters(table.situation, rng)


def ways_to_nodes(graph):
    """For each node, a start and a path with which a unit gets there."""
    ways = {node: (node, ()) for node in graph if isinstance(node, Location)}
    waiting = list(ways)
    for origin in waiting:
        for to, data in graph[origin].items():
            if to not in ways:
                start, path = ways[origin]
                ways[to] = start, (*path, *lanes_to(to, data["link"].hexsides, data["link"].turn))
                waiting.append(to)
    return ways


def referee_edges(situation, stack, start, path):
    """What the referee allows after a path: the price of each step, and the MF of the bypasses to each corner."""

    def prices(*onward):  # a berserk unit pays as any other, and may step into an enemy's location
        walked, problem = walk(situation, stack, start, [*path, *onward], BERSERK)
        return [] if problem else [step.price for step in walked[len(path) :]]

    here, cells = (path[-1] if path else start).hex, situation.map.cells
    around = {here.neighbour(direction): direction for direction in DIRECTIONS if here.neighbour(direction) in cells}
    locations = [Location(hex, floor) for hex in (here, *around) for floor in cells[hex].floors]
    bypasses = defaultdict(list)
    for hex, direction in around.items():
        for turn in (1, -1):
            lanes = [Lane(hex, (opposite(direction) + turn * count) % 6) for count in range(1, 7)]
            for count, lane in enumerate(lanes, 1):
                if not (paid := prices(*lanes[:count])):
                    break
                corner = Corner(hex, (lane.side + 1) % 6 if turn == 1 else lane.side)
                bypasses[corner] = sorted([*bypasses[corner], sum(price.mf for price in paid)])
    return {to: paid[0] for to in locations if (paid := prices(to))}, bypasses


def check_graph(situation):
    """The graph has just the edges that the referee allows, at his prices."""
    graph, situation = map_graph(situation), situation.without_friends
    for node, (start, path) in ways_to_nodes(graph).items():
        prices, bypasses = referee_edges(situation, (), start, path)
        edges = graph[node].items()
        assert {to: data["link"].price for to, data in edges if isinstance(to, Location)} == prices, node
        both_ways = {to: [data[way].price.mf for way in ("link", "detour") if way in data] for to, data in edges}
        assert {to: mf for to, mf in both_ways.items() if isinstance(to, Corner)} == bypasses, node


def check_network(situation):
    """The lists that the search reads add the referee's price of overstacking, and hold his advances."""
    network = network_for(situation, STACK, situation.locations[0])
    for node, (start, path) in ways_to_nodes(map_graph(situation)).items():
        prices, bypasses = referee_edges(situation, STACK, start, path)
        steps_mf = {to: price.mf for to, price in prices.items() if not price.takes_all}
        moves = {to: mf for to, mf in steps_mf.items() if to not in situation.enemy_locations}
        moves |= {corner: min(mf) for corner, mf in bypasses.items()}
        number = network.index[node]
        assert {network.nodes[to]: cost / 2 for cost, to, _ in network.steps_from(number)} == moves, node
        advances = {} if path else {to: walk(situation, STACK, node, [to], ADVANCE).steps[0] for to in steps_mf}
        ours = {network.nodes[to]: cost / 2 for to, cost in network.advances[number]}
        assert ours == {to: step.price.mf for to, step in advances.items()}, node


@pytest.mark.parametrize("seed", range(60))
def test_every_edge_of_a_random_board_has_the_referees_price(seed):
    situation = random_situation(seed)
    check_graph(situation)
    check_network(situation)


@pytest.mark.parametrize(("board", "conditions"), list(zip(["village", "hills", "town"] * 2, cycle(CONDITIONS))))
def test_every_edge_of_a_sample_board_has_the_referees_price(board, conditions):
    situation = replace(set_up(Scenario(boards=[board])).situation, conditions=conditions)
    situation = with_counters(situation, random.Random(board))
    check_graph(situation)
    check_network(situation)


@pytest.mark.parametrize(("row", "conditions"), list(zip(["1", "2", "3", "3,4:flip"], CONDITIONS, strict=True)))
def test_every_edge_of_a_real_board_has_the_referees_price(real_boards, row, conditions):
    situation = set_up(Scenario(boards=[row]), Library(boards_dir=real_boards)).situation
    check_graph(with_counters(replace(situation, conditions=conditions), random.Random(row)))


def without(key, field):
    return lambda *arguments: tuple(part for place, part in enumerate(key(*arguments)) if place != field)


def check_random_graphs():
    """Each on a copy of its map, so that no graph built with another key is met again."""
    for situation in map(random_situation, range(60)):
        check_graph(replace(situation, map=replace(situation.map)))


@pytest.mark.parametrize("field", range(4), ids=["hex left", "floor or corner", "hexside", "hex entered"])
def test_a_step_key_that_lacks_a_field_is_found_out(monkeypatch, field):
    whole = steps.step_key
    monkeypatch.setattr(steps, "step_key", lambda situation: without(whole(situation), field))
    with pytest.raises((AssertionError, KeyError)):  # an edge has a wrong price, or leads off the map
        check_random_graphs()


@pytest.mark.parametrize("field", range(3), ids=["terrain", "smoke", "enemy"])
def test_a_hex_key_that_lacks_a_field_is_found_out(monkeypatch, field):
    monkeypatch.setattr(steps, "hex_key", without(steps.hex_key, field))
    with pytest.raises(AssertionError):
        check_random_graphs()


def test_friends_do_not_make_the_graph_be_built_again():
    situation = game().situation
    among_friends = replace(situation, friends=((situation.locations[0], STACK),))
    assert map_graph(among_friends) is map_graph(situation)
