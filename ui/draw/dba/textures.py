"""How each kind of feature looks. Going shows in the pattern as well as the colour: hatched is bad, dotted is rough."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely
from shapely import MultiLineString, Polygon, affinity

from rules.dba.features.kinds import HILLS, WALLED, FeatureKind, Going
from rules.dba.terrain.sizes import size_of
from ui.draw.dba.frame import Frame
from ui.draw.svg import Markup, joined, pair, stroke, tag

GRASS, SAND, WATER, SHORE, TRACK = "#eef2dc", "#f5e9c0", "#a9d3ee", "#2f77ab", "#e3cda0"


class Look(NamedTuple):
    fill: str
    ink: str
    symbol: str = ""  # a relative path, drawn again and again over the piece
    symbol_fill: str = "none"


_HOUSE = "m-6,5v-7l6,-5l6,5v7z"
_TUFT = "m-7,3h14m-7,0v-8m-2,8l-3,-6m7,6l3,-6"
_TOWN = Look("#dcd6cf", "#4a423c", _HOUSE, "#c98a6b")
_HIGH = Look("#c9a172", "#6b4420")
LOOKS = {
    FeatureKind.WOOD: Look("#8fbe83", "#24552a", "m0,9v-4a6,6 0 1 1 0.1,0z", "#4f9150"),
    FeatureKind.MARSH: Look("#a5cdc2", "#1f5f5b", _TUFT),
    FeatureKind.BOGGY: Look("#c8dcc4", "#3f6b5a", _TUFT),
    FeatureKind.GULLY: Look("#b79a86", "#573a28"),
    FeatureKind.DUNES: Look("#efd48a", "#8a6a14", "m-9,3q6,-10 11,-3q3,3 7,3"),
    FeatureKind.OASIS: Look("#9fd0a8", "#1f6140", "m0,8v-11q-4,-4 -8,1m8,-1q4,-4 8,1m-8,-1q-1,-5 -5,-5m5,5q1,-5 5,-5"),
    FeatureKind.ROUGH: Look("#bdb98c", "#56522a", "m-6,4l3,-7l3,5l3,-7l3,9"),
    FeatureKind.ROCKY: Look("#d5d2cb", "#55524d", "m-7,4l2,-7l6,-2l5,4l1,5z", "#aaa69e"),
    FeatureKind.SCRUB: Look("#d3d89c", "#5c6420", "m-7,4a4,4 0 0 1 3,-6a4,4 0 0 1 8,0a4,4 0 0 1 3,6z", "#a3b062"),
    FeatureKind.ENCLOSURE: Look("#d9e5a8", "#48621f"),
    FeatureKind.PLOUGH: Look("#e6d2ae", "#94713c"),
    FeatureKind.GENTLE_HILL: Look("#e4dfa8", "#8c7c38"),
    FeatureKind.DIFFICULT_HILL: _HIGH,
    FeatureKind.STEEP_HILL: _HIGH,
    FeatureKind.HAMLET: Look("#ead9c6", "#6a4a35", _HOUSE, "#d9a77c"),
    FeatureKind.EDIFICE: Look("#d9cfe0", "#4f4060", "m-8,7h16m-13,0v-9m5,9v-9m5,9v-9m3,0h-16l8,-6z"),
    FeatureKind.FORT: _TOWN._replace(symbol=""),
    FeatureKind.CITY: _TOWN,
    FeatureKind.BUA: _TOWN,
}
_HATCH_PX, _DOT_PX, _FURROW_PX, _SYMBOL_PX = 7, 8, 9, 29


def draw_area(kind: FeatureKind, shape: Polygon, frame: Frame) -> Markup:
    look, outline = LOOKS[kind], frame.shape(shape)
    rim = 5 if kind in WALLED else 3.5 if kind is FeatureKind.ENCLOSURE else 1.4
    return joined(
        tag("path", d=outline, fill=look.fill),
        draw_going(kind.going, shape, frame, look.ink),
        tag("path", d="".join(_relief(kind, shape, frame)), fill="none", stroke=look.ink, opacity=0.7),
        _symbols(look, shape, frame),
        stroke(outline, look.ink, rim, stroke_linejoin="round"),
    )


def draw_going(going: Going, shape: Polygon, frame: Frame, ink: str) -> Markup:
    if going is Going.BAD:
        hatching = frame.shape(_ruled(shape, _HATCH_PX / frame.px(1), 45))
        return stroke(hatching, ink, 0.9, opacity=0.45, class_="hatching")
    if going is Going.ROUGH:
        dots = "".join(f"M{pair(frame.at(at))}h0.1" for at in _lattice(shape, _DOT_PX / frame.px(1), 1.5 / frame.px(1)))
        return tag("path", d=dots, stroke=ink, stroke_width=2, stroke_linecap="round", opacity=0.6, class_="dots")
    return Markup()


def _relief(kind: FeatureKind, shape: Polygon, frame: Frame) -> Iterator[str]:
    size = size_of(shape)
    if kind is FeatureKind.PLOUGH:
        yield frame.shape(_ruled(shape, _FURROW_PX / frame.px(1), size.bearing))
    rings = (0.13, 0.26) if kind in HILLS else (0.25,) if kind in (FeatureKind.GULLY, FeatureKind.FORT) else ()
    for share in rings:
        yield frame.shape(shape.buffer(-(share + 0.05) * size.across).buffer(0.05 * size.across, quad_segs=4))


def _symbols(look: Look, shape: Polygon, frame: Frame) -> Markup:
    if not look.symbol:
        return Markup()
    places = _lattice(shape, _SYMBOL_PX / frame.px(1), 11 / frame.px(1))
    path = "".join(f"M{pair(frame.at(at))}{look.symbol}" for at in places)
    return tag("path", d=path, fill=look.symbol_fill, stroke=look.ink, stroke_width=1.1, stroke_linejoin="round")


def _lattice(shape: Polygon, step: float, margin: float) -> np.ndarray:
    """Points in staggered rows, at least `margin` inside the shape."""
    west, south, east, north = shape.bounds
    xs, ys = np.meshgrid(np.arange(west, east, step), np.arange(south + step / 2, north, step * 0.87))
    xs[::2] += step / 2
    inside = shapely.contains_xy(shape.buffer(-margin), xs, ys)
    return np.column_stack([xs[inside], ys[inside]])


def _ruled(shape: Polygon, step: float, bearing: float) -> shapely.geometry.base.BaseGeometry:
    reach, centre = size_of(shape).length, shape.centroid
    lines = [
        ((centre.x + x, centre.y - reach), (centre.x + x, centre.y + reach)) for x in np.arange(-reach, reach, step)
    ]
    return affinity.rotate(MultiLineString(lines), -bearing, origin=centre).intersection(shape)
