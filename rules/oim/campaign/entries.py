"""The entries of a campaign's log: orders, results, and what a solver chose for them."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, model_validator

from rules.errors import InputError
from rules.models import ENTRIES, WORDS, Line, Typed, keyed_by
from rules.names import choose, fold
from rules.oim.armies.army import MOST_FORCES, Holdings
from rules.oim.armies.rosters import Force, Roster
from rules.oim.campaign.hexes import Where
from rules.oim.campaign.setup import Setup
from rules.oim.fields import Name
from rules.oim.loss_table import MOST_COHESION
from rules.oim.tables import Faction, FactionName, KindName, Ps, faction_named, victory_named

MOST_ENTRIES = 5000

Points = Annotated[dict[Faction, Annotated[int, Field(ge=0, le=MOST_COHESION)]], keyed_by(faction_named)]


class Entry(Typed):
    """`DO` is its word in the file. A force is named `crown/Main body`, by its tag, or by a name that is unique."""

    DO: ClassVar[str]


class Refit(Typed):
    """A force's roster for its new PS. With none, it cannot field its smallest legal roster."""

    force: Line
    ps: Ps
    roster: Roster | None = None


Refits = Annotated[tuple[Refit, ...], ENTRIES, Field(max_length=4)]


class Placed(Force):
    name: Name
    at: Where


class PlacedByPs(Typed):
    """A force with no cards."""

    name: Name
    kind: KindName
    ps: Ps
    task: Name | None = None
    at: Where


def _placed(data: Any) -> Any:
    """A force has a list, or else it says its kind."""
    if not isinstance(data, Mapping):
        return data if isinstance(data, PlacedByPs) else Placed.model_validate(data)
    has_kind = any(fold(str(key)) == "kind" for key in data)
    return PlacedByPs.model_validate(data) if has_kind else Placed.model_validate(data)


AnyPlaced = Annotated[Placed | PlacedByPs, BeforeValidator(_placed)]


class Form(Entry, Holdings):
    """A faction's forces, with the lists that price them for the rest of the campaign."""

    DO = "form"
    faction: FactionName
    forces: Annotated[tuple[AnyPlaced, ...], ENTRIES, Field(min_length=1, max_length=MOST_FORCES)]


class Route(Entry):
    """The hexes that a force is to enter in what is left of this turn. With none, it is ordered to stay."""

    DO = "route"
    force: Line
    hexes: Where = ""


class March(Entry):
    DO = "march"


class Detach(Entry):
    """The new force has a `roster`, unless it is run by `ps_alone` or its division has no cards."""

    DO = "detach"
    division: Line
    ps: Ps
    name: Name | None = None
    ps_alone: bool = False
    roster: Roster | None = None
    refits: Refits = ()


class Decline(Entry):
    """The division that has met skirmishers in `hex` detaches nobody."""

    DO = "decline"
    hex: Where


class Result(Entry):
    """`lost` is cohesion in a skirmish and loss points between divisions. `cohesion` overrides the rosters'.

    A side may report its `ps_lost` instead.
    """

    DO = "result"
    hex: Where
    winner: FactionName | None = None
    victory: Annotated[str, BeforeValidator(victory_named)] | None = None
    lost: Points = {}
    cohesion: Points = {}
    ps_lost: Points = {}
    refits: Refits = ()

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.winner is None) != (self.victory is None):
            raise InputError("a win needs both the winner and the victory (tactical, strategic or historic)")
        return self


class Retreat(Entry):
    """Where the force that must leave `hex` goes."""

    DO = "retreat"
    hex: Where
    to: Where


class Absorb(Entry):
    DO = "absorb"
    force: Line
    division: Line | None = None
    refits: Refits = ()


class Refill(Entry):
    DO = "refill"
    force: Line
    ps: Ps
    division: Line | None = None
    refits: Refits = ()


class Rewrite(Entry):
    """A player's own roster for a force, in place of the solver's."""

    DO = "roster"
    force: Line
    roster: Roster


class PsAlone(Entry):
    """From now on a force has no cards. `least_ps` are the PS of its smallest roster."""

    DO = "ps-alone"
    force: Line
    least_ps: Ps | None = None


class Withdraw(Entry):
    DO = "withdraw"
    force: Line


class Ruling(Entry):
    """The umpire's word on a secret task, which overrides the map."""

    DO = "secret"
    faction: FactionName
    done: bool = True


class Note(Entry):
    """The umpire's own note, or a message for one player's report."""

    DO = "note"
    text: Annotated[Line, Field(min_length=1)]
    to: FactionName | None = None


class End(Entry):
    DO = "end"


class Undo(Entry):
    """Strikes out earlier entries, by their numbers. They stay in the file, and an undo can be undone."""

    DO = "undo"
    entries: Annotated[tuple[Annotated[int, Field(ge=1)], ...], WORDS, Field(min_length=1, max_length=MOST_ENTRIES)]


Refitting = Detach | Result | Absorb | Refill
_KINDS = {kind.DO: kind for kind in Entry.__subclasses__()}


def _entry_of(data: Any) -> Any:
    """The entry that `data` describes, by its key `do`."""
    if not isinstance(data, Mapping):
        return data
    key = "do" if "do" in data else next((key for key in data if fold(str(key)) == "do"), None)
    if key is None:
        raise InputError(f"an entry needs the key do, with one of {', '.join(_KINDS)}")
    return choose(str(data[key]), _KINDS, "entry").model_validate({k: v for k, v in data.items() if k != key})


AnEntry = Annotated[Entry, BeforeValidator(_entry_of)]


class Record(Setup):
    """The campaign file. With an empty log it is a set-up."""

    log: Annotated[tuple[AnEntry, ...], ENTRIES, Field(max_length=MOST_ENTRIES)] = ()

    @property
    def setup(self) -> Setup:
        """Without the file's version, which follows from the keys that are used."""
        return Setup(**{name: getattr(self, name) for name in Setup.model_fields if name != "version"})


def struck_out(log: Sequence[Entry]) -> set[int]:
    """The numbers of the entries that are undone."""
    struck: set[int] = set()
    for number in range(len(log), 0, -1):
        entry = log[number - 1]
        if isinstance(entry, Undo) and number not in struck:
            if max(entry.entries) >= number:
                raise InputError(f"entry {number} undoes entry {max(entry.entries)}, which does not come before it")
            struck.update(entry.entries)
    return struck
