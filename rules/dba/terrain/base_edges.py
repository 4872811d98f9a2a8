"""The base edges that the terrain leaves to the invader."""

from typing import NamedTuple

from rules.dba.battle import Battle
from rules.dba.board import TOLERANCE, Edge
from rules.dba.editions import Edition
from rules.dba.features.kinds import BUAS, FeatureKind
from rules.prose import listed


class BaseEdges(NamedTuple):
    legal: tuple[Edge, ...]  # where the invader may end up
    preferred: tuple[Edge, ...]  # what he may pick in 3.0, or give the numbers 4 to 6 in 2.2
    rule: str  # the rest of a sentence about the invader

    @property
    def text(self) -> str:
        return f"The invader {self.rule}."


def base_edges(battle: Battle) -> BaseEdges:
    return _picked(battle) if battle.edition is Edition.V3 else _diced(battle)


def _picked(battle: Battle) -> BaseEdges:
    by_road: set[Edge] = set()
    for road in battle.pieces(FeatureKind.ROAD):
        met = {edge for edge in Edge for point in road.feature.line if edge.seen(point, battle.size)[1] <= TOLERANCE}
        if any(edge.opposite in met for edge in met):
            by_road |= met
    banned = {battle.coast(water.feature).opposite for water in battle.pieces(FeatureKind.WATERWAY)}
    legal = tuple(edge for edge in Edge if edge in (by_road or Edge) and edge not in banned)
    reasons = []
    if 0 < len(by_road) < len(Edge):
        reasons.append("it must be one that a road across the board meets")
    if banned & (by_road or set(Edge)):
        reasons.append("it may not be opposite the waterway")
    edges = f"the {listed(legal, 'or')} edge" if legal else "no edge"
    return BaseEdges(legal, legal, f"may take {edges}: {listed(reasons)}" if reasons else "may take any base edge")


def _diced(battle: Battle) -> BaseEdges:
    banned: list[Edge] = []
    for bua in battle.pieces(*BUAS)[:1]:
        banned = sorted(Edge, key=lambda edge: round(sum(edge.reach(bua.shape, battle.size)), 6))[:2]
    preferred = tuple(edge for edge in Edge if edge not in banned)
    rule = "dices for his base edge: 4 to 6 for the one that he prefers, and 1, 2 and 3 for the others"
    if banned:
        rule += f". He may prefer only the {listed(preferred, 'or')} edge, as the others are nearest the BUA"
    return BaseEdges(tuple(Edge), preferred, rule)
