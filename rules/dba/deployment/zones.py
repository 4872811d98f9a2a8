"""Where each element stands: its zone, its base, and what it overlaps."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import shapely
from shapely import LineString, Polygon

from rules.dba.battle import Battle, Piece
from rules.dba.board import TOLERANCE, Edge, bw, overlap
from rules.dba.deployment import limits
from rules.dba.deployment.limits import Zone, enemy_walls, on_the_wings, zone_of
from rules.dba.editions import Edition
from rules.dba.elements import PlacedElement, base_corners
from rules.dba.features.kinds import WALLED, FeatureKind, Going
from rules.dba.marks import fault, gap_between
from rules.dba.side import Role
from rules.dba.terrain.limits import limits_of
from rules.problems import Problem
from rules.prose import listed

#: A typed depth may be rounded by this much.
_DEPTH_SLACK = 0.011
#: Bases that come in any depth between their two.
_DEPTH_RANGES = ((15, 20), (30, 40), (40, 60))


def element_problems(battle: Battle, edge: Edge, elements: Sequence[PlacedElement]) -> Iterator[Problem]:
    """The faults of elements in the open, apart from their overlapping one another."""
    zones = {wings: zone_of(battle, edge, wings) for wings in (False, True)}
    for element in elements:
        yield from _zone(battle, edge, element, zones[on_the_wings(element.troop)])
        yield from _depth(battle, element)
        yield from _ground(battle, element)


def overlap_problems(elements: Sequence[PlacedElement]) -> Iterator[Problem]:
    for one, other in combinations(elements, 2):
        if overlap(one.shape, other.shape):
            shared = gap_between(one.shape, other.shape)
            yield fault("overlap", f"{one.label} overlaps {other.label}", one.part, other.part, at=shared)


def _on_a_road(battle: Battle, element: PlacedElement) -> bool:
    """Whether a road's centre line passes through the middles of the front and rear edges."""
    rear = LineString(base_corners(element.front, element.facing, element.depth)[2:]).centroid
    return any(
        shapely.distance(LineString(road.feature.line), [shapely.Point(element.front), rear]).max()
        <= road.feature.breadth / 2 + TOLERANCE
        for road in battle.pieces(FeatureKind.ROAD)
    )


def too_far_forward(gap: float) -> str:
    where = f"{bw(gap)} BW from" if gap >= 0 else f"{bw(-gap)} BW beyond"
    return f"is {where} the centre line; it must be at least {limits.FROM_CENTRE_LINE} back from it"


def _zone(battle: Battle, edge: Edge, element: PlacedElement, zone: Zone) -> Iterator[Problem]:
    say = limits_of(battle.edition, battle.scale).say
    near, far = edge.reach(element.shape, battle.size)
    if zone.shore:
        outline = shapely.points(element.shape.segmentize(0.25).exterior.coords)
        far = float(shapely.distance(zone.shore.shape, outline).max())
    faults = []
    if near < -TOLERANCE:
        faults.append(f"is {bw(-near)} BW off the board")
    if far > zone.ahead + TOLERANCE and battle.edition is Edition.V3:
        faults.append(too_far_forward(battle.size / 2 - far))
    elif far > zone.ahead + TOLERANCE:
        behind = "the shore" if zone.shore else "its base edge"
        faults.append(f"reaches {bw(far)} BW from {behind}; it must be within {say(zone.ahead)}")
    for flank in edge.flanks:
        if (gap := flank.reach(element.shape, battle.size)[0]) < zone.margin - TOLERANCE:
            where = f"is {bw(gap)} BW from the {flank} edge" if gap >= 0 else f"is {bw(-gap)} BW off the {flank} edge"
            who = element.troop.code if battle.edition is Edition.V3 else "every element"
            faults.append(f"{where}; {who} must be at least {say(zone.margin)} from the side edges")
    for words in faults:
        yield fault("zones", f"{element.label} {words}", element.part, at=element.shape.difference(zone.area))


def _depth(battle: Battle, element: PlacedElement) -> Iterator[Problem]:
    depths = element.troop.depths(battle.scale)
    ranged = element.troop.depths_mm in _DEPTH_RANGES and element.troop.code != "3Kn"
    within_range = min(max(element.depth, depths[0]), depths[-1])
    nearest = within_range if ranged else min(depths, key=lambda depth: abs(depth - element.depth))
    if abs(element.depth - nearest) > _DEPTH_SLACK:
        allowed = listed(map(bw, sorted(depths)), "to" if ranged else "or")
        message = f"{element.label} is {bw(element.depth)} BW deep; a base of {element.troop} is {allowed}"
        yield fault("bases", message, element.part)


def _ground(battle: Battle, element: PlacedElement) -> Iterator[Problem]:
    for piece in battle.pieces():
        if overlap(element.shape, piece.shape):
            yield from _in_feature(battle, element, piece)
    for walls in enemy_walls(battle, element.role):
        if (gap := element.shape.distance(walls.shape)) < limits.FROM_ENEMY_WALLS - TOLERANCE:
            message = f"{element.label} is {bw(gap)} BW from {walls.label}; it needs {limits.FROM_ENEMY_WALLS}"
            yield fault("zones", message, element.part, walls.part, at=gap_between(element.shape, walls.shape))
    for owner in Role:
        if (camp := battle.side(owner).camp) and overlap(element.shape, Polygon(camp)):
            advice = "; a garrison is written with place: camp" if owner is element.role else ""
            message = f"{element.label} overlaps the {owner}'s camp{advice}"
            yield fault("overlap", message, element.part, f"{owner}-camp", at=gap_between(element.shape, Polygon(camp)))


def _in_feature(battle: Battle, element: PlacedElement, piece: Piece) -> Iterator[Problem]:
    parts, shared = (element.part, piece.part), gap_between(element.shape, piece.shape)
    if piece.kind is FeatureKind.WATERWAY or piece.kind in WALLED:
        is_his = piece.kind in WALLED and element.role is Role.DEFENDER
        advice = f"; a garrison is written with place: {piece.kind}" if is_his else ""
        yield fault("overlap", f"{element.label} overlaps {piece.label}{advice}", *parts, at=shared)
    elif piece.kind is FeatureKind.RIVER:
        yield fault("overlap", f"{element.label} stands in {piece.label}; it should not", *parts, at=shared, soft=True)
    elif element.troop.wheeled and piece.kind.going is Going.BAD and not _on_a_road(battle, element):
        message = f"{element.label} is in {piece.label}; artillery and war wagons may be in bad going only on a road"
        yield fault("bad going", message, *parts, at=shared)
