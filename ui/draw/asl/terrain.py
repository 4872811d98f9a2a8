"""Terrain drawn by us: for our own boards, and for hexes that a scenario has changed."""

from collections.abc import Collection, Iterator

from rules.asl.map import shapes
from rules.asl.map.geometry import centre
from rules.asl.map.hexes import DIRECTIONS, Hex
from rules.asl.map.map import Map
from rules.asl.map.shapes import BANKS_PX, BARRIER_PX, DECK_PX, ROAD_PX, VARIANTS, Course, Outline
from rules.asl.map.terrain import Barrier, Cell, Road, Terrain
from ui.draw.asl.buildings import draw_buildings
from ui.draw.asl.geometry import hexagon, side_path
from ui.draw.asl.symbols import PATCHES, pattern_id
from ui.draw.svg import Markup, joined, line_path, pair, rounded_path, stroke, tag

GROUND = "#c3cf8e"
_VALLEY = "#93ad78"
_HILLS = ("#d9c68c", "#c7a66b", "#b0864f", "#966a3c", "#7d552f")
_SCATTERED = (Terrain.ORCHARD, Terrain.CRAG, Terrain.SHELLHOLES, Terrain.RUBBLE, Terrain.LUMBERYARD)

#: Colour, width and dashes of each line that is laid over the one before.
_Strokes = tuple[tuple[str, float, str | None], ...]
_BANKS: _Strokes = (("#7f9a5c", BANKS_PX, None), ("#6a7c45", 26, "1.5 5"), ("#8a7446", 16, None))
_DEPRESSIONS: dict[Terrain, _Strokes] = {
    Terrain.GULLY: (*_BANKS, ("#55411f", 5, None)),
    Terrain.DRY_STREAM: (*_BANKS, ("#d9c9a0", 7, None), ("#8a7446", 2, "2 5")),
    Terrain.STREAM: (*_BANKS, ("#8cc4e6", 8, None)),
    Terrain.DEEP_STREAM: (*_BANKS, ("#8cc4e6", 13, None), ("#3f82b8", 7, None)),
    Terrain.SUNKEN_ROAD: (("#8a7446", BANKS_PX, None), ("#55411f", 28, "1.5 4"), ("#6f5a33", 18, None)),
}
_ROADS: dict[Road, _Strokes] = {
    Road.PATH: (("#e6d3a3", 5, None), ("#7a5c2e", 2, "4 4")),
    Road.DIRT: (("#a8915d", ROAD_PX[Road.DIRT], None), ("#eddcae", 10, None)),
    Road.PAVED: (("#77777c", ROAD_PX[Road.PAVED], None), ("#d3d3d6", 11.5, None), ("#fafafa", 1, "5 6")),
}
_BARRIERS: dict[Barrier, _Strokes] = {
    Barrier.WALL: (("#45423e", BARRIER_PX[Barrier.WALL], None), ("#cfcac0", 3.6, "5 1.5")),
    Barrier.HEDGE: (("#1f4520", BARRIER_PX[Barrier.HEDGE], None), ("#4f8a3f", 4.5, "2 2.5")),
    Barrier.BOCAGE: (("#6b4a24", BARRIER_PX[Barrier.BOCAGE], None), ("#1f4520", 8, None), ("#4f8a3f", 5, "3 3")),
    Barrier.CLIFF: (("#2a2018", 11, "2 2.5"), ("#2a2018", 5, None)),
    Barrier.UNMODELLED: (("#b0188c", 5, "4 3"),),
}


def draw_terrain(area: Map, hexes: Collection[Hex]) -> Markup:
    """The terrain of `hexes`, from the ground up."""
    cells = {hex: area.cells[hex] for hex in sorted(hexes)}
    return joined(
        tag("path", d="".join(hexagon(hex, 1.02) for hex in cells), fill=GROUND),
        _hills(area, cells),
        _patches(area, cells),
        _depressions(area, cells),
        _scattered(area, cells),
        _roads(area, cells),
        _barriers(area, cells),
        draw_buildings(area, cells),
        _grid(area, cells),
    )


def _rounded(outline: Outline) -> str:
    return "".join(map(rounded_path, outline))


def _hills(area: Map, cells: dict[Hex, Cell]) -> Iterator[Markup]:
    for level, outline in shapes.contours(area, cells):
        path = _rounded(outline)
        if level < 0:
            yield tag("path", d=path, fill=_VALLEY, fill_rule="evenodd", stroke="#6f8a58" if level < -1 else None)
            continue
        colour = _HILLS[min(level, len(_HILLS)) - 1]
        yield tag("path", d=path, fill="#000", opacity=0.16, fill_rule="evenodd", transform="translate(2 3)")
        yield tag("path", d=path, fill=colour, fill_rule="evenodd", stroke="#7b5d30", stroke_width=1.1)


