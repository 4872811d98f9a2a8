"""Whether a side has the camp that it needs, and whether the camp is well sited."""

from collections.abc import Iterator, Sequence

from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from rules.dba.armies.troops import Family
from rules.dba.battle import Battle, Piece
from rules.dba.board import TOLERANCE, Edge, bw, overlap
from rules.dba.deployment import limits
from rules.dba.deployment.zones import too_far_forward
from rules.dba.editions import Edition
from rules.dba.elements import PlacedElement
from rules.dba.features.kinds import FeatureKind
from rules.dba.marks import fault, gap_between
from rules.dba.side import Role
from rules.dba.terrain.sizes import measures_at_least, size_of, too_large
from rules.problems import Problem

#: A camp is an edifice if their outlines differ by less than this share of its area.
_SAME_OUTLINE = 0.02


def missing_camp_problems(battle: Battle, role: Role, elements: Sequence[PlacedElement]) -> Iterator[Problem]:
    walls, enough = limits.WALLS_FOR_CAMP[battle.edition], limits.WAGONS_FOR_CAMP[battle.edition]
    wagons = sum(element.troop.family is Family.WWg for element in elements)
    excused = limits.holds(battle, role, walls) or wagons >= enough
    armies = f"an army with a {walls.noun} or at least {enough} war wagons"
    if not battle.side(role).camp and not excused:
        yield fault("camp", f"the {role} has no camp; only {armies} does without one")
    elif battle.side(role).camp and excused and battle.edition is Edition.V2:
        yield fault("camp", f"the {role} has a camp; in 2.2 {armies} has none", f"{role}-camp")


def camp_problems(battle: Battle, role: Role, edge: Edge, camp: Polygon) -> Iterator[Problem]:
    label, part = f"the {role}'s camp", f"{role}-camp"
    for words in (*_size(battle, camp), *_site(battle, edge, camp)):
        yield fault("camp", f"{label} {words}", part, at=camp)
    for piece in battle.pieces():
        if limits.spoils_a_camp(piece.kind) and overlap(camp, piece.shape) and not _is_edifice(battle, camp, piece):
            going = "good going other than plough" if piece.kind is FeatureKind.PLOUGH else "good going"
            message = f"{label} overlaps {piece.label}; it must lie wholly in {going}"
            yield fault("camp", message, part, piece.part, at=gap_between(camp, piece.shape))
    if battle.edition is not Edition.V3:
        return
    for flank in edge.flanks:
        if -TOLERANCE <= (gap := flank.reach(camp, battle.size)[0]) < limits.CAMP_MARGIN - TOLERANCE:
            message = f"{label} is {bw(gap)} BW from the {flank} edge; it should be at least {limits.CAMP_MARGIN}"
            yield fault("camp", message, part, at=camp, soft=True)


def _size(battle: Battle, camp: Polygon) -> Iterator[str]:
    long, short = size_of(camp).rectangle
    least_long, least_short = limits.LEAST_CAMP
    if long + short > limits.MOST_CAMP + TOLERANCE:
        yield too_large(long, short, limits.MOST_CAMP)
    if battle.edition is Edition.V3 and not measures_at_least(camp, least_long, least_short):
        yield f"is {bw(long)} × {bw(short)} BW; it must be at least {least_long} × {least_short}"


def _site(battle: Battle, edge: Edge, camp: Polygon) -> Iterator[str]:
    if (outside := -min(other.reach(camp, battle.size)[0] for other in Edge)) > TOLERANCE:
        yield f"is {bw(outside)} BW off the board"
    water = limits.water_behind(battle, edge)
    backs: list[BaseGeometry] = [water.shape] if water else [edge.line(battle.size)]
    backs += [Polygon(water.feature.beach)] if water and water.feature.beach else []
    if (gap := min(camp.distance(back) for back in backs)) > TOLERANCE:
        yield f"is {bw(gap)} BW from {'the shore' if water else f'its base edge, the {edge}'}; it must touch it"
    gap = battle.size / 2 - edge.reach(camp, battle.size)[1]
    if battle.edition is Edition.V3 and gap < limits.FROM_CENTRE_LINE - TOLERANCE:
        yield too_far_forward(gap)


def _is_edifice(battle: Battle, camp: Polygon, piece: Piece) -> bool:
    is_same = camp.symmetric_difference(piece.shape).area < _SAME_OUTLINE * piece.shape.area
    return battle.edition is Edition.V3 and piece.kind is FeatureKind.EDIFICE and is_same
