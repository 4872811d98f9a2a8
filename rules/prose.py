"""Putting lists, counts and chances into words."""

import re
from collections.abc import Iterable
from fractions import Fraction

_SLIMMEST = 1e-9
_STARTS_WITH_FILE = re.compile(
    r"[\w-]*(?:[./\\_]\w|:[/\\]|[a-z]\d)"  # one word that is no plain word: bad.yaml, boards/old, bd01
    r"|(?!cannot )[^:;,'\"]{1,200}(?:\.[A-Za-z]\w{1,4}[,: ]|, (?:line|row) \d)"  # my old army.csv is empty
)


def listed(words: Iterable[str], last: str = "and") -> str:
    """`a, b and c`."""
    *first, final = list(words) or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def counted(number: int, noun: str) -> str:
    """`1 turn`, `2 turns`."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def signed(number: int) -> str:
    """With a plus, or with a true minus sign."""
    return f"{number:+}".replace("-", "−")


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1].rstrip()}…"


def capital(text: str) -> str:
    """The text with a capital first letter, unless it starts with the name of a file, which stays as typed."""
    return text if _STARTS_WITH_FILE.match(text) else text[:1].upper() + text[1:]


def sentence(text: str, names: Iterable[str] = ()) -> str:
    """The text with a capital and a full stop. If it starts with one of the `names`, that keeps its own letters."""
    words = text if text.startswith(tuple(names)) else capital(text)
    return words if words.endswith((".", "?")) else f"{words}."


def percent(chance: Fraction | float) -> str:
    """A chance in whole percent. It is 0% or 100% only if that is exactly so, and slim chances stay apart."""
    whole = round(100 * chance)
    if whole == 0 and chance > 0:
        return f"1 in {float(f'{float(1 / chance):.2g}'):,.0f}" if chance > _SLIMMEST else "next to none"
    return "over 99%" if whole == 100 and chance < 1 else f"{whole}%"
