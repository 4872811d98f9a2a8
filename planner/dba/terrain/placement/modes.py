"""The two ways to lay a table: piece by piece as the book says, or all together."""

from collections.abc import Collection, Sequence
from random import Random
from typing import NamedTuple

from planner.dba.terrain.pieces.unplaced import UnplacedPiece
from planner.dba.terrain.placement.placing import orders_for, place_one, place_together
from planner.dba.terrain.placement.rivers_roads import added, lay
from planner.dba.terrain.request import Die, Request
from rules.dba.battle import Battle, Discard, Roll
from rules.dba.board import DEFENDER_PICKS, INVADER_PICKS, QUARTERS, bw, quarter_name, quarter_shares
from rules.dba.editions import Edition
from rules.dba.features.feature import Feature
from rules.dba.features.kinds import FeatureKind
from rules.dba.terrain.sizes import size_of
from rules.prose import capital

_PICKERS = {DEFENDER_PICKS: "the defender", INVADER_PICKS: "the invader"}


class PieceResult(NamedTuple):
    """What became of one piece."""

    blank: UnplacedPiece
    die: Die | None
    features: Sequence[Feature]
    proved: bool = False  # that it has no place, if it has none


def by_the_book(request: Request, blanks: list[UnplacedPiece], random: Random) -> Battle:
    table, outcomes = request.table, []
    for blank, die in zip(blanks, _dice(request, blanks, random), strict=True):
        outcome = _placed(blank, die, table, random)
        table = added(table, *outcome.features)
        outcomes.append(outcome)
    return _recorded(request, outcomes)


def all_together(request: Request, blanks: list[UnplacedPiece], tidy: bool, random: Random) -> Battle | None:
    """Water first, then every area feature at once, then roads. Without dice it is every piece or nothing."""
    dice: Sequence[Die | None] = _dice(request, blanks, random) if request.rolled else [None] * len(blanks)
    outcomes = [PieceResult(blank, die, []) for blank, die in zip(blanks, dice, strict=True)]

    def table() -> Battle:
        return added(request.table, *(feature for outcome in outcomes for feature in outcome.features))

    def place_singly(kinds: Collection[FeatureKind]) -> None:
        for index, (blank, die, features, _) in enumerate(outcomes):
            if blank.kind in kinds and not features:
                outcomes[index] = _placed(blank, die, table(), random)

    place_singly((FeatureKind.WATERWAY, FeatureKind.RIVER))
    areas = {
        index: (each.blank, each.die and each.die.quarter) for index, each in enumerate(outcomes) if each.blank.outline
    }
    orders = orders_for(list(areas.values()), table(), random)
    placed = place_together(orders, table(), request.wish, not request.rolled, tidy)
    if placed is None:
        return None
    for index, features in zip(areas, placed.features, strict=True):
        outcomes[index] = outcomes[index]._replace(features=features)
    place_singly([kind for kind in FeatureKind if kind.is_area])  # a piece left out may still fit with no room to spare
    place_singly((FeatureKind.ROAD,))
    if not request.rolled and not all(outcome.features for outcome in outcomes):
        return None
    proved = placed.proved and all(placed.features)
    return _recorded(request, outcomes).model_copy(update={"optimal": proved if request.wish else None})


def _dice(request: Request, blanks: list[UnplacedPiece], random: Random) -> list[Die]:
    """The player's rolls, then ours."""
    return [*request.rolled, *(Die(random.randint(1, 6)) for _ in blanks)][: len(blanks)]


def _placed(blank: UnplacedPiece, die: Die | None, table: Battle, random: Random) -> PieceResult:
    quarter = die and die.quarter
    if blank.kind.is_area:
        placed = place_one(orders_for([(blank, quarter)], table, random)[0], table)
        return PieceResult(blank, die, placed.features[0], placed.proved)
    feature = lay(blank, [quarter] if quarter else random.sample(QUARTERS, len(QUARTERS)), table, random)
    if feature and table.edition is Edition.V2:  # a river may leave the half that it was meant for
        feature = feature.model_copy(update={"quarter": next(iter(quarter_shares(feature.shape, table.size)))})
    return PieceResult(blank, die, [feature] if feature else [])


def _recorded(request: Request, outcomes: list[PieceResult]) -> Battle:
    """The table with its log."""
    table = added(request.table, *(feature for outcome in outcomes for feature in outcome.features))
    kept = [
        Roll(kind=piece.kind, quarter=piece.feature.quarter, placed=True, text=f"{capital(piece.kind.noun)}: kept.")
        for piece in request.table.pieces()
    ]
    discarded = tuple(
        Discard(kind=part.kind, quarter=_quarter(outcome))
        for outcome in outcomes
        for part in outcome.blank.parts
        if not outcome.features
    )
    return table.model_copy(update={"rolls": (*kept, *map(_roll, outcomes)), "discarded": discarded})


def _quarter(outcome: PieceResult) -> int:
    """Where the piece went or was meant to go. One that fits nowhere, on a 5 or 6, is put down to the first."""
    if outcome.features:
        return outcome.features[0].quarter or QUARTERS[0]
    return (outcome.die and outcome.die.quarter) or QUARTERS[0]


def _roll(outcome: PieceResult) -> Roll:
    blank, die, quarter = outcome.blank, outcome.die, _quarter(outcome)
    where = f"quarter {quarter} ({quarter_name(quarter)})"
    if not die:
        text = f"placed in {where}, with no roll."
    elif die.number not in _PICKERS:
        text = f"rolled {die.number}, {where}."
    elif die.picked:
        text = f"rolled {die.number}, and {_PICKERS[die.number]} picked {where}."
    else:
        text = (
            f"rolled {die.number}, {_PICKERS[die.number]}'s pick" + f": we took {where}" * bool(outcome.features) + "."
        )
    if not outcome.features:
        place = "there" if die and die.quarter else "in any quarter"
        size = " × ".join(bw(round(side, 1)) for side in size_of(blank.shape).rectangle) if blank.outline else ""
        subject = f"At {size} BW it" if size else "It"
        text += f" {subject} does not fit {place}" if outcome.proved else f" We found no room for it {place}"
        text += ", so it is discarded."
    number = die.number if die else None
    placed = bool(outcome.features)
    return Roll(kind=blank.kind, die=number, quarter=quarter, placed=placed, text=f"{capital(blank.noun)}: {text}")
