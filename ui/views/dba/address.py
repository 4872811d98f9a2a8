"""The page's address holds its whole question and its table, so a reload or a shared link gives the same one."""

from collections.abc import Mapping
from functools import lru_cache

from planner.dba import Battle, Request
from planner.dba.terrain.pieces.box import parse_box_lines
from planner.files import validate
from rules.dba.deployment.referee import army_of
from rules.dba.side import Role
from rules.errors import within
from ui.views.address import unpacked

Query = Mapping[str, str]

EXAMPLE = {"topography": "arable", "seed": "38"}
#: These are fields of the request, as a player types them.
PLAIN = ("topography", "edition", "size", "scale", "seed", "features", "favour", "dice", "wish", "place_all")
BOX = "box"  # one piece on each line
KEEP = "keep"  # a table that holds the kept pieces
DEPLOY = "deploy"  # whether the armies are on the table
EDGE = "edge"  # the invader's, if it is settled
ROLLED = "rolled"  # the table that the request gave, as another computer may make another of the same seed
BATTLE = "battle"  # a table that was opened or changed by hand, shown in place of the request's
TICKED = "ticked"  # the pieces to keep at the next roll
HELD = "held"  # the elements and camps to keep in place at the next deployment
AGAIN = "again"  # the sides of `BATTLE` that are deployed anew; it keeps their old places
ARMIES = "armies"  # the lists, wishes and weights of a battle that has made way for a rolled table
PLAY = "play"  # the battle under way, with its start and its log
PLAYED_FROM = "played_from"  # a checksum of the set-up that it began from
VIEW, PLAYING, SIMULATING = "view", "play", "simulate"
UNIT = "unit"
GOING, SHOOTING, ODDS_EDITION = "going", "shooting", "odds_edition"
#: These have nothing to do with what is on the table.
APART = (UNIT, "first", "second", GOING, SHOOTING, ODDS_EDITION, VIEW, PLAY, PLAYED_FROM)
NONE = "none"  # for a key whose absence would mean what the table itself has


def request_of(query: Query) -> Request:
    fields: dict[str, object] = {key: query.get(key) or EXAMPLE.get(key) for key in PLAIN}
    with within("the terrain box"):
        fields[BOX] = parse_box_lines(query.get(BOX, ""))
    if query.get(KEEP):
        fields[KEEP] = table_in(query[KEEP]).features
    return validate(fields, Request)


@lru_cache(16)
def table_in(text: str) -> Battle:
    battle = unpacked(text, Battle)
    with within("the address"):
        for role in Role:
            army_of(battle, role)
    return battle
