"""The log of rolls: its words, and keeping it true when a piece is moved by hand."""

from collections.abc import Collection

from rules.dba.battle import Battle, Piece, Roll
from rules.dba.board import DEFENDER_PICKS, INVADER_PICKS, QUARTERS, TOLERANCE, quarter_name, quarter_shares
from rules.dba.editions import Edition
from rules.prose import capital

PICKERS = {DEFENDER_PICKS: "the defender", INVADER_PICKS: "the invader"}


def quarter_words(quarter: int) -> str:
    return f"quarter {quarter} ({quarter_name(quarter)})"


def with_move_logged(before: Battle, after: Battle, parts: Collection[str]) -> Battle:
    """`after`, with the rolls of the moved `parts` naming the quarters that they now lie in.

    A feature's own quarter is the one that the referee holds it to, so it follows only where no die binds it.
    """
    places, rolls, features = _places_in_log(before), list(after.rolls), list(after.features)
    pieces = after.pieces()
    for index, piece in enumerate(pieces):
        if piece.part not in parts:
            continue
        hill = after.hill_under(piece)
        place = places.get(piece.part, places.get(hill.part) if hill else None)  # a city shares its hill's roll
        quarter = _lies_in(hill or piece, after.size)
        if after.edition is Edition.V2 or (place is not None and rolls[place].die in (None, DEFENDER_PICKS)):
            features[index] = piece.feature.model_copy(update={"quarter": quarter})
        if place is not None and piece.part in places and rolls[place].quarter != quarter:
            riders = [other for other in pieces if other.part not in places and after.hill_under(other) == piece]
            noun = " on a ".join(each.kind.noun for each in (*riders, piece))
            text = f"{capital(noun)}: {_move_words(rolls[place], piece.feature.quarter, quarter)}."
            rolls[place] = rolls[place].model_copy(update={"quarter": quarter, "text": text})
    return after.model_copy(update={"features": tuple(features), "rolls": tuple(rolls)})


def _move_words(roll: Roll, home: int | None, quarter: int) -> str:
    where = quarter_words(quarter)
    if roll.die is None:
        return f"moved by hand to {where}, with no roll"
    if roll.die in QUARTERS:
        if quarter == roll.die:
            return f"rolled {roll.die}, {where}"
        return f"rolled {roll.die}, but moved by hand to {where}, which that roll does not allow"
    pick = f"rolled {roll.die}, {PICKERS[roll.die]}'s pick"
    if roll.die == DEFENDER_PICKS or home is None:
        return f"{pick}: moved by hand to {where}"
    return f"{pick}: {where}" if quarter == home else f"{pick}, but moved by hand to {where}, which was not his pick"


def _lies_in(piece: Piece, size: float) -> int:
    """The quarter with most of a piece. Water and roads lie in two, and stay with their own while they touch it."""
    shares, home = quarter_shares(piece.shape, size), piece.feature.quarter
    if home and home in shares and (not piece.kind.is_area or shares[home] >= max(shares.values()) - TOLERANCE):
        return home
    return next(iter(shares), home or QUARTERS[0])


def _places_in_log(battle: Battle) -> dict[str, int]:
    """Which roll is each piece's. Pieces of one kind are in the order of their rolls, unless a file says otherwise."""
    places: dict[str, int] = {}
    for must_agree in (True, False):
        for piece in battle.pieces():
            for place, roll in enumerate(battle.rolls):
                is_free = piece.part not in places and place not in places.values()
                is_alike = roll.placed and roll.kind is piece.kind
                if is_free and is_alike and (not must_agree or _agrees(roll, piece, battle.size)):
                    places[piece.part] = place
    return places


def _agrees(roll: Roll, piece: Piece, size: float) -> bool:
    return roll.die == piece.feature.quarter if roll.die in QUARTERS else roll.quarter == _lies_in(piece, size)
