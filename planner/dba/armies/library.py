"""Finding the army that a player means: a typed list, a file, one of his own, or a sample."""

import os
import re
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from functools import cache
from importlib.resources import files
from pathlib import Path, PurePath
from typing import Any

from planner.dba.armies.book_numbers import BookNumber, split_number
from planner.dba.armies.collection import NamedArmy as NamedArmy
from planner.dba.armies.collection import armies_in_json, armies_in_sheet, is_json_collection
from planner.dba.armies.collection import armies_template as armies_template
from planner.files import decode, parse, read_bytes, stored_data, validate
from planner.files.reading import cause_of, require_small
from planner.files.sheets import is_sheet
from rules.dba.armies.army import Army, ArmyText, read_army
from rules.dba.armies.notation.grammar import MOST_CHARACTERS
from rules.dba.armies.notation.heading import read_heading
from rules.dba.armies.notation.scanner import BOOK_NUMBER
from rules.dba.editions import Edition
from rules.errors import InputError, note, within
from rules.models import Stored
from rules.names import fold, hint, quote
from rules.prose import listed

SAMPLE = "sample"
_SUFFIXES = (".yaml", ".yml", ".json", ".txt", ".csv", ".tsv", ".xlsx", ".jsonl", ".ndjson")
_SHEET_AND_ROW = re.compile(r"(.*?\.(?:csv|tsv|tab|xls[xm]?|ods|jsonl?|ndjson)):(.*)", re.IGNORECASE)
_UNNUMBERED = re.compile(rf"^{BOOK_NUMBER}")
_HAS_KEYS = re.compile(r'(?im)^[\s{]*"?(list|version)"?\s*:')
_YEARS = re.compile(r"(?i)\b\d{2,4}(?:BC|AD)?\b")
_MOST_FILES = 1000
_MOST_NAMED = 6
_LOOKS_TYPED = re.compile(
    r"^\s*\d\d?\D|\d\s*[x×*]|[x×]\s*\d|\bgen(eral)?\b|\n|,.*,|\b\d(?!BC|AD)[a-z]{2}\b", re.IGNORECASE
)


class ArmyFile(Stored, ArmyText):
    """One army in a file of its own."""


@cache
def samples() -> tuple[NamedArmy, ...]:
    """Well-known opponents, in pairs. We composed the lists, and they are not the rulebook's."""
    content = (files("planner.dba.armies") / "samples.csv").read_bytes()
    return tuple(NamedArmy(text, SAMPLE) for text, _ in parse_armies(content, "samples.csv"))


def own_armies(path: Path | None = None) -> list[NamedArmy]:
    """The armies in a file or a folder; by default in `PLANNER_ARMIES`."""
    path = path or (Path(named) if (named := os.environ.get("PLANNER_ARMIES")) else None)
    if path is None:
        return []
    try:
        inside = _army_files(path) if path.is_dir() else [path]
    except OSError as error:
        raise InputError(f"cannot read {path}: {cause_of(error)}") from None
    if len(inside) > _MOST_FILES:
        raise InputError(f"{path} holds more than {_MOST_FILES} armies' files")
    armies = [army for file in inside for army in parse_armies(read_bytes(file), str(file))]
    if not armies:
        note(f"{path} holds no armies")
    return armies


def parse_armies(content: bytes, name: str) -> list[NamedArmy]:
    """The armies in a collection, the one in an army file, or the one in a text file that holds a pasted list."""
    if is_sheet(name):
        return list(armies_in_sheet(content, name))
    require_small(content, name)
    text = decode(content, name)
    if is_json_collection(text, name):
        return list(armies_in_json(text, name))
    if PurePath(name).suffix.lower() not in _SUFFIXES[:3] and not _HAS_KEYS.search(text):
        with within(name):
            title = read_heading(text[:MOST_CHARACTERS]).title
        return [NamedArmy(ArmyText(name=title or PurePath(name).stem, troops=text), name)]
    stored = parse(content, ArmyFile, name)
    fields = {key: getattr(stored, key) for key in ArmyText.model_fields}
    return [NamedArmy(ArmyText(**fields | {"name": stored.name or PurePath(name).stem}), name)]


def army_data(army: Army) -> dict[str, Any]:
    """What an army file holds."""
    return stored_data(ArmyFile(**dict(army.as_text()) | {"edition": army.edition}), always=("edition",))


def as_pasted(army: Army) -> str:
    """An army as text that reads back the same, apart from its allies."""
    facts = {"Terrain": army.topography, "Aggression": army.aggression}
    home = [f"{label}: {fact}." for label, fact in facts.items() if fact not in (None, "")]
    lines = [army.name, str(army), " ".join(home)]
    is_title = bool(army.name) and read_heading(f"{army.name}\n1xSp").title == army.name
    return "\n".join(filter(None, lines if is_title else lines[1:]))


def find_army(
    source: str,
    edition: str | None = None,
    *,
    allies: Sequence[str] = (),
    own: Sequence[NamedArmy] = (),
    folder: Path | None = Path(),
) -> Army:
    """The army that `source` stands for: a typed list, a file, a sample, or one of `own` by its name or number.

    `armies.csv:Name` is one row of a sheet. Relative paths start at `folder`, and with `None` no file is read.
    Without an `edition` the army's own is used, or else 3.0.
    """
    under = read_edition(edition)
    return read_army(named_army(source, under, allies, own, folder), under)


