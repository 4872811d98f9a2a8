"""An overlay's picture, and where it lies on its board. An archive holds a family of overlays, and no terrain data."""

import numpy as np
from numpy.typing import NDArray

from planner.asl.boards.overlay_names import family, pictured_as
from planner.asl.boards.vasl.archive import Archive
from planner.asl.boards.vasl.images import decoded
from rules.asl.map.geometry import Measures
from rules.asl.map.hexes import DIRECTION_NAMES, DIRECTIONS, SOUTH, Grid, Hex
from rules.asl.map.notation import Overlay
from rules.errors import InputError
from rules.names import hint
from rules.prose import listed

MOST_OVERLAY_PIXELS = 4_000_000
_MOST_PICTURE_BYTES, _MOST_DATA_BYTES = 8_000_000, 100_000
#: A picture's name ends in a letter for the direction from hex 1 to hex 2.
_LETTERS = "abcdef"

# Read as a little board, an overlay's pictures a to f have their hex 1 in these hexes. An archive may list its own.
_USUAL_ORIGINS = "b2 b1 c1 d1 d2 c3"
_USUAL_FAMILIES = ("wd", "g", "m", "p", "x", "b", "rp", "rr", "hd", "o")
_ORIGINS = {
    "1 2 3": "b2 - - l8 - -",
    "4": "b0 - - j10 - -",
    "5": "c2 - - g9 - -",
    "be1 be7": "g11 e10 b5 b1 k1 n5",
    "be4": "m7 i12 b9 b1 g1 n3",
    "d1": "b3 c2 e4 f4 e6 c4",
    "d2": "b3 b2 d1 f3 f4 d5",
    "d3": "b4 b2 b1 b1 e1 e3",
    "d4": "b2 b1 c1 e2 e3 c4",
    "d5": "b3 d1 h2 h5 h7 d6",
    "d6": "b3 d2 f3 h3 f4 d3",
    "e1": "a1 - - gg10 - -",
    "ef1": "e3 e3 b4 e3 e3 c4",
    "ef2": "b3 e2 f2 d4 e4 d3",
    "ef3": "c5 d3 e2 e4 g3 f5",
    "h1": "b4 f1 c7 j6 h9 i4",
    "h2": "c5 d3 f3 e5 f5 f1",
    "h3": "b3 b1 e1 f1 f3 c4",
    "h4": "d6 h3 h5 d6 h4 f5",
    "h5": "c6 e3 f3 e6 i5 f5",
    "h6": "b4 d2 e2 f4 h3 e5",
    "hd5 hd6 hd7": "b4 b2 b1 c1 d1 d2",
    "hd8": "b3 c2 d1 d2 d2 d2",
    "hd9 hd10": "b4 b3 b1 c1 f1 f3",
    "hd11": "d6 b5 b1 c1 g2 h4",
    "oc1": "m13 h15 d9 b1 o1 s7",
    "oc3": "m14 h15 c9 b1 o1 t7",
    "ow1": "c3 c3 d2 e3 d3 d3",
    "re1": "c3 b1 k1 l5 d9 d7",
    "re2": "c5 b1 k2 l7 f9 e9",
    "re3": "h5 h6 c7 d6 e3 d3",
    "re4 re5": "b4 b1 c1 e1 f3 d4",
    "rr1 rr2 rr8": "b5 h4 h4 b7 f5 f3",
    "rr3 rr11": "c5 d4 d2 c2 g3 g4",
    "rr4 rr12": "c4 d4 d2 c3 e3 e4",
    "rr7": "b7 f4 f3 b5 h3 h4",
    "rr13": "c6 d2 g2 g5 h6 e7",
    "rr14": "b6 f3 g3 c5 h3 g4",
    "s1": "b3 d1 e2 d3 f2 c4",
    "s2": _USUAL_ORIGINS,
    "s3": "c3 e2 e3 e4 e3 c4",
    "s4": "b3 c2 d1 d2 e2 d2",
    "s5": "c5 e5 e2 g4 e4 g3",
    "s6": "b3 b2 b2 d1 d2 d2",
    "s7": "b3 b1 b1 d1 f1 d3",
    "s8": "b3 b2 d5 f3 f4 d1",
    "sd1": "b4 d2 e3 d3 f4 e4",
    "sd2": "c2 f1 e4 g5 f4 c5",
    "sd3": "b3 b2 d1 f2 f3 d4",
    "sd4": "b3 b1 e2 f2 f4 c4",
    "sd5": "c6 f2 f4 e5 h4 f4",
    "sd6": "c6 b3 d1 g2 h4 f4",
    "sd7": "b2 b1 e2 f2 f3 c3",
    "sd8": "b4 c3 g1 f4 g5 e4",
    "st1": "b7 g4 g3 d5 h3 i4",
    "st2": "d6 c5 g2 g4 g6 h4",
    "st3": "e8 c6 g1 i3 i7 j4",
    "w1": "e6 c6 h1 g4 e6 h3",
    "w2": "h5 g6 d6 f4 i1 f5",
    "w3": "b7 c4 h1 f4 i6 h4",
    "w4": "b6 d2 h2 h5 j6 f6",
    "x20 x21": "c2 f2 f4 c5 c5 c2",
    "x23 x24": "b2 d1 c2 e2 d3 d4",
}


