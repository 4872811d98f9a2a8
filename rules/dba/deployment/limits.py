"""Every number of the deployment rules. Referee, optimiser and drawing all read them."""

from typing import NamedTuple

from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from rules.dba.armies.troops import Family, Troop
from rules.dba.battle import Battle, Piece
from rules.dba.board import Edge
from rules.dba.editions import Edition
from rules.dba.features.kinds import FeatureKind, Going
from rules.dba.side import Role

FROM_CENTRE_LINE = 3
FROM_ENEMY_WALLS = 1
WING_MARGIN, CENTRE_MARGIN = 2, 4  # from the side edges
DEPTH_PACES, MARGIN_PACES = 600, 300  # 2.2
LEAST_CAMP = (1, 0.5)
MOST_CAMP = 4  # the two sides of a rectangle round it
CAMP_MARGIN = 4
MOST_SWAPS = 2
#: With so many war wagons an army needs no camp in 3.0, and has none in 2.2.
WAGONS_FOR_CAMP = {Edition.V3: 3, Edition.V2: 2}
WALLS_FOR_CAMP = {Edition.V3: FeatureKind.CITY, Edition.V2: FeatureKind.BUA}
LANDING_SIZES = {Edition.V3: (2, 3), Edition.V2: (1, 4)}
#: 2.2: so many of a landing party touch the water. A shore is never straight, so we allow all but one this gap.
AT_THE_WATER, SHORE_GAP = 2, 0.1


class Zone(NamedTuple):
    """Where elements may stand: `ahead` of the base edge or of the `shore`, and `margin` from the side edges."""

    ahead: float
    margin: float
    shore: Piece | None
    area: BaseGeometry


def on_the_wings(troop: Troop) -> bool:
    """Whether 3.0 lets a type deploy nearer to the side edges."""
    return troop.rides or troop.family in (Family.Cv, Family.LH, Family.Cm, Family.Ax, Family.Ps)


def zone_of(battle: Battle, edge: Edge, wings: bool) -> Zone:
    size, shore = battle.size, None
    if battle.edition is Edition.V3:
        ahead, margin = size / 2 - FROM_CENTRE_LINE, float(WING_MARGIN if wings else CENTRE_MARGIN)
    else:
        ahead, margin = battle.scale.paces(DEPTH_PACES), battle.scale.paces(MARGIN_PACES)
        shore = water_behind(battle, edge)
    between = edge.rectangle(margin, size - margin, 0, size, size) if 2 * margin < size else Polygon()
    near = shore.shape.buffer(ahead, quad_segs=64) if shore else edge.band(0, max(ahead, 0.001), size)
    return Zone(ahead, margin, shore, between.intersection(near))


def water_behind(battle: Battle, edge: Edge) -> Piece | None:
    return next((water for water in battle.pieces(FeatureKind.WATERWAY) if battle.coast(water.feature) is edge), None)


def enemy_walls(battle: Battle, role: Role) -> list[Piece]:
    """The places from which a side must keep its distance."""
    keeps_off = role is Role.INVADER and battle.edition is Edition.V3
    return battle.pieces(FeatureKind.CITY, FeatureKind.FORT) if keeps_off else []


def holds(battle: Battle, role: Role, walls: FeatureKind) -> bool:
    """Whether a side has a city, fort or BUA. They are all the defender's."""
    return role is Role.DEFENDER and bool(battle.pieces(walls))


def spoils_a_camp(kind: FeatureKind) -> bool:
    return kind is FeatureKind.PLOUGH or (kind.going is not Going.GOOD and kind is not FeatureKind.ROAD)


def may_hold_camp(troop: Troop) -> bool:
    return troop.edition is Edition.V2 or troop.family not in (Family.El, Family.SCh)


def may_hold_walls(troop: Troop) -> bool:
    return not troop.mounted and (troop.edition is Edition.V2 or troop.family is not Family.WWg)


def may_land(troop: Troop) -> bool:
    return troop.edition is Edition.V2 or troop.family not in (Family.El, Family.WWg, Family.Art)
