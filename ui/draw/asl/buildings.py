"""Buildings seen from above: pitched roofs for houses, one flat roof for a factory."""

from collections.abc import Iterator

from rules.asl.map import shapes
from rules.asl.map.geometry import centre, corner, side_middle
from rules.asl.map.hexes import DIRECTIONS, Hex
from rules.asl.map.map import Map
from rules.asl.map.shapes import Wing
from rules.asl.map.terrain import Barrier, Cell, Material
from ui.draw.asl.symbols import FACTORY_ROOF
from ui.draw.svg import Markup, between, line_path, pair, tag

_OUTLINE = "#2e2a27"
#: The sunny and the shaded slope.
_ROOFS = {Material.STONE: ("#a3a5ac", "#767880"), Material.WOODEN: ("#b9794a", "#8f5731")}


def draw_buildings(area: Map, cells: dict[Hex, Cell]) -> Iterator[Markup]:
    houses = {hex: cell.house for hex, cell in cells.items() if cell.house}
    wings = [wing for hex, house in houses.items() if not house.factory for wing in shapes.wings(area, hex, house)]
    factories = "".join(line_path(hall, closed=True) for hall in shapes.halls(houses))
    yards = "".join(line_path(yard, closed=True) for yard in shapes.courtyards(area, houses))
    walls = [
        tag("path", d=factories + yards),
        *(_strip(wing, -wing.half_width, 2 * wing.half_width, transform=_placed(wing)) for wing in wings),
    ]
    yield tag("g", walls, opacity=0.25, transform="translate(2.5 3)")
    yield tag("g", walls, stroke=_OUTLINE, stroke_width=2.4, fill="#898b92")
    yield tag("path", d=factories, fill=f"url(#{FACTORY_ROOF})")
    yield from map(_roof, wings)
    for hex, house in houses.items():
        for side in DIRECTIONS:
            if area.sides[hex, side].barrier is Barrier.ROWHOUSE:
                ends = [between(side_middle(hex, side), corner(hex, side + end), 0.8) for end in (0, 1)]
                yield tag("path", d=line_path(ends), stroke="#111", stroke_width=5)
        if house.stairs and house.floors > 1:
            x, y = centre(hex)
            yield tag("rect", x=x - 4, y=y - 4, width=8, height=8, fill="#fff", stroke=_OUTLINE)


def _placed(wing: Wing) -> str:
    return f"translate({pair(centre(wing.hex))}) rotate({wing.bearing:.0f})"


def _strip(wing: Wing, left: float, width: float, **paint: str) -> Markup:
    return tag("rect", x=left, y=-wing.reach, width=width, height=wing.reach + wing.back, **paint)


def _roof(wing: Wing) -> Markup:
    half, house = wing.half_width, wing.house
    left, right = _ROOFS[house.material][:: 1 if wing.bearing % 360 < 180 else -1]
    parts = [_strip(wing, -half, half, fill=left), _strip(wing, 0, half, fill=right)]
    if house.material is Material.WOODEN:
        planks = "".join(f"M{-half:.1f},{y}h{2 * half:.1f}" for y in range(3 - int(wing.reach), int(wing.back), 4))
        parts.append(tag("path", d=planks, stroke="#5d3a1f", stroke_width=0.5))
    if house.marketplace:
        parts.append(_strip(wing, 4 - half, 2 * half - 8, fill="none", stroke="#fff", stroke_dasharray="3 2"))
    return tag("g", parts, transform=_placed(wing))
