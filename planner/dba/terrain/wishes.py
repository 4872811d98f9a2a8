"""What makes a table fair, open or dense, and which pieces suit each wish."""

from collections.abc import Iterable, Sequence
from itertools import product
from statistics import fmean

from shapely import Polygon

from planner.dba.terrain.pieces.outlines import Bulk
from planner.dba.terrain.pieces.unplaced import UnplacedPiece
from planner.dba.terrain.request import Wish
from rules.dba.battle import Battle, Measure
from rules.dba.board import QUARTERS, Edge
from rules.dba.features.feature import Feature
from rules.dba.features.kinds import FeatureKind, Going
from rules.models import Model

#: The solver tells two values of a measure apart when they differ by this much.
RESOLUTION = 0.25
BULK: dict[Wish | None, Bulk] = {None: (0, 0.8), Wish.FAIR: (0, 0.8), Wish.OPEN: (0, 0.15), Wish.DENSE: (0.7, 1)}
#: What we would give up, in square base widths, to be without one.
_UNMEASURED = {FeatureKind.RIVER: 6, FeatureKind.WATERWAY: 6}


class Fairness(Model):
    """The terrain before each of the `edges` in square base widths, and the most less the least. 0 is the fairest."""

    value: float
    edges: dict[Edge, float]
    text: str


def worth(kind: FeatureKind, shape: Polygon) -> float:
    """A piece's area, halved for rough going. Plough, water and roads are worth nothing."""
    if not kind.is_area or kind is FeatureKind.PLOUGH:
        return 0
    return shape.area / 2 if kind.going is Going.ROUGH else shape.area


def hinders(kind: FeatureKind) -> bool:
    return kind.is_area and kind.going is not Going.GOOD


def is_cover(kind: FeatureKind) -> bool:
    return kind.going in (Going.BAD, Going.ROUGH)


def edge_worths(features: Iterable[Feature], size: float) -> dict[Edge, float]:
    """A piece counts for an edge in full at that edge, by half at the middle line, and not at all beyond it."""
    worths = dict.fromkeys(Edge, 0.0)
    for feature, edge in product(features, Edge):
        depth = edge.reach(feature.shape.centroid, size)[0]
        if depth < size / 2:
            worths[edge] += worth(feature.kind, feature.shape) * (1 - depth / size)
    return worths


def fairness(table: Battle) -> Fairness:
    worths = edge_worths(table.features, table.size)
    value = max(worths.values()) - min(worths.values())
    each = ", ".join(f"{edge} {amount:.1f}" for edge, amount in worths.items())
    text = f"The best base edge has {value:.1f} square BW more terrain before it than the worst ({each})."
    return Fairness(value=round(value, 2), edges={edge: round(amount, 2) for edge, amount in worths.items()}, text=text)


def measure(table: Battle, wish: Wish) -> Measure:
    """How well a table meets a wish."""
    middle = table.board.centroid
    if wish is Wish.FAIR:
        fair = fairness(table)
        value, text = fair.value, fair.text
    elif wish is Wish.OPEN:
        radii = [feature.shape.distance(middle) for feature in table.features if hinders(feature.kind)]
        value = 2 * min([*radii, table.size / 2])
        text = f"A circle {value:.1f} BW across in the middle is clear of bad going, rough going and walls."
    else:
        cover = [feature.shape for feature in table.features if is_cover(feature.kind)]
        value = fmean([shape.centroid.distance(middle) for shape in cover] or [table.size / 2])
        share = sum(shape.area for shape in cover) / table.board.area
        text = f"Bad and rough going covers {share:.0%} of the board"
        text += f", and its pieces' centres are on average {value:.1f} BW from the middle." if cover else "."
    return Measure(wish=wish, value=round(value, 2), text=text)


def unfitness(pieces: Sequence[UnplacedPiece], table: Battle, wish: Wish) -> float:
    """How poorly a set of pieces promises to meet a wish, before any is placed."""
    parts = [part for piece in pieces for part in piece.parts]
    if wish is Wish.DENSE:
        return -sum(worth(part.kind, part.shape) for part in parts if is_cover(part.kind))
    unmeasured = sum(_UNMEASURED.get(part.kind, 0) for part in parts)
    if wish is Wish.OPEN:
        return 3 * unmeasured + sum(part.shape.area for part in parts if hinders(part.kind))
    worths = [each for piece in pieces if (each := piece_worth(piece))]
    kept = edge_worths(table.features, table.size)
    return unmeasured + min(_imbalance(worths, way, kept) for way in product(QUARTERS, repeat=len(worths)))


def _imbalance(worths: list[float], quarters: tuple[int, ...], kept: dict[Edge, float]) -> float:
    """The spread between the edges if each piece stood in the middle of its quarter."""
    totals = [0.0] * (len(QUARTERS) + 1)
    for amount, quarter in zip(worths, quarters, strict=True):
        totals[quarter] += 0.75 * amount
    edges = [before + totals[index + 1] + totals[(index + 1) % 4 + 1] for index, before in enumerate(kept.values())]
    return max(edges) - min(edges)


def piece_worth(piece: UnplacedPiece) -> float:
    return sum(worth(part.kind, part.shape) for part in piece.parts)
