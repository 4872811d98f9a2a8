"""Every place that the optimiser may give to an element or to a camp."""

import math
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cache
from itertools import compress, product

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from planner.dba.deployment.candidates.placements import SECOND_LINE, Placement, Rank, SideView
from planner.progress import Clock, in_time
from rules.dba.armies.lists import Fielded
from rules.dba.armies.troops import Troop
from rules.dba.battle import Piece
from rules.dba.board import TOLERANCE
from rules.dba.combat.contact import Leader, Spot, supports_from_behind
from rules.dba.deployment import limits
from rules.dba.editions import Edition
from rules.dba.elements import PlacedElement, elements_of, in_the_open
from rules.dba.features.feature import rounded
from rules.dba.features.kinds import WALLED, FeatureKind, Going
from rules.dba.side import Role

STEP = 0.5
_FINE_STEP = 0.125
_SECOND_LINE_GAPS = (2, 1.75, 1.5, 1.25)
_CLEAR_OF_CAMP = 2.25
_MOST_RETREAT = 3  # of the front line, from a river or along a shore
_CAMP_SIZES = ((2, 1), (1.5, 0.75), limits.LEAST_CAMP)
_SLACK = TOLERANCE / 4
#: With so many fixed elements, the line forms on them wherever they are.
_A_LINE = 3


class Squeeze(IntEnum):
    """How hard we try to fit an army in. Each step is taken only if the one before leaves no room."""

    LINES = 0  # a front line with its supports, and a second line
    FILES = 1  # and any element directly behind another
    PACKED = 2  # rows an eighth of a base width apart, and the river too


