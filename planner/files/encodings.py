"""Turning a file's bytes into text, whichever program saved them."""

import codecs
import re
import unicodedata

from rules.errors import InputError

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_TYPESET = str.maketrans({"\u00a0": " ", "\u202f": " ", "\u200b": None, "\ufeff": None, "\x1a": None})


def decode(content: bytes, name: str) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1250, with plain spaces and line ends."""
    encoding = next((codec for mark, codec in _BYTE_ORDER_MARKS if content.startswith(mark)), "")
    if not encoding and b"\0" in content[:2]:
        encoding = "utf-16-be" if content[0] == 0 else "utf-16-le"
    try:
        text = content.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding:
            raise InputError(f"{name} is cut short or is not text") from None
        text = content.decode("cp1250", errors="replace")
    if "\0" in text:
        raise InputError(f"{name} is not a text file")
    return re.sub(r"\r\n?", "\n", unicodedata.normalize("NFC", text.translate(_TYPESET)))
