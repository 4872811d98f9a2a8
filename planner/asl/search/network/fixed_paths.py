"""The moves that end by themselves, as assault movement does after one step and a Dash after two."""

from collections.abc import Hashable, Mapping

from planner.asl.search.network.ranks import mines_rank
from planner.asl.search.network.weights import WeightedNodes
from rules.asl.fire.targets import dashing
from rules.asl.map.hexes import Corner, Location
from rules.asl.movement.move_kind import MoveKind, Taken
from rules.asl.movement.prices import Price
from rules.asl.situation import Place

#: A step to a location: its node, its cost, its price, and what its fire and its mines add to the rank.
Hop = tuple[int, int, Price, int]


def fixed_paths(
    network: WeightedNodes, steps: Mapping[int, list[tuple[int, int, Price]]], node: int, move_kind: MoveKind
) -> list[tuple[Hop, ...]]:
    """Every whole move of this kind from a node, if its first step is under fire.

    So is a step that leaves a foxhole or wire under fire, where a walk would first have to show itself.
    """
    situation, start, found = network.situation, network.nodes[node], []
    assert not isinstance(start, Corner)
    begun: list[tuple[int, Place, Hashable, tuple[Hop, ...]]]
    begun = [(node, start, move_kind.begin(situation, start), ())]
    for at, origin, memory, hops in begun:
        for to, cost, price in steps[at]:
            under_fire = network.under_fire[to] or (price.leaves_at_once and network.under_fire[at])
            if not (isinstance(place := network.nodes[to], Location) and (hops or under_fire)):
                continue
            if move_kind.bars(price) or (move_kind.dashes and not hops and place.hex not in network.road_hexes):
                continue
            if isinstance(taken := move_kind.step(situation, memory, origin, place, price), Taken):
                longer = (*hops, (to, cost, price, network.entering(at, to, price, move_kind)))
                if move_kind.unfinished(situation, taken.memory, place):
                    begun.append((to, place, taken.memory, longer))
                else:
                    found.append(_dashed(network, node, longer) if move_kind.dashes else longer)
    return found


def _dashed(network: WeightedNodes, start: int, hops: tuple[Hop, ...]) -> tuple[Hop, ...]:
    """Whose fire at the road a Dash halves depends on both of its ends."""
    (road, cost, price, _), last = hops
    origin = network.nodes[start]
    assert isinstance(origin, Location)
    on_road, at_end = network.target(start, road, price), network.target(road, last[0], last[2])
    fire = network.fire(dashing(network.situation, origin, on_road, at_end))
    return (road, cost, price, fire + mines_rank(price)), last
