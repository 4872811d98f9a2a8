"""The entries of a VASL board archive: a zip file with metadata, terrain pixels and artwork."""

import io
import lzma
import re
import struct
import zipfile
import zlib
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from rules.asl.boards.board_file import MOST_COLUMNS, MOST_ROWS
from rules.errors import InputError

MOST_PIXELS = 20_000_000
_MOST_ENTRY_BYTES = 32_000_000
_MOST_METADATA_BYTES = 1_000_000
_JAVA_STREAM = b"\xac\xed\x00\x05"
_BLOCK_LENGTH_BYTES = {0x7A: 4, 0x77: 1}
_HEADER = struct.Struct(">4i")
_IMAGE_TYPES = {b"GIF8": "image/gif", b"\x89PNG": "image/png", b"\xff\xd8\xff": "image/jpeg"}
_UNPACKING_FAULTS = zipfile.BadZipFile, zlib.error, lzma.LZMAError, struct.error
_ZIP_FAULTS = *_UNPACKING_FAULTS, EOFError, OSError, ValueError, RuntimeError


class TerrainData(NamedTuple):
    """The `LOSData` entry. `pixels` holds a level and a terrain code for each, column by column."""

    columns: int
    rows: int
    width: int
    height: int
    pixels: bytes
    stairways: bytes


class Archive:
    """An opened archive. Every read is bounded, whatever sizes the archive claims."""

    def __init__(self, content: bytes) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(content))
        except _ZIP_FAULTS:
            if content.startswith(b"PK"):
                raise InputError("the archive is cut short or damaged; download it again") from None
            kind = "a 7-Zip archive" if content.startswith(b"7z") else "not a zip archive"
            raise InputError(f"this is {kind}, and holds no terrain data that can be read") from None
        # An archive that was unpacked and zipped again may hold its entries in a folder.
        self._entries = {info.filename.rpartition("/")[2].casefold(): info for info in self._zip.infolist()}

    def metadata(self) -> Element:
        """The root of `BoardMetadata.xml`: empty if there is none, bare if only its first tag is sound."""
        text = (self.read("BoardMetadata.xml", _MOST_METADATA_BYTES) or b"").decode("utf-8-sig", "replace")
        root = re.search(r"<boardMetadata\b[^<>]*?(?=/?>)", text)
        for candidate in (re.sub(r"^\s*<\?xml[^>]*>", "", text), root[0] + "/>" if root else ""):
            try:
                return fromstring(candidate)
            except ParseError:
                continue
            except DefusedXmlException:
                raise InputError("its BoardMetadata.xml declares entities, which no board needs") from None
        return Element("boardMetadata")

    def artwork(self) -> tuple[str, bytes] | None:
        """The board's picture and its media type, if it has one that a browser can show."""
        image = self.read(self.metadata().get("boardImageFileName", ""), _MOST_ENTRY_BYTES) or b""
        return next(((media, image) for magic, media in _IMAGE_TYPES.items() if image.startswith(magic)), None)

    def terrain_data(self) -> TerrainData:
        packed = self.read("LOSData", _MOST_ENTRY_BYTES)
        if packed is None:
            raise InputError(
                "the archive holds no terrain data (no LOSData entry), only a picture; "
                "a newer version of the board may have it"
            )
        columns, rows, width, height = _HEADER.unpack(_unpack(packed, _HEADER.size))
        hexes_fit = 1 < columns <= MOST_COLUMNS and 0 < rows <= MOST_ROWS
        if not (hexes_fit and width > 0 and 0 < width * height <= MOST_PIXELS):
            raise InputError(
                f"its terrain data claims a size of {columns} × {rows} hexes and {width} × {height} pixels; "
                f"the most is {MOST_COLUMNS} × {MOST_ROWS} hexes and {MOST_PIXELS:,} pixels"
            )
        end = _HEADER.size + 2 * width * height
        data = _unpack(packed, end + columns * rows + columns // 2)
        return TerrainData(columns, rows, width, height, data[_HEADER.size : end], data[end:])

    def names(self) -> list[str]:
        """Its entries, in small letters."""
        return list(self._entries)

    def read(self, name: str, most: int) -> bytes | None:
        info = self._entries.get(name.casefold())
        if info is None or not name:
            return None
        if info.file_size > most:
            raise InputError(f"its {name} claims a size of {info.file_size:,} bytes; the most is {most:,}")
        try:
            with self._zip.open(info) as entry:
                return entry.read(most)
        except _ZIP_FAULTS:
            raise InputError(f"its {name} is damaged and cannot be unpacked") from None


def _unpack(packed: bytes, size: int) -> bytes:
    """The first `size` bytes of a gzipped Java stream of block records."""
    try:
        stream = zlib.decompressobj(wbits=31).decompress(packed, 2 * size + 4096)
    except zlib.error:
        raise InputError("its terrain data is damaged and cannot be unpacked") from None
    if not stream.startswith(_JAVA_STREAM):
        raise InputError("its terrain data is not in VASL's format")
    data = bytearray()
    at = len(_JAVA_STREAM)
    while len(data) < size and at < len(stream):
        if stream[at] not in _BLOCK_LENGTH_BYTES:
            raise InputError("its terrain data is damaged: it holds a record of an unknown kind")
        start = at + 1 + _BLOCK_LENGTH_BYTES[stream[at]]
        length = int.from_bytes(stream[at + 1 : start], "big")
        if not length:
            break
        at = start + length
        data += stream[start:at]
    if len(data) < size:
        raise InputError("its terrain data is cut short: it holds less than the size that it claims")
    return bytes(data[:size])
