"""VASSAL's one way of joining a list, undone.

A separator inside an item has a backslash before it, and backslashes themselves are not doubled. So each level of
nesting adds one backslash. An item that could be misread is wrapped in a pair of `'`.
"""

import re
from collections.abc import Iterator

from planner.asl.saves.vassal.limits import (
    MOST_COMMANDS,
    MOST_NESTING,
    MOST_SPLIT_CHARACTERS,
    MOST_TRAITS,
    past_limit,
    require_within,
)

_ESCAPE = "\x1b"


def split(text: str, separator: str, most: int = 0) -> list[str]:
    """The items of a list. With `most`, only that many from its start."""
    sign = re.escape(separator)
    items = re.split(rf"{sign}(?<!\\{sign})", text, maxsplit=most)[: most or None]
    return [_unwrapped(item.replace("\\" + separator, separator)) for item in items]


def fields(text: str, separator: str, count: int) -> list[str]:
    """The first `count` items of a list, with empty ones for those that it lacks."""
    items = split(text, separator, count)
    return items + [""] * (count - len(items))


def commands(text: str) -> Iterator[str]:
    """Every command in order, however they are nested."""
    require_within(text.count(_ESCAPE), MOST_COMMANDS, "it has more than {} commands")
    if "\\" * (MOST_NESTING + 1) + _ESCAPE in text:
        raise past_limit(f"its commands are nested more than {MOST_NESTING} deep")
    waiting, read = [text], 0
    while waiting:
        part = waiting.pop()
        if _ESCAPE in part:
            read += len(part)
            if read > MOST_SPLIT_CHARACTERS:
                raise past_limit("its commands are nested too deep for their size")
            waiting += reversed(split(part, _ESCAPE))
        else:
            yield part


def nested_items(text: str) -> list[str]:
    """The items of a counter's type or state, outermost first.

    Each level is one item, a tab, and all the rest as a second item. Peeling them one by one would copy the rest each
    time. Here the text is read once: the tab that ends item `n`, counted from 0, has `n` backslashes before it.
    """
    require_within(text.count("\t"), MOST_TRAITS, "a counter has more than {} traits")
    parts = text.split("\t")
    items: list[str] = []
    begun = ""
    for index in range(len(parts) - 1):
        part, level = parts[index], len(items)
        backslashes = len(part) - len(part.rstrip("\\"))
        if backslashes > level:
            begun += part[: -level - 1] + "\t"
            continue
        items.append(_unwrapped(begun + part[: len(part) - backslashes]))
        begun = ""
        if parts[index + 1].startswith("'") and parts[-1].endswith("'") and index + 2 < len(parts):
            parts[index + 1], parts[-1] = parts[index + 1][1:], parts[-1][:-1]
    return [*items, _unwrapped(begun + parts[-1])]


def _unwrapped(item: str) -> str:
    return item[1:-1] if len(item) > 1 and item[0] == item[-1] == "'" else item
