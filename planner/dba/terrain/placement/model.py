"""The CP-SAT model that places area features.

A piece has a position on a grid and one of a few turns. Two shapes are far enough apart if they are
along one of a few directions, which is a linear condition. Every rounding is on the safe side.
"""

import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
import shapely
from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from planner.dba.terrain.pieces.unplaced import UnplacedPiece
from planner.dba.terrain.placement.obstacles import Obstacle, obstacles_for
from planner.solver import Solved
from rules.dba.battle import Battle
from rules.dba.board import QUARTERS, Edge, Point, outer_edges, quarter_shares, quarter_square
from rules.dba.editions import Edition
from rules.dba.features.feature import Feature, carried
from rules.dba.features.kinds import BUAS, SPILLING, WALLED, FeatureKind
from rules.dba.terrain import limits
from rules.dba.terrain.choice import is_obstacle

Sum = LinearExpr | int

#: Distances in the model are this many to a base width.
UNITS = 100_000
_OUTWARD = {Edge.EAST: 0, Edge.NORTH: 0.25, Edge.WEST: 0.5, Edge.SOUTH: 0.75}  # shares of a full turn
_SPILL = 0.3  # how far a piece reaches into another quarter, when it has to
_HALVING_SLACK = 0.06  # the line that halves a piece's area is found from sample points


class Grain(NamedTuple):
    step: float
    turns: int
    directions: int
    slack: float  # spare room at every limit, so that a slip of the tape measure breaks no rule


ROOMY = Grain(step=0.05, turns=12, directions=16, slack=0.1)
TIGHT = Grain(step=0.01, turns=36, directions=48, slack=0.001)


class Order(NamedTuple):
    """A piece to place, the quarters that it may take, and where we would like its centre."""

    piece: UnplacedPiece
    quarters: tuple[int, ...]
    target: Point


class Body:
    """The variables of one piece. A `heading` is a share of a full turn, anticlockwise from east."""

    def __init__(self, model: CpModel, order: Order, size: float, grain: Grain) -> None:
        self.order, self.piece, self._model, self._grain = order, order.piece, model, grain
        self._extents: dict[tuple[float, FeatureKind], Sum] = {}
        self.x, self.y = (model.new_int_var(0, int(size / grain.step), axis) for axis in "xy")
        self.turns = [model.new_bool_var("turn") for _ in range(grain.turns)]
        self.quarters = {quarter: model.new_bool_var("quarter") for quarter in order.quarters}
        self.placed = model.new_bool_var("placed")
        model.add_exactly_one(self.turns)
        model.add_exactly_one(*self.quarters.values(), ~self.placed)

    def along(self, heading: float) -> Sum:
        """How far the centre lies in a direction."""
        x, y = (round(part * self._grain.step * UNITS) for part in unit(heading))
        return x * self.x + y * self.y

    def extent(self, heading: float, part: UnplacedPiece | None = None) -> Sum:
        """How far the outline reaches from the centre in a direction."""
        part = part or self.piece
        if (key := (round(heading % 1, 6), part.kind)) not in self._extents:
            self._extents[key] = self._by_turn(self._projected(np.array(part.outline), heading).max(axis=0))
        return self._extents[key]

    def halfway(self, heading: float) -> Sum:
        """How far from the centre, in a direction, the line lies that halves the area."""
        west, south, east, north = self.piece.shape.bounds
        xs, ys = (axis.ravel() for axis in np.meshgrid(np.linspace(west, east, 61), np.linspace(south, north, 59)))
        inside = np.column_stack([xs, ys])[shapely.contains_xy(self.piece.shape, xs, ys)]
        return self._by_turn(np.median(self._projected(inside, heading), axis=0))

    def features(self, solved: Solved, size: float) -> list[Feature]:
        if not solved.value(self.placed):
            return []
        turn = next(index for index, chosen in enumerate(self.turns) if solved.value(chosen))
        quarter = next(quarter for quarter, chosen in self.quarters.items() if solved.value(chosen))
        centre = solved.value(self.x) * self._grain.step, solved.value(self.y) * self._grain.step
        return self.piece.put(centre, 360 * turn / len(self.turns), quarter, size)

    def _projected(self, points: np.ndarray, heading: float) -> np.ndarray:
        """A row for each point and a column for each turn. Turning a piece one way turns the direction the other."""
        turns = range(len(self.turns))
        directions = [carried([unit(heading)], -360 * turn / len(turns), (0, 0))[0] for turn in turns]
        return np.asarray(points @ np.array(directions).T)

    def _by_turn(self, lengths: np.ndarray) -> Sum:
        values = np.ceil(lengths * UNITS).astype(int).tolist()
        length = self._model.new_int_var(min(values), max(values), "length")
        self._model.add(length == LinearExpr.weighted_sum(self.turns, values))
        return length


