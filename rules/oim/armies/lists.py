"""An army list, as it stands on a player's card."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, model_validator

from rules.errors import InputError
from rules.models import ENTRIES, Typed
from rules.names import fold, hint, quote
from rules.oim.armies.improvements import Rank, UpgradePrice, upgrade_pu, usual_quality
from rules.oim.fields import LONGEST_NAME, RANGE, RISING, Name, Names, Ties, UnitsOrSwap, require_distinct, units_text
from rules.oim.tables import REGIMENTS_IN_A_DIVISION, ForceKind, KindName, Ps
from rules.phrases import phrase

MOST_ENTRIES = 40
MOST_REGIMENTS = 20
MOST_IN_A_DIVISION = 10
MOST_OF_A_KIND = 6
_MOST_OF_A_KIND_IN_VERSION_1 = 5
MOST_UPGRADED = 200
ILLUSTRATIVE = phrase("Illustrative list, not the publisher's.")

Points = Annotated[int, Field(ge=-99, le=99)]
Pu = Annotated[int, Field(ge=0, le=99)]
RegimentCount = Annotated[int, Field(ge=0, le=MOST_IN_A_DIVISION)]
RegimentCounts = Annotated[tuple[RegimentCount, RegimentCount], RANGE, RISING]


class Option(Typed):
    """What a roster may hold. Of the options that share a `choice` it holds one."""

    name: Name = ""
    choice: Name | None = None
    needs: Ties = ()
    excludes: Ties = ()


class Entry(Option):
    """A core, a level or an extra, and what it brings.

    Negative `ps` lower the cost, negative `pu` give improvement points, and negative `units` are swapped away.
    """

    ps: Points = 1
    pu: Points = 0
    units: UnitsOrSwap = {}
    rank: Rank | None = None
    improvement_cost: Annotated[int, Field(ge=0, le=30)] | None = None
    quality: Points | None = None
    cohesion: Points = 0
    recon: Points = 0
    command: Points = 0
    at_most: Annotated[int, Field(ge=1, le=20)] = 1

    @property
    def counted_quality(self) -> int:
        return usual_quality(self.ps, self.pu, self.rank) if self.quality is None else self.quality

    @property
    def needs_version_2(self) -> bool:
        has_new_key = self.pu != 0 or (self.rank, self.improvement_cost, self.quality) != (None, None, None)
        return has_new_key or min([self.ps, *self.units.values()]) < 0


class Upgrade(Typed):
    """An improvement that an entry with an improvement cost may have once. `at_most` of them have it, all told."""

    name: Name
    pu: UpgradePrice = "normal"
    applies_to: Names = Field((), alias="for")
    at_most: Annotated[int, Field(ge=1, le=99)] | None = None
    quality: Points | None = None
    needs: Ties = ()
    excludes: Ties = ()


class Upgraded(Entry):
    """An upgrade for one entry, at that entry's price. A roster takes it like any other entry."""

    upgrade: str
    target: str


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


def _targets(upgrade: Upgrade, entries: Iterable[Entry]) -> list[Entry]:
    """The entries that an upgrade names, by their name, choice or unit; by default, all with an improvement cost."""
    priced = [
        (entry, [entry.name, entry.choice or entry.name, *(unit for unit, bases in entry.units.items() if bases > 0)])
        for entry in entries
        if entry.improvement_cost is not None
    ]
    if not priced:
        raise InputError(f"the upgrade {quote(upgrade.name)} has no entry beside it with an improvement cost")
    words = dict.fromkeys(word for _, names in priced for word in names)
    for text in upgrade.applies_to:
        if fold(text) not in map(fold, words):
            cause = f"no entry of that name has an improvement cost{hint(text, words)}"
            raise InputError(f"the upgrade {quote(upgrade.name)} is for {quote(text)}, but {cause}")
    wanted = set(map(fold, upgrade.applies_to or words))
    return [entry for entry, names in priced if wanted.intersection(map(fold, names))]


Entries = Annotated[tuple[Entry, ...], ENTRIES, Field(max_length=MOST_ENTRIES)]


class Part(Typed):
    """A regiment, or what a list has outside its regiments: a compulsory core, levels in order, and extras."""

    core: Annotated[Entries, AfterValidator(_named_core)] = ()
    levels: Annotated[Entries, AfterValidator(_named_levels)] = ()
    extras: Annotated[Entries, AfterValidator(lambda extras: tuple(map(_named, extras)))] = ()
    upgrades: Annotated[tuple[Upgrade, ...], ENTRIES, Field(max_length=MOST_ENTRIES)] = ()
    limits: Annotated[tuple[Limit, ...], ENTRIES, Field(max_length=MOST_ENTRIES)] = ()

    @property
    def entries(self) -> tuple[Entry, ...]:
        return *self.core, *self.levels, *self.extras, *self.upgraded()

    def upgraded(self) -> Iterator[Upgraded]:
        for upgrade in self.upgrades:
            for entry in _targets(upgrade, (*self.core, *self.levels, *self.extras)):
                yield Upgraded.model_construct(
                    name=f"{upgrade.name} ({entry.name})",
                    ps=0,
                    pu=upgrade_pu(upgrade.pu, entry.improvement_cost or 0),
                    quality=upgrade.quality,
                    at_most=entry.at_most,
                    needs=upgrade.needs,
                    excludes=upgrade.excludes,
                    upgrade=upgrade.name,
                    target=entry.name,
                )

    @model_validator(mode="after")
    def _check_entries(self) -> Self:
        require_distinct((each.name for each in self.upgrades), "upgrades")
        if len(list(self.upgraded())) > MOST_UPGRADED:
            raise InputError(f"upgrades and the entries that may have them make more than {MOST_UPGRADED} pairs")
        require_distinct([*(each.name for each in self.entries), *(each.name for each in self.upgrades)], "entries")
        for entry in (*self.core, *self.levels):
            if entry.at_most > 1:
                raise InputError(f"{quote(entry.name)} has at_most {entry.at_most}, but only an extra can be repeated")
        return self


class _NameFirst(Typed):
    """As the last base of a model, it puts the name before the entries in a file."""

    name: Name


class Regiment(Option, Part, _NameFirst):
    name: Name
    compulsory: bool = False
    at_most: Annotated[int, Field(ge=1, le=MOST_OF_A_KIND)] = 1

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not self.core:
            raise InputError(f"the regiment {quote(self.name)} has no core")
        return self


class ArmyList(Part, _NameFirst):
    """A skirmish list, or a division list, whose own core is its commander and whose own extras are its support.

    `pu` are the improvement points that a force of it may spend.
    """

    kind: KindName
    illustrative: bool = False
    most_ps: Ps | None = None
    pu: Pu = 0
    regiment_count: RegimentCounts = REGIMENTS_IN_A_DIVISION
    regiments: Annotated[tuple[Regiment, ...], ENTRIES, Field(max_length=MOST_REGIMENTS)] = ()

    @property
    def needs_version_2(self) -> bool:
        """Whether it holds anything that version 1 of the files cannot."""
        entries = [entry for part in (self, *self.regiments) for entry in part.entries]
        ties = [text for option in (*entries, *self.regiments) for text in (*option.needs, *option.excludes)]
        return (
            self.pu > 0
            or any(entry.needs_version_2 for entry in entries)
            or any(regiment.at_most > _MOST_OF_A_KIND_IN_VERSION_1 for regiment in self.regiments)
            or any(len(text) > LONGEST_NAME for text in ties)
        )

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
