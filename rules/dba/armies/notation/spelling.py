"""Troop types as players write them: `4Bd`, `4BD`, `3/4Ax`, `Aux`, `Mtd-3Bw`, `fast blades`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.dba.armies.troops import FAST, LETTERS, MOUNTED_INFANTRY, SOLID, Family, Troop, troops
from rules.dba.editions import Edition
from rules.errors import InputError
from rules.names import fold, hint, quote
from rules.prose import listed

_LETTERS = {letters.casefold(): letters for letters in LETTERS} | {"aux": "Ax", "ele": "El", "cav": "Cv", "ww": "WWg"}
#: The pattern of a code. Its groups: the mark of mounted infantry, the figures, that mark again, and the letters.
CODE = rf"(mtd[-–. ]?)?(\d(?:(?:/| or )\d)*)?(mtd[-–]?)?({'|'.join(sorted(_LETTERS, key=len, reverse=True))})"
_OTHER_NAMES = {
    "4Kn": "cataphracts",
    "HCh": "heavy chariots",
    "LCh": "light chariots",
    "LH": "light cavalry, horse archers",
    "LCm": "light camels, light camelry",
    "Cm": "camels",
    "Sp": "spearmen",
    "Pk": "pikemen",
    "Bd": "swordsmen",
    "Ax": "auxiliaries",
    "Bw": "bowmen, archers",
    "Lb": "longbows, longbowmen",
    "Cb": "crossbows, crossbowmen",
    "Ps": "skirmishers",
    "WWg": "war waggons",
    "CP": "command post",
    "Lit": "litter",
    "CWg": "command wagon",
}
_OFFICIAL_NAMES = {family.noun: family.value for family in Family}
_NAMES = _OFFICIAL_NAMES | {name: code for code, names in _OTHER_NAMES.items() for name in names.split(", ")}
_FOLDED_NAMES = {fold(name): name for name in _NAMES}
_LONGEST_NAME = 2
#: Figure counts that tell nothing, because the type has no other.
_PLAIN = {"2Ps": "Ps", "2LH": "LH", "3Cv": "Cv", "4Sp": "Sp", "3Cm": "Cm", "2Cm": "LCm", "2LCm": "LCm"}
_USUAL_FIGURES = {"Kn": "3", "Hd": "7"}


class Spelling(NamedTuple):
    """The types that a code stands for, and what had to be assumed."""

    troops: tuple[Troop, ...]
    assumed: str = ""


class Name(NamedTuple):
    """A type named in full among other words."""

    code: str
    place: slice
    official: bool  # `psiloi` is the rules' own word, where `archers` might be several types


def read_code(text: str, edition: Edition, order: str = "") -> Spelling:
    """The types of a code such as `3/4Ax`. `order` is `fast` or `solid`, where a word beside the code says so."""
    match = re.fullmatch(CODE, text, re.IGNORECASE)
    if not match:
        raise unknown_troop(text)
    prefix = MOUNTED_INFANTRY if match[1] or match[3] else ""
    letters = _LETTERS[match[4].casefold()]
    if match[2]:
        codes = [_PLAIN.get(figures + letters, figures + letters) for figures in re.findall(r"\d", match[2])]
        return Spelling(tuple(_existing(prefix, code, letters, edition) for code in codes))
    forms = _forms(letters, edition)
    if letters in troops(edition) or not forms:
        return Spelling((_existing(prefix, letters, letters, edition),))
    asked = [form for form in forms if form.order == order]
    usual = next(form for form in forms if form.code.startswith(_USUAL_FIGURES.get(letters, "4")))
    troop = _existing(prefix, (asked[0] if asked else usual).code, letters, edition)
    if asked or len(forms) == 1:
        return Spelling((troop,))
    others = listed((form.code for form in forms if form is not usual), "or")
    kind = f"{troop.order} " if troop.order in (FAST, SOLID) else ""
    return Spelling((troop,), f"{letters} has no figure count: it is taken as {kind}{troop.code}, not {others}.")


def find_name(words: Sequence[str]) -> Name | None:
    """The last type that `words` name in full."""
    for end in range(len(words), 0, -1):
        for start in range(max(0, end - _LONGEST_NAME), end):
            if name := _FOLDED_NAMES.get(fold("".join(words[start:end]))):
                return Name(_NAMES[name], slice(start, end), name in _OFFICIAL_NAMES)
    return None


def read_troop(text: str, edition: Edition, order: str = "") -> Spelling:
    """The one type that a code or a name stands for."""
    if text in troops(edition):
        return Spelling((troops(edition)[text],))
    if re.search(r"\D/", text):
        raise InputError(f"{quote(text)} is a choice; name the one type that stands on the table")
    name = _FOLDED_NAMES.get(fold(text))
    found = read_code(_NAMES[name] if name else "".join(text.split()), edition, order)
    if len(found.troops) > 1:
        raise InputError(f"{quote(text)} is a choice; name one type, {listed(map(str, found.troops), 'or')}")
    return found


def misspelt(word: str) -> bool:
    """Whether a word is a code gone wrong, such as `Cvor` or `4Bx`, and so cannot be a remark."""
    return bool(_unglued(word) or re.fullmatch(r"\d(/\d)*(?!st$|nd$|rd$|th$|mm$|AD$|BC$)[^\W\d]{1,4}", word))


def unknown_troop(text: str) -> InputError:
    if spaced := _unglued(text):
        return InputError(f"{quote(text)}: did you mean {quote(spaced)}?")
    codes = [code for edition in Edition for code, troop in troops(edition).items() if not troop.rides]
    advice = hint(text, [*codes, *_PLAIN, *LETTERS, *_NAMES]) or "; give its code, as in '2 x legionaries (4Bd)'"
    return InputError(f"unknown troop type {quote(text)}{advice}")


def _unglued(word: str) -> str:
    """A word that is a code run together with `or`, with its spaces put back."""
    match = re.fullmatch(rf"(?P<before>{CODE})?or(?P<after>{CODE})?", word, re.IGNORECASE)
    sides = [match["before"] or "", match["after"] or ""] if match else []
    return " or ".join(sides).strip() if any(sides) else ""


def _forms(letters: str, edition: Edition) -> list[Troop]:
    return [troop for troop in troops(edition).values() if troop.letters == letters and not troop.rides]


def _existing(prefix: str, code: str, letters: str, edition: Edition) -> Troop:
    if troop := troops(edition).get(prefix + code):
        return troop
    forms = listed(map(str, _forms(letters, edition)), "or")
    if prefix + code in troops(edition.other):
        advice = f"write {code if prefix else forms}, or " if forms else ""
        raise InputError(f"{prefix}{code} exists only in DBA {edition.other}; {advice}choose that edition")
    if prefix and code in troops(edition):
        raise InputError(f"{code} cannot be mounted infantry")
    guesses = listed([*map(str, _forms(letters, edition)), f"{code[0]}x{letters}"], "or")
    raise InputError(f"there is no {prefix}{code}: did you mean {guesses}?")
