"""The factions, the kinds of force and the campaign's numbers, with their words in English and Polish.

PS are strength points, and PK campaign points.
"""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from typing import Annotated

from pydantic import BeforeValidator, Field

from rules.names import choose, find, fold
from rules.phrases import phrase


class Faction(StrEnum):
    CROWN = "crown"
    MUSCOVY = "muscovy"
    OTTOMANS = "ottomans"
    COSSACKS = "cossacks"


class ForceKind(StrEnum):
    SKIRMISH = "skirmish"
    DIVISION = "division"


Alliances = Sequence[Sequence[Faction]]

STARTING_PS = 60
MOST_PS = 300
ALLIANCES = ((Faction.CROWN, Faction.MUSCOVY), (Faction.OTTOMANS, Faction.COSSACKS))
TOWNS = {"Suceava": (1, 2), "Iasi": (4, 4)}
HEXES_A_TURN = {ForceKind.SKIRMISH: 6, ForceKind.DIVISION: 3}
REGIMENTS_IN_A_DIVISION = (3, 5)

TOWNS_PK = 5
SECRET_PK = 5
VICTORY_PK = {"tactical": 1, "strategic": 2, "historic": 3}

FACTION_TITLES = {
    Faction.CROWN: phrase("the Crown"),
    Faction.MUSCOVY: phrase("Muscovy"),
    Faction.OTTOMANS: phrase("the Ottomans"),
    Faction.COSSACKS: phrase("the Cossacks"),
}
KIND_TITLES = {ForceKind.SKIRMISH: phrase("skirmish force"), ForceKind.DIVISION: phrase("division")}
VICTORY_TITLES = {
    "tactical": phrase("a tactical victory"),
    "strategic": phrase("a strategic victory"),
    "historic": phrase("a historic victory"),
}

_FACTION_WORDS = {
    Faction.CROWN: ("Korona", "Poland", "Polska", "Rzeczpospolita"),
    Faction.MUSCOVY: ("Moskwa", "Moscow"),
    Faction.OTTOMANS: ("Turcja", "Turcy", "Osmanowie", "Turks", "Turkey"),
    Faction.COSSACKS: ("Kozacy", "Kozak"),
}
_KIND_WORDS = {ForceKind.SKIRMISH: ("podjazd", "skirmishers"), ForceKind.DIVISION: ("dywizja", "dywizje")}
_VICTORY_WORDS = {"taktyczne": "tactical", "strategiczne": "strategic", "historyczne": "historic"}
_TOWN_WORDS = {"Suczawa": "Suceava", "Jassy": "Iasi"}

_FACTIONS = {each.value: each for each in Faction} | {
    word: each for each in Faction for word in (*_FACTION_WORDS[each], FACTION_TITLES[each])
}
KINDS = {each.value: each for each in ForceKind} | {
    word: each for each in ForceKind for word in (*_KIND_WORDS[each], KIND_TITLES[each])
}


def faction_named(text: object) -> Faction:
    return choose(str(text), _FACTIONS, "faction")


def kind_named(text: object) -> ForceKind:
    return choose(str(text), KINDS, "kind of force")


def victory_named(text: object) -> str:
    """`tactical`, `strategic` or `historic`, from the word or from its PK."""
    words = {name: name for name in VICTORY_PK} | _VICTORY_WORDS | {str(pk): name for name, pk in VICTORY_PK.items()}
    return choose(str(text), words, "victory")


@lru_cache(256)
def place_key(name: str) -> str:
    """What tells one place from another: Suczawa is Suceava, and Jassy is Iași."""
    return fold(find(name, _TOWN_WORDS) or name)


def allies_of(faction: Faction, alliances: Alliances = ALLIANCES) -> tuple[Faction, ...]:
    """A faction's alliance, itself included."""
    return next(tuple(alliance) for alliance in alliances if faction in alliance)


FactionName = Annotated[Faction, BeforeValidator(faction_named)]
KindName = Annotated[ForceKind, BeforeValidator(kind_named)]
Ps = Annotated[int, Field(ge=1, le=MOST_PS)]
