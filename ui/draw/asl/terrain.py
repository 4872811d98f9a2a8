"""Terrain drawn by us: for our own boards, and for hexes that a scenario has changed."""

from collections.abc import Collection, Iterator

from rules.asl.hexes import DIRECTIONS, Hex
from rules.asl.map import Map
from rules.asl.terrain import Barrier, Cell, Rim, Road, Terrain
from ui.draw.asl.buildings import draw_buildings
from ui.draw.asl.geometry import centre, corner, hexagon, rims, side_middle, side_path, wobble
from ui.draw.asl.symbols import PATCHES, VARIANTS, pattern_id
from ui.draw.svg import Markup, between, joined, line_path, pair, rounded_path, tag

_GROUND = "#c3cf8e"
_VALLEY = "#93ad78"
_HILLS = ("#d9c68c", "#c7a66b", "#b0864f", "#966a3c", "#7d552f")
_SCATTERED = (Terrain.ORCHARD, Terrain.CRAG, Terrain.SHELLHOLES, Terrain.RUBBLE, Terrain.LUMBERYARD)

#: Colour, width and dashes of each line that is laid over the one before.
_Strokes = tuple[tuple[str, float, str | None], ...]
_BANKS: _Strokes = (("#7f9a5c", 30, None), ("#6a7c45", 26, "1.5 5"), ("#8a7446", 16, None))
_DEPRESSIONS: dict[Terrain, _Strokes] = {
    Terrain.GULLY: (*_BANKS, ("#55411f", 5, None)),
    Terrain.DRY_STREAM: (*_BANKS, ("#d9c9a0", 7, None), ("#8a7446", 2, "2 5")),
    Terrain.STREAM: (*_BANKS, ("#8cc4e6", 8, None)),
    Terrain.DEEP_STREAM: (*_BANKS, ("#8cc4e6", 13, None), ("#3f82b8", 7, None)),
    Terrain.SUNKEN_ROAD: (("#8a7446", 30, None), ("#55411f", 28, "1.5 4"), ("#6f5a33", 18, None)),
}
_ROADS: dict[Road, _Strokes] = {
    Road.PATH: (("#e6d3a3", 5, None), ("#7a5c2e", 2, "4 4")),
    Road.DIRT: (("#a8915d", 12.5, None), ("#eddcae", 10, None)),
    Road.PAVED: (("#77777c", 14, None), ("#d3d3d6", 11.5, None), ("#fafafa", 1, "5 6")),
}
_BARRIERS: dict[Barrier, _Strokes] = {
    Barrier.WALL: (("#45423e", 6, None), ("#cfcac0", 3.6, "5 1.5")),
    Barrier.HEDGE: (("#1f4520", 7, None), ("#4f8a3f", 4.5, "2 2.5")),
    Barrier.BOCAGE: (("#6b4a24", 12, None), ("#1f4520", 8, None), ("#4f8a3f", 5, "3 3")),
    Barrier.CLIFF: (("#2a2018", 11, "2 2.5"), ("#2a2018", 5, None)),
    Barrier.UNMODELLED: (("#b0188c", 5, "4 3"),),
}


def draw_terrain(area: Map, hexes: Collection[Hex]) -> Markup:
    """The terrain of `hexes`, from the ground up."""
    cells = {hex: area.cells[hex] for hex in sorted(hexes)}
    return joined(
        tag("path", d="".join(hexagon(hex, 1.02) for hex in cells), fill=_GROUND),
        _hills(cells),
        _patches(cells),
        _depressions(area, cells),
        _scattered(cells),
        _roads(area, cells),
        _barriers(area, cells),
        draw_buildings(area, cells),
        _grid(area, cells),
    )


def _outline(hexes: Collection[Hex], scale: float, salt: int = 0) -> str:
    """A natural outline round a set of hexes."""
    loops = (
        [side_middle(hex, side, scale + 0.16 * wobble(hex, side + salt)) for hex, side in run] for run in rims(hexes)
    )
    return "".join(map(rounded_path, loops))


def _hills(cells: dict[Hex, Cell]) -> Iterator[Markup]:
    heights = {hex: cell.level + (bool(cell.depression) and not cell.bridge) for hex, cell in cells.items()}
    if valley := {hex for hex, height in heights.items() if height < 0}:
        yield tag("path", d=_outline(valley, 0.95), fill=_VALLEY, fill_rule="evenodd")
    for level in range(1, max(heights.values(), default=0) + 1):
        outline = _outline(
            {hex for hex, height in heights.items() if height >= level}, 1.08 - 0.07 * min(level, 4), level
        )
        colour = _HILLS[min(level, len(_HILLS)) - 1]
        yield tag("path", d=outline, fill="#000", opacity=0.16, fill_rule="evenodd", transform="translate(2 3)")
        yield tag("path", d=outline, fill=colour, fill_rule="evenodd", stroke="#7b5d30", stroke_width=1.1)


def _patches(cells: dict[Hex, Cell]) -> Iterator[Markup]:
    for terrain, (_, _, ink) in PATCHES.items():
        if hexes := {hex for hex, cell in cells.items() if cell.cover is terrain}:
            fill = f"url(#{pattern_id(terrain)})"
            yield tag("path", d=_outline(hexes, 0.88), fill=fill, fill_rule="evenodd", stroke=ink, stroke_width=0.8)
    for hex, cell in cells.items():
        if cell.unmodelled:
            yield tag("path", d=hexagon(hex, 0.85), fill="#d9b3d0", stroke="#b0188c", stroke_dasharray="4 3")
            yield tag("text", "?", x=centre(hex)[0], y=centre(hex)[1] + 18, font_size=16, text_anchor="middle")


