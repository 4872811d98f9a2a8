"""Painting an overlay into a board's terrain and levels."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from planner.asl.boards.overlay_names import family
from planner.asl.boards.vasl import codes
from planner.asl.boards.vasl.cells import read_cell
from planner.asl.boards.vasl.colours import INK, MEANINGS, STAIRWELLS, Meaning
from planner.asl.boards.vasl.overlays import overlay_picture
from planner.asl.boards.vasl.pixels import Mask, Pixels, Window, among
from planner.asl.boards.vasl.sides import joins_buildings
from rules.asl.map.hexes import DIRECTIONS, Hex
from rules.asl.map.map import Remark
from rules.asl.map.notation import Overlay
from rules.asl.map.terrain import MARKED_STAIRS_FLOORS, Side, Sides, whole_building
from rules.errors import InputError

_UNTOLD = -100  # as a code or a level: the colour does not say
_INK_REACH_PX, _LEVEL_REACH_PX = 8, 64
_STRANGE_SHARE = 0.05
_SLIVER_SPAN, _SLIVER_PX = 0.9, 8
_DEPRESSIONS = tuple(codes.DEPRESSIONS)
#: Families whose terrain is not modelled, and is drawn in colours that do not give it away.
_UNMODELLED_FAMILIES = {"h": 105, "s": 107, "sd": 108, "d": 102, "rp": 136, "oc": 140, "ef": 142, "be": 144}


class Laid(NamedTuple):
    """An overlay on its board: the pixels of `window` that are `opaque` have its `colours`."""

    overlay: Overlay
    window: Window
    opaque: Mask
    colours: NDArray[np.uint8]
    hexes: list[Hex]  # whose centres it covers
    strange: list[Hex]  # which have many pixels of colours that we do not know


def lay(pixels: Pixels, overlay: Overlay, archive: bytes) -> Laid:
    """Each pixel takes the terrain and the level of its colour, or else those of the nearest that has them."""
    picture, left, top = overlay_picture(archive, overlay, pixels.measures)
    code, level, is_strange, is_stairwell = _meanings(picture)
    code = _spread(code, _INK_REACH_PX, codes.UNKNOWN)
    if family(overlay.name) in _UNMODELLED_FAMILIES:
        code[:] = _UNMODELLED_FAMILIES[family(overlay.name)]
    banks = _banks(code, level)

    across, down = (
        slice(min(max(start, 0), size), min(max(start + length, 0), size))
        for start, length, size in zip((left, top), picture.shape, pixels.codes.shape, strict=False)
    )
    window, shown = (across, down), np.s_[across.start - left : across.stop - left, down.start - top : down.stop - top]
    if across.start == across.stop or down.start == down.stop or not (opaque := picture[shown][..., 3] > 127).any():
        raise InputError(f"it lies off the board, {pixels.grid.extent}")

    def on_board(mask: Mask) -> Mask:
        whole = np.zeros(pixels.codes.shape, bool)
        whole[window] = mask & opaque
        return whole

    covered, strange, stairwells = on_board(opaque), on_board(is_strange[shown]), on_board(is_stairwell[shown])
    hexes = [hex for hex in pixels.grid.hexes() if covered[pixels.centre_pixel(hex)]]
    _clear_hexsides(pixels, hexes, covered)
    code, banks = code[shown], banks[shown]
    if overlay.keeps_levels or banks.min() == _UNTOLD:
        under, levels = pixels.codes[window], pixels.levels[window]
        banks = levels.astype(np.int16) + (among(under, _DEPRESSIONS) | among(under, codes.WATER) & (levels < 0))
    pixels.levels[window][opaque] = (banks - among(code, (*_DEPRESSIONS, *codes.WATER)))[opaque]
    pixels.codes[window][opaque] = code[opaque]
    pixels.stairways -= set(hexes)
    pixels.stairways |= {hex for hex in hexes if pixels.share(stairwells, hex) > 0}
    _fill_hexes(pixels, hexes)
    _raise_buildings(pixels, hexes)
    doubtful = [hex for hex in hexes if pixels.share(strange, hex) > _STRANGE_SHARE]
    return Laid(overlay, window, opaque, picture[shown], hexes, doubtful)


def remarks_on(laid: Laid, unmodelled: dict[Hex, str]) -> list[Remark]:
    """What an answer must say of an overlay, given the terrain of its board that is not modelled."""
    name = f"overlay {laid.overlay.name}"
    remarks = [
        Remark(f"{name} has {kind}, which is not modelled", tuple(h for h in laid.hexes if unmodelled.get(h) == kind))
        for kind in dict.fromkeys(unmodelled[hex] for hex in laid.hexes if hex in unmodelled)
    ]
    if strange := tuple(hex for hex in laid.strange if hex not in unmodelled):
        remarks.append(Remark(f"{name} has colours that are not known, so check what is read in these hexes", strange))
    return remarks


def _meanings(picture: NDArray[np.uint8]) -> tuple[NDArray[np.int16], NDArray[np.int16], Mask, Mask]:
    """Each pixel's code and level, whether its colour is unknown, and whether it marks a stairwell."""
    packed = np.ascontiguousarray(picture).view("<u4")[..., 0]
    palette, places = np.unique(packed, return_inverse=True)
    table = np.zeros((palette.size, 4), np.int16)
    for row, (red, green, blue, opacity) in zip(table, palette.view(np.uint8).reshape(-1, 4).tolist(), strict=True):
        colour = red, green, blue
        code, level = MEANINGS.get(colour, Meaning(_UNTOLD)) if opacity > 127 else Meaning(_UNTOLD)
        row[:] = code, _UNTOLD if level is None else level, code == _UNTOLD and colour not in INK, colour in STAIRWELLS
    facts = table[places.reshape(packed.shape)]
    return facts[..., 0], facts[..., 1], facts[..., 2] > 0, facts[..., 3] > 0


