"""The measures of the wishes, as the solver sees them."""

from itertools import product

from planner.dba.terrain.placement.model import Layout, Sum, unit, units
from planner.dba.terrain.request import Wish
from planner.dba.terrain.wishes import RESOLUTION, edge_worths, hinders, is_cover, measure, piece_worth
from rules.dba.board import Edge

_WORTH_STEPS = 20  # to a square base width


def shortfall(layout: Layout, wish: Wish) -> Sum:
    """What the solver minimises, in steps of `RESOLUTION`."""
    return {Wish.FAIR: _spread, Wish.OPEN: _crowding, Wish.DENSE: _scatter}[wish](layout)


def _spread(layout: Layout) -> Sum:
    model, size = layout.model, units(layout.table.size)
    per_bw2 = size * _WORTH_STEPS
    kept = edge_worths(layout.table.features, layout.table.size)
    totals: dict[Edge, Sum] = {edge: round(amount * per_bw2) for edge, amount in kept.items()}
    for body, edge in product(layout.bodies, Edge):
        if amount := round(piece_worth(body.piece) * _WORTH_STEPS):
            near, share = model.new_bool_var("near"), model.new_int_var(0, size, "share")
            model.add(near == sum(body.quarters.get(quarter, 0) for quarter in edge.quarters))
            model.add(share == size - layout.depth(body, edge)).only_enforce_if(near)
            model.add(share == 0).only_enforce_if(~near)
            totals[edge] += amount * share
    steps = model.new_int_var(1, 1000, "spread")
    for one, other in product(totals.values(), repeat=2):
        model.add(one - other <= steps * round(RESOLUTION * per_bw2))
    return steps


def _crowding(layout: Layout) -> Sum:
    table, middle = layout.table, layout.table.board.centroid
    steps = layout.model.new_int_var(0, int(measure(table, Wish.OPEN).value / RESOLUTION), "clear")
    for body in layout.bodies:
        for part in body.piece.parts:
            if hinders(part.kind):
                layout.keep_clear(body, middle, steps * units(RESOLUTION / 2), part)
                break
    return -steps


def _scatter(layout: Layout) -> Sum:
    model, size = layout.model, layout.table.size
    total: Sum = 0
    for body in layout.bodies:
        if is_cover(body.piece.kind):
            steps = model.new_int_var(0, int(size / RESOLUTION), "distance")
            for heading in layout.headings:
                middle = units(sum(unit(heading)) * size / 2)
                model.add(body.along(heading) - middle <= steps * units(RESOLUTION)).only_enforce_if(body.placed)
            total += steps
    return total
