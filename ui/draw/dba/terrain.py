"""The features of a table, each with its letter."""

from collections.abc import Iterator

from shapely import LineString, Point, Polygon, box, get_parts, union_all
from shapely.geometry.base import BaseGeometry

from rules.dba.battle import Battle, Piece
from rules.dba.features.kinds import WALLED, FeatureKind
from ui.draw.dba.frame import Frame, label, movable
from ui.draw.dba.textures import SAND, SHORE, TRACK, WATER, draw_area
from ui.draw.svg import INK, PAPER, Markup, badge, joined, tag

_LINE_COLOURS = {FeatureKind.RIVER: (WATER, SHORE), FeatureKind.ROAD: (TRACK, "#8a6d3b")}
_BADGE_PLACES = (0.12, 0.88, 0.25, 0.75, 0.38, 0.62, 0.5)
_NAME_HEIGHT = 24  # from the middle of a name to its top
_OVERHANG = 1  # how much of a piece that hangs off the board is drawn, in base widths


def draw_terrain(battle: Battle, frame: Frame) -> Markup:
    """Beaches, then areas, rivers, water and roads, each over the one before."""
    waters = battle.pieces(FeatureKind.WATERWAY)
    beaches = (Polygon(water.feature.beach).intersection(battle.board) for water in waters)
    areas = [piece for piece in battle.pieces() if piece.kind.is_area and not battle.hill_under(piece)]
    return joined(
        (tag("path", d=frame.shape(beach), fill=SAND, stroke="#c9b573", stroke_width=0.8) for beach in beaches),
        (_area(piece, battle, frame) for piece in sorted(areas, key=lambda piece: -piece.shape.area)),
        (_line(piece, battle, frame) for piece in battle.pieces(FeatureKind.RIVER)),
        (_waterway(piece, battle, frame) for piece in waters),
        (_line(piece, battle, frame) for piece in reversed(battle.pieces(FeatureKind.ROAD))),
    )


def draw_names(battle: Battle, frame: Frame, troops: BaseGeometry) -> Markup:
    """Each name keeps clear of `troops` where its piece leaves room."""
    names = ((piece, _name(piece, battle, frame, troops)) for piece in battle.pieces())
    return joined(tag("g", name, data_with=_carrier(piece, battle)) for piece, name in names)


def _carrier(piece: Piece, battle: Battle) -> str:
    return (battle.hill_under(piece) or piece).part


def _area(piece: Piece, battle: Battle, frame: Frame) -> Markup:
    drawn = [piece, *(other for other in battle.pieces() if battle.hill_under(other) == piece)]
    near = battle.board.buffer(_OVERHANG, join_style="mitre")
    layers = (
        joined((draw_area(each.kind, part, frame) for part in _polygons(each.shape, near)), _gates(each, frame))
        for each in drawn
    )
    return movable(piece.part, piece.label, frame.at(piece.shape.centroid.coords[0]), layers)


def _polygons(shape: Polygon, within: Polygon) -> list[Polygon]:
    return [shape] if within.covers(shape) else [part for part in get_parts(shape.intersection(within)) if part.area]


def _gates(piece: Piece, frame: Frame) -> Iterator[Markup]:
    for x, y in map(frame.at, piece.feature.gates):
        arch = f"M{x - 6:.1f},{y + 6:.1f}v-7a6,6 0 0 1 12,0v7z"
        yield tag("path", tag("title", "Gate"), d=arch, fill=PAPER, stroke=INK, stroke_width=2, class_="gate")


def _waterway(piece: Piece, battle: Battle, frame: Frame) -> Markup:
    water = piece.shape.intersection(battle.board)
    shore = water.boundary.difference(battle.board.exterior.buffer(0.01))
    ripples = "".join(frame.shape(shore.buffer(depth).boundary.intersection(water)) for depth in (0.3, 0.7))
    return joined(
        tag("path", d=frame.shape(water), fill=WATER, stroke=SHORE, stroke_width=1.4),
        tag("path", d=ripples, fill="none", stroke=SHORE, opacity=0.35, stroke_dasharray="14 6"),
    )


def _line(piece: Piece, battle: Battle, frame: Frame) -> Markup:
    fill, ink = _LINE_COLOURS[piece.kind]
    line = LineString(piece.feature.line)
    # Square ends run a little past the line, so that the board's edge cuts them cleanly.
    ribbon = line.buffer(piece.feature.breadth / 2, cap_style="square").intersection(battle.board)
    (x, y), (last_x, last_y) = piece.feature.line[0], piece.feature.line[-1]
    middle = frame.shape(line.intersection(battle.board)) if piece.kind is FeatureKind.ROAD else ""
    return movable(
        piece.part,
        piece.label,
        frame.at(line.centroid.coords[0]),
        tag("path", d=frame.shape(ribbon), fill=fill, stroke=ink, stroke_width=1.2),
        tag("path", d=middle, fill="none", stroke=ink, stroke_dasharray="5 7", opacity=0.6),
        axis="y" if abs(last_x - x) > abs(last_y - y) else "x",
    )


def _name(piece: Piece, battle: Battle, frame: Frame, troops: BaseGeometry) -> Markup:
    x, y = frame.at(_clear_of(troops, _name_place(piece, battle), piece, battle, frame).coords[0])
    if any(battle.hill_under(other) == piece for other in battle.pieces()):
        return badge(piece.letter, (x, y))
    if piece.kind.is_area:
        y -= 8  # so that the letter and the name together stand in the middle
    return joined(badge(piece.letter, (x, y)), label(piece.kind.noun, (x, y + 20), 12.5))


def _clear_of(troops: BaseGeometry, usual: BaseGeometry, piece: Piece, battle: Battle, frame: Frame) -> BaseGeometry:
    """The place on a piece nearest to the `usual` one at which its name hides least."""
    wide, tall = (pixels / frame.px(1) for pixels in (4 * len(piece.kind.noun) + 10, _NAME_HEIGHT))
    if troops.is_empty or piece.kind in WALLED:
        return usual
    (x, y), ground = usual.coords[0], piece.shape.intersection(battle.board.buffer(-tall))
    places = [Point(x + east / 4, y + north / 4) for east in range(-10, 11) for north in range(-10, 11)]

    def hidden(at: BaseGeometry) -> tuple[float, float]:
        (east, north), gap = at.coords[0], at.distance(usual)
        return round(troops.intersection(box(east - wide, north - tall, east + wide, north + tall)).area, 1), gap

    return usual if not hidden(usual)[0] else min([usual, *filter(ground.covers, places)], key=hidden)


def _name_place(piece: Piece, battle: Battle) -> BaseGeometry:
    shape = piece.shape.intersection(battle.board)
    if piece.feature.line:
        others = union_all([battle.board.exterior, *(each.shape for each in battle.pieces() if each != piece)])
        line = LineString(piece.feature.line)
        places = [line.interpolate(share, normalized=True) for share in _BADGE_PLACES]
        return max(places, key=lambda place: (battle.board.covers(place), min(place.distance(others), 1.5)))
    if riders := [other.shape for other in battle.pieces() if battle.hill_under(other) == piece]:
        rim = piece.shape.exterior
        return max(map(Point, rim.coords), key=riders[0].distance)
    if piece.kind is FeatureKind.WATERWAY:
        coast = battle.coast(piece.feature)
        shape = shape.intersection(coast.flanks[0].band(0, battle.size / 2, battle.size)) or shape
    return shape.centroid if shape.covers(shape.centroid) else shape.representative_point()
