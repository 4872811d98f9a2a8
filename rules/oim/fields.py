"""Field types that read the game's values as players type them."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from rules.errors import InputError
from rules.models import PHRASES, Line
from rules.names import fold, quote

MOST_BASES = 999
LONGEST_NAME = 80
_NO_UNIT = re.compile(r"[-−](?! ?\d+[ xX×*])|(?:[-−–] ?)?\d+(?:[.]\d|$)")


def _name(text: str) -> str:
    if len(text) > LONGEST_NAME:
        raise InputError(f"the name {quote(text)} is longer than {LONGEST_NAME} characters")
    return _spelt(text)


def _spelt(text: str) -> str:
    if not fold(text):
        raise InputError(f"the name {quote(text)} needs a letter or a digit")
    return text


def _units(value: Any) -> Any:
    """`3 Pancerni + 2 Dragoni`, or a list of such, as bases by unit. `-3 Pancerni` takes bases away."""
    if isinstance(value, Mapping):
        return value
    units: dict[str, int] = {}
    for phrase in PHRASES.func(value):  # type: ignore[call-arg]
        if not isinstance(phrase, str) or len(phrase) > 2 * LONGEST_NAME or _NO_UNIT.match(phrase):
            raise InputError(f"{quote(phrase)} is not a number of bases and a unit, such as '3 Pancerni'")
        minus = re.match(r"[-−–] ?(?=\d)", phrase)
        name, count = with_count(phrase[minus.end() :] if minus else phrase, bare=True)
        units[name] = units.get(name, 0) + (-count if minus else count)
    return units


def with_count(text: str, bare: bool = False) -> tuple[str, int]:
    """A name and its count, from `2x Name` or `Name x2`; with `bare`, from `2 Name` too."""
    found = (
        re.fullmatch(r"(?P<count>\d{1,6}) ?(?:[xX] |[×*] ?|x(?=[^a-z]))(?P<name>.+)", text)
        or re.fullmatch(r"(?P<name>.+?)(?: [xX]| ?[×*]) ?(?P<count>\d{1,6})", text)
        or (bare and re.fullmatch(r"(?P<count>\d{1,6}) (?P<name>.+)", text))
    )
    return (found["name"].strip(), int(found["count"])) if found else (text, 1)


def units_text(units: Mapping[str, int], between: str = ", ") -> str:
    return between.join(f"{with_minus(count)} {unit}" for unit, count in units.items())


def with_minus(number: int) -> str:
    return str(number).replace("-", "−")


def unbroken(name: str) -> str:
    """A name that stays one name in a cell where commas part several. It still matches, as names ignore punctuation."""
    return " ".join(re.sub(r"[,;+]", " ", name).split())


def _range(value: Any) -> Any:
    """`3-5`, `[3, 5]`, or one number for both ends."""
    ends = re.split(r"(?<=\d) ?(?:[-–—,]|\.\.|to) ?", value) if isinstance(value, str) else value
    ends = list(ends) if isinstance(ends, list | tuple) else [ends]
    if len(ends) not in (1, 2):
        raise InputError("this needs the least and the most, such as [4, 13]")
    if isinstance(value, str) and not all(re.fullmatch(r"\s*[-+]?\d+(\.0+)?\s*", end) for end in ends):
        raise InputError(f"{quote(value)} is neither a whole number nor a range, such as 3 to 5")
    return ends[0], ends[-1]


def _rising(ends: tuple[int, int]) -> tuple[int, int]:
    if ends[0] > ends[1]:
        raise InputError(f"the least, {ends[0]}, is more than the most, {ends[1]}")
    return ends


def require_within(what: str, value: float, least: float, most: float) -> None:
    if not least <= value <= most:
        raise InputError(f"{what} must be from {least} to {most}, not {value}")


def require_distinct(names: Iterable[str], what: str, key: Callable[[str], str] = fold) -> None:
    seen = set()
    for name in names:
        if key(name) in seen:
            raise InputError(f"two {what} are named {quote(name)}")
        seen.add(key(name))


RANGE = BeforeValidator(_range)
RISING = AfterValidator(_rising)

Name = Annotated[Line, AfterValidator(_name)]
Names = Annotated[tuple[Name, ...], PHRASES, Field(max_length=30)]
#: Each may name several options, as in `Dragoons or Foot`, and so be longer than a name.
Ties = Annotated[tuple[Annotated[Line, AfterValidator(_spelt)], ...], PHRASES, Field(max_length=30)]
_Bases = Annotated[int, Field(ge=0, le=MOST_BASES)]
Units = Annotated[dict[Name, _Bases], BeforeValidator(_units), Field(max_length=200)]
_BasesOrFewer = Annotated[int, Field(ge=-MOST_BASES, le=MOST_BASES)]
UnitsOrSwap = Annotated[dict[Name, _BasesOrFewer], BeforeValidator(_units), Field(max_length=200)]
