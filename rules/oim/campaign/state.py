"""Where a campaign stands. Nothing here is stored: it is all replayed from the log."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from rules.errors import InputError
from rules.names import fold, hint, quote
from rules.oim.armies.army import Kit
from rules.oim.armies.resolved_lists import Card
from rules.oim.armies.rosters import Priced, Roster
from rules.oim.campaign.hexes import CampaignMap, Hex
from rules.oim.campaign.setup import Setup
from rules.oim.tables import FACTION_TITLES, HEXES_A_TURN, KIND_TITLES, Faction, ForceKind, faction_named
from rules.phrases import arranged, capitalised, named, phrase
from rules.problems import Problem
from rules.prose import listed

IMPULSES = max(HEXES_A_TURN.values())
TAGS = {Faction.CROWN: "Cr", Faction.MUSCOVY: "Mu", Faction.OTTOMANS: "Ot", Faction.COSSACKS: "Co"}
_NAME_FORMS = ("{0.tag}", "{0.key.name}", "{0}", "{0.key}")


class Refused(InputError):
    """An order that is understood, and that the rules do not allow."""


def refuse_any(problems: Iterable[Problem], heading: str = "") -> None:
    if errors := [problem.message for problem in problems if problem.is_error]:
        raise Refused(heading + "; ".join(errors))


class Key(NamedTuple):
    faction: Faction
    name: str

    def __str__(self) -> str:
        return f"{self.faction}/{self.name}"


class Fielded(NamedTuple):
    roster: Roster
    priced: Priced


@dataclass
class MapForce:
    """A force on the map. It fields nothing if its PS no longer pay for its smallest legal roster.

    One that is run by PS alone was `formed` with no roster, and never has one. A detachment remembers the
    `parent_roster` from which it was drawn. A force is `ordered` once it has a route for this turn, or is to stay.
    """

    key: Key
    tag: str
    kind: ForceKind
    ps: int
    formed: Fielded | None
    fielded: Fielded | None
    hex: Hex
    task: str | None = None
    parent_roster: Priced | None = None
    came_from: Hex | None = None
    arrived: int = 0
    route: tuple[Hex, ...] = ()
    trail: tuple[Hex, ...] = ()
    ordered: bool = False
    least_ps: int | None = None

    def __str__(self) -> str:
        return force_title(self.tag, self.key.name)

    @property
    def has_cards(self) -> bool:
        return self.formed is not None

    @property
    def faction(self) -> Faction:
        return self.key.faction

    @property
    def as_seen(self) -> str:
        """All that meeting it tells an enemy."""
        return as_seen(self.kind, self.faction)

    def steps_in(self, impulse: int) -> bool:
        return impulse % (IMPULSES // HEXES_A_TURN[self.kind]) == 0


class Stage(StrEnum):
    """What a contact waits for."""

    DETACH = "detach"
    BATTLE = "battle"
    RETREAT = "retreat"
    EVADE = "evade"

    @property
    def is_leaving(self) -> bool:
        return self in (Stage.RETREAT, Stage.EVADE)


class Contact(NamedTuple):
    """Where a division meets skirmishers, it or its detachment is `first`. A force that must leave is `second`."""

    stage: Stage
    first: Key
    second: Key
    detached_from: Key | None = None


class Fate(StrEnum):
    LOST = "lost"
    WITHDRAWN = "withdrawn"
    GONE = "gone"


class Event(NamedTuple):
    """`text` is the umpire's. A player learns of it only if he is in `told`, and only in those words."""

    entry: int
    turn: int
    text: str
    told: Mapping[Faction, str]
    is_march: bool = False  # it only says which way a force went


class Victory(NamedTuple):
    faction: Faction
    victory: str
    hex: Hex
    turn: int


