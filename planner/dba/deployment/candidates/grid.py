"""Every place that the optimiser may give to an element or to a camp."""

import math
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache
from itertools import compress
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from planner.dba.deployment.candidates.placements import SECOND_LINE, Placement, Rank, SideView
from rules.dba.armies.troops import Troop
from rules.dba.battle import Piece
from rules.dba.board import TOLERANCE
from rules.dba.combat.contact import Leader, Spot, supports_from_behind
from rules.dba.deployment import limits
from rules.dba.editions import Edition
from rules.dba.elements import PlacedElement, in_the_open
from rules.dba.features.feature import rounded
from rules.dba.features.kinds import WALLED, FeatureKind, Going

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


class Recruit(NamedTuple):
    troop: Troop
    general: bool


class Grid:
    """The free ground of one side, around the elements that the player has fixed."""

    def __init__(self, view: SideView, fixed: Sequence[PlacedElement], squeeze: Squeeze) -> None:
        self._view, self.squeeze = view, squeeze
        self._fixed = in_the_open(fixed)
        self._spots = [view.spot_of(element) for element in self._fixed]
        self._zone = cache(lambda wings: limits.zone_of(view.battle, view.edge, wings))
        self._rooms: dict[tuple[bool, bool], BaseGeometry] = {}
        squared = [spot for spot in self._spots if not spot.turn]
        foremost = max(squared, key=lambda spot: spot.ahead, default=Spot(view.middle, 0))
        self._alongs = _steps(foremost.along, STEP, view.battle.size)
        self.front = self._front_line(squared)

    def placements(self, recruits: Sequence[Recruit], fixed: Sequence[Placement]) -> list[Placement]:
        if self.squeeze is Squeeze.PACKED:
            rows = [self._limit() - step * _FINE_STEP for step in range(int(self._limit() / _FINE_STEP))]
            ranks = (Rank.FRONT if row > self.front - SECOND_LINE else Rank.SECOND for row in rows)
            return [one for row, rank in zip(rows, ranks, strict=True) for one in self.row(recruits, row, rank)]
        front = self.row(recruits, self.front, Rank.FRONT)
        leaders = [*front, *(one for one in fixed if one.rank is Rank.FRONT and not one.spot.turn)]
        second = [one for row in self._second_lines(recruits) for one in self.row(recruits, row, Rank.SECOND)]
        return [*front, *self._supports(recruits, leaders), *second]

    def camps(self) -> list[Polygon]:
        """Camps on the base edge or the shore: of the largest size that has a place, and if pressed the smallest."""
        margins = (limits.CAMP_MARGIN, 0) if self._view.battle.edition is Edition.V3 else (limits.WING_MARGIN, 0)
        for margin in margins:
            for step in (STEP, _FINE_STEP):
                if sizes := [camps for size in _CAMP_SIZES if (camps := list(self._camps(size, margin, step)))]:
                    return sizes[0] + (sizes[-1] if self.squeeze and len(sizes) > 1 else [])
        return []

    def obstacles(self, troop: Troop) -> list[Piece]:
        barred = (FeatureKind.WATERWAY, *WALLED, *([] if self.squeeze is Squeeze.PACKED else [FeatureKind.RIVER]))
        pieces = self._view.battle.pieces()
        return [piece for piece in pieces if piece.kind in barred or (troop.wheeled and piece.kind.going is Going.BAD)]

    def room(self, troop: Troop) -> BaseGeometry:
        """Where a base of this type may lie."""
        kind = limits.on_the_wings(troop), troop.wheeled
        if kind not in self._rooms:
            self._rooms[kind] = self._room(troop)
        return self._rooms[kind]

    def _room(self, troop: Troop) -> BaseGeometry:
        battle, role = self._view.battle, self._view.role
        taken = [piece.shape for piece in self.obstacles(troop)] + [element.shape for element in self._fixed]
        # A buffer's corners fall a little short of a true circle.
        taken += [walls.shape.buffer(limits.FROM_ENEMY_WALLS + 0.002) for walls in limits.enemy_walls(battle, role)]
        taken += [Polygon(camp) for camp in (battle.side(role).camp, battle.side(role.enemy).camp) if camp]
        zone = self._zone(limits.on_the_wings(troop)).area
        room = zone.difference(shapely.union_all(taken)).buffer(_SLACK, join_style="mitre")
        shapely.prepare(room)
        return room

    def _fits(self, troop: Troop, spots: Sequence[Spot]) -> list[Spot]:
        depth = troop.depths(self._view.battle.scale)[0]
        return list(compress(spots, shapely.covers(self.room(troop), [self._view.base(spot, depth) for spot in spots])))

    def row(self, recruits: Sequence[Recruit], ahead: float, rank: Rank) -> list[Placement]:
        spots = [Spot(along, round(ahead, 4)) for along in self._alongs]
        return [
            Placement(troop, general, rank, spot, troop.depths(self._view.battle.scale)[0])
            for troop, general in recruits
            for spot in self._fits(troop, spots)
        ]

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
        rivers = [
            river.shape for river in self._view.battle.pieces(FeatureKind.RIVER) if river.shape.intersects(zone.area)
        ]
        if not rivers and not zone.shore:
            return limit
        ground = zone.area.difference(shapely.union_all(rivers)).buffer(_SLACK, join_style="mitre")
        shapely.prepare(ground)
        rows = [limit - step * _FINE_STEP for step in range(int(min(limit, _MOST_RETREAT) / _FINE_STEP))] or [limit]
        places = [shapely.covers(ground, self._strips(row)).sum() for row in rows]
        # A river that runs towards the enemy takes a place or two more from one row than from another.
        nearest = min((self._view.edge.reach(river, self._view.battle.size)[0] for river in rivers), default=limit)
        slack = 2 * (nearest < limit - _SECOND_LINE_GAPS[0])
        return next(row for row, number in zip(rows, places, strict=True) if number >= max(places) - slack)

    def _strips(self, ahead: float) -> NDArray[np.object_]:
        """A shallow base at each place of a row."""
        ends = [(*self._view.point(at - 0.5, ahead - STEP), *self._view.point(at + 0.5, ahead)) for at in self._alongs]
        return np.asarray(shapely.box(*np.transpose(ends)))

    def _second_lines(self, recruits: Sequence[Recruit]) -> list[float]:
        """The line of a fixed reserve, or else the farthest back at which most of the army has room."""
        if held := [spot.ahead for spot in self._spots if not spot.turn and spot.ahead <= self.front - SECOND_LINE]:
            return [max(held)]
        gaps = [gap for gap in _SECOND_LINE_GAPS if self.front - gap >= _CLEAR_OF_CAMP] or _SECOND_LINE_GAPS[-1:]
        places = {gap: len(self.row(recruits, self.front - gap, Rank.SECOND)) for gap in gaps}
        return [next(self.front - gap for gap, number in places.items() if number >= 0.6 * max(places.values()))]

    def _supports(self, recruits: Sequence[Recruit], leaders: Sequence[Placement]) -> list[Placement]:
        found = [
            Placement(
                troop,
                general,
                Rank.SUPPORT,
                spot,
                troop.depths(self._view.battle.scale)[0],
                Leader(leader.troop.family, leader.spot),
            )
            for leader in leaders
            for troop, general in recruits
            if self.squeeze is Squeeze.FILES or (not general and supports_from_behind(troop, leader.troop))
            for spot in self._fits(troop, [Spot(leader.spot.along, round(leader.spot.ahead - leader.depth, 4))])
        ]
        return list(dict.fromkeys(found))

    def _camps(self, size: tuple[float, float], margin: float, step: float) -> Iterator[Polygon]:
        battle, (width, depth) = self._view.battle, size
        water = limits.water_behind(battle, self._view.edge)
        spoilt = [piece.shape for piece in battle.pieces() if limits.spoils_a_camp(piece.kind)]
        taken = shapely.union_all(spoilt + [element.shape for element in self._fixed])
        farthest = self._limit() if battle.edition is Edition.V3 else battle.size
        for along in _steps(self._view.middle, step, battle.size):
            left, right = along - width / 2, along + width / 2
            shore = water.shape.intersection(self._view.rectangle(left, right, 0, battle.size)) if water else Polygon()
            near = 0 if shore.is_empty else self._view.edge.reach(shore, battle.size)[1]
            if margin <= left and right <= battle.size - margin and near + depth <= farthest + _SLACK:
                camp = Polygon(rounded(self._view.rectangle(left, right, near, near + depth).exterior.coords[:-1], 4))
                if not taken.intersects(camp.buffer(-_SLACK, join_style="mitre")):
                    yield camp


def _steps(through: float, step: float, size: float) -> list[float]:
    """Places `step` apart along the base edge, one of which is `through`."""
    first = through % step
    return [round(first + index * step, 6) for index in range(int((size - first) / step) + 1)]
