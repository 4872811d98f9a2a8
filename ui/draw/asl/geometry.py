"""Hexes and boards as parts of a drawing."""

from collections.abc import Collection

from rules.asl.map.geometry import DX, DY, corner, rims
from rules.asl.map.hexes import DIRECTIONS, Hex
from rules.asl.map.map import Map
from rules.asl.map.placing import Placement
from ui.draw.svg import Markup, line_path, stroke


def side_path(hex: Hex, side: int) -> str:
    return line_path([corner(hex, side), corner(hex, side + 1)])


def hexagon(hex: Hex, scale: float = 1) -> str:
    return line_path([corner(hex, number, scale) for number in DIRECTIONS], closed=True)


def border(hexes: Collection[Hex], colour: str, width: float = 2) -> Markup:
    """A line round the hexes."""
    path = "".join(line_path([corner(*side) for side in run], closed=True) for run in rims(hexes))
    return stroke(path, colour, width, stroke_linejoin="round")


def board_box(board: Placement) -> tuple[float, float, float, float]:
    """Left, top, width and height of what is in play."""
    west, east, north, south = board.bounds
    return west * DX / 2, north * DY / 2, max((east - west) / 2, 2 / 3) * DX, (south - north) * DY / 2


def map_size(area: Map) -> tuple[float, float]:
    boxes = [board_box(board) for board in area.placements]
    return max(x + width for x, _, width, _ in boxes), max(y + height for _, y, _, height in boxes)
