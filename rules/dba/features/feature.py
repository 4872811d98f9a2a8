"""One terrain feature, as a battle file gives it and as a shape."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any, Self

import shapely
from pydantic import BeforeValidator, Field, model_validator
from shapely import LineString, Polygon

from rules.dba.board import Point
from rules.dba.editions import Number
from rules.dba.features.kinds import LINES, WALLED, AFeatureKind
from rules.errors import InputError
from rules.models import Line, Typed

MOST_POINTS = 500
FARTHEST = 1000
USUAL_WIDTH = 0.5
_LEAST_LENGTH = 0.01
# With this many corners the largest legal oval is within the rules' tolerance of a true one.
_OVAL_CORNERS = 144


def _two(value: Any) -> Any:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise InputError("two numbers are needed here, such as [4, 3]")
    return value


Pair = Annotated[tuple[Number, Number], BeforeValidator(_two)]
Points = tuple[Pair, ...]
Quarter = Annotated[int, Field(ge=1, le=4)]


class Feature(Typed):
    """An area or waterway has an `outline`, or is an oval. A river or road has a `line` and a `width`."""

    kind: AFeatureKind
    name: Line = ""
    quarter: Quarter | None = None
    outline: Points = ()
    centre: Pair | None = None
    size: Pair | None = None
    angle: Number = 0
    line: Points = ()
    width: Number | None = None
    gates: Points = ()
    beach: Points = ()

    @property
    def shape(self) -> Polygon:
        return _shape(self)

    @property
    def breadth(self) -> float:
        """The width of a river or road."""
        return self.width or USUAL_WIDTH

    @model_validator(mode="after")
    def _check(self) -> Self:
        what = f"the {self.kind.noun}"
        self._check_keys(what)
        for key in ("outline", "line", "gates", "beach"):
            require_points(getattr(self, key), f"{what}'s {key}")
        require_points([self.centre or (0, 0)], f"{what}'s centre")
        if not math.isfinite(self.angle):
            raise InputError(f"{what}'s angle must be a number of degrees")
        for key, lengths in (("size", self.size or ()), ("width", () if self.width is None else (self.width,))):
            if not all(_LEAST_LENGTH <= length <= FARTHEST for length in lengths):
                raise InputError(f"{what}'s {key} must be from {_LEAST_LENGTH} to {FARTHEST} BW")
        for key in ("outline", "beach"):
            if getattr(self, key):
                require_outline(getattr(self, key), f"{what}'s {key}")
        if self.line and (len(set(self.line)) < 2 or LineString(self.line).length < _LEAST_LENGTH):
            raise InputError(f"{what}'s line needs two different points")
        if self.line and (not LineString(self.line).is_simple or self.line[0] == self.line[-1]):
            raise InputError(f"{what}'s line crosses itself")
        return self

    def _check_keys(self, what: str) -> None:
        needed, allowed, form = ["outline"], ["beach"], "an outline"  # as for a waterway
        if self.kind in LINES:
            needed, allowed, form = ["line"], ["width"], "a line, such as line: [[7, 0], [7, 15]]"
        elif self.kind.is_area:
            needed, allowed = (["outline"], []) if self.outline else (["centre", "size"], ["angle"])
            form = "an outline, or else a centre and a size"
        if self.kind in WALLED:
            allowed.append("gates")
        if not all(getattr(self, key) for key in needed):
            raise InputError(f"{what} needs {form}")
        for key in ("outline", "centre", "size", "angle", "line", "width", "gates", "beach"):
            if getattr(self, key) and key not in needed + allowed:
                raise InputError(f"{what} cannot have '{key}'; it takes {form}")


def require_points(points: Sequence[Point], what: str) -> None:
    if len(points) > MOST_POINTS:
        raise InputError(f"{what} has {len(points)} points; the most is {MOST_POINTS}")
    for x, y in points:
        if not (abs(x) <= FARTHEST and abs(y) <= FARTHEST):
            raise InputError(f"{what} has the point [{x:g}, {y:g}], which is nowhere on the board")


def require_outline(points: Sequence[Point], what: str) -> None:
    """Refuse points that are not a simple polygon."""
    require_points(points, what)
    if len(set(points)) < 3 or Polygon(points).convex_hull.area < _LEAST_LENGTH**2:
        raise InputError(f"{what} encloses no ground; it needs three or more points that are not in one line")
    if place := re.search(r"\[(\S+) (\S+)\]", shapely.is_valid_reason(Polygon(points))):
        raise InputError(f"{what} crosses itself at [{float(place[1]):.3g}, {float(place[2]):.3g}]")


def oval(length: float, width: float, corners: int = _OVAL_CORNERS) -> list[Point]:
    turns = [math.tau * step / corners for step in range(corners)]
    return [(length / 2 * math.cos(turn), width / 2 * math.sin(turn)) for turn in turns]


def carried(points: Sequence[Point], degrees: float, to: Point, about: Point = (0, 0)) -> tuple[Point, ...]:
    """`points` turned clockwise round `about`, which then moves `to` a new place."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    offsets = ((x - about[0], y - about[1]) for x, y in points)
    return tuple((to[0] + x * cos + y * sin, to[1] - x * sin + y * cos) for x, y in offsets)


def rounded(points: Sequence[Sequence[float]], digits: int = 3) -> tuple[Point, ...]:
    return tuple((round(float(x), digits) + 0.0, round(float(y), digits) + 0.0) for x, y in points)


@lru_cache(512)
def _shape(feature: Feature) -> Polygon:
    if feature.line:
        return LineString(feature.line).buffer(feature.breadth / 2, cap_style="flat")
    if feature.centre and feature.size:
        return Polygon(carried(oval(*feature.size), feature.angle, feature.centre))
    return Polygon(feature.outline)
