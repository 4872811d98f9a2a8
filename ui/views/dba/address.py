"""The page's address holds its whole question, so a reload or a shared link gives the same table."""

import base64
import json
import zlib
from collections.abc import Mapping

from planner.dba import Battle, Box, InputError, Request
from planner.files import MOST_TEXT_BYTES, stored_data, validate
from rules.dba.deployment.referee import army_of
from rules.dba.deployment.side import Role
from rules.errors import within

Query = Mapping[str, str]

EXAMPLE = {"topography": "arable", "seed": "38"}
#: These are fields of the request, as a player types them.
PLAIN = ("topography", "edition", "size", "scale", "seed", "features", "dice", "wish", "place_all")
BOX = "box"  # one piece on each line
KEEP = "keep"  # a table that holds the kept pieces
DEPLOY = "deploy"  # whether the armies are on the table
EDGE = "edge"  # the invader's, if it is settled
BATTLE = "battle"  # a table that was opened or changed by hand, shown in place of the request's


def request_of(query: Query) -> Request:
    fields: dict[str, object] = {key: query.get(key) or EXAMPLE.get(key) for key in PLAIN}
    if lines := [line for line in query.get(BOX, "").splitlines() if line.strip()]:
        with within("the terrain box"):
            fields[BOX] = validate({"pieces": lines}, Box)
    if query.get(KEEP):
        fields[KEEP] = unpacked(query[KEEP]).features
    return validate(fields, Request)


def packed(battle: Battle) -> str:
    text = json.dumps(stored_data(battle), separators=(",", ":"))
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def unpacked(text: str) -> Battle:
    try:
        data = json.loads(zlib.decompressobj().decompress(base64.urlsafe_b64decode(text + "=="), MOST_TEXT_BYTES))
    except (ValueError, zlib.error, RecursionError):
        raise InputError("the table in this address is damaged; perhaps the link was cut short") from None
    with within("the address"):
        battle = validate(data, Battle)
        for role in Role:
            army_of(battle, role)
        return battle
