"""Every edge of the map graph against the referee.

The graph prices one step for each of the rules' step keys. If a rule read something that the key lacks, the search
would miss a cheaper route and still call its own the best, and replaying that route would not show it.
"""

import os
import random
from collections import defaultdict
from dataclasses import replace

import networkx as nx
import pytest

from planner.asl import Library, Scenario, set_up
from planner.asl.search.edges import lanes_to
from planner.asl.search.graph import map_graph
from planner.asl.search.network.adjacency import network_for
from rules.asl.conditions import Conditions, Weather
from rules.asl.map.hexes import DIRECTIONS, Corner, Lane, Location, opposite
from rules.asl.map.terrain import Cell
from rules.asl.map_counters import PlacedCounter, parse_counter, place_counter
from rules.asl.movement import steps
from rules.asl.movement.move_kind import ADVANCE, ORDINARY, MoveKind
from rules.asl.movement.walk import Walker, step_on
from rules.asl.posts import InCover, inside, past_wire
from rules.asl.stack_notation import parse_stack
from tests.support.random_boards import WEATHER, random_board
from tests.support.random_counters import random_counters
from tests.support.tables import game

SEEDS = int(os.environ.get("PLANNER_TEST_SEEDS", 60))
STACK = parse_stack("2 squads")
CONDITIONS = [
    Conditions(),
    Conditions("asl", frozenset({Weather.MUD, Weather.RAIN}), "spring", "deep"),
    Conditions("primer", frozenset({Weather.DEEP_SNOW})),
    Conditions("sk", frozenset({Weather.GROUND_SNOW})),
]


class AnyStep(MoveKind):
    """A move that may take every step of the graph but that to an enemy vehicle."""

    enters_enemy = digs_at_once = True


