"""The campaign file as text.

It is YAML in which every value is also JSON, one entry to a line where it fits. That reads some fifty times faster than
YAML in general, which keeps a long campaign quick. A file that was typed or edited in another style is read as YAML.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from planner.files import MOST_TEXT_BYTES, decode, parse
from rules.errors import InputError
from rules.oim.campaign.entries import (
    MOST_ENTRIES,
    Detach,
    Entry,
    Form,
    PlacedByPs,
    PsAlone,
    Record,
    Result,
    struck_out,
)
from rules.oim.campaign.setup import Setup

_WIDTH = 118
_LEADING = ("do", "name", "kind", "at")
_WARNING = "# The umpire's file: it holds every player's secrets. Players get their reports, never this.\n"
_SETTINGS_OF_VERSION_2 = ("ps_alone", "least_ps", "adjacent_retreat")
_START = re.compile(r"(?m)^(?:(\w+):|  - )")
_COMMENT = re.compile(r"(?m)^ *#.*\n")


def open_record(content: bytes, name: str) -> Record:
    if len(content) <= MOST_TEXT_BYTES:
        with suppress(ValueError, RecursionError):  # the reader below names the line and the cause
            return Record.model_validate(_as_written(decode(content, name)))
    return parse(content, Record, name)


def setup_data(setup: Setup, log: Sequence[Entry] = ()) -> dict[str, Any]:
    """The settings are spelt out, so that the umpire sees what he can change.

    Those of version 2 are left out unless they are used, so that an earlier release can read the file.
    """
    unused = {name for name in _SETTINGS_OF_VERSION_2 if not getattr(setup, name)}
    is_new = len(unused) < len(_SETTINGS_OF_VERSION_2) or any(map(_needs_version_2, log))
    players = [player.model_dump(mode="json", exclude_defaults=True) for player in setup.players]
    data = setup.model_dump(mode="json", exclude_none=True, exclude=unused)
    return data | {"version": 2 if is_new else 1, "players": players}


def setup_text(setup: Setup, log: Sequence[Entry] = ()) -> str:
    data = setup_data(setup, log)
    players = data.pop("players")
    lines = [f"{key}: {_laid_out(value, 2, len(key))}" for key, value in data.items()]
    return "\n".join([*lines, "players:", *(f"  - {_laid_out(player, 6)}" for player in players), ""])


def campaign_text(setup: Setup, log: Sequence[Entry], turns: Mapping[int, int]) -> str:
    """`turns` gives the turn of each entry that is in force, for the comments."""
    text = "\n".join([_WARNING + setup_text(setup, log) + "log:", *_log_lines(log, turns), ""])
    if len(log) > MOST_ENTRIES or len(text.encode()) > MOST_TEXT_BYTES:
        raise InputError(f"a campaign holds at most {MOST_ENTRIES} entries and {MOST_TEXT_BYTES / 1e6:g} MB")
    return text


def _needs_version_2(entry: Entry) -> bool:
    if isinstance(entry, Form):
        return entry.needs_version_2 or any(isinstance(force, PlacedByPs) for force in entry.forces)
    if isinstance(entry, Result):
        return bool(entry.ps_lost)
    return entry.ps_alone if isinstance(entry, Detach) else isinstance(entry, PsAlone)


def _log_lines(log: Sequence[Entry], turns: Mapping[int, int]) -> Iterator[str]:
    struck, turn = struck_out(log), 0
    for number, entry in enumerate(log, 1):
        if turns.get(number, 0) > turn:
            turn = turns[number]
            yield f"  # Turn {turn}, from entry {number}"
        if number in struck:
            yield f"  # Entry {number} is undone:"
        data = entry.model_dump(mode="json", by_alias=True, exclude_defaults=True, exclude={"version"})
        yield f"  - {_laid_out(_names_first({'do': entry.DO} | data), 6)}"


def _names_first(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _names_first(value[key]) for key in sorted(value, key=lambda key: key not in _LEADING)}
    return list(map(_names_first, value)) if isinstance(value, list) else value


def _laid_out(value: Any, indent: int, taken: int = 0) -> str:
    """JSON that is broken into lines only where it is too long for one."""
    line = json.dumps(value, ensure_ascii=False)
    if indent + taken + len(line) <= _WIDTH or not isinstance(value, dict | list):
        return line
    if isinstance(value, list):
        parts = [_laid_out(item, indent + 2) for item in value]
    else:
        parts = [f"{_laid_out(key, 0)}: {_laid_out(item, indent + 2, len(key) + 4)}" for key, item in value.items()]
    rows: list[str] = []
    for part in parts:
        if rows and "\n" not in rows[-1] + part and indent + len(rows[-1] + part) + 4 < _WIDTH:
            rows[-1] += f", {part}"
        else:
            rows.append(part)
    margin = "\n" + " " * indent
    opening = "[" + margin if isinstance(value, list) else "{"
    return opening + f",{margin}".join(rows) + line[-1]


def _as_written(text: str) -> dict[str, Any]:
    """The data of a file in our own layout; otherwise a `ValueError`."""
    before, *parts = _START.split(_COMMENT.sub("", text))
    pairs: list[tuple[str, Any]] = []
    items: list[Any] | None = None
    for key, value in zip(parts[::2], parts[1::2], strict=True):
        if key:
            items = None if value.strip() else []
            pairs.append((key, _DECODER.decode(value) if items is None else items))
        elif items is not None:
            items.append(_DECODER.decode(value))
        else:
            raise ValueError("an entry stands outside a list")
    if before.strip() or not pairs:
        raise ValueError("the layout is not ours")
    return _distinct(pairs)


def _distinct(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(data := dict(pairs)) < len(pairs):
        raise ValueError("a key is given twice")
    return data


_DECODER = json.JSONDecoder(object_pairs_hook=_distinct, parse_int=str, parse_float=str, parse_constant=str)
