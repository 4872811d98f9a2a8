"""The two ways to lay a table: piece by piece as the book says, or all together."""

from collections.abc import Collection, Sequence
from random import Random
from typing import NamedTuple

from planner.dba.terrain.pieces.unplaced import UnplacedPiece
from planner.dba.terrain.placement.placing import orders_for, place_one, place_together
from planner.dba.terrain.placement.rivers_roads import added, lay
from planner.dba.terrain.request import Die, Request
from planner.dba.terrain.roll_log import PICKERS, quarter_words
from rules.dba.battle import Battle, Discard, Roll
from rules.dba.board import QUARTERS, bw, quarter_shares
from rules.dba.editions import Edition
from rules.dba.features.feature import Feature
from rules.dba.features.kinds import FeatureKind
from rules.dba.terrain.sizes import size_of
from rules.prose import capital


class PieceResult(NamedTuple):
    """What became of one piece."""

    piece: UnplacedPiece
    die: Die | None
    features: Sequence[Feature]
    proved: bool = False  # that it has no place, if it has none

    @property
    def rolled(self) -> int | None:
        """The quarter that its die names."""
        return self.die.quarter if self.die else None


def by_the_book(request: Request, pieces: list[UnplacedPiece], random: Random) -> Battle:
    results: list[PieceResult] = []
    for piece, die in zip(pieces, _dice(request, pieces, random), strict=True):
        results.append(_placed(piece, die, _table(request, results), random))
    return _recorded(request, results)


def all_together(request: Request, pieces: list[UnplacedPiece], tidy: bool, random: Random) -> Battle | None:
    """Water first, then every area feature at once, then roads. Without dice it is every piece or nothing."""
    dice: Sequence[Die | None] = _dice(request, pieces, random) if request.rolled else [None] * len(pieces)
    results = [PieceResult(piece, die, []) for piece, die in zip(pieces, dice, strict=True)]

    def place_singly(kinds: Collection[FeatureKind]) -> None:
        for index, (piece, die, features, _) in enumerate(results):
            if piece.kind in kinds and not features:
                results[index] = _placed(piece, die, _table(request, results), random)

    place_singly((FeatureKind.WATERWAY, FeatureKind.RIVER))
    areas = {index: (each.piece, each.rolled) for index, each in enumerate(results) if each.piece.outline}
    orders = orders_for(list(areas.values()), _table(request, results), random)
    placed = place_together(orders, _table(request, results), request.wish, not request.rolled, tidy)
    if placed is None:
        return None
    for index, features in zip(areas, placed.features, strict=True):
        results[index] = results[index]._replace(features=features)
    place_singly([kind for kind in FeatureKind if kind.is_area])  # a piece left out may still fit with no room to spare
    place_singly((FeatureKind.ROAD,))
    if not request.rolled and not all(result.features for result in results):
        return None
    proved = placed.proved and all(placed.features)
    return _recorded(request, results).model_copy(update={"optimal": proved if request.wish else None})


def _table(request: Request, results: list[PieceResult]) -> Battle:
    return added(request.table, *(feature for result in results for feature in result.features))


def _dice(request: Request, pieces: list[UnplacedPiece], random: Random) -> list[Die]:
    """The player's rolls, then ours."""
    return [*request.rolled, *(Die(random.randint(1, 6)) for _ in pieces)][: len(pieces)]


def _placed(piece: UnplacedPiece, die: Die | None, table: Battle, random: Random) -> PieceResult:
    quarter = die.quarter if die else None
    if piece.kind.is_area:
        placed = place_one(orders_for([(piece, quarter)], table, random)[0], table)
        return PieceResult(piece, die, placed.features[0], placed.proved)
    feature = lay(piece, [quarter] if quarter else random.sample(QUARTERS, len(QUARTERS)), table, random)
    if feature and table.edition is Edition.V2:  # a river may leave the half that it was meant for
        feature = feature.model_copy(update={"quarter": next(iter(quarter_shares(feature.shape, table.size)))})
    return PieceResult(piece, die, [feature] if feature else [])


def _recorded(request: Request, results: list[PieceResult]) -> Battle:
    """The table with its log."""
    kept = [
        Roll(kind=piece.kind, quarter=piece.feature.quarter, placed=True, text=f"{capital(piece.kind.noun)}: kept.")
        for piece in request.table.pieces()
    ]
    discarded = tuple(
        Discard(kind=part.kind, quarter=_quarter(result))
        for result in results
        for part in result.piece.parts
        if not result.features
    )
    return _table(request, results).model_copy(update={"rolls": (*kept, *map(_roll, results)), "discarded": discarded})


def _quarter(result: PieceResult) -> int:
    """Where the piece went or was meant to go. One that fits nowhere, on a 5 or 6, is put down to the first."""
    if result.features:
        return result.features[0].quarter or QUARTERS[0]
    return result.rolled or QUARTERS[0]


def _roll(result: PieceResult) -> Roll:
    piece, die, quarter = result.piece, result.die, _quarter(result)
    where = quarter_words(quarter)
    if not die:
        text = f"placed in {where}, with no roll."
    elif die.number not in PICKERS:
        text = f"rolled {die.number}, {where}."
    elif die.picked:
        text = f"rolled {die.number}, and {PICKERS[die.number]} picked {where}."
    elif result.features:
        text = f"rolled {die.number}, {PICKERS[die.number]}'s pick: we took {where}."
    else:
        text = f"rolled {die.number}, {PICKERS[die.number]}'s pick."
    if not result.features:
        place = "there" if result.rolled else "in any quarter"
        size = " × ".join(bw(round(side, 1)) for side in size_of(piece.shape).rectangle) if piece.outline else ""
        subject = f"At {size} BW it" if size else "It"
        text += f" {subject} does not fit {place}" if result.proved else f" We found no room for it {place}"
        text += ", so it is discarded."
    number = die.number if die else None
    placed = bool(result.features)
    return Roll(kind=piece.kind, die=number, quarter=quarter, placed=placed, text=f"{capital(piece.noun)}: {text}")
