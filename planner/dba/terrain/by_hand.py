"""A player's own hand on a finished table. The result need not be legal: the referee says."""

from typing import Any

from shapely import Point as Spot
from shapely import shortest_line

from planner.files import validate
from rules.dba.battle import Battle, Piece
from rules.dba.board import DEFENDER_PICKS, Point
from rules.dba.editions import Edition
from rules.dba.features.feature import Feature, carried, rounded
from rules.dba.features.kinds import FeatureKind

_INTO_WATER = 0.05


def with_riders(battle: Battle, parts: list[str]) -> list[Piece]:
    """The pieces named, with the city or fort on a hill among them, and the hill under one."""
    pairs = [{piece.part, hill.part} for piece in battle.pieces() if (hill := battle.hill_under(piece))]
    wanted = set(parts).union(*(pair for pair in pairs if pair & set(parts)))
    return [piece for piece in battle.pieces() if piece.part in wanted]


def moved(battle: Battle, part: str, by: Point, degrees: float) -> Battle:
    """The table with one piece shifted, and turned clockwise about its centre."""
    pieces = with_riders(battle, [part])
    if not pieces:
        return battle
    centre = max((piece.shape for piece in pieces), key=lambda shape: shape.area).centroid
    about, to = (centre.x, centre.y), (centre.x + by[0], centre.y + by[1])
    features = [
        _carried(piece.feature, degrees, to, about, battle) if piece in pieces else piece.feature
        for piece in battle.pieces()
    ]
    return validate(dict(battle) | {"features": features, "seed": None, "optimal": None, "measure": None}, Battle)


def _carried(feature: Feature, degrees: float, to: Point, about: Point, battle: Battle) -> Feature:
    changes: dict[str, Any] = {
        key: rounded(carried(getattr(feature, key), degrees, to, about), 4)
        for key in ("outline", "line", "gates", "beach")
    }
    if feature.centre:
        changes["centre"] = rounded(carried([feature.centre], degrees, to, about), 4)[0]
        changes["angle"] = (feature.angle + degrees) % 360
    dice = {roll.die for roll in battle.rolls if (roll.kind, roll.quarter) == (feature.kind, feature.quarter)}
    if battle.edition is Edition.V2 or (dice and dice <= {None, DEFENDER_PICKS}):
        changes["quarter"] = None  # no die binds it to its old one
    for water in battle.pieces(FeatureKind.WATERWAY) if feature.line else ():
        for end in (0, -1):
            at = Spot(changes["line"][end])
            if water.shape.distance(Spot(feature.line[end])) < _INTO_WATER and not water.shape.covers(at):
                mouth = rounded([shortest_line(at, water.shape.buffer(-_INTO_WATER)).coords[-1]], 4)
                changes["line"] = changes["line"] + mouth if end else mouth + changes["line"]
    return feature.model_copy(update=changes)
