"""What a player has in hand, as layers for `draw_play`: his selection, its reach and knobs, and moves not yet made."""

from collections.abc import Iterator, Sequence

from shapely import Polygon, get_parts, union_all
from shapely.geometry.base import BaseGeometry

from rules.dba.board import Point
from rules.dba.moves.formations import wheel_pivot
from rules.dba.play.bases import Base
from rules.dba.play.state import Element
from ui.draw.dba.deployment import COLOURS
from ui.draw.dba.frame import Frame
from ui.draw.dba.table import LEVEL_COLOURS
from ui.draw.svg import INK, PAPER, Markup, centred, stroke, tag

_GREEN = "#007a4d"
_KNOB_AHEAD, _KNOB_RADIUS = 0.7, 8


def draw_reach(ground: BaseGeometry, frame: Frame) -> Markup:
    path = frame.shape(ground)
    shade = tag("path", d=path, fill=PAPER, fill_opacity=0.5)
    return tag("g", shade, stroke(path, _GREEN, 1.6, "7 3"), class_="reach") if path else Markup()


def draw_rings(bases: Sequence[Base], frame: Frame, is_fault: bool = False) -> Markup:
    """A line round the elements that are spoken of."""
    ground = union_all([Polygon(one.corners).buffer(0.09, join_style="mitre") for one in bases])
    colour = LEVEL_COLOURS["error"] if is_fault else INK
    return tag("g", (stroke(frame.shape(part), colour, 2) for part in get_parts(ground)), class_="ring")


def draw_ghosts(elements: Sequence[Element], frame: Frame, is_refused: bool = False) -> Iterator[Markup]:
    """Elements where they do not stand: where a refused move would have put them, or where they are advised to go."""
    for one in elements:
        colour = LEVEL_COLOURS["error"] if is_refused else COLOURS[one.role]
        outline = frame.path(one.base.corners, closed=True)
        yield tag(
            "g",
            tag("path", d=outline, fill=PAPER, fill_opacity=0.65),
            stroke(outline, colour, 1.2, "3 2"),
            stroke(frame.path(one.base.front_edge), colour, 2.4),
            centred(f"{'✕ ' if is_refused else ''}{one.number}", frame.at((one.base.cx, one.base.cy)), 10, colour),
        )


def draw_knobs(bases: Sequence[Base], frame: Frame, wheels: bool) -> Iterator[Markup]:
    """A group that `wheels` has a knob at each front corner, and pivots on the other. All else turns on the spot."""
    first = bases[0]
    if wheels:
        left, right = wheel_pivot(bases, -1), wheel_pivot(bases, 1)
        yield _knob(left, right, first, frame, "right")
        yield _knob(right, left, first, frame, "left")
    else:
        middle = sum(one.cx for one in bases) / len(bases), sum(one.cy for one in bases) / len(bases)
        front = first.at(first.seen(middle)[0], max(first.seen(one.front)[1] for one in bases))
        yield _knob(front, middle, first, frame, "left right")


def _knob(root: Point, pivot: Point, base: Base, frame: Frame, turns: str) -> Markup:
    tip = root[0] + base.fx * _KNOB_AHEAD, root[1] + base.fy * _KNOB_AHEAD
    (x, y), (pivot_x, pivot_y) = frame.at(tip), frame.at(pivot)
    disc = tag("circle", cx=x, cy=y, r=_KNOB_RADIUS, fill=PAPER, stroke=INK, stroke_width=1.5)
    sign = centred("↺" if turns == "left" else "↻", (x, y), 12)
    stalk = stroke(frame.path([root, tip]), INK, 1)
    return tag("g", stalk, disc, sign, class_="knob", data_turns=turns, data_x=pivot_x, data_y=pivot_y)