def named_army(
    source: str | ArmyText,
    edition: Edition | None,
    allies: Sequence[str] = (),
    own: Sequence[NamedArmy] = (),
    folder: Path | None = Path(),
) -> ArmyText:
    """The text of an army and of its allies, with every name looked up. It is known to be readable."""
    text, place = _find(source, edition, own, folder)
    with within("its ally"):
        friends = [_find(ally, edition, own, folder).text for ally in allies or text.allies]
    whole = validate(dict(text) | {"allies": [ally.model_copy(update={"allies": ()}) for ally in friends]}, ArmyText)
    with nullcontext() if place in ("", SAMPLE) else within(place):
        read_army(whole, edition)
    return whole


def read_edition(text: str | None) -> Edition | None:
    return validate({"list": "", "edition": text}, ArmyText).edition


def is_sample(army: Army) -> bool:
    return any(text.name == army.name and read_army(text, army.edition).series == army.series for text, _ in samples())


def _army_files(folder: Path) -> list[Path]:
    """In the same order on every system, and without the hidden files that macOS and editors leave beside them."""
    found = (file for file in folder.iterdir() if file.suffix.lower() in _SUFFIXES and file.name[0] not in ".~")
    return sorted(filter(Path.is_file, found), key=lambda file: (file.name.casefold(), file.name))


def _find(source: str | ArmyText, edition: Edition | None, own: Sequence[NamedArmy], folder: Path | None) -> NamedArmy:
    if isinstance(source, ArmyText):
        if source != ArmyText(troops=source.troops):
            return NamedArmy(source, "")
        source = source.troops  # in a file, a name may stand alone in place of a list
    name = source.strip()
    file, row = found.groups() if (found := _SHEET_AND_ROW.fullmatch(name)) else ("", "")
    if folder and (path := _file(folder, name)):
        return _only(parse_armies(read_bytes(path), name), name)
    if folder and (path := _file(folder, file)):
        rows = parse_armies(read_bytes(path), file)
        text, place = _named(row, edition, rows)
        with within(place):
            return NamedArmy(named_army(text, edition, own=[*rows, *own], folder=folder), place)
    armies = [*own, *samples()]
    number, rest = split_number(name)
    is_typed = _LOOKS_TYPED.search(_YEARS.sub("", rest) if number else name)
    if is_typed and not any(fold(text.name) == fold(name) for text, _ in armies):
        return NamedArmy(ArmyText(troops=source), "")
    if name.lower().endswith(_SUFFIXES) or file:
        raise InputError(f"cannot read {quote(file or name)}: there is no such file")
    return _named(name, edition, armies)


def _file(folder: Path, name: str) -> Path | None:
    with suppress(OSError, ValueError):
        if name and (path := folder / name).exists() and not path.is_dir():
            return path
    return None


def _only(armies: Sequence[NamedArmy], name: str) -> NamedArmy:
    if len(armies) != 1:
        example = f"; name one, as in {quote(f'{name}:{armies[0].text.name}')}" if armies else ""
        raise InputError(f"{name} holds {len(armies)} armies{example}")
    return armies[0]


def _numbered(number: BookNumber, words: str, edition: Edition | None, armies: Sequence[NamedArmy]) -> list[NamedArmy]:
    """The armies of this number, or else its variants. Words from the title tell apart those that share a number."""
    numbered = [(army, its) for army in armies if (its := split_number(army.text.name)[0])]
    if not numbered:
        raise InputError(
            f"{number} is an army's number, and we do not have the official lists; "
            "open your own collection of numbered armies (on the command line, with --armies FILE)"
        )
    under = [(army, its) for army, its in numbered if number.includes(its)]
    if not under:
        near = dict.fromkeys(str(its) for _, its in numbered if number._replace(variant="").includes(its))
        raise InputError(f"your collection has no army {number}" + (f"; it has {listed(near)}" if near else ""))
    under = [(army, its) for army, its in under if all(fold(word) in fold(army.text.name) for word in words.split())]
    under = [(army, its) for army, its in under if army.text.edition in (None, edition or Edition.V3)] or under
    return [army for army, its in under if its == number] or [army for army, _ in under]


def _named(name: str, edition: Edition | None, armies: Sequence[NamedArmy]) -> NamedArmy:
    """An army by its whole name, its number, or words that only it has. The player's own come before the samples."""
    words = set(map(fold, name.split())) - {""}
    exact = [army for army in armies if fold(name) in map(fold, (army.text.name, _UNNUMBERED.sub("", army.text.name)))]
    exact = [army for army in exact if army.source != SAMPLE] or exact
    partial = [army for army in armies if words and words <= set(map(fold, re.split(r"[\s-]+", army.text.name)))]
    found = exact or [army for army in partial if army.source != SAMPLE] or partial
    number, rest = split_number(name)
    if number and not exact:
        found = _numbered(number, rest, edition, armies)
    found = [army for army in found if army.text.edition in (None, edition or Edition.V3)] or found
    names = list(dict.fromkeys(army.text.name for army in found))
    if not found:
        advice = hint(name, dict.fromkeys(army.text.name for army in armies))
        raise InputError(f"unknown army {quote(name)}{advice or '; name a sample, a file, or type a list'}")
    if len(names) > 1:
        choices = [quote(each) for each in names[:_MOST_NAMED]]
        if len(names) > _MOST_NAMED:
            choices.append(f"{len(names) - _MOST_NAMED} more")
        raise InputError(f"{quote(name)} could be {listed(choices, 'or')}")
    return found[0]
