"""The table of one battle, made ready once: going, hills, water, roads, camps and walls."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from shapely import Polygon, get_coordinates

from rules.dba.armies.troops import Troop
from rules.dba.battle import Battle, Piece
from rules.dba.board import Edge, Point
from rules.dba.elements import edge_of
from rules.dba.features.kinds import HILLS, WALLED, FeatureKind, Going
from rules.dba.play.bases import TOUCH, Base, Segment
from rules.dba.play.outlines import Outline, Polyline
from rules.dba.play.screens import camp_screens, terrain_screens
from rules.dba.side import Place, Role
from rules.dba.terrain.sizes import size_of


class Area(NamedTuple):
    """A feature. A hill has a `crest`, and a river or road has a centre `line` and a `width`."""

    kind: FeatureKind
    part: str  # "feature-2"
    label: str  # "the second wood"
    outline: Outline
    crest: Segment | None = None
    line: Polyline = Polyline(())
    width: float = 0


class Stronghold(NamedTuple):
    """A camp, city or fort. `owner` is the side that had it at the start."""

    place: Place
    owner: Role
    part: str
    label: str
    outline: Outline
    centre: Point
    gates: tuple[Point, ...] = ()


class Ground:
    """All that lies on the table and never moves."""

    def __init__(self, battle: Battle) -> None:
        self.size = float(battle.size)
        self.scale = battle.scale
        south = edge_of(battle, Role.DEFENDER) or Edge.SOUTH
        self.edges = {Role.DEFENDER: south, Role.INVADER: edge_of(battle, Role.INVADER) or south.opposite}
        self.features = tuple(map(_area, battle.pieces()))
        self.hills = self.of_kind(*HILLS)
        self.rivers = self.of_kind(FeatureKind.RIVER)
        self.roads = self.of_kind(FeatureKind.ROAD)
        self.waterways = self.of_kind(FeatureKind.WATERWAY)
        self.strongholds = (*map(_walled, battle.pieces(*WALLED)), *_camps(battle))
        self.screens = (*terrain_screens(battle), *camp_screens(battle))
        self._slow: dict[tuple[Troop | None, bool], tuple[tuple[Area, Going], ...]] = {}

    def of_kind(self, *kinds: FeatureKind) -> tuple[Area, ...]:
        return tuple(area for area in self.features if area.kind in kinds)

    def stronghold(self, place: Place | None, role: Role) -> Stronghold | None:
        """The city, the fort, or this side's camp."""
        for one in self.strongholds:
            if one.place is place and (place is not Place.CAMP or one.owner is role):
                return one
        return None

    def slow_going(self, troop: Troop | None, plough_rough: bool) -> tuple[tuple[Area, Going], ...]:
        """The features that are bad going for a type, and then those that are rough. `None` is any type but camels."""
        if (troop, plough_rough) not in self._slow:
            goings = [(area, _going_in(area.kind, troop, plough_rough)) for area in self.features]
            slow = tuple(pair for going in (Going.BAD, Going.ROUGH) for pair in goings if pair[1] is going)
            self._slow[troop, plough_rough] = slow
        return self._slow[troop, plough_rough]

    def going(self, base: Base, troop: Troop | None, plough_rough: bool) -> Going:
        """The worst going under any part of a base. Rivers and roads make no difference to it."""
        for area, going in self.slow_going(troop, plough_rough):
            if area.outline.overlaps(base):
                return going
        return Going.GOOD

    def partly_in(self, base: Base, *kinds: FeatureKind) -> Area | None:
        return next((area for area in self.features if area.kind in kinds and area.outline.overlaps(base)), None)

    def wholly_in(self, base: Base, *kinds: FeatureKind) -> Area | None:
        return next((area for area in self.features if area.kind in kinds and area.outline.covers(base)), None)

    def road_under(self, base: Base) -> Area | None:
        """The road that passes under the middles of both the front edge and the rear edge."""
        for road in self.roads:
            if on_line(road, base.front) and on_line(road, base.at(0, -base.depth)):
                return road
        return None


def on_line(road: Area, point: Point) -> bool:
    return road.line.passes_within(point, road.width / 2 + TOUCH)


def _going_in(kind: FeatureKind, troop: Troop | None, plough_rough: bool) -> Going:
    if kind is FeatureKind.PLOUGH and plough_rough:
        return Going.ROUGH
    return troop.going_in(kind) if troop else kind.going


def _outline(shape: Polygon) -> Outline:
    return Outline([(x, y) for x, y in get_coordinates(shape.exterior.simplify(TOUCH / 5))])


def _middle(shape: Polygon) -> Point:
    middle = shape.centroid if shape.contains(shape.centroid) else shape.representative_point()
    return middle.x, middle.y


def _area(piece: Piece) -> Area:
    area = Area(piece.kind, piece.part, piece.label, _outline(piece.shape))
    if piece.kind in HILLS:
        (ax, ay), (bx, by) = size_of(piece.shape).ends
        return area._replace(crest=((float(ax), float(ay)), (float(bx), float(by))))
    if piece.feature.line:
        line = Polyline((start, end) for start, end in pairwise(piece.feature.line) if start != end)
        return area._replace(line=line, width=piece.feature.breadth)
    return area


def _walled(piece: Piece) -> Stronghold:
    place = Place.FORT if piece.kind is FeatureKind.FORT else Place.CITY
    outline, centre = _outline(piece.shape), _middle(piece.shape)
    return Stronghold(place, Role.DEFENDER, piece.part, piece.label, outline, centre, piece.feature.gates)


def _camps(battle: Battle) -> Iterable[Stronghold]:
    for role in Role:
        if points := battle.side(role).camp:
            centre = _middle(Polygon(points))
            yield Stronghold(Place.CAMP, role, f"{role}-camp", f"the {role}'s camp", Outline(points), centre)