def unit(heading: float) -> Point:
    return math.cos(math.tau * heading), math.sin(math.tau * heading)


class Layout:
    """Pieces to be placed on a table that may hold others already. Each may be left out until told otherwise."""

    def __init__(self, table: Battle, orders: Sequence[Order], grain: Grain, tidy: bool) -> None:
        self.model, self.table, self.grain = CpModel(), table, grain
        self._limits = limits.limits_of(table.edition, table.scale)
        self.headings = [step / grain.directions for step in range(grain.directions)]
        self.bodies = [Body(self.model, order, table.size, grain) for order in orders]
        for body in self.bodies:
            self._keep_from_edges(body)
            for quarter in body.quarters:
                self._keep_in_quarter(body, quarter)
            for obstacle in obstacles_for(body.piece, table, tidy):
                if self._may_meet(body, obstacle):
                    self.keep_clear(body, obstacle.shape, units(obstacle.gap + grain.slack))
        for one, other in combinations(self.bodies, 2):
            self._keep_apart(one, other)
        if table.edition is Edition.V2:
            self._spread(list(FeatureKind), limits.QUARTERS_WITH_TERRAIN)
            self._spread(list(filter(is_obstacle, FeatureKind)), limits.QUARTERS_WITH_OBSTACLES)

    def depth(self, body: Body, edge: Edge) -> Sum:
        """The distance from an edge to a piece's centre."""
        at_edge = units(self.table.size) if edge in (Edge.NORTH, Edge.EAST) else 0
        return at_edge - body.along(_OUTWARD[edge])

    def keep_clear(self, body: Body, shape: shapely.Geometry, gap: Sum, part: UnplacedPiece | None = None) -> None:
        points, sides = shapely.get_coordinates(shape), []
        for heading in self.headings:
            beyond = units((points @ unit(heading)).max() + self._drift(heading))
            sides.append(side := self.model.new_bool_var("side"))
            self.model.add(body.along(heading) - body.extent(heading + 0.5, part) >= beyond + gap).only_enforce_if(side)
        self.model.add_bool_or(*sides, ~body.placed)

    def straying(self) -> Sum:
        """How far the pieces are from their targets, in grid steps. A turn counts a little, to keep the one drawn."""
        total: Sum = 0
        for body in self.bodies:
            for axis, target in zip((body.x, body.y), body.order.target, strict=True):
                miss = self.model.new_int_var(0, int(self.table.size / self.grain.step) + 1, "miss")
                self.model.add(miss >= axis - round(target / self.grain.step))
                self.model.add(miss >= round(target / self.grain.step) - axis)
                total += miss
            total += round(0.3 / self.grain.step) * (1 - body.turns[0])
        return total

    def _near(self, body: Body, edge: Edge, part: UnplacedPiece | None = None) -> Sum:
        return self.depth(body, edge) - body.extent(_OUTWARD[edge], part)

    def _far(self, body: Body, edge: Edge, part: UnplacedPiece | None = None) -> Sum:
        return self.depth(body, edge) + body.extent(_OUTWARD[edge.opposite], part)

    def _keep_from_edges(self, body: Body) -> None:
        gap = (0 if body.piece.kind in BUAS else self._limits.edge_gap) + self.grain.slack
        for edge in Edge:
            self.model.add(self._near(body, edge) >= units(gap)).only_enforce_if(body.placed)

    def _keep_in_quarter(self, body: Body, quarter: int) -> None:
        here, add = body.quarters[quarter], self.model.add
        half, corner = (units(far - self.grain.slack) for far in (self.table.size / 2, self._limits.corner))
        spills = []
        for edge in outer_edges(quarter):
            add(self.depth(body, edge) <= half).only_enforce_if(here)
            for part in body.piece.parts:
                if part.kind in WALLED:
                    add(self._far(body, edge, part) <= corner).only_enforce_if(here)
            if self.table.edition is Edition.V3:
                spills.append(spill := self.model.new_bool_var("spill"))
                add(self._far(body, edge) <= half).only_enforce_if(here, ~spill)
                if body.piece.kind in SPILLING:
                    self._spill_over(body, edge, [here, spill])
        add(sum(spills) <= (1 if body.piece.kind in SPILLING else 0))
        if body.piece.kind is FeatureKind.PLOUGH:
            add(sum(spills) == 1)

    def _spill_over(self, body: Body, edge: Edge, when: list[IntVar]) -> None:
        """The piece crosses the middle line that faces `edge`, with its larger part on the near side."""
        half, add = self.table.size / 2, self.model.add
        halfway = self.depth(body, edge) + body.halfway(_OUTWARD[edge.opposite])
        add(halfway <= units(half - _HALVING_SLACK - self.grain.slack)).only_enforce_if(when)
        if body.piece.kind is FeatureKind.PLOUGH:
            add(self._far(body, edge) >= units(half + _SPILL)).only_enforce_if(when)

    def _may_meet(self, body: Body, obstacle: Obstacle) -> bool:
        spills = self.table.edition is Edition.V2 or body.piece.kind in SPILLING
        beyond = np.hypot(*np.array(body.piece.outline).T).max() if spills else 0
        reach = obstacle.gap + self.grain.slack + beyond
        return any(quarter_square(each, self.table.size).distance(obstacle.shape) <= reach for each in body.quarters)

    def _keep_apart(self, one: Body, other: Body) -> None:
        sides = []
        for heading in self.headings:
            room = other.along(heading) - one.along(heading) - one.extent(heading) - other.extent(heading + 0.5)
            gap = units(limits.GAP + self.grain.slack + self._drift(heading))
            sides.append(side := self.model.new_bool_var("side"))
            self.model.add(room >= gap).only_enforce_if(side)
        self.model.add_bool_or(*sides, ~one.placed, ~other.placed)

    def _spread(self, kinds: list[FeatureKind], least: int) -> None:
        """At least so many quarters hold part of a feature of these kinds."""
        size, bodies = self.table.size, [body for body in self.bodies if body.piece.kind in kinds]
        laid = [feature.shape for feature in self.table.features if feature.kind in kinds]
        held = {quarter for shape in laid for quarter in quarter_shares(shape, size)}
        entered = []
        for quarter in set(QUARTERS) - held:
            ways = [self.model.new_bool_var("enters") for _ in bodies]
            for body, enters in zip(bodies, ways, strict=True):
                # The circle inside the piece reaches the quarter, however the piece is turned.
                radius = body.piece.shape.exterior.distance(shapely.Point(0, 0))
                for edge in outer_edges(quarter):
                    self.model.add(self.depth(body, edge) <= units(size / 2 + radius / 2)).only_enforce_if(enters)
            entered.append(holds := self.model.new_bool_var("holds"))
            self.model.add_bool_or(*ways, ~holds)
        if bodies:
            self.model.add(sum(entered) >= least - len(held))

    def _drift(self, heading: float) -> float:
        """The most by which `Body.along` can be out, as its factors are whole numbers."""
        factors = np.array(unit(heading)) * self.grain.step * UNITS
        return float(abs(factors - factors.round()).sum()) * self.table.size / self.grain.step / UNITS


def units(length: float) -> int:
    return round(length * UNITS)
