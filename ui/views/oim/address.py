"""The page's address holds all that the player has typed, so a reload or a shared link gives the same answers."""

import base64
import json
import zlib
from functools import lru_cache
from typing import Annotated

from planner.files import MOST_TEXT_BYTES, stored_data, validate
from rules.errors import InputError, within
from rules.models import Line, Stored, Typed, one_of
from rules.oim.army import Army
from rules.oim.campaign.setup import Setup
from rules.oim.outlook import Outlook
from rules.oim.tables import Faction, Ps

NO_FACTION = "none"
SIDES = (*map(str, Faction), NO_FACTION)
_LONGEST = 30_000

Side = Annotated[str, one_of(SIDES, "faction")]


class Game(Typed):
    """The question of a roster for a single game."""

    ps: Ps = 11
    list_name: Line | None = None
    take: tuple[Line, ...] = ()
    avoid: tuple[Line, ...] = ()


class Desk(Stored):
    """Each faction keeps its own lists, miniatures, army and map, so that looking at another loses nothing."""

    side: Side = SIDES[0]
    outlook: Outlook = Outlook()
    game: Game = Game()
    armies: dict[Side, Army] = {}
    maps: dict[Side, Setup] = {}


@lru_cache(8)
def from_address(text: str) -> Desk:
    if not text:
        return Desk()
    try:
        packed = base64.urlsafe_b64decode(text + "==")
        data = json.loads(zlib.decompressobj().decompress(packed, MOST_TEXT_BYTES))
    except (ValueError, zlib.error, RecursionError):
        raise InputError("this address is damaged or cut short; copy the whole link again") from None
    with within("the address"):
        return validate(data, Desk)


def to_address(desk: Desk) -> str:
    packed = zlib.compress(json.dumps(stored_data(desk), separators=(",", ":")).encode(), 9)
    text = base64.urlsafe_b64encode(packed).decode().rstrip("=")
    if len(text) > _LONGEST:
        raise InputError("these lists are too long for the page's address; leave some out, or use the command line")
    return text
