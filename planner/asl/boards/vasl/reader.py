"""From a VASL archive to a board of ours."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from pydantic import ValidationError

from planner.asl.boards.vasl.archive import Archive
from planner.asl.boards.vasl.cells import read_cell
from planner.asl.boards.vasl.pixels import Pixels
from planner.asl.boards.vasl.sides import mend_end_roads, read_lanes, read_side
from rules.asl.map.board_file import HIGHEST_LEVEL, LOWEST_LEVEL, Board
from rules.asl.map.from_file import Layout
from rules.asl.map.hexes import DIRECTIONS, Grid, Hex
from rules.asl.map.terrain import BARE_SIDE, Barrier, Sides
from rules.asl.map.to_file import board_file_of
from rules.errors import InputError


def read_board(content: bytes) -> Board:
    """Read the terrain of an archive."""
    archive = Archive(content)
    data, metadata = archive.terrain_data(), archive.metadata()
    pixels = Pixels(data, metadata)
    grid = pixels.grid
    cells = {hex: read_cell(pixels, hex, flag == 1) for hex, flag in zip(grid.hexes(), data.stairways, strict=True)}

    sides = Sides()
    for hex in cells:
        for direction in DIRECTIONS:
            other = hex.neighbour(direction)
            if (hex < other or other not in cells) and grid.holds_side(hex, direction):
                side = read_side(pixels, cells, hex, direction)
                if side != BARE_SIDE:
                    sides.put(hex, direction, side)
    mend_end_roads(pixels, sides)
    for hex, cell in cells.items():
        if cell.has_obstacle:
            cells[hex] = cell._replace(lanes=read_lanes(pixels, hex, cell, sides))
    for hex, _ in _marked_hexsides(metadata, "slope", grid):
        cells[hex] = cells[hex]._replace(slope=True)
    for key in _marked_hexsides(metadata, "rrembankment", grid):
        sides.put(*key, sides[key]._replace(barrier=Barrier.UNMODELLED))

    source = f"VASL board, version {metadata.get('version', 'unknown')[:20]}"
    try:
        return board_file_of(Layout(grid, cells, sides), metadata.get("name", "")[:60], source)
    except ValidationError:
        raise InputError(
            f"its terrain data is damaged: it has levels outside {LOWEST_LEVEL} to {HIGHEST_LEVEL}, "
            "or hexes without names"
        ) from None


def _marked_hexsides(metadata: Element, tag: str, grid: Grid) -> Iterator[tuple[Hex, int]]:
    for element in metadata.iter(tag):
        try:
            hex = grid.find(element.get("hex", ""))
        except InputError:
            continue  # VASL's template leaves examples here, and VASL passes over them too
        for direction in DIRECTIONS:
            if str(direction) in element.get("hexsides", "") and grid.holds_side(hex, direction):
                yield hex, direction
