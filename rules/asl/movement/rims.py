"""Following the rim of a hex in bypass, one hexside after another."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.asl.conditions import Conditions
from rules.asl.map.hexes import DIRECTIONS, Hex, Location
from rules.asl.map.terrain import Rim
from rules.asl.movement import terrain_costs as costs
from rules.asl.movement.prices import Crossing, Price, lane_price
from rules.asl.movement.steps import Barred
from rules.asl.situation import Situation

CLOCKWISE, ANTICLOCKWISE = 1, -1  # the two ways to bypass a hex


class Rims(NamedTuple):
    """A hex's bypass lanes, those of them that border on wire, and the corners at which a roadblock ends."""

    lanes: tuple[Rim, ...]
    wired: frozenset[int] = frozenset()
    roadblocks: frozenset[int] = frozenset()


def rim_of(situation: Situation, hex: Hex, first_side: int = 0) -> Rims:
    """What a bypass of this hex meets, counted from one of its hexsides."""
    lanes = situation.map.cells[hex].lanes
    rims = Rims(lanes[first_side:] + lanes[:first_side])
    if not (situation.wire or situation.roadblocks):
        return rims
    around = [hex.neighbour(first_side + side) for side in DIRECTIONS]
    wired = (side for side in DIRECTIONS if not situation.wire.isdisjoint(map(Location, (hex, around[side]))))
    blocked = (k for k in DIRECTIONS if (around[k - 1], (first_side + k + 1) % 6) in situation.roadblocks)
    return rims._replace(wired=frozenset(wired), roadblocks=frozenset(blocked))


def follow_rim(
    crossing: Crossing, rims: Rims, sides: Sequence[int], turn: int, conditions: Conditions
) -> Price | Barred:
    """The price of the last of `sides`, which are those of one hex that have been bypassed so far.

    A roadblock runs on into the hex at either end of it (B29.2). A bypass pays for it on coming to that corner, and
    on starting from there.
    """
    lanes = tuple(rims.lanes[side] for side in sides)
    if sides[-1] in rims.wired:
        return Barred("no hexside of a wire hex can be bypassed (B26.44)")
    if lanes[-1] is Rim.BLOCKED:
        return Barred("the obstacle touches this hexside (A4.3)")
    if lanes[-1] is Rim.DOUBTFUL:
        return Barred(
            "the obstacle comes too close to this hexside to tell, and doubt counts as blocked (A4.3); "
            "a scenario can open the lane"
        )
    price = lane_price(crossing, lanes, conditions)
    for way in (turn, -turn) if len(sides) == 1 else (turn,):
        if corner_after(sides[-1], way) in rims.roadblocks:
            price = price.plus(costs.ROADBLOCK)
    return price


def corner_after(side: int, turn: int) -> int:
    """The corner that a bypass reaches along a hexside."""
    return (side + 1) % 6 if turn == CLOCKWISE else side
