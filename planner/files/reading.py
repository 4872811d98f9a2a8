"""Reading a file's bytes up to a limit on its size, and turning them into text, whichever program saved them."""

import codecs
import re
import unicodedata
from pathlib import Path

from rules.errors import InputError, note
from rules.names import quote

MOST_TEXT_BYTES = 1_000_000
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_TYPESET = str.maketrans({"\u00a0": " ", "\u202f": " ", "\u200b": None, "\ufeff": None, "\x1a": None})
_POLISH = "ąćęłńóśźż"
_CENTRAL = (_POLISH, "áäčďéěíľňóôřšťúůýž", "áéíóöőúüű", "ăâîşţ")  # Czech with Slovak, Hungarian, Romanian
_WESTERN = ("àâçèéêëîïôœùû", "áéíñóúü", "áâãçéêíóôõú", "àèéìòù", "äöüß", "åäæéöø")  # French to Nordic
_SIGNS = "\u00a0„“”‘’«»–—…•·×°§€"


def read_bytes(path: Path, most: int = MOST_TEXT_BYTES) -> bytes:
    """A file's content, refused if it is larger than `most` bytes."""
    try:
        with path.open("rb") as file:
            content = file.read(most + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {cause_of(error)}") from None
    require_small(content, str(path), most)
    return content


def require_small(content: bytes, name: str, most: int = MOST_TEXT_BYTES) -> None:
    if len(content) > most:
        raise InputError(f"{name} is larger than {most / 1e6:g} MB")


def cause_of(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()


def decode(content: bytes, name: str) -> str:
    """Text from UTF-8, UTF-16, UTF-32, Windows-1250 or Windows-1252, with plain spaces and line ends."""
    encoding = next((codec for mark, codec in _BYTE_ORDER_MARKS if content.startswith(mark)), "")
    if not encoding and b"\0" in content[:2]:
        encoding = "utf-16-be" if content[0] == 0 else "utf-16-le"
    try:
        text = content.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding:
            raise InputError(f"{name} is cut short or is not text") from None
        text = "\0" if b"\0" in content else content.decode(_code_page(content, name), errors="replace")
    if "\0" in text:
        raise InputError(f"{name} is not a text file")
    return plain_text(text)


def plain_text(text: str) -> str:
    """The text with plain spaces, one kind of line end, and each accent joined to its letter."""
    return re.sub(r"\r\n?", "\n", unicodedata.normalize("NFC", text.translate(_TYPESET)))


def _code_page(content: bytes, name: str) -> str:
    """The Windows code page in which fewer words look odd. Unless that settles it, the player is told of the guess."""
    words = b" ".join(word for word in re.findall(rb"[A-Za-z\x80-\xff]+", content) if not word.isascii())
    readings = {page: words.decode(page, errors="replace") for page in ("cp1252", "cp1250")}
    odd = {page: sum(map(_looks_odd, set(text.lower().split()))) for page, text in readings.items()}
    is_polish = any(letter in readings["cp1250"].lower() for letter in _POLISH if letter != "ó")
    page = min(("cp1250", "cp1252") if is_polish else ("cp1252", "cp1250"), key=lambda page: odd[page])
    if odd[page] or (not any(odd.values()) and readings["cp1250"] != readings["cp1252"]):
        note(f"{name} is not UTF-8, so its accents are a guess: {quote(readings[page])}; if wrong, save it as UTF-8")
    return page


def _looks_odd(word: str) -> bool:
    """Whether no one language has all the word's accents. Polish never has ć, ń or ś before a vowel."""
    accents = {letter for letter in word if not letter.isascii() and letter not in _SIGNS}
    return bool(re.search("[ćńś][aeiouy]", word)) or not any(map(accents.issubset, _CENTRAL + _WESTERN))
