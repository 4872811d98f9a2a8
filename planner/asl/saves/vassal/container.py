"""The text of a saved game: out of its zip, and unscrambled."""

import binascii
import io
import lzma
import re
import struct
import zipfile
import zlib

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import ParseError, fromstring

from planner.asl.saves.vassal.limits import MOST_FILE_BYTES, MOST_UNPACKED_BYTES, damaged, past_limit
from rules.errors import InputError
from rules.names import quote

SUFFIXES = (".vsav", ".vlog")
BEGIN = "begin_save"
BYTE_BY_BYTE = "latin-1"

_GAME_ENTRY = "savedGame"
_HEX, _XZ, _RAW, _RAW_UNMARKED = b"!VCSK", b"!VOXZ", b"!VOBS", b"VOBS"
_ZIP_FAULTS = zipfile.BadZipFile, zlib.error, struct.error, EOFError, OSError, ValueError, RuntimeError
_MOST_MODULE_BYTES = 100_000
_MOST_XZ_MEMORY = 100_000_000
# An entry's name stands in clear in a zip's directory, which is at its end.
_DIRECTORY_BYTES = 2000


def is_save(content: bytes, file_name: str = "") -> bool:
    """Whether a file is meant as a saved game or a log, by its name or by its content."""
    return (
        file_name.casefold().endswith(SUFFIXES)
        or content.startswith((_HEX, _XZ, _RAW, BEGIN.encode()))
        or (content.startswith(b"PK") and _GAME_ENTRY.encode() in content[-_DIRECTORY_BYTES:])
    )


def game_text(content: bytes) -> str:
    """The commands of a `.vsav` or `.vlog` file, as one text with a character for each byte.

    The text is UTF-8, but one emoji in the chat would make all of it four times as large in memory.
    """
    if len(content) > MOST_FILE_BYTES:
        raise InputError(f"the file is larger than {MOST_FILE_BYTES / 1e6:g} MB, the limit for a saved game")
    if not content:
        raise InputError("the file is empty")
    plain = _unscrambled(_unzipped(content) if content.startswith(b"PK") else content)
    if BEGIN.encode() not in plain[:1000]:
        raise InputError("this is not a game that VASL has saved, or it is damaged")
    return plain.decode(BYTE_BY_BYTE)


def _unzipped(content: bytes) -> bytes:
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except _ZIP_FAULTS:
        raise damaged("its zip archive is cut short or cannot be opened") from None
    _require_vasl(_entry(archive, "moduledata", _MOST_MODULE_BYTES))
    game = _entry(archive, _GAME_ENTRY, MOST_UNPACKED_BYTES)
    if game is None:
        raise InputError("this zip archive holds no saved game; choose a .vsav or .vlog file that VASL has written")
    return game


def _entry(archive: zipfile.ZipFile, name: str, most: int) -> bytes | None:
    if name not in archive.namelist():
        return None
    info = archive.getinfo(name)
    if info.file_size > most:
        raise _too_large(most)
    # The other methods unpack a whole block at once, however large it turns out to be.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise damaged("it is packed in a way that VASL never uses")
    try:
        with archive.open(info) as entry:
            return entry.read(info.file_size + 1)
    except _ZIP_FAULTS:
        raise damaged("it cannot be unpacked") from None


def _require_vasl(module_data: bytes | None) -> None:
    if module_data is None:
        return
    try:
        name = (fromstring(module_data).findtext("name") or "").strip()
    except (ParseError, DefusedXmlException, LookupError, ValueError):
        raise damaged("the name of its module cannot be read") from None
    if name and not re.search(r"\bVASL|Virtual Advanced Squad Leader", name, re.IGNORECASE):
        raise InputError(f"this game was saved by the VASSAL module {quote(name)}, and only VASL's can be read")


def _unscrambled(stream: bytes) -> bytes:
    if stream.startswith(_HEX):
        try:
            return _without_key(binascii.unhexlify(stream[len(_HEX) :].rstrip()))
        except binascii.Error:
            raise damaged("its text is cut short or cannot be unscrambled") from None
    if stream.startswith(_XZ):
        return _from_xz(_without_key(stream[len(_XZ) :]))
    for header in (_RAW, _RAW_UNMARKED):
        if stream.startswith(header):
            return _without_key(stream[len(header) :])
    return stream


def _without_key(keyed: bytes) -> bytes:
    """The first byte is the key, with which each of the others has been XORed."""
    key = keyed[0] if keyed else 0
    return keyed[1:].translate(bytes(byte ^ key for byte in range(256)))


def _from_xz(packed: bytes) -> bytes:
    unpacker = lzma.LZMADecompressor(lzma.FORMAT_XZ, _MOST_XZ_MEMORY)
    try:
        plain = unpacker.decompress(packed, MOST_UNPACKED_BYTES + 1)
    except lzma.LZMAError:
        raise damaged("it cannot be unpacked") from None
    if len(plain) > MOST_UNPACKED_BYTES:
        raise _too_large(MOST_UNPACKED_BYTES)
    if not unpacker.eof:
        raise damaged("it is cut short")
    return plain


def _too_large(most: int) -> InputError:
    return past_limit(f"it unpacks to more than {most / 1e6:g} MB")
