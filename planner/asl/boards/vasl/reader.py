"""From a VASL archive to a board of ours, and to the picture that its lines of sight read."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

import numpy as np
from pydantic import ValidationError

from planner.asl.boards.reading import UNALTERED, Alterations, Reading
from planner.asl.boards.vasl import codes
from planner.asl.boards.vasl.archive import MOST_PIXELS, Archive
from planner.asl.boards.vasl.artwork import redraw
from planner.asl.boards.vasl.cells import read_cell
from planner.asl.boards.vasl.images import as_png, decoded
from planner.asl.boards.vasl.laying import Laid, lay, remarks_on
from planner.asl.boards.vasl.pixels import Pixels
from planner.asl.boards.vasl.sides import mend_end_roads, read_lanes, read_side
from planner.asl.boards.vasl.slips import fill_furrows, mend_depressions, without_stairs
from planner.asl.boards.vasl.swapping import swap_pixels
from rules.asl.boards.board_file import HIGHEST_LEVEL, LOWEST_LEVEL
from rules.asl.boards.from_file import Layout
from rules.asl.boards.to_file import board_file_of
from rules.asl.map.hexes import DIRECTIONS, Grid, Hex
from rules.asl.map.map import Picture, Remark
from rules.asl.map.terrain import BARE_SIDE, Barrier, Sides, Terrain
from rules.asl.sight import features
from rules.asl.sight.features import COVER, FENCES, NUMBERS, Feature
from rules.errors import InputError, within

_FACTORY_WALLS = (45, 46, 55, 56, 199)
#: Terrain that movement does not tell apart, or does not model, by what it does to a line of sight.
_OTHERS: dict[Feature, tuple[int, ...]] = {
    features.ROAD: codes.ROADS,
    features.BRIDGE: codes.BRIDGES,
    features.BARE_ORCHARD: (codes.LEAFLESS_ORCHARD,),
    features.FOREST: (61, 62, 126, 127, 133),  # and jungle, swamp
    COVER[Terrain.WOODS]: (128,),  # bamboo
    COVER[Terrain.ORCHARD]: (118, 129, 175),  # olive grove, palm trees, light woods
    COVER[Terrain.BRUSH]: (27, 119, 130, 131, 132),  # debris, vineyard, huts, kunai
    FENCES[Barrier.WALL]: (81,),  # roadblock
    FENCES[Barrier.HEDGE]: (116,),  # cactus
    # Rowhouse walls, towers, storage tanks and gutted buildings, by their upper floors
    features.building(0): (76, 113, 115, 125, 182),
    features.building(1): (77, 163, 166, 168, 172, 183),
    features.building(2): (78, 164, 167, 169, 173, 184),
    features.building(3): (79, 80, 165, 185),
    features.building(4): (186,),
}


def read_board(content: bytes, alterations: Alterations = UNALTERED) -> Reading:
    """Read the terrain of an archive."""
    archive = Archive(content)
    metadata = archive.metadata()
    pixels, overlays = _painted(archive, alterations)
    fill_furrows(pixels)  # for the hexes only: lines of sight keep the pixels that VASL uses
    grid = pixels.grid
    cells = {hex: read_cell(pixels, hex) for hex in grid.hexes()}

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
    covered = {hex for laid in overlays for hex in laid.hexes}

    def marked(tag: str) -> list[tuple[Hex, int]]:
        return [key for key in _marked_hexsides(metadata, tag, grid) if key[0] not in covered]

    for hex, _ in marked("slope"):
        cells[hex] = cells[hex]._replace(slope=True)
    for key in marked("rrembankment"):
        sides.put(*key, sides[key]._replace(barrier=Barrier.UNMODELLED))
    stairless = without_stairs(cells, sides)
    for hex in stairless:
        if house := cells[hex].house:
            cells[hex] = cells[hex]._replace(house=house._replace(stairs=True))

    unmodelled = {hex: cell.unmodelled for hex, cell in cells.items() if cell.unmodelled}
    remarks = [remark for laid in overlays for remark in remarks_on(laid, unmodelled)]
    if partial := tuple(dict.fromkeys(hex for hex, _ in marked("partialorchard"))):
        remarks.append(Remark("partial orchards are not modelled, and are read as whole ones or as none", partial))
    source = f"VASL board, version {metadata.get('version', 'unknown')[:20]}"
    try:
        return Reading(
            board=board_file_of(Layout(grid, cells, sides), metadata.get("name", "")[:60], source),
            measures=pixels.measures,
            assumed_stairs=tuple(stairless),
            leafless=tuple(hex for hex, cell in cells.items() if cell.leafless),
            remarks=tuple(remarks),
        )
    except ValidationError:
        raise InputError(
            f"its terrain data is damaged: it has levels outside {LOWEST_LEVEL} to {HIGHEST_LEVEL}, "
            "or hexes without names"
        ) from None


def _painted(archive: Archive, alterations: Alterations) -> tuple[Pixels, list[Laid]]:
    """The board's pixels, mended, overlaid and changed."""
    pixels = Pixels(archive.terrain_data(), archive.metadata())
    mend_depressions(pixels)
    overlays = []
    for overlay, its_archive in alterations.overlays:
        with within(f"overlay {overlay}"):
            overlays.append(lay(pixels, overlay, its_archive))
    for swap in alterations.swaps:
        swap_pixels(pixels, swap)
    return pixels, overlays


def _marked_hexsides(metadata: Element, tag: str, grid: Grid) -> Iterator[tuple[Hex, int]]:
    for element in metadata.iter(tag):
        try:
            hex = grid.find(element.get("hex", ""))
        except InputError:
            continue  # VASL's template leaves examples here, and VASL passes over them too
        for direction in DIRECTIONS:
            if str(direction) in element.get("hexsides", "") and grid.holds_side(hex, direction):
                yield hex, direction


def read_picture(content: bytes, alterations: Alterations = UNALTERED) -> Picture:
    """The level and the feature of each pixel of an archive."""
    pixels, _ = _painted(Archive(content), alterations)
    numbers = np.zeros(256, np.uint8)
    for code, feature in _features().items():
        numbers[code] = NUMBERS[feature]
    return Picture(pixels.levels.clip(LOWEST_LEVEL, HIGHEST_LEVEL), numbers[pixels.codes])


def read_artwork(content: bytes, alterations: Alterations) -> tuple[str, bytes] | None:
    """The board's picture as it is played, and its media type."""
    archive = Archive(content)
    printed = archive.artwork()
    if printed is None or alterations == UNALTERED:
        return printed
    pixels, overlays = _painted(archive, alterations._replace(swaps=()))
    picture = decoded(printed[1], "picture", MOST_PIXELS, (pixels.measures.width, pixels.measures.height))
    stale = np.zeros(pixels.codes.shape, bool)
    for laid in overlays:
        picture[laid.window][laid.opaque] = laid.colours[laid.opaque]
        stale[laid.window][laid.opaque] = laid.overlay.keeps_levels
    redraw(picture, pixels, alterations.swaps, stale)
    return "image/png", as_png(picture)


def _features() -> dict[int, Feature]:
    return {
        **{code: feature for terrain, feature in COVER.items() for code in codes.COVER[terrain]},
        **{code: feature for barrier, feature in FENCES.items() for code in codes.BARRIERS[barrier]},
        **{code: features.roof(house) for code, house in codes.HOUSES.items()},
        **{code: features.building(codes.HOUSES[code].floors) for code in _FACTORY_WALLS},
        **{code: feature for feature, own in _OTHERS.items() for code in own},
    }