def _course(hex: Hex, sides: list[int], meander: float = 0) -> str:
    """A way through a hex: a curve between two hexsides, or spokes to its centre."""
    middle = centre(hex)[0] + meander * (wobble(hex, 7) - 0.5), centre(hex)[1] + meander * (wobble(hex, 8) - 0.5)
    ends = [side_middle(hex, side) for side in sides]
    if len(ends) == 2:
        return f"M{pair(ends[0])}Q{pair(middle)} {pair(ends[1])}"
    return "".join(line_path([middle, end]) for end in ends) or line_path([middle, (middle[0] + 1, middle[1])])


def _lines(courses: list[tuple[str, _Strokes]]) -> Iterator[Markup]:
    """Lines that meet without a seam: every first stroke is laid before any second."""
    for layer in range(max((len(strokes) for _, strokes in courses), default=0)):
        for path, strokes in courses:
            if path and layer < len(strokes):
                colour, width, dashes = strokes[layer]
                cap = None if dashes else "round"
                yield tag(
                    "path",
                    d=path,
                    fill="none",
                    stroke=colour,
                    stroke_width=width,
                    stroke_dasharray=dashes,
                    stroke_linecap=cap,
                )


def _depressions(area: Map, cells: dict[Hex, Cell]) -> Iterator[Markup]:
    def flows(hex: Hex, side: int) -> bool:
        other, between_them = area.cells.get(hex.neighbour(side)), area.sides[hex, side]
        if cells[hex].depression is Terrain.SUNKEN_ROAD:
            return bool(between_them.road and other and other.depression)
        wet = other and (other.depression or other.cover in (Terrain.WATER, Terrain.MARSH))
        return bool(wet) and between_them.level is None and not between_them.road

    def course(hex: Hex) -> str:
        sides = [side for side in DIRECTIONS if flows(hex, side)]
        straight = cells[hex].bridge or cells[hex].depression is Terrain.SUNKEN_ROAD
        along = [side for side in sides if area.cells[hex.neighbour(side)].depression]
        return _course(
            hex, (along + [side for side in sides if side not in along])[: max(2, len(along))], 0 if straight else 26
        )

    return _lines(
        [
            ("".join(course(hex) for hex, cell in cells.items() if cell.depression is kind), strokes)
            for kind, strokes in _DEPRESSIONS.items()
        ]
    )


def _symbol(name: str, hex: Hex, side: int = 0) -> Markup:
    variant = int(wobble(hex, side) * VARIANTS)
    return tag(
        "use",
        href=f"#{name}-{variant}",
        transform=f"translate({pair(centre(hex))})" + f" rotate({60 * side})" * bool(side),
    )


def _scattered(cells: dict[Hex, Cell]) -> Iterator[Markup]:
    """Woods reach exactly those hexsides that cannot be bypassed in the open."""
    woods = {hex: cell for hex, cell in cells.items() if cell.cover is Terrain.WOODS}
    for hex, cell in woods.items():
        yield from (_symbol("woods-arm", hex, side) for side in DIRECTIONS if cell.lanes[side] is not Rim.CLEAR)
    yield from (_symbol(Terrain.WOODS, hex) for hex, cell in woods.items() if not cell.depression)
    yield from (_symbol(cell.cover, hex) for hex, cell in cells.items() if cell.cover in _SCATTERED)


def _roads(area: Map, cells: dict[Hex, Cell]) -> Iterator[Markup]:
    courses: dict[Road, str] = dict.fromkeys(_ROADS, "")
    decks = ""
    for hex, cell in cells.items():
        ways = {side: road for side in DIRECTIONS if (road := area.sides[hex, side].road)}
        for road in set(ways.values()):
            courses[road] += _course(hex, [side for side in ways if ways[side] is road])
        if cell.bridge:
            decks += _course(hex, list(ways) or [0, 3])
    if decks:
        for colour, width in (("#3c3a37", 24), ("#b9b4aa", 20)):
            yield tag("path", d=decks, fill="none", stroke=colour, stroke_width=width)
    yield from _lines([(courses[road], strokes) for road, strokes in _ROADS.items()])


def _own_sides(area: Map, cells: dict[Hex, Cell], barrier: Barrier) -> list[tuple[Hex, int]]:
    every = ((hex, side) for hex in cells for side in DIRECTIONS if area.sides[hex, side].barrier is barrier)
    return [(hex, side) for hex, side in every if side < 3 or hex.neighbour(side) not in cells]


def _barriers(area: Map, cells: dict[Hex, Cell]) -> Iterator[Markup]:
    def path(hex: Hex, side: int) -> str:
        if area.sides[hex, side].road in (None, Road.PATH):
            return side_path(hex, side)
        ends = corner(hex, side), corner(hex, side + 1)  # with a gap for the road
        return "".join(line_path([end, between(end, side_middle(hex, side), 0.45)]) for end in ends)

    return _lines(
        [("".join(path(*key) for key in _own_sides(area, cells, kind)), strokes) for kind, strokes in _BARRIERS.items()]
    )


def _grid(area: Map, cells: dict[Hex, Cell]) -> Iterator[Markup]:
    sides = (side_path(hex, s) for hex in cells for s in DIRECTIONS if s < 3 or hex.neighbour(s) not in cells)
    yield tag("path", d="".join(sides), stroke="#3b4226", stroke_width=0.7, opacity=0.5, fill="none")
    labels = (
        tag(
            "text",
            area.printed_name(hex),
            f" {cell.level:+}" * bool(cell.level),
            x=centre(hex)[0],
            y=centre(hex)[1] - 22,
        )
        for hex, cell in cells.items()
    )
    halo = {"stroke": "#f4f4e4", "stroke_width": "2", "stroke_opacity": "0.7", "paint_order": "stroke"}
    yield tag("g", labels, font_size=8.5, text_anchor="middle", fill="#252a17", **halo)