def _patches(area: Map, cells: dict[Hex, Cell]) -> Iterator[Markup]:
    for terrain, (_, _, ink) in PATCHES.items():
        if outline := shapes.patch(area, cells, terrain):
            fill = f"url(#{pattern_id(terrain)})"
            yield tag("path", d=_rounded(outline), fill=fill, fill_rule="evenodd", stroke=ink, stroke_width=0.8)
    for hex, cell in cells.items():
        if cell.unmodelled:
            yield tag("path", d=hexagon(hex, 0.85), fill="#d9b3d0", stroke="#b0188c", stroke_dasharray="4 3")
            yield tag("text", "?", x=centre(hex)[0], y=centre(hex)[1] + 18, font_size=16, text_anchor="middle")


def _path(course: Course) -> str:
    return "".join(line_path(piece) if len(piece) == 2 else "M{}Q{} {}".format(*map(pair, piece)) for piece in course)


def _lines(courses: list[tuple[str, _Strokes]]) -> Iterator[Markup]:
    """Lines that meet without a seam: every first stroke is laid before any second."""
    for layer in range(max((len(strokes) for _, strokes in courses), default=0)):
        for path, strokes in courses:
            if path and layer < len(strokes):
                colour, width, dashes = strokes[layer]
                cap = None if dashes else "round"
                yield stroke(path, colour, width, dashes, stroke_linecap=cap)


def _depressions(area: Map, cells: dict[Hex, Cell]) -> Iterator[Markup]:
    def course(kind: Terrain) -> str:
        return "".join(_path(shapes.depression_course(area, hex)) for hex in cells if cells[hex].depression is kind)

    return _lines([(course(kind), strokes) for kind, strokes in _DEPRESSIONS.items()])


def _symbol(name: str, hex: Hex, bearing: int = 0) -> Markup:
    turned = f" rotate({bearing})" if bearing else ""
    return tag("use", href=f"#{name}", transform=f"translate({pair(centre(hex))}){turned}")


def _scattered(area: Map, cells: dict[Hex, Cell]) -> Iterator[Markup]:
    for hex, growth, variant, bearing in shapes.clumps(area, cells):
        yield _symbol(f"woods-{growth}-{variant}", hex, bearing)
    for hex, cell in cells.items():
        if cell.cover in _SCATTERED:
            yield _symbol(f"{cell.cover}-{int(shapes.wobble(area, hex, 0) * VARIANTS)}", hex)


def _roads(area: Map, cells: dict[Hex, Cell]) -> Iterator[Markup]:
    if decks := "".join(_path(shapes.deck_course(area, hex)) for hex, cell in cells.items() if cell.bridge):
        for colour, width in (("#3c3a37", DECK_PX), ("#b9b4aa", DECK_PX - 4)):
            yield stroke(decks, colour, width)
    courses = {road: "".join(_path(shapes.road_course(area, hex, road)) for hex in cells) for road in _ROADS}
    yield from _lines([(courses[road], strokes) for road, strokes in _ROADS.items()])


def _own_sides(area: Map, cells: dict[Hex, Cell], barrier: Barrier) -> list[tuple[Hex, int]]:
    every = ((hex, side) for hex in cells for side in DIRECTIONS if area.sides[hex, side].barrier is barrier)
    return [(hex, side) for hex, side in every if side < 3 or hex.neighbour(side) not in cells]


def _barriers(area: Map, cells: dict[Hex, Cell]) -> Iterator[Markup]:
    def path(kind: Barrier) -> str:
        return "".join(_path(shapes.barrier_course(area, *key)) for key in _own_sides(area, cells, kind))

    return _lines([(path(kind), strokes) for kind, strokes in _BARRIERS.items()])


def _grid(area: Map, cells: dict[Hex, Cell]) -> Iterator[Markup]:
    sides = (side_path(hex, s) for hex in cells for s in DIRECTIONS if s < 3 or hex.neighbour(s) not in cells)
    yield stroke("".join(sides), "#3b4226", 0.7, opacity=0.5)
    labels = (
        tag(
            "text",
            area.printed_name(hex),
            f" {cell.level:+}" if cell.level else "",
            x=centre(hex)[0],
            y=centre(hex)[1] - 22,
        )
        for hex, cell in cells.items()
    )
    halo = {"stroke": "#f4f4e4", "stroke_width": "2", "stroke_opacity": "0.7", "paint_order": "stroke"}
    yield tag("g", labels, font_size=8.5, text_anchor="middle", fill="#252a17", **halo)
