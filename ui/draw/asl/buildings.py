"""Buildings seen from above: pitched roofs for houses, one flat roof for a factory."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.asl.hexes import DIRECTIONS, Hex, opposite
from rules.asl.map import Map
from rules.asl.terrain import Barrier, Cell, House, Material
from ui.draw.asl.geometry import DY, centre, corner, rims, side_middle, wobble
from ui.draw.asl.symbols import FACTORY_ROOF
from ui.draw.svg import Markup, between, line_path, pair, tag

_OUTLINE = "#2e2a27"
#: The sunny and the shaded slope.
_ROOFS = {Material.STONE: ("#a3a5ac", "#767880"), Material.WOODEN: ("#b9794a", "#8f5731")}


class _Wing(NamedTuple):
    """A roof that runs from a hex's centre along `bearing`, and a little way back."""

    hex: Hex
    house: House
    bearing: float
    half_width: float
    reach: float
    back: float

    @property
    def placed(self) -> str:
        return f"translate({pair(centre(self.hex))}) rotate({self.bearing:.0f})"

    def strip(self, left: float, width: float, **paint: str) -> Markup:
        return tag("rect", x=left, y=-self.reach, width=width, height=self.reach + self.back, **paint)


def draw_buildings(area: Map, cells: dict[Hex, Cell]) -> Iterator[Markup]:
    houses = {hex: cell.house for hex, cell in cells.items() if cell.house}
    wings = [wing for hex, house in houses.items() if not house.factory for wing in _wings(area, hex, house)]
    halls = rims({hex for hex, house in houses.items() if house.factory})
    factories = "".join(line_path([side_middle(hex, side, 0.8) for hex, side in run], closed=True) for run in halls)
    walls = [
        tag("path", d=factories + "".join(_courtyards(area, houses))),
        *(wing.strip(-wing.half_width, 2 * wing.half_width, transform=wing.placed) for wing in wings),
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


def _wings(area: Map, hex: Hex, house: House) -> list[_Wing]:
    joins = [side for side in DIRECTIONS if area.sides[hex, side].one_building]
    half = 15 if house.floors > 1 else 13
    if joins:
        back = half + 3 if len(joins) == 1 else half / 2
        return [
            _Wing(hex, house, 60 * side, half, DY / 2 + 0.3, back * (opposite(side) not in joins)) for side in joins
        ]
    facing = next((side for side in DIRECTIONS if area.sides.roads(hex.neighbour(side))), 0)
    length = 16 + 4 * wobble(hex, 1)
    return [_Wing(hex, house, 60 * facing + 82 + 16 * wobble(hex, 2), 11 + 2 * wobble(hex, 3), length, length)]


def _courtyards(area: Map, houses: dict[Hex, House]) -> Iterator[str]:
    """The roof between three hexes of one building that share a corner."""
    for hex in houses:
        for side in (1, 2):
            if area.sides[hex, side].one_building and area.sides[hex, side + 1].one_building:
                yield line_path([centre(hex), centre(hex.neighbour(side)), centre(hex.neighbour(side + 1))], True)


def _roof(wing: _Wing) -> Markup:
    half, house = wing.half_width, wing.house
    left, right = _ROOFS[house.material][:: 1 if wing.bearing % 360 < 180 else -1]
    parts = [wing.strip(-half, half, fill=left), wing.strip(0, half, fill=right)]
    if house.material is Material.WOODEN:
        planks = "".join(f"M{-half:.1f},{y}h{2 * half:.1f}" for y in range(3 - int(wing.reach), int(wing.back), 4))
        parts.append(tag("path", d=planks, stroke="#5d3a1f", stroke_width=0.5))
    if house.marketplace:
        parts.append(wing.strip(4 - half, 2 * half - 8, fill="none", stroke="#fff", stroke_dasharray="3 2"))
    return tag("g", parts, transform=wing.placed)
