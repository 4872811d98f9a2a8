"""The page's address holds all that the player has typed, so a reload or a shared link gives the same answers."""

from functools import lru_cache
from typing import Annotated

from rules.models import Line, Stored, Typed, one_of
from rules.oim.armies.army import Army
from rules.oim.campaign.setup import Setup
from rules.oim.splits.outlook import Outlook
from rules.oim.tables import Faction, Ps
from ui.views.address import unpacked

NO_FACTION = "none"
SIDES = (*map(str, Faction), NO_FACTION)

Side = Annotated[str, one_of(SIDES, "faction")]


class Game(Typed):
    """The question of a roster for a single game."""

    ps: Ps = 11
    list_name: Line | None = None
    take: tuple[Line, ...] = ()
    avoid: tuple[Line, ...] = ()


class PageState(Stored):
    """Each faction keeps its own lists, miniatures, army and map, so that looking at another loses nothing."""

    side: Side = SIDES[0]
    outlook: Outlook = Outlook()
    game: Game = Game()
    armies: dict[Side, Army] = {}
    maps: dict[Side, Setup] = {}


@lru_cache(8)
def from_address(text: str) -> PageState:
    return unpacked(text, PageState) if text else PageState()
