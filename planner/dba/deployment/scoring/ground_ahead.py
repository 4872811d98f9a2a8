"""The ground that an element stands on, and that it must cross to meet the enemy."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from planner.dba.deployment.candidates.placements import Placement, SideView
from rules.dba.armies.troops import Troop
from rules.dba.battle import Piece
from rules.dba.board import TOLERANCE
from rules.dba.combat.contact import Spot
from rules.dba.combat.factors import BARS_SHOOTING
from rules.dba.features.kinds import GOOD_FOR_CAMELS, HILLS, WALLED, FeatureKind, Going

#: The lines meet somewhere between the front line and this far beyond the middle of the table.
_BEYOND_THE_MIDDLE = 1
#: A strip with this area of some going in it counts as wholly that going.
_DECISIVE_AREA = 1.25
_SECOND_LINE_DEPTH = 2
_PULL_RANGE = 5
_FIRST_STEP = 0.5  # Going that begins so near ahead breaks up a line's first move.
_BANK = 2 / 3  # the chance that a river is not paltry
_FIELD_OF_FIRE = 3
#: Half a base width of these stops a shot, and so do walls and a crest.
_STOP_A_SHOT = (*HILLS, *WALLED, FeatureKind.WOOD, FeatureKind.OASIS, FeatureKind.DUNES, FeatureKind.HAMLET)


class GroundAhead(NamedTuple):
    """The chances that a fight here is in bad or in rough going, and that walls or water bar the way."""

    bad: float
    rough: float
    blocked: float

    def beside(self, enemy: "GroundAhead") -> list[tuple[Going, Going, float]]:
        """Our going and the enemy's, with the chance of each pair. They differ only where camels fight in sand."""
        bad, rough = min(self.bad, enemy.bad), min(self.rough, enemy.rough)
        shares = [
            (Going.GOOD, Going.GOOD, 1 - max(self.bad, enemy.bad) - rough),
            (Going.ROUGH, Going.ROUGH, rough),
            (Going.BAD, Going.BAD, bad),
            (Going.BAD, Going.GOOD, self.bad - bad),
            (Going.GOOD, Going.BAD, enemy.bad - bad),
        ]
        return [pair for pair in shares if pair[2] > 0]


