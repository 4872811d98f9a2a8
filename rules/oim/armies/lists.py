"""An army list, as it stands on a player's card."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, model_validator

from rules.errors import InputError
from rules.models import ENTRIES, Typed
from rules.names import fold, quote
from rules.oim.fields import RANGE, RISING, Name, Names, Units, require_distinct, units_text
from rules.oim.tables import REGIMENTS_IN_A_DIVISION, ForceKind, KindName, Ps
from rules.phrases import phrase

MOST_ENTRIES = 40
MOST_REGIMENTS = 20
MOST_IN_A_DIVISION = 10
ILLUSTRATIVE = phrase("Illustrative list, not the publisher's.")

Points = Annotated[int, Field(ge=-99, le=99)]
RegimentCount = Annotated[int, Field(ge=0, le=MOST_IN_A_DIVISION)]


class Option(Typed):
    """What a roster may hold. Of the options that share a `choice` it holds one."""

    name: Name = ""
    choice: Name | None = None
    needs: Names = ()
    excludes: Names = ()


class Entry(Option):
    """A core, a level or an extra, and what it brings."""

    ps: Annotated[int, Field(ge=0, le=99)] = 1
    units: Units = {}
    cohesion: Points = 0
    recon: Points = 0
    command: Points = 0
    at_most: Annotated[int, Field(ge=1, le=20)] = 1


class Limit(Typed):
    """At most so many of these options, all told."""

    at_most: Annotated[int, Field(ge=0, le=99)]
    of: Annotated[Names, Field(min_length=1)]


def alternatives(options: Iterable[Option]) -> list[list[Option]]:
    """Options in their order, with those that share a choice side by side."""
    groups: dict[object, list[Option]] = {}
    for index, option in enumerate(options):
        groups.setdefault(fold(option.choice) if option.choice else index, []).append(option)
    return list(groups.values())


def _named(entry: Entry, usual: str = "") -> Entry:
    """An entry with no name is called by its place on the card, or else by its units."""
    name = entry.name or ("" if entry.choice else usual) or units_text(entry.units, " ")[:60].strip()
    if not name:
        raise InputError("an entry that brings no units needs a name")
    return entry.model_copy(update={"name": name})


def _named_core(core: tuple[Entry, ...]) -> tuple[Entry, ...]:
    return tuple(_named(entry, "Core" if len(core) == 1 else "") for entry in core)


def _named_levels(levels: tuple[Entry, ...]) -> tuple[Entry, ...]:
    numbers = {id(level): number for number, step in enumerate(alternatives(levels), 1) for level in step}
    return tuple(_named(level, f"Level {numbers[id(level)]}") for level in levels)


Entries = Annotated[tuple[Entry, ...], ENTRIES, Field(max_length=MOST_ENTRIES)]


class Part(Typed):
    """A regiment, or what a list has outside its regiments: a compulsory core, levels in order, and extras."""

    core: Annotated[Entries, AfterValidator(_named_core)] = ()
    levels: Annotated[Entries, AfterValidator(_named_levels)] = ()
    extras: Annotated[Entries, AfterValidator(lambda extras: tuple(map(_named, extras)))] = ()
    limits: Annotated[tuple[Limit, ...], ENTRIES, Field(max_length=MOST_ENTRIES)] = ()

    @property
    def entries(self) -> tuple[Entry, ...]:
        return *self.core, *self.levels, *self.extras

    @model_validator(mode="after")
    def _check_entries(self) -> Self:
        require_distinct((entry.name for entry in self.entries), "entries")
        for entry in (*self.core, *self.levels):
            if entry.at_most > 1:
                raise InputError(f"{quote(entry.name)} has at_most {entry.at_most}, but only an extra can be repeated")
        return self


class Regiment(Option, Part):
    name: Name
    compulsory: bool = False
    at_most: Annotated[int, Field(ge=1, le=5)] = 1

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not self.core:
            raise InputError(f"the regiment {quote(self.name)} has no core")
        return self


class ArmyList(Part):
    """A skirmish list, or a division list, whose own core is its commander and whose own extras are its support."""

    name: Name
    kind: KindName
    illustrative: bool = False
    most_ps: Ps | None = None
    regiment_count: Annotated[tuple[RegimentCount, RegimentCount], RANGE, RISING] = REGIMENTS_IN_A_DIVISION
    regiments: Annotated[tuple[Regiment, ...], ENTRIES, Field(max_length=MOST_REGIMENTS)] = ()

    @model_validator(mode="before")
    @classmethod
    def _guess_kind(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        given = {fold(str(key)) for key, value in data.items() if value}
        guess = ForceKind.DIVISION if fold("regiments") in given else ForceKind.SKIRMISH
        return data if "kind" in given else {**data, "kind": guess}

    @model_validator(mode="after")
    def _check(self) -> Self:
        require_distinct((regiment.name for regiment in self.regiments), "regiments")
        if self.kind is ForceKind.SKIRMISH and self.regiments:
            raise InputError(f"{quote(self.name)} is a skirmish list, which has no regiments")
        if self.kind is ForceKind.SKIRMISH and not self.core:
            raise InputError(f"the list {quote(self.name)} has no core")
        if self.kind is ForceKind.DIVISION and not self.regiments:
            raise InputError(f"the division list {quote(self.name)} has no regiments")
        return self
