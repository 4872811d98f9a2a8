"""Solving a layout: one piece among those that are down, or all the pieces together."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from planner.dba.terrain.pieces.unplaced import UnplacedPiece
from planner.dba.terrain.placement.model import ROOMY, TIGHT, Layout, Order, Sum
from planner.dba.terrain.placement.objective import shortfall
from planner.dba.terrain.request import Wish
from planner.progress import Clock
from planner.solver import Solved, solve
from rules.answers import Status
from rules.dba.battle import Battle
from rules.dba.board import QUARTERS, outer_edges, quarter_shares
from rules.dba.features.feature import Feature

# Searches end by work done, not by the clock, so a seed gives the same table however busy the machine is.
# Another platform or version of OR-Tools may search differently, and give another table for that seed.
_WORK_FOR_ROOM, _WORK_FOR_LOOKS = 1.0, 0.008
# A dense table is seldom proved, so it would use all that it was given. The others mostly stop early.
_WORK_FOR_WISH, _WORK_FOR_DENSE = 0.2, 0.045
_LAST_RESORT_S = 120
_DISCARD_COST = 10_000
#: The best way first: with room to spare and off the roads and rivers, then wherever the rules allow.
_WAYS = ((ROOMY, True), (TIGHT, True), (TIGHT, False))


class Placed(NamedTuple):
    features: list[list[Feature]]  # for each order; none if it is left out
    proved: bool  # that no better layout exists, or that there is none


def orders_for(pieces: Sequence[tuple[UnplacedPiece, int | None]], table: Battle, random: Random) -> list[Order]:
    """Each piece with a random target in its quarter. One with no quarter aims for the emptiest."""
    taken = dict.fromkeys(QUARTERS, 0.0)
    for feature in table.features:
        for quarter, area in quarter_shares(feature.shape, table.size).items():
            taken[quarter] += area
    for piece, rolled in pieces:
        if rolled:
            taken[rolled] += piece.shape.area
    orders = []
    for piece, rolled in pieces:
        quarter = rolled or min(random.sample(QUARTERS, len(QUARTERS)), key=taken.__getitem__)
        taken[quarter] += 0 if rolled else piece.shape.area
        depths = {None: (2, table.size / 2 - 1), True: (table.size / 2 - 2, table.size / 2), False: (0, 1)}[
            piece.central
        ]
        y, x = (edge.place(0, random.uniform(*depths), table.size) for edge in outer_edges(quarter))
        orders.append(Order(piece, (rolled,) if rolled else QUARTERS, (x[0], y[1])))
    return orders


def place_one(order: Order, table: Battle) -> Placed:
    for grain, tidy in _WAYS:
        layout = Layout(table, [order], grain, tidy)
        layout.model.add(layout.bodies[0].placed == 1)
        solved = _solved(layout, _WORK_FOR_ROOM)
        if solved.found:
            return Placed(_features(layout, _nearest_targets(layout, solved)), True)
    return Placed([[]], solved.status is Status.IMPOSSIBLE)


def place_together(orders: Sequence[Order], table: Battle, wish: Wish | None, every: bool, tidy: bool) -> Placed | None:
    """As many pieces as fit, or `every` one or nothing; then the best for the wish; then near their targets."""
    layout = Layout(table, orders, ROOMY if tidy else ROOMY._replace(slack=TIGHT.slack), tidy)
    left_out = sum(1 - body.placed for body in layout.bodies)
    if every:
        layout.model.add(left_out == 0)
    goal = _DISCARD_COST * left_out + (shortfall(layout, wish) if wish else 0)
    solved = _solved(layout, _WORK_FOR_ROOM / 4)
    if not solved.found:
        return None
    if wish or not every:
        solved = _improved(layout, solved, goal, _WORK_FOR_DENSE if wish is Wish.DENSE else _WORK_FOR_WISH)
        layout.model.add(goal <= solved.value(goal))
    return Placed(_features(layout, _nearest_targets(layout, solved)), solved.optimal)


def _nearest_targets(layout: Layout, start: Solved) -> Solved:
    return _improved(layout, start, None, _WORK_FOR_LOOKS * len(layout.bodies))


def _improved(layout: Layout, start: Solved, goal: Sum | None, work: float) -> Solved:
    """A better layout than `start`, or else `start` itself, unproved. With no goal the pieces seek their targets."""
    model = layout.model
    model.clear_hints()  # type: ignore[no-untyped-call]
    for index, value in enumerate(start.solver.response_proto.solution):
        model.add_hint(model.get_int_var_from_proto_index(index), value)
    model.minimize(layout.straying() if goal is None else goal)
    solved = _solved(layout, work)
    return solved if solved.found else Solved(Status.FOUND, start.solver)


def _solved(layout: Layout, work: float) -> Solved:
    # These models are small: presolve and the linear relaxation cost more than they save.
    return solve(
        layout.model, Clock(_LAST_RESORT_S), max_deterministic_time=work, cp_model_presolve=False, linearization_level=0
    )


def _features(layout: Layout, solved: Solved) -> list[list[Feature]]:
    return [body.features(solved, layout.table.size) for body in layout.bodies]
