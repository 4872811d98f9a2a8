"""The `play` of a battle file: how far the battle has got, where it started, and the log of all that was done."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, PlainSerializer, model_validator

from rules.dba.armies.troops import CIVILIANS
from rules.dba.editions import Number
from rules.dba.features.feature import FARTHEST, Pair
from rules.dba.side import MOST_ELEMENTS, Element, Place, Role
from rules.errors import InputError
from rules.models import ENTRIES, WORDS, Line, Typed, one_of
from rules.prose import listed

MOST_ENTRIES = 5000
_MOST_BOUNDS = 999

ARole = Annotated[Role, one_of(Role, "side")]
APlace = Annotated[Place, one_of(Place, "place")]
Die = Annotated[int, Field(ge=1, le=6)]
Measurement = Annotated[Number, Field(ge=-FARTHEST, le=FARTHEST, allow_inf_nan=False)]
#: Numbers are written as one line of text, which keeps each entry of the log on a line of its own.
_SPACED = PlainSerializer(lambda numbers: numbers[0] if len(numbers) == 1 else " ".join(map(repr, numbers)))


def _count(wanted: int, what: str) -> AfterValidator:
    def check(numbers: tuple[Any, ...]) -> tuple[Any, ...]:
        if len(numbers) != wanted:
            raise InputError(f"this needs {what}")
        return numbers

    return AfterValidator(check)


TwoDice = Annotated[tuple[Die, ...], WORDS, _count(2, "two dice, such as 4 2"), _SPACED]
Destination = Annotated[tuple[Measurement, ...], WORDS, _count(3, "x, y and a facing, such as 7.5 3 90"), _SPACED]


class Progress(Typed):
    """All about a battle that the elements do not show. Bounds are counted over both sides."""

    bound: Annotated[int, Field(ge=1, le=_MOST_BOUNDS)] | None = None
    to_move: ARole | None = None
    phase: Line | None = None
    pips: Annotated[int, Field(ge=0, le=6)] | None = None  # those that are left
    rough_plough: bool = False
    river: Die | None = None
    sacked_camps: Annotated[tuple[ARole, ...], WORDS] = ()
    city_holder: ARole | None = None
    sacking: bool = False  # whether the element in the city is still sacking it


class Civilians(Typed):
    """Camp followers or denizens who are no longer at home."""

    side: ARole
    type: Annotated[str, one_of(CIVILIANS, "type", followers=CIVILIANS[0])]
    front: Pair | None = None
    facing: Measurement | None = None
    place: APlace | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.front is None) == (self.place is None):
            raise InputError(f"the {self.type} need either a front, such as front: [7.5, 3], or place: lost")
        return self


class Position(Progress):
    civilians: Annotated[tuple[Civilians, ...], ENTRIES] = ()


class Start(Position):
    """The table before the first entry of the log."""

    defender: Annotated[tuple[Element, ...], ENTRIES, Field(max_length=MOST_ELEMENTS)] = ()
    invader: Annotated[tuple[Element, ...], ENTRIES, Field(max_length=MOST_ELEMENTS)] = ()


class Placing(Typed):
    """One element that was put somewhere with no rules applied."""

    side: ARole
    element: int
    to: Destination | None = None
    place: APlace | None = None
    type: Line | None = None


#: The key that says what an entry of the log is, the keys that it then needs, and those that it may have.
_ENTRY_KEYS = {
    "pips": ((), ()),
    "river": ((), ()),
    "move": (("elements",), ("distance", "degrees", "to", "onward", "conforms", "landing")),
    "aim": (("side",), ("at",)),
    "shoot": (("side", "at", "dice"), ("long_recoil",)),
    "combat": (("against", "dice"), ("long_recoil",)),
    "end": ((), ()),
    "place": ((), ()),
    "progress": ((), ()),
}


class Entry(Typed):
    """One action. Elements are given by their numbers, and are the mover's unless a `side` says otherwise."""

    pips: Die | None = None
    river: Die | None = None
    move: Line | None = None
    aim: int | None = None
    shoot: int | None = None
    combat: int | None = None
    end: Annotated[str, one_of(("moves", "bound"), "end")] | None = None
    place: Annotated[tuple[Placing, ...], ENTRIES] | None = None
    progress: Progress | None = None

    elements: Annotated[tuple[int, ...], WORDS, _SPACED] | None = None
    distance: Measurement | None = None
    degrees: Measurement | None = None
    to: Destination | None = None
    onward: Measurement | None = None
    conforms: bool | None = None
    landing: tuple[Destination, ...] | None = None
    side: ARole | None = None
    at: int | None = None
    against: int | None = None
    dice: TwoDice | None = None
    long_recoil: bool | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        given = [key for key, value in self if value is not None]
        kind = next((key for key in given if key in _ENTRY_KEYS), None)
        if not kind:
            raise InputError(f"an entry of the log needs one of {listed(_ENTRY_KEYS, 'or')}")
        needed, allowed = _ENTRY_KEYS[kind]
        if missing := [key for key in needed if key not in given]:
            raise InputError(f"an entry with '{kind}' also needs {listed(map(repr, missing))}")
        if strays := [key for key in given if key not in (kind, *needed, *allowed)]:
            raise InputError(f"an entry with '{kind}' cannot have {listed(map(repr, strays), 'or')}")
        return self


class Play(Position):
    """The position now. The sides' own elements show the table as it stands, so `start` and `log` may be left out."""

    start: Start | None = None
    log: Annotated[tuple[Entry, ...], ENTRIES, Field(max_length=MOST_ENTRIES)] = ()

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.log and not self.start:
            raise InputError(
                "the log needs a start to be replayed from; without the log the table is taken as it stands"
            )
        return self
