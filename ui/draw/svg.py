"""Writing SVG and HTML. Text is escaped unless it is `Markup`, so a user's words can never become tags."""

import re
from collections.abc import Iterable, Sequence
from html import escape

Point = tuple[float, float]

FONT = "system-ui, 'Segoe UI', 'DejaVu Sans', sans-serif"
INK, FAINT, PAPER = "#1b1b1b", "#555", "#fff"
LETTER_WIDTH = 0.56  # of the font's size, on average, in the widest font that may be used
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Markup(str):
    """Text that is already markup."""


def tag(name: str, /, *children: str | Iterable[str], **attributes: str | float | None) -> Markup:
    """An element. In attribute names `_` stands for `-`, and a trailing one is dropped, as in `class_`."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_escape(value) if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Markup(f"<{name}{written}>{joined(*children)}</{name}>")


def joined(*children: str | Iterable[str]) -> Markup:
    flat = (part for child in children for part in ([child] if isinstance(child, str) else child))
    return Markup("".join(part if isinstance(part, Markup) else _escape(part) for part in flat))


def stroke(path: str, colour: str, width: float, dashes: str | None = None, **more: str | float | None) -> Markup:
    """A line or an outline, with nothing inside."""
    return tag("path", d=path, fill="none", stroke=colour, stroke_width=width, stroke_dasharray=dashes, **more)


def centred(text: str, at: Point, size: float, ink: str = INK, bold: bool = False, **more: str | None) -> Markup:
    """Words whose middle lies `at` a point."""
    x, y, weight = at[0], at[1] + 0.36 * size, 700 if bold else None
    return tag("text", text, x=x, y=y, font_size=size, font_weight=weight, text_anchor="middle", fill=ink, **more)


def badge(text: str, at: Point, colour: str = INK, filled: bool = True, radius: float = 10) -> Markup:
    """A letter or a number in a disc."""
    ground, ink, rim, rim_width = (colour, PAPER, PAPER, 1) if filled else (PAPER, INK, colour, 2.3)
    disc = tag("circle", cx=at[0], cy=at[1], r=radius, fill=ground, stroke=rim, stroke_width=rim_width)
    return joined(disc, centred(text, at, radius * (1.15 if len(text) < 3 else 0.8), ink, bold=True))


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def pair(point: Point) -> str:
    return f"{point[0]:.1f},{point[1]:.1f}"


def line_path(points: Sequence[Point], closed: bool = False) -> str:
    return "M" + "L".join(map(pair, points)) + ("Z" if closed else "")


def rounded_path(points: Sequence[Point]) -> str:
    """A closed curve through the middles of a polygon's sides."""
    middles = [between(a, b) for a, b in zip(points, [*points[1:], points[0]], strict=True)]
    curves = (f"Q{pair(point)} {pair(middle)}" for point, middle in zip(points, middles, strict=True))
    return f"M{pair(middles[-1])}{''.join(curves)}Z"


def between(start: Point, end: Point, share: float = 0.5) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _escape(text: str) -> str:
    return escape(_NOT_XML.sub("", text))
