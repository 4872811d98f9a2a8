"""VASL archives painted from scratch, in the published format."""

import gzip
import io
import struct
import zipfile

import numpy as np
from PIL import Image, ImageDraw

from rules.asl.map.hexes import Grid

DX, DY = 56.25, 64.5
CORNERS = np.array([(-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0)]) * (DX / 3, DY / 2)


class Painter:
    def __init__(self, columns=9, rows=6):
        self.grid = Grid(columns, rows)
        size = round((columns - 1) * DX), round(rows * DY)
        self.codes, self.levels = Image.new("L", size), Image.new("L", size)
        self.stairs = set()

    def centre(self, name):
        hex = self.grid.locate(name)
        return np.array([hex.x * DX, hex.y * DY / 2])

    def fill(self, name, code=None, level=None, scale=1.0):
        outline = [tuple(point) for point in self.centre(name) + CORNERS * scale]
        for image, value in ((self.codes, code), (self.levels, level)):
            if value is not None:
                ImageDraw.Draw(image).polygon(outline, fill=value % 256)

    def line(self, names, code=None, level=None, width=12):
        for image, value in ((self.codes, code), (self.levels, level)):
            if value is not None:
                points = [tuple(self.centre(name)) for name in names.split()]
                ImageDraw.Draw(image).line(points, fill=value % 256, width=width, joint="curve")
                for point in points:
                    ImageDraw.Draw(image).circle(point, width / 2, fill=value % 256)

    def hexside(self, first, second, code):
        side = self.grid.locate(first).direction_to(self.grid.locate(second))
        ends = [tuple(self.centre(first) + CORNERS[corner % 6]) for corner in (side, side + 1)]
        ImageDraw.Draw(self.codes).line(ends, fill=code, width=5)

    def terrain_data(self):
        pixels = np.stack([np.array(self.levels).T, np.array(self.codes).T], axis=-1).tobytes()
        flags = bytes(self.grid.name(hex) in self.stairs for hex in self.grid.hexes())
        return struct.pack(">4i", self.grid.columns, self.grid.rows, *self.codes.size) + pixels + flags

    def archive(self, attributes="", children=""):
        picture = io.BytesIO()
        Image.new("RGB", self.codes.size, "olive").save(picture, "GIF")
        names = 'name="07" version="1.5" boardImageFileName="bd07.gif"'
        metadata = f"<boardMetadata {names} {attributes}>{children}</boardMetadata>"
        return zipped(
            {"LOSData": java_stream(self.terrain_data()), "BoardMetadata.xml": metadata, "bd07.gif": picture.getvalue()}
        )


def java_stream(data):
    blocks = (data[start : start + 1024] for start in range(0, len(data), 1024))
    records = (
        b"\x77" + bytes([len(b)]) + b if len(b) < 256 else b"\x7a" + struct.pack(">i", len(b)) + b for b in blocks
    )
    return gzip.compress(b"\xac\xed\x00\x05" + b"".join(records), mtime=0)


def zipped(entries):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in entries.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def farm():
    """A small board with one of most things."""
    board = Painter()
    board.fill("B1", 60, scale=0.6)
    board.line("B3 B4", 60, width=44)
    board.fill("D1", 24, scale=0.9)
    board.fill("D1", 0, scale=0.08)  # the centre dot, coded as open ground
    board.fill("H1", level=1)
    board.fill("H2", level=1)
    board.line("D3 E4 F4", 30, -1, width=20)
    board.line("E0 E1 E2 E3 E4 E5", 65, 0)
    board.line("E4", 82, 0, width=16)
    board.line("H4 H5", 42, width=30)
    board.stairs.add("H4")
    board.fill("C6", 100, scale=0.7)
    board.hexside("F1", "F2", 72)
    board.hexside("H1", "G1", 75)
    return board


#: Colours of VASL's overlays.
LEVEL_0, LEVEL_1, WOODS, ORCHARD = (175, 188, 106), (176, 147, 70), (85, 95, 45), (83, 98, 46)
STONE, STAIRWELL, DIRT, GULLY, HEDGE = (100, 100, 100), (251, 254, 255), (220, 205, 123), (93, 56, 22), (62, 91, 47)


class OverlayPainter:
    """An overlay's picture, which is read as a little board. Its hex 1 is B2, or D1 if it is turned to the south."""

    def __init__(self, hexes, ground=LEVEL_0):
        self.image = Image.new("RGBA", (225, 194))
        self.draw = ImageDraw.Draw(self.image)
        for name in hexes.split():
            self.fill(name, ground, scale=1.06)
            self.draw.polygon(self._outline(name, 1), outline="black")

    def fill(self, name, colour, scale):
        self.draw.polygon(self._outline(name, scale), fill=colour)
        return self

    def line(self, names, colour, width):
        self.draw.line([tuple(_LITTLE.centre(name)) for name in names.split()], fill=colour, width=width)
        return self

    def gif(self):
        picture = io.BytesIO()
        self.image.save(picture, "GIF")
        return picture.getvalue()

    def _outline(self, name, scale):
        return [tuple(point) for point in _LITTLE.centre(name) + CORNERS * scale]


_LITTLE = Painter(2, 1)


def overlay_archive(data="version 1", **pictures):
    """A family of overlays, from painters by the overlay's name and the letter of its direction."""
    return zipped({f"ovr{name}.gif": painter.gif() for name, painter in pictures.items()} | {"data": data})
