"""A player's own hand on a finished table. The result need not be legal: the referee says."""

from typing import Any

import shapely
from shapely import shortest_line

from planner.dba.terrain.keeping import with_hills
from planner.dba.terrain.roll_log import with_move_logged
from planner.files import validate
from rules.dba.battle import Battle
from rules.dba.board import Point
from rules.dba.editions import Edition
from rules.dba.features.feature import Feature, carried, rounded
from rules.dba.features.kinds import FeatureKind
from rules.dba.other_edition import switched

_INTO_WATER = 0.05


def moved(battle: Battle, part: str, by: Point, degrees: float) -> Battle:
    """The table with one piece shifted, and turned clockwise about its centre."""
    pieces = with_hills(battle, [part])
    if not pieces:
        return battle
    centre = max((piece.shape for piece in pieces), key=lambda shape: shape.area).centroid
    about, to = (centre.x, centre.y), (centre.x + by[0], centre.y + by[1])
    features = [
        _carried(piece.feature, degrees, to, about, battle) if piece in pieces else piece.feature
        for piece in battle.pieces()
    ]
    after = validate(dict(battle) | {"features": features, "seed": None, "optimal": None, "measure": None}, Battle)
    return with_move_logged(battle, after, [piece.part for piece in pieces])


def taken_to(battle: Battle, edition: Edition, earlier: Battle | None) -> Battle:
    """The table in another edition, as `switched` gives it. The rolls that come back know of the moves since."""
    other = switched(battle, edition, earlier)
    if not (earlier and other.rolls):
        return other
    pairs = zip(other.pieces(), earlier.pieces(), strict=True)
    return with_move_logged(earlier, other, [now.part for now, then in pairs if now.shape != then.shape])


def _carried(feature: Feature, degrees: float, to: Point, about: Point, battle: Battle) -> Feature:
    changes: dict[str, Any] = {
        key: rounded(carried(getattr(feature, key), degrees, to, about), 4)
        for key in ("outline", "line", "gates", "beach")
    }
    if feature.centre:
        changes["centre"] = rounded(carried([feature.centre], degrees, to, about), 4)[0]
        changes["angle"] = (feature.angle + degrees) % 360
    if feature.line:
        for water in battle.pieces(FeatureKind.WATERWAY):
            for end in (0, -1):
                at = shapely.Point(changes["line"][end])
                if water.shape.distance(shapely.Point(feature.line[end])) < _INTO_WATER and not water.shape.covers(at):
                    mouth = rounded([shortest_line(at, water.shape.buffer(-_INTO_WATER)).coords[-1]], 4)
                    changes["line"] = changes["line"] + mouth if end else mouth + changes["line"]
    return feature.model_copy(update=changes)
