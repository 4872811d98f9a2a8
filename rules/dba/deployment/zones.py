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


def element_problems(battle: Battle, edge: Edge, stands: Sequence[PlacedElement]) -> Iterator[Problem]:
    """The faults of elements in the open, apart from their overlapping one another."""
    zones = {wings: zone_of(battle, edge, wings) for wings in (False, True)}
    for stand in stands:
        yield from _zone(battle, edge, stand, zones[on_the_wings(stand.troop)])
        yield from _depth(battle, stand)
        yield from _ground(battle, stand)


def overlap_problems(stands: Sequence[PlacedElement]) -> Iterator[Problem]:
    for one, other in combinations(stands, 2):
        if overlap(one.shape, other.shape):
            shared = gap_between(one.shape, other.shape)
            yield fault("overlap", f"{one.label} overlaps {other.label}", one.part, other.part, at=shared)


def on_a_road(stand: PlacedElement, roads: Sequence[Piece]) -> bool:
    """Whether a road's centre line passes through the middles of the front and rear edges."""
    rear = LineString(base_corners(stand.front, stand.facing, stand.depth)[2:]).centroid
    return any(
        shapely.distance(LineString(road.feature.line), [shapely.Point(stand.front), rear]).max()
        <= road.feature.breadth / 2 + TOLERANCE
        for road in roads
    )


def _zone(battle: Battle, edge: Edge, stand: PlacedElement, zone: Zone) -> Iterator[Problem]:
    say = limits_of(battle.edition, battle.scale).say
    near, far = edge.reach(stand.shape, battle.size)
    if zone.shore:
        far = float(
            shapely.distance(zone.shore.shape, shapely.points(stand.shape.segmentize(0.25).exterior.coords)).max()
        )
    faults = []
    if near < -TOLERANCE:
        faults.append(f"is {bw(-near)} BW off the board")
    if far > zone.ahead + TOLERANCE and battle.edition is Edition.V3:
        gap = battle.size / 2 - far
        where = f"is {bw(gap)} BW from the centre line" if gap >= 0 else f"is {bw(-gap)} BW beyond the centre line"
        faults.append(f"{where}; it must be at least {limits.FROM_CENTRE_LINE} back from it")
    elif far > zone.ahead + TOLERANCE:
        behind = "the shore" if zone.shore else "its base edge"
        faults.append(f"reaches {bw(far)} BW from {behind}; it must be within {say(zone.ahead)}")
    for flank in edge.flanks:
        if (gap := flank.reach(stand.shape, battle.size)[0]) < zone.margin - TOLERANCE:
            where = f"is {bw(gap)} BW from the {flank} edge" if gap >= 0 else f"is {bw(-gap)} BW off the {flank} edge"
            who = stand.troop.code if battle.edition is Edition.V3 else "every element"
            faults.append(f"{where}; {who} must be at least {say(zone.margin)} from the side edges")
    for words in faults:
        yield fault("zones", f"{stand.label} {words}", stand.part, at=stand.shape.difference(zone.area))


def _depth(battle: Battle, stand: PlacedElement) -> Iterator[Problem]:
    depths = stand.troop.depths(battle.scale)
    ranged = stand.troop.depths_mm in _DEPTH_RANGES and stand.troop.code != "3Kn"
    nearest = (
        min(max(stand.depth, depths[0]), depths[-1]) if ranged else min(depths, key=lambda d: abs(d - stand.depth))
    )
    if abs(stand.depth - nearest) > _DEPTH_SLACK:
        allowed = listed(map(bw, sorted(depths)), "to" if ranged else "or")
        message = f"{stand.label} is {bw(stand.depth)} BW deep; a base of {stand.troop} is {allowed}"
        yield fault("bases", message, stand.part)


def _ground(battle: Battle, stand: PlacedElement) -> Iterator[Problem]:
    for piece in battle.pieces():
        if overlap(stand.shape, piece.shape):
            yield from _in_feature(battle, stand, piece)
    for walls in enemy_walls(battle, stand.role):
        if (gap := stand.shape.distance(walls.shape)) < limits.FROM_ENEMY_WALLS - TOLERANCE:
            message = f"{stand.label} is {bw(gap)} BW from {walls.label}; it needs {limits.FROM_ENEMY_WALLS}"
            yield fault("zones", message, stand.part, walls.part, at=gap_between(stand.shape, walls.shape))
    for owner in Role:
        if (camp := battle.side(owner).camp) and overlap(stand.shape, Polygon(camp)):
            advice = "; a garrison is written with place: camp" * (owner is stand.role)
            message = f"{stand.label} overlaps the {owner}'s camp{advice}"
            yield fault("overlap", message, stand.part, f"{owner}-camp", at=gap_between(stand.shape, Polygon(camp)))


def _in_feature(battle: Battle, stand: PlacedElement, piece: Piece) -> Iterator[Problem]:
    parts, shared = (stand.part, piece.part), gap_between(stand.shape, piece.shape)
    if piece.kind is FeatureKind.WATERWAY or piece.kind in WALLED:
        advice = f"; a garrison is written with place: {piece.kind}" * (
            piece.kind in WALLED and stand.role is Role.DEFENDER
        )
        yield fault("overlap", f"{stand.label} overlaps {piece.label}{advice}", *parts, at=shared)
    elif piece.kind is FeatureKind.RIVER:
        yield fault("overlap", f"{stand.label} stands in {piece.label}; it should not", *parts, at=shared, soft=True)
    elif (
        stand.troop.wheeled and piece.kind.going is Going.BAD and not on_a_road(stand, battle.pieces(FeatureKind.ROAD))
    ):
        message = f"{stand.label} is in {piece.label}; artillery and war wagons may be in bad going only on a road"
        yield fault("bad going", message, *parts, at=shared)
