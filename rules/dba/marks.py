"""Problems that are marked on the table."""

from shapely import get_coordinates, get_parts, shortest_line
from shapely.geometry.base import BaseGeometry

from rules.dba.features.feature import rounded
from rules.problems import Problem


def fault(rule: str, message: str, *parts: str, at: BaseGeometry | None = None, soft: bool = False) -> Problem:
    """A problem, marked `at` a point, along a line or round a polygon."""
    pieces = [] if at is None else [piece for piece in get_parts(at) if not piece.is_empty]
    marks = tuple(rounded(get_coordinates(getattr(piece, "exterior", piece)).tolist()) for piece in pieces)
    return Problem(level="warning" if soft else "error", rule=rule, message=message, parts=parts, marks=marks)


def gap_between(one: BaseGeometry, other: BaseGeometry) -> BaseGeometry:
    """What to mark when two shapes are too close: the ground that they share, or the shortest line between them."""
    return one.intersection(other) if one.intersects(other) else shortest_line(one, other)
