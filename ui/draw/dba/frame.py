"""From base widths to the drawing, and the small things that every layer draws."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from shapely import get_coordinates, get_parts
from shapely.geometry.base import BaseGeometry

from ui.draw.svg import INK, LETTER_WIDTH, PAPER, Markup, Point, centred, joined, line_path, tag

#: A board of any size is drawn this wide, with its north-west corner at (0, 0).
BOARD = 600


class Frame(NamedTuple):
    size: float  # the board's side, in base widths

    def px(self, length: float) -> float:
        return length * BOARD / self.size

    def at(self, point: Sequence[float]) -> Point:
        return self.px(point[0]), BOARD - self.px(point[1])

    def path(self, points: Iterable[Sequence[float]], closed: bool = False) -> str:
        return line_path([self.at(point) for point in points], closed)

    def shape(self, shape: BaseGeometry) -> str:
        """The path of any lines and polygons."""
        parts = (part for part in get_parts(shape) if part.length)
        return "".join(self.path(get_coordinates(getattr(part, "exterior", part)), part.area > 0) for part in parts)


def label(text: str, at: Point, size: float, fill: str = INK, bold: bool = False) -> Markup:
    """Centred words on a pale patch, which can be read on any ground."""
    (x, y), width, height = at, (len(text) * LETTER_WIDTH + 0.5) * size, 1.25 * size
    return joined(
        tag("rect", x=x - width / 2, y=y - height / 2, width=width, height=height, rx=4, fill=PAPER, opacity=0.85),
        centred(text, at, size, fill, bold),
    )


def movable(part: str, name: str, centre: Point, *children: str | Iterable[str], axis: str | None = None) -> Markup:
    """Something that the page lets a player drag and turn about `centre`. With an `axis`, x or y, it only slides."""
    return tag("g", *children, data_part=part, data_name=name, data_x=centre[0], data_y=centre[1], data_axis=axis)