class GroundsAhead:
    """The terrain from one side's point of view. Every answer is remembered."""

    def __init__(self, view: SideView) -> None:
        self._view = view
        self._far = view.middle + _BEYOND_THE_MIDDLE
        self._pieces = view.battle.pieces()
        bad = [piece for piece in self._pieces if piece.kind.going is Going.BAD]
        self._bad = {False: _united(bad), True: _united(piece for piece in bad if piece.kind not in GOOD_FOR_CAMELS)}
        self._rough = _united(piece for piece in self._pieces if piece.kind.going is Going.ROUGH)
        self._barriers = _united(view.battle.pieces(FeatureKind.WATERWAY, *WALLED))
        self._rivers = _united(view.battle.pieces(FeatureKind.RIVER))
        self._banks = shapely.get_parts(view.battle.board.difference(self._rivers.buffer(TOLERANCE)))
        self._hills = _united(view.battle.pieces(*HILLS))
        self._screens = _united(view.battle.pieces(*_STOP_A_SHOT, FeatureKind.EDIFICE))
        self._no_shooting = _united(view.battle.pieces(*BARS_SHOOTING))
        self._anchors = shapely.union_all([self._bad[False], self._barriers, self._rivers])
        own_half = view.rectangle(0, view.battle.size, 0, self._far + _BEYOND_THE_MIDDLE)
        self._cover = self._bad[False].union(self._rough).intersection(own_half)
        self._ahead, self._under = cache(self._measure_ahead), cache(self._measure_base)
        self._strip = cache(self._strip_ahead)
        self.pull, self.anchored = cache(self._pull), cache(self._anchored)
        self.height, self.line_of_fire = cache(self._height), cache(self._line_of_fire)
        self.crosses_river, self.bank = cache(self._crosses_river), cache(self._bank)

    def ahead(self, troop: Troop, spot: Spot, in_front: bool) -> GroundAhead:
        return self._ahead(spot, in_front, _likes_sand(troop))

    def going_under(self, troop: Troop, spot: Spot, depth: float) -> Going:
        return self._under(spot, depth, _likes_sand(troop))

    def going_at_the_start(self, troop: Troop, spot: Spot, depth: float) -> Going:
        """The worst going under a base, or on the first step of its advance."""
        return self.going_under(troop, Spot(spot.along, spot.ahead + _FIRST_STEP, spot.turn), depth + _FIRST_STEP)

    def features_met(self, placement: Placement) -> list[Piece]:
        """The bad and rough going that an element is in or faces."""
        ground = self._strip(placement.spot, True).union(self._view.base(placement.spot, placement.depth))
        hindrances = (one for one in self._pieces if placement.troop.going_in(one.kind) in (Going.BAD, Going.ROUGH))
        return [piece for piece in hindrances if piece.shape.intersection(ground).area > _DECISIVE_AREA / 5]

    def _crosses_river(self, spot: Spot) -> bool:
        return not self._rivers.is_empty and self._rivers.intersects(self._strip(spot, True).buffer(-0.25))

    def _bank(self, spot: Spot) -> int:
        """A number for the part of the table that it is in, as rivers divide that."""
        if len(self._banks) < 2:
            return 0
        return int(shapely.distance(self._banks, shapely.Point(self._view.point(spot.along, spot.ahead))).argmin())

    def _height(self, spot: Spot) -> float:
        """From 1, where its strip has a hill or a river bank for it to hold, to -1 where the enemy has one."""
        if self._hills.is_empty and self._rivers.is_empty:
            return 0
        middle, size = self._view.middle, self._view.battle.size
        near = min(spot.ahead, middle) - 0.5
        return round(self._to_hold(spot, near, middle) - self._to_hold(spot, middle, size - near), 1)

    def _to_hold(self, spot: Spot, near: float, far: float) -> float:
        hill = self._hills.intersection(self._view.rectangle(spot.along - 0.5, spot.along + 0.5, near, far)).area
        sides = (self._view.rectangle(spot.along + off, spot.along + off + 0.1, near, far) for off in (-1, 0.9))
        has_bank = all(self._rivers.intersects(side) for side in sides)
        return max(min(1.0, hill / _DECISIVE_AREA), _BANK if has_bank else 0)

    def _line_of_fire(self, spot: Spot) -> float:
        """From 1, where nothing hides the ground ahead of a shooter, to 0 where it cannot shoot."""
        if self._no_shooting.intersects(self._view.base(spot, _FIRST_STEP)):
            return 0
        lane = self._view.rectangle(spot.along - 0.5, spot.along + 0.5, spot.ahead, spot.ahead + _FIELD_OF_FIRE)
        return max(0, 1 - self._screens.intersection(lane).area / _DECISIVE_AREA)

    def _strip_ahead(self, spot: Spot, in_front: bool) -> BaseGeometry:
        far = max(self._far, spot.ahead + 1) if in_front else spot.ahead + _SECOND_LINE_DEPTH
        return self._view.rectangle(spot.along - 0.5, spot.along + 0.5, spot.ahead, far)

    def _measure_ahead(self, spot: Spot, in_front: bool, camels: bool) -> GroundAhead:
        parts = shapely.intersection(self._strip(spot, in_front), [self._bad[camels], self._rough, self._barriers])
        bad, rough, blocked = (min(1.0, float(area) / _DECISIVE_AREA) for area in shapely.area(parts))
        return GroundAhead(bad, min(rough, 1 - bad), blocked)

    def _measure_base(self, spot: Spot, depth: float, camels: bool) -> Going:
        base = self._view.base(spot, depth)
        for going, ground in ((Going.BAD, self._bad[camels]), (Going.ROUGH, self._rough)):
            if ground.intersects(base) and ground.intersection(base).area > TOLERANCE:
                return going
        return Going.GOOD

    def _pull(self, spot: Spot) -> float:
        """From 1, where a strip touches bad or rough going, to 0 where there is none near."""
        return 0 if self._cover.is_empty else max(0, 1 - self._cover.distance(self._strip(spot, True)) / _PULL_RANGE)

    def _anchored(self, spot: Spot, hand: int) -> bool:
        """Whether terrain or the table's edge guards the left (-1) or right (1) of an element as it advances."""
        beside = Spot(spot.along + hand, spot.ahead)
        is_off = not 0.5 < beside.along < self._view.battle.size - 0.5
        return is_off or self._anchors.intersection(self._strip(beside, True)).area > _DECISIVE_AREA / 2


def _united(pieces: Iterable[Piece]) -> BaseGeometry:
    return shapely.union_all([piece.shape for piece in pieces])


@cache
def _likes_sand(troop: Troop) -> bool:
    return troop.going_in(FeatureKind.DUNES) is Going.GOOD