def _banks(code: NDArray[np.int16], level: NDArray[np.int16]) -> NDArray[np.int16]:
    """The level of the ground at each pixel, if any colour tells one. Water tells nothing of its shores."""
    level = np.where(among(code, codes.WATER), _UNTOLD, level)
    told, counts = np.unique(level[level != _UNTOLD], return_counts=True)
    commonest = int(told[counts.argmax()]) if told.size else _UNTOLD
    return _spread(level, _LEVEL_REACH_PX if told.size > 1 else 0, commonest)


def _spread(values: NDArray[np.int16], reach_px: int, beyond: int) -> NDArray[np.int16]:
    """Give each pixel without a value that of a neighbour, again and again. What is not reached takes `beyond`."""
    values = values.copy()
    west, east, north, south = np.s_[:-1], np.s_[1:], np.s_[:, :-1], np.s_[:, 1:]
    for _ in range(reach_px):
        for here, there in ((west, east), (east, west), (north, south), (south, north)):
            values[here] = np.where(values[here] == _UNTOLD, values[there], values[here])
    values[values == _UNTOLD] = beyond
    return values


def _clear_hexsides(pixels: Pixels, hexes: list[Hex], covered: Mask) -> None:
    """A wall or hedge whose hexside the overlay covers is gone, though a sliver of it may still show."""
    barriers = tuple(code for own in codes.BARRIERS.values() for code in own)
    for hex in hexes:
        for direction in DIRECTIONS:
            middle = (pixels.centre(hex) + pixels.centre(hex.neighbour(direction))) / 2
            if covered[tuple(np.clip(middle.astype(int), 0, np.array(covered.shape) - 1))]:
                pixels.replace_along(hex, direction, _SLIVER_SPAN, _SLIVER_PX, barriers, codes.OPEN)


def _fill_hexes(pixels: Pixels, hexes: list[Hex]) -> None:
    """An orchard or a crag fills its hex, though only its trees or rocks are drawn (B.6)."""
    for hex in hexes:
        cell = read_cell(pixels, hex)
        if cell.cover in codes.INHERENT and not cell.house:
            pixels.replace_in(hex, (codes.OPEN,), codes.COVER[cell.cover][0])


def _raise_buildings(pixels: Pixels, hexes: list[Hex]) -> None:
    """Colours do not tell floors. A building of several hexes has an upper one, or two with a stairwell (B23.2)."""
    cells = {hex: cell for hex in hexes if (cell := read_cell(pixels, hex)).house}
    sides = Sides()
    for hex in cells:
        for direction in DIRECTIONS:
            if hex.neighbour(direction) in cells and joins_buildings(pixels, hex, direction):
                sides.put(hex, direction, Side(one_building=True))
    for hex in cells:
        building = whole_building(hex, cells, sides)
        floors = min(len(building) - 1, 1) if pixels.stairways.isdisjoint(building) else MARKED_STAIRS_FLOORS
        for code in (codes.STONE_HOUSE, codes.WOODEN_HOUSE):
            pixels.replace_in(hex, (code,), code + floors)