@dataclass
class State:
    """`impulse` counts those of this turn that are done. `clock` orders arrivals, and `entry` is the latest one."""

    setup: Setup
    turn: int = 1
    impulse: int = 0
    clock: int = 0
    entry: int = 0
    over: bool = False
    kits: dict[Faction, Kit] = field(default_factory=dict, compare=False)
    forces: dict[Key, MapForce] = field(default_factory=dict)
    raised: dict[Faction, tuple[str, ...]] = field(default_factory=dict)
    formed_ps: dict[Faction, int] = field(default_factory=dict)
    fates: Counter[tuple[Faction, Fate]] = field(default_factory=Counter)
    contacts: dict[Hex, Contact] = field(default_factory=dict)
    holders: dict[Hex, int] = field(default_factory=dict)
    reached_secret: set[Faction] = field(default_factory=set)
    rulings: dict[Faction, bool] = field(default_factory=dict)
    victories: list[Victory] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)

    def copy(self) -> "State":
        shallow = {name: value.copy() for name, value in vars(self).items() if isinstance(value, dict | list | set)}
        twin = replace(self, **shallow)  # type: ignore[arg-type]
        twin.forces = {key: replace(force) for key, force in self.forces.items()}
        return twin

    @property
    def map(self) -> CampaignMap:
        return self.setup.map

    @property
    def started(self) -> bool:
        return self.clock > 0

    def side(self, force: MapForce) -> int:
        return self.setup.side(force.faction)

    def card(self, faction: Faction, roster: Roster) -> Card:
        return self.kits[faction].cards.card(roster.list_name)

    def forces_of(self, faction: Faction) -> list[MapForce]:
        return [force for force in self.forces.values() if force.faction is faction]

    def stacks(self) -> dict[Hex, list[MapForce]]:
        stacks: dict[Hex, list[MapForce]] = {}
        for force in self.forces.values():
            stacks.setdefault(force.hex, []).append(force)
        return stacks

    def contested(self, stack: list[MapForce]) -> bool:
        return len(stack) > 1 and len(set(map(self.side, stack))) > 1

    def steps_left(self, force: MapForce) -> int:
        return sum(map(force.steps_in, range(self.impulse + 1, IMPULSES + 1)))

    def owes_orders(self, force: MapForce) -> bool:
        """Whether it could still march in this turn, and has been told neither to march nor to stay."""
        return not (self.over or force.ordered) and self.steps_left(force) > 0

    def owing(self, faction: Faction) -> list[MapForce]:
        return list(filter(self.owes_orders, self.forces_of(faction)))

    def force(self, text: str, faction: Faction | None = None) -> MapForce:
        """The force that `text` names: `crown/Main body`, `Cr1`, or a name that only one force has."""
        among = self.forces_of(faction) if faction else list(self.forces.values())
        for force in among:
            if text == str(force.key):
                return force
        for form in _NAME_FORMS:
            found = [force for force in among if fold(form.format(force)) == fold(text)]
            if len(found) > 1:
                raise InputError(f"{quote(text)} could be {listed((force.tag for force in found), 'or')}; give the tag")
            if found:
                return found[0]
        owner, slash, name = text.partition("/")
        if slash and not faction:
            return self.force(name, faction_named(owner))
        whose = f" of {FACTION_TITLES[faction]}" if faction else ""
        raise InputError(f"no force{whose} on the map is called {quote(text)}{hint(text, map(str, among))}")

    def has_raised(self, faction: Faction, name: str) -> bool:
        return fold(name) in map(fold, self.raised.get(faction, ()))

    def tell(self, text: str, told: Mapping[Faction, str] | None = None) -> None:
        self.events.append(Event(self.entry, self.turn, text, told or {}))

    def tell_owner(self, force: MapForce, text: str) -> None:
        self.tell(text, {force.faction: text})

    def tell_all(self, text: str) -> None:
        self.tell(text, dict.fromkeys(self.setup.factions, text))

    def remove(self, force: MapForce, fate: Fate) -> None:
        self.fates[force.faction, fate] += force.ps
        del self.forces[force.key]


def titled(faction: Faction) -> str:
    """A faction's title at the start of a sentence."""
    return capitalised(FACTION_TITLES[faction])


@lru_cache(1024)
def force_title(tag: str, name: str) -> str:
    return arranged("{tag} {name}", tag=tag, name=named(name))


def as_seen(kind: ForceKind, faction: Faction) -> str:
    return phrase("a {kind} of {faction}", kind=KIND_TITLES[kind], faction=FACTION_TITLES[faction])