def with_counters(situation, rng, one_in=12):
    """Fortifications, smoke, enemies, and friends who overstack with `STACK`, each in about one hex of twelve."""
    smoke, enemies, friends = (rng.sample(situation.locations, len(situation.locations) // 12 + 1) for _ in range(3))
    others = (entry.split("=") for entry in random_counters(situation.map, rng, one_in=one_in))
    counters = [place_counter(situation.map, at, parse_counter(what)) for at, what in others]
    return replace(
        situation,
        counters=(*counters, *(PlacedCounter(parse_counter("smoke"), at) for at in smoke)),
        enemies=tuple((at, STACK) for at in enemies),
        friends=tuple((at, STACK) for at in friends),
    )


def random_situation(seed):
    rng = random.Random(seed)
    table = game(random_board(rng)[0], rules=["asl", "primer", "sk"][seed % 3], weather=rng.choice(WEATHER))
    return with_counters(table.situation, rng, one_in=4)


def ways_to_nodes(graph):
    """For each node, a start and a path with which a unit gets there."""
    ways = {node: (node, ()) for node in graph if not isinstance(node, Corner)}
    waiting = list(ways)
    for origin in waiting:
        for to, data in graph[origin].items():
            if to not in ways:
                start, path = ways[origin]
                ways[to] = start, (*path, *lanes_to(to, data["link"].hexsides, data["link"].turn))
                waiting.append(to)
    return ways


def places_around(situation, hex):
    cells = situation.map.cells
    near = [at for at in (hex, *map(hex.neighbour, DIRECTIONS)) if at in cells]
    locations = [Location(at, floor) for at in near for floor in cells[at].floors]
    dug = [inside(at) for at in locations if at in situation.entrenchments]
    return [*locations, *dug, *(past_wire(at) for at in locations if at in situation.wire)]


def after(situation, start, path):
    """A unit that has taken this path."""
    walker = Walker(start)
    for stop in path:
        walker, _ = step_on(situation, (), walker, stop, ORDINARY)
    return walker


def referee_prices(situation, stack, walker, kind, stops):
    """The price of each of these next steps, if the referee allows it."""
    tried = ((stop, step_on(situation, stack, walker, stop, kind)) for stop in stops)
    return {stop: taken[1].price for stop, taken in tried if not isinstance(taken, steps.Barred)}


def referee_bypasses(situation, stack, walker):
    """The MF of the bypasses that the referee allows next, to each corner."""
    here, bypasses = walker.position.hex, defaultdict(list)
    for direction in DIRECTIONS:
        for turn in (1, -1) if (hex := here.neighbour(direction)) in situation.map.cells else ():
            further, mf = walker, 0
            for count in range(1, 7):
                lane = Lane(hex, (opposite(direction) + turn * count) % 6)
                if isinstance(taken := step_on(situation, stack, further, lane, ORDINARY), steps.Barred):
                    break
                further, mf = taken[0], mf + taken[1].price.mf
                corner = Corner(hex, (lane.side + 1) % 6 if turn == 1 else lane.side)
                bypasses[corner] = sorted([*bypasses[corner], mf])
    return bypasses


def check_graph(situation):
    """The graph has just the edges that the referee allows, at his prices."""
    graph, situation = map_graph(situation), situation.without_friends
    assert {(origin, to) for to in graph for origin in graph.pred[to]} == set(graph.edges)
    # Room in a foxhole depends on who moves, and only an advance goes to a vehicle: `check_network` sees to those.
    unchecked = {*situation.enemy_vehicles, *map(inside, situation.held)}
    for node, (start, path) in ways_to_nodes(graph).items():
        walker = after(situation, start, path)
        edges = [(to, data) for to, data in graph[node].items() if to not in unchecked]
        stops = [stop for stop in places_around(situation, node.hex) if stop not in unchecked]
        prices = referee_prices(situation, (), walker, AnyStep(), stops)
        assert {to: data["link"].price for to, data in edges if not isinstance(to, Corner)} == prices, node
        cells = situation.map.cells
        covers = [InCover(*to) for to in prices if isinstance(to, Location) and cells[to.hex] != Cell()]
        covered = {InCover(*to): data["covered"].price for to, data in edges if "covered" in data}
        assert covered == referee_prices(situation, (), walker, AnyStep(), covers), node
        both_ways = {to: [data[way].price.mf for way in ("link", "detour") if way in data] for to, data in edges}
        bypasses = referee_bypasses(situation, (), walker)
        assert {to: mf for to, mf in both_ways.items() if isinstance(to, Corner)} == bypasses, node


def check_network(situation):
    """The lists that the search reads add the referee's price of overstacking, and hold his advances."""
    network = network_for(situation, STACK, situation.locations[0])
    for node, (start, path) in ways_to_nodes(map_graph(situation)).items():
        walker = after(situation, start, path)
        stops, number = places_around(situation, node.hex), network.index[node]
        prices = referee_prices(situation, STACK, walker, ORDINARY, stops)
        moves = {to: price.mf for to, price in prices.items() if not price.takes_all}
        moves |= {corner: min(mf) for corner, mf in referee_bypasses(situation, STACK, walker).items()}
        assert {network.stands[to]: cost / 2 for cost, to, _ in network.steps_from(number)} == moves, node
        advances = {} if path else referee_prices(situation, STACK, walker, ADVANCE, stops)
        ours = {network.stands[to]: cost / 2 for to, cost, _ in network.advances[number]}
        assert ours == {to: price.mf for to, price in advances.items() if not price.takes_all}, node


@pytest.mark.parametrize("seed", range(SEEDS))
def test_every_edge_of_a_random_board_has_the_referees_price(seed):
    situation = random_situation(seed)
    check_graph(situation)
    check_network(situation)


@pytest.mark.parametrize("number", range(max(4, SEEDS // 15)))
def test_every_edge_of_a_sample_board_has_the_referees_price(number):
    """The first twelve are each board in each of the conditions."""
    board, conditions = ["village", "hills", "town"][number % 3], CONDITIONS[number % 4]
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


@pytest.mark.parametrize("field", range(5), ids=["hex left", "floor or corner", "hexside", "hex entered", "roadblock"])
def test_a_step_key_that_lacks_a_field_is_found_out(monkeypatch, field):
    whole = steps.step_key
    monkeypatch.setattr(steps, "step_key", lambda situation: without(whole(situation), field))
    with pytest.raises((AssertionError, KeyError)):  # an edge has a wrong price, or leads off the map
        check_random_graphs()


@pytest.mark.parametrize("field", range(4), ids=["terrain", "smoke", "enemy", "wire, mines or blaze"])
def test_a_hex_key_that_lacks_a_field_is_found_out(monkeypatch, field):
    monkeypatch.setattr(steps, "hex_key", without(steps.hex_key, field))
    with pytest.raises(AssertionError):
        check_random_graphs()


def test_friends_do_not_make_the_graph_be_built_again():
    situation = game().situation
    among_friends = replace(situation, friends=((situation.locations[0], STACK),))
    assert map_graph(among_friends) is map_graph(situation)


@pytest.mark.parametrize(
    ("added", "hexes"),
    [
        ({"counters": ["H5=foxhole"]}, 7),
        ({"counters": ["H5=mines 6"]}, 7),
        ({"counters": ["H5=wire"]}, 19),  # it also closes the lanes of the hexes beside it
        ({"enemies": ["H5"]}, 7),
        ({"smoke": ["H5"]}, 7),
    ],
)
def test_a_counter_has_only_the_steps_near_it_priced_again(monkeypatch, added, hexes):
    bare = map_graph(set_up(Scenario(boards=["village"])).situation)
    before, situation = nx.to_dict_of_dicts(bare), set_up(Scenario(boards=["village"], **added)).situation
    priced, cross = [], steps.cross
    monkeypatch.setattr(steps, "cross", lambda table, origin, way: priced.append(origin) or cross(table, origin, way))
    patched = map_graph(replace(situation, wire_roll=2))  # which no other test has asked for
    assert 0 < len({origin.hex for origin in priced}) <= hexes
    assert nx.to_dict_of_dicts(patched) != before == nx.to_dict_of_dicts(bare)
