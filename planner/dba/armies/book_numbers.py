"""An army's number in the book, such as II/33a, however a player writes it."""

import re
from typing import NamedTuple

_BOOKS = ("I", "II", "III", "IV")
_ROMAN, _STROKE = r"(IV|I{1,3})", r"\s*[/\\.:-]\s*"
_NUMBER = re.compile(
    rf"\s*(?:book\s*)?(?:{_ROMAN}(?:{_STROKE}|\s*)|([1-4])\s*[/.-]\s*)0*([1-9][0-9]{{0,2}})"
    r"(?: ?\(([a-z])\)| ?([a-z]))?(\.[0-9])?(?:[:,]?\s+|$)",
    re.IGNORECASE,
)


class BookNumber(NamedTuple):
    book: str
    army: int
    variant: str  # such as "b", or "b.1" where a collection parts one variant again

    def __str__(self) -> str:
        return f"{self.book}/{self.army}{self.variant}"

    def includes(self, other: "BookNumber") -> bool:
        """II/5 includes II/5a and II/5b."""
        return (self.book, self.army) == (other.book, other.army) and other.variant.startswith(self.variant)


def split_number(text: str) -> tuple[BookNumber | None, str]:
    """The number that `text` begins with, if it does, and the rest."""
    found = _NUMBER.match(text)
    if not found:
        return None, text
    roman, arabic, army, bracketed, letter, part = found.groups("")
    book = roman.upper() or _BOOKS[int(arabic) - 1]
    return BookNumber(book, int(army), (bracketed or letter).lower() + part), text[found.end() :]
