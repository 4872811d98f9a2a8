"""What a player has and wants (lists, miniatures, priorities), and the army file."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from rules.errors import InputError, note, within
from rules.models import ENTRIES, Line, StoredInTwoVersions, Typed, rekeyed
from rules.names import choose, find, fold, hint, quote
from rules.oim.armies.lists import ArmyList
from rules.oim.armies.resolved_lists import Cards
from rules.oim.armies.rosters import Force, Priced, Roster, price
from rules.oim.fields import Name, Units, require_distinct
from rules.oim.tables import STARTING_PS, FactionName, Ps

MOST_LISTS = 20
MOST_FORCES = 100
MEASURES = ("bases", "cohesion", "recon", "command")
MEASURE_WORDS = {measure: measure for measure in (*MEASURES, "quality")} | {
    "jakość": "quality",
    "podstawki": "bases",
    "zwartość": "cohesion",
    "zwiad": "recon",
    "reconnaissance": "recon",
    "dowodzenie": "command",
    "command points": "command",
}
USUAL_QUALITY = 4  # with every preset
PRESETS = {
    "balanced": (2, 1, 3, 4),
    "numbers": (10, 1, 1, 1),
    "staying power": (1, 10, 1, 1),
    "scouting": (1, 1, 12, 1),
    "command": (1, 1, 1, 15),
}

#: Kept to two decimal places, so that the solver's whole numbers are exact.
Worth = Annotated[float, Field(ge=-100, le=100, allow_inf_nan=False), AfterValidator(lambda worth: round(worth, 2))]


class Priorities(Typed):
    """What a base, a point of each sort, and beyond that a base of a named unit, are worth to the player."""

    bases: Worth = 0
    cohesion: Worth = 0
    recon: Worth = 0
    command: Worth = 0
    quality: Worth = USUAL_QUALITY
    units: Annotated[dict[Name, Worth], Field(max_length=200)] = {}

    @classmethod
    def preset(cls, name: str) -> "Priorities":
        return cls.model_validate(dict(zip(MEASURES, choose(name, PRESETS, "preset"), strict=True)))

    def worth(self, roster: Priced) -> float:
        measured = sum(getattr(self, measure) * getattr(roster, measure) for measure in (*MEASURES, "quality"))
        return float(round(measured + sum(self.units.get(unit, 0) * n for unit, n in roster.units.items()), 2))


def _preset(value: Any) -> Any:
    """A preset's name, or weights."""
    if isinstance(value, Mapping):
        return rekeyed(value, lambda key: find(key, MEASURE_WORDS) or key)
    return Priorities.preset(value) if isinstance(value, str) else value


def _sound(lists: tuple[ArmyList, ...]) -> tuple[ArmyList, ...]:
    require_distinct((each.name for each in lists), "lists")
    Cards(lists)
    return lists


USUAL_PRIORITIES = Priorities.preset("balanced")


class Holdings(StoredInTwoVersions):
    """A player's lists and miniatures. With no `lists` of his own he uses the illustrative ones of his faction.

    If he lists `miniatures`, he owns none of the units that he leaves out.
    """

    faction: FactionName | None = None
    lists: Annotated[tuple[ArmyList, ...], ENTRIES, Field(max_length=MOST_LISTS), AfterValidator(_sound)] = ()
    lists_file: Line | None = None
    miniatures: Units | None = None
    priorities: Annotated[Priorities, BeforeValidator(_preset)] = USUAL_PRIORITIES

    @property
    def needs_version_2(self) -> bool:
        return self.priorities.quality != USUAL_QUALITY or any(each.needs_version_2 for each in self.lists)

    @property
    def holdings(self) -> dict[str, Any]:
        """These fields alone, to carry from one kind of file to another."""
        return {name: getattr(self, name) for name in Holdings.model_fields}


class Army(Holdings):
    """The army file: a player's forces, by names and without prices."""

    name: Name | None = None
    ps: Ps = STARTING_PS
    forces: Annotated[tuple[Force, ...], ENTRIES, Field(max_length=MOST_FORCES)] = ()

    @model_validator(mode="after")
    def _check(self) -> Self:
        require_distinct(self.force_names, "forces")
        return self

    @property
    def force_names(self) -> list[str]:
        return [force.name or f"Force {number}" for number, force in enumerate(self.forces, 1)]


class Kit:
    """Holdings ready for use: the lists resolved, and units spelt as the lists spell them."""

    def __init__(self, holdings: Holdings, lists: tuple[ArmyList, ...]) -> None:
        self.holdings = holdings
        self.cards = Cards(lists)
        self.miniatures = None if holdings.miniatures is None else self._owned(holdings.miniatures)
        with within("priorities"):
            units = rekeyed(holdings.priorities.units, self._unit)
        self.priorities = holdings.priorities.model_copy(update={"units": units})

    def price(self, roster: Roster) -> Priced:
        return price(self.cards.card(roster.list_name), roster)

    def _unit(self, name: str) -> str:
        if fold(name) not in self.cards.spellings:
            raise InputError(f"no list has the unit {quote(name)}{hint(name, self.cards.units)}")
        return self.cards.spellings[fold(name)]

    def _owned(self, miniatures: Mapping[str, int]) -> dict[str, int]:
        """A collection may hold units for other lists than these."""
        known = {name: bases for name, bases in miniatures.items() if fold(name) in self.cards.spellings}
        for name in (name for name in miniatures if name not in known):
            note(f"miniatures: no list has the unit {quote(name)}, so it is passed over{hint(name, self.cards.units)}")
        with within("miniatures"):
            return rekeyed(known, self._unit)