def overlays_in(content: bytes) -> dict[str, dict[int, str]]:
    """The entries of an archive that hold pictures, by overlay and by direction."""
    if not content.startswith(b"PK"):
        raise InputError("this is not a zip archive of overlays")
    pictures: dict[str, dict[int, str]] = {}
    for entry in Archive(content).names():
        stem, _, suffix = entry.rpartition(".")
        if stem.startswith("ovr") and len(stem) > 4 and stem[-1] in _LETTERS and suffix in ("gif", "png"):
            pictures.setdefault(stem[3:-1], {})[_LETTERS.index(stem[-1])] = entry
    if not pictures:
        raise InputError("the archive holds no picture of an overlay")
    return pictures


def overlay_picture(content: bytes, overlay: Overlay, board: Measures) -> tuple[NDArray[np.uint8], int, int]:
    """The red, green, blue and opacity of each pixel (x, y), and the place of the first of them on the board."""
    held = overlays_in(content)
    name = pictured_as(overlay.name)
    if name not in held:
        raise InputError(f"its archive has no such overlay{hint(name, sorted(held))}")
    first, second = board.grid.locate(overlay.first), board.grid.locate(overlay.second)
    direction = _direction(first, second, held[name])
    archive = Archive(content)
    entry = held[name][direction]
    picture = decoded(archive.read(entry, _MOST_PICTURE_BYTES) or b"", entry, MOST_OVERLAY_PIXELS)
    x, y = board.centre(first)
    origin_x, origin_y = board._replace(x0=0, y0=board.dy / 2).centre(_origin(archive, overlay.name, direction))
    return picture, int(x) - int(origin_x), int(y) - int(origin_y)


def _direction(first: Hex, second: Hex, pictures: dict[int, str]) -> int:
    is_one_hex = 0 in pictures and SOUTH not in pictures and len(pictures) == 1
    if first == second and not is_one_hex:
        raise InputError("it covers several hexes; name the two on which its hexes 1 and 2 lie")
    direction = 0 if first == second else first.direction_to(second)
    if direction is None:
        raise InputError("its two hexes are not adjacent")
    if is_one_hex:
        return 0
    if direction not in pictures:
        ways = listed((DIRECTION_NAMES[way] for way in DIRECTIONS if way in pictures), "or")
        raise InputError(f"VASL has pictures of it only with its hex 2 to the {ways} of its hex 1")
    return direction


def _origin(archive: Archive, name: str, direction: int) -> Hex:
    names = (name, pictured_as(name))
    text = (archive.read("data", _MOST_DATA_BYTES) or b"").decode("utf-8-sig", "replace").casefold()
    lines = (line.split(maxsplit=1) for line in text.splitlines())
    lists = [words[1].split(";") for words in lines if len(words) == 2 and words[0] in names]
    lists += [origins.split() for overlays, origins in _ORIGINS.items() if names[1] in overlays.split()]
    if family(name).startswith(_USUAL_FAMILIES):
        lists.append(_USUAL_ORIGINS.split())
    try:
        return Grid(0, 0).locate(lists[0][direction])
    except (IndexError, InputError):
        raise InputError("its archive does not say where in the picture its hex 1 lies") from None