class Grid:
    """The free ground of one side, around the elements that the player has fixed."""

    def __init__(self, view: SideView, fixed: Sequence[PlacedElement], squeeze: Squeeze) -> None:
        self._view, self.squeeze = view, squeeze
        self._fixed = in_the_open(fixed)
        self._beaches = {role: [one.ashore for one in elements_of(view.battle, role) if one.lands_at] for role in Role}
        self._spots = [view.spot_of(element) for element in self._fixed]
        self._zone = cache(lambda wings: limits.zone_of(view.battle, view.edge, wings))
        self._room, self._free = cache(self._measure_room), cache(self._free_spots)
        squared = [spot for spot in self._spots if not spot.turn]
        foremost = max(squared, key=lambda spot: spot.ahead, default=Spot(view.middle, 0))
        self._alongs = _steps(foremost.along, STEP, view.battle.size)
        self.front = self._front_line(squared)

    def placements(self, recruits: Sequence[Fielded], fixed: Sequence[Placement], clock: Clock) -> list[Placement]:
        if self.squeeze is Squeeze.PACKED:
            rows = [self._limit() - step * _FINE_STEP for step in range(int(self._limit() / _FINE_STEP))]
            ranks = {row: Rank.FRONT if row > self.front - SECOND_LINE else Rank.SECOND for row in rows}
            return [one for row in in_time(rows, clock) for one in self.row(recruits, row, ranks[row])]
        front = self.row(recruits, self.front, Rank.FRONT)
        leaders = [*front, *(one for one in fixed if one.rank is Rank.FRONT and not one.spot.turn)]
        supports = dict.fromkeys(one for leader in in_time(leaders, clock) for one in self._behind(leader, recruits))
        return [*front, *supports, *self.row(recruits, self._second_line(recruits), Rank.SECOND)]

    def camps(self) -> list[Polygon]:
        """Camps on the base edge or the shore: of the largest size that has a place, and if pressed the smallest."""
        margins = (limits.CAMP_MARGIN, 0) if self._view.battle.edition is Edition.V3 else (limits.WING_MARGIN, 0)
        for margin, step in product(margins, (STEP, _FINE_STEP)):
            sizes = filter(None, (list(self._camps(size, margin, step)) for size in _CAMP_SIZES))
            if largest := next(sizes, None):
                smaller = list(sizes) if self.squeeze else []
                return largest + smaller[-1] if smaller else largest
        return []

    def obstacles(self, wheeled: bool) -> list[Piece]:
        barred = (FeatureKind.WATERWAY, *WALLED, *([] if self.squeeze is Squeeze.PACKED else [FeatureKind.RIVER]))
        pieces = self._view.battle.pieces()
        return [piece for piece in pieces if piece.kind in barred or (wheeled and piece.kind.going is Going.BAD)]

    def room(self, troop: Troop) -> BaseGeometry:
        """Where a base of this type may lie."""
        return self._room(limits.on_the_wings(troop), troop.wheeled)

    def _measure_room(self, wings: bool, wheeled: bool) -> BaseGeometry:
        battle, role = self._view.battle, self._view.role
        taken = [piece.shape for piece in self.obstacles(wheeled)] + [element.shape for element in self._fixed]
        taken += self._beaches[role]
        # A buffer's corners fall a little short of a true circle.
        taken += [walls.shape.buffer(limits.FROM_ENEMY_WALLS + 0.002) for walls in limits.enemy_walls(battle, role)]
        taken += [Polygon(camp) for camp in (battle.side(role).camp, battle.side(role.enemy).camp) if camp]
        room = self._zone(wings).area.difference(shapely.union_all(taken)).buffer(_SLACK, join_style="mitre")
        shapely.prepare(room)
        return room

    def _free_spots(self, wings: bool, wheeled: bool, depth: float, spots: tuple[Spot, ...]) -> list[Spot]:
        return list(compress(spots, shapely.covers(self._room(wings, wheeled), self._bases(spots, depth))))

    def _fitted(
        self, recruits: Iterable[Fielded], spots: tuple[Spot, ...], rank: Rank, leader: Leader | None = None
    ) -> Iterator[Placement]:
        for troop, general, _ in recruits:
            depth = troop.depths(self._view.battle.scale)[0]
            for spot in self._free(limits.on_the_wings(troop), troop.wheeled, depth, spots):
                yield Placement(troop, general, rank, spot, depth, leader)

    def row(self, recruits: Sequence[Fielded], ahead: float, rank: Rank) -> list[Placement]:
        return list(self._fitted(recruits, tuple(Spot(along, round(ahead, 4)) for along in self._alongs), rank))

    def _limit(self) -> float:
        zone = self._zone(True)
        return 0 if zone.area.is_empty else self._view.edge.reach(zone.area, self._view.battle.size)[1]

    def _front_line(self, fixed: Sequence[Spot]) -> float:
        """As far forward as the zone allows, or behind a river across its front, or on the player's own line."""
        limit = math.floor(self._limit() * 10_000 + 0.01) / 10_000
        foremost = max((spot.ahead for spot in fixed), default=-SECOND_LINE)
        if foremost > limit - SECOND_LINE or len({spot for spot in fixed if spot.ahead == foremost}) >= _A_LINE:
            return foremost
        zone = self._zone(False)
        rivers = [one.shape for one in self._view.battle.pieces(FeatureKind.RIVER) if one.shape.intersects(zone.area)]
        if not rivers and not zone.shore:
            return limit
        ground = zone.area.difference(shapely.union_all(rivers)).buffer(_SLACK, join_style="mitre")
        shapely.prepare(ground)
        rows = [limit - step * _FINE_STEP for step in range(int(min(limit, _MOST_RETREAT) / _FINE_STEP))] or [limit]
        bases = (self._bases([Spot(at, row) for at in self._alongs], STEP) for row in rows)
        places = [shapely.covers(ground, row).sum() for row in bases]
        # A river that runs towards the enemy takes a place or two more from one row than from another.
        nearest = min((self._view.edge.reach(river, self._view.battle.size)[0] for river in rivers), default=limit)
        slack = 2 if nearest < limit - _SECOND_LINE_GAPS[0] else 0
        return next(row for row, number in zip(rows, places, strict=True) if number >= max(places) - slack)

    def _bases(self, spots: Sequence[Spot], depth: float) -> NDArray[np.object_]:
        """Bases that face the enemy, all made at once."""
        point = self._view.point
        ends = [(*point(along - 0.5, ahead - depth), *point(along + 0.5, ahead)) for along, ahead, _ in spots]
        return np.asarray(shapely.box(*np.transpose(ends)))

    def _second_line(self, recruits: Sequence[Fielded]) -> float:
        """The line of a fixed reserve, or else the farthest back at which most of the army has room."""
        if held := [spot.ahead for spot in self._spots if not spot.turn and spot.ahead <= self.front - SECOND_LINE]:
            return max(held)
        gaps = [gap for gap in _SECOND_LINE_GAPS if self.front - gap >= _CLEAR_OF_CAMP] or _SECOND_LINE_GAPS[-1:]
        places = {gap: len(self.row(recruits, self.front - gap, Rank.SECOND)) for gap in gaps}
        return next(self.front - gap for gap, number in places.items() if number >= 0.6 * max(places.values()))

    def _behind(self, leader: Placement, recruits: Sequence[Fielded]) -> Iterator[Placement]:
        if self.squeeze is not Squeeze.FILES:
            recruits = [one for one in recruits if not one.general and supports_from_behind(one.troop, leader.troop)]
        spot = Spot(leader.spot.along, round(leader.spot.ahead - leader.depth, 4))
        return self._fitted(recruits, (spot,), Rank.SUPPORT, Leader(leader.troop.family, leader.spot))

    def _camps(self, size: tuple[float, float], margin: float, step: float) -> Iterator[Polygon]:
        battle, (width, depth) = self._view.battle, size
        water = limits.water_behind(battle, self._view.edge)
        taken = [piece.shape for piece in battle.pieces() if limits.spoils_a_camp(piece.kind)]
        taken += [element.shape for element in self._fixed]
        taken += [base for beach in self._beaches.values() for base in beach]
        farthest = self._limit() if battle.edition is Edition.V3 else battle.size
        for along in _steps(self._view.middle, step, battle.size):
            left, right = along - width / 2, along + width / 2
            shore = water.shape.intersection(self._view.rectangle(left, right, 0, battle.size)) if water else Polygon()
            near = 0 if shore.is_empty else self._view.edge.reach(shore, battle.size)[1]
            if margin <= left and right <= battle.size - margin and near + depth <= farthest + _SLACK:
                camp = Polygon(rounded(self._view.rectangle(left, right, near, near + depth).exterior.coords[:-1], 4))
                if not shapely.intersects(taken, camp.buffer(-_SLACK, join_style="mitre")).any():
                    yield camp


def _steps(through: float, step: float, size: float) -> list[float]:
    """Places `step` apart along the base edge, one of which is `through`."""
    first = through % step
    return [round(first + index * step, 6) for index in range(int((size - first) / step) + 1)]
