"""Forgiving names: case, spacing, plurals and accents do not matter, and a near miss gets a hint."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from rules.errors import InputError

T = TypeVar("T")

_LONGEST_QUOTE = 60
_MOST_OPTIONS_LISTED = 24


@lru_cache(4096)
def fold(text: str) -> str:
    """Reduce a name to what tells it from other names: `Half-Squads` and `half squad` fold alike."""
    plain = unicodedata.normalize("NFKD", text.casefold().replace("ł", "l"))
    letters = "".join(character for character in plain if character.isalnum())
    if len(letters) < 3:
        return letters
    return re.sub(r"(?<=sh|ch|ss)es$|(?<!s)s$", "", letters).removesuffix("ie").removesuffix("y") or letters


def find(text: str, options: Mapping[str, T]) -> T | None:
    """The option that `text` names, if there is one."""
    if text in options:
        return options[text]
    wanted = fold(text)
    return next((value for name, value in options.items() if fold(name) == wanted), None)


def choose(text: str, options: Mapping[str, T], what: str) -> T:
    """The option that `text` names; otherwise an `InputError` that calls it an unknown `what`."""
    found = find(text, options)
    if found is None:
        raise InputError(f"unknown {what} {quote(text)}{hint(text, options)}")
    return found


def hint(text: str, options: Iterable[str], most_listed: int = _MOST_OPTIONS_LISTED) -> str:
    """The end of a message about an unknown name: the nearest option, or else all of them if they are few."""
    names = list(options)
    folded = {fold(name): name for name in reversed(names)}
    close = difflib.get_close_matches(fold(text[:_LONGEST_QUOTE]), folded, n=1, cutoff=0.65)
    if close:
        return f"; did you mean {quote(folded[close[0]])}?"
    return f"; choose from {', '.join(names)}" if 0 < len(names) <= most_listed else ""


def quote(text: object) -> str:
    """The user's own words for a message, cut short and with control characters escaped."""
    words = str(text)
    return repr(words if len(words) <= _LONGEST_QUOTE else words[:_LONGEST_QUOTE] + "…")
