"""Choosing the pieces of a battlefield, new or from the player's box, and the order of placing them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from random import Random

from planner.dba.refusals import NoBattlefieldError
from planner.dba.terrain.pieces.box import serves_as, stock_of
from planner.dba.terrain.pieces.outlines import Bulk, new_blank, shrunk_onto
from planner.dba.terrain.pieces.unplaced import UnplacedPiece
from planner.dba.terrain.request import Request, Wanted
from rules.dba.battle import Battle
from rules.dba.editions import Edition
from rules.dba.features.kinds import HILLS, FeatureKind
from rules.dba.terrain.choice import choice_doubts, completions, is_choice, offer, why_not_a_choice
from rules.dba.terrain.limits import MOST_GATES
from rules.dba.terrain.sizes import areas_of, is_small
from rules.errors import InputError
from rules.prose import counted, listed

_REPEAT_ODDS = 0.3  # of a choice that repeats a kind, against one that does not
_ON_HILL_ODDS = 0.3
_MOST_PIECES = 5


class Picker:
    """Draws sets of pieces that make a legal choice with the player's own and those that he keeps."""

    def __init__(self, request: Request, random: Random) -> None:
        self._request, self._random, self._table = request, random, request.table
        self._kept = [feature.kind for feature in request.keep]
        self._stock = _unused(stock_of(request.box, self._table), self._table) if request.box else None
        self._options = self._legal_options()
        if self._stock is not None:  # most choices fail for a kind that the box lacks altogether
            owned = {kind.pick for blank in self._stock for kind in serves_as(blank.kind, self._table)}
            self._options = [option for option in self._options if all(piece.kind.pick in owned for piece in option)]

    def draw(self, bulk: Bulk) -> list[UnplacedPiece]:
        """The pieces still to be placed, in the order of placing."""
        shuffled = sorted(self._options, key=lambda option: -(self._random.random() ** (1 / _odds(option))))
        doubtful = None
        for option in shuffled:
            for kinds in self._readings(option):
                blanks = self._supplied(kinds, bulk)
                if blanks is not None and not any(choice_doubts(self._all(kinds), self._table.edition)):
                    return self._in_order(blanks)
                doubtful = blanks if doubtful is None else doubtful
        if doubtful is None:
            raise NoBattlefieldError(self._shortage())
        return self._in_order(doubtful)

    def _legal_options(self) -> list[list[Wanted]]:
        """Each way to finish the choice. A BUA among them is still to be made a city or the like."""
        request, edition = self._request, self._table.edition
        wanted = _without_kept(request.wanted, self._kept, request.open_choice)
        if edition is Edition.V2 and any(piece.on for piece in wanted):
            raise NoBattlefieldError(f"a BUA may not stand on a hill in {edition}")
        if len(wanted) > _MOST_PIECES:
            raise NoBattlefieldError(f"that is {len(wanted)} features; a battlefield has at most {_MOST_PIECES}")
        options = []
        for start in product(*map(self._in_edition, wanted)):
            kinds = self._all(start)
            for choice in completions(kinds, edition, request.topography):
                rest = choice.picks - Counter(kind.pick for kind in kinds)
                if request.open_choice or not rest:
                    options.append([*start, *map(Wanted, sorted(rest.elements(), key=_turn))])
        if not options:
            kinds = self._all([self._in_edition(piece)[0] for piece in wanted])
            raise NoBattlefieldError(*why_not_a_choice(kinds, edition, request.topography))
        dice = len(request.rolled)
        if dice > (most := max(map(len, options))):
            raise InputError(f"dice: {dice} rolls are too many for {counted(most, 'piece')}")
        # One piece for each die if that is legal; and something new on the table if there is room for it.
        exact = [option for option in options if dice and len(option) == dice]
        return exact or [option for option in options if len(option) > dice] or options

    def _in_edition(self, piece: Wanted) -> list[Wanted]:
        kinds = serves_as(piece.kind, self._table) or (piece.kind,)
        return [Wanted(kind, piece.on and serves_as(piece.on, self._table)[0]) for kind in kinds]

    def _all(self, pieces: Sequence[Wanted]) -> list[FeatureKind]:
        return self._kept + [kind for piece in pieces for kind in piece if kind]

    def _readings(self, option: list[Wanted]) -> Iterator[list[Wanted]]:
        """The option with its BUA made each kind that is legal, in a random order."""
        readings = [list(reading) for reading in product(*map(self._in_edition, option))]
        self._random.shuffle(readings)
        edition, topography = self._table.edition, self._request.topography
        return (reading for reading in readings if is_choice(self._all(reading), edition, topography))

    def _supplied(self, pieces: list[Wanted], bulk: Bulk) -> list[UnplacedPiece] | None:
        """A model for each piece, or nothing if the box lacks one."""
        if self._stock is None:
            return self._made(pieces, bulk)
        stock = self._random.sample(self._stock, len(self._stock))
        # The second try spends a small piece only where there is no other.
        for order in (stock, sorted(stock, key=self._is_small)):
            left = list(order)
            blanks = [blank for piece in pieces if (blank := self._taken(piece, left))]
            if len(blanks) == len(pieces) and self._smalls(blanks) <= 1:
                return blanks
        return None

    def _made(self, pieces: list[Wanted], bulk: Bulk) -> list[UnplacedPiece]:
        request, random = self._request, self._random
        if not request.wanted and not request.rolled and random.random() < _ON_HILL_ODDS:
            pieces = _with_place_on_hill(pieces)
        blanks: list[UnplacedPiece] = []
        for kind, hill in pieces:
            blank = new_blank(kind, self._table, bulk, not self._smalls(blanks), random)
            if hill:
                under = new_blank(hill, self._table, (0.6, 0.9), False, random)
                blank = replace(under, rider=shrunk_onto(blank, under))
            blanks.append(blank)
        return blanks

    def _taken(self, piece: Wanted, stock: list[UnplacedPiece]) -> UnplacedPiece | None:
        fitting = [blank for blank in stock if piece.kind in serves_as(blank.kind, self._table)]
        if not fitting:
            return None
        stock.remove(model := min(fitting, key=lambda blank: blank.kind is not piece.kind))
        blank = replace(model, kind=piece.kind, gates=int(piece.kind in MOST_GATES))
        if not piece.on:
            return blank
        for hill in stock:
            if piece.on in serves_as(hill.kind, self._table) and hill.shape.buffer(-0.01).covers(blank.shape):
                stock.remove(hill)
                return replace(hill, kind=piece.on, rider=blank)
        return None

    def _is_small(self, blank: UnplacedPiece) -> bool:
        return bool(blank.outline) and is_small(blank.shape, self._table.edition)

    def _smalls(self, blanks: list[UnplacedPiece]) -> int:
        kept = sum(is_small(piece.shape, self._table.edition) for piece in areas_of(self._table))
        return kept + sum(map(self._is_small, blanks))

    def _in_order(self, blanks: list[UnplacedPiece]) -> list[UnplacedPiece]:
        """The waterway, the compulsory features, then the others: in the order that they were chosen."""
        kinds = self._kept + [part.kind for blank in blanks for part in blank.parts]
        choices = completions(kinds, self._table.edition, self._request.topography)
        exact = [choice.compulsory for choice in choices if choice.picks.total() == len(kinds)]
        fewest = min(exact, key=len)
        compulsory = Counter(fewest) - Counter(kind.pick for kind in self._kept)
        ranks = []
        for blank in blanks:
            picks = Counter(part.kind.pick for part in blank.parts)
            ranks.append(0 if blank.kind is FeatureKind.WATERWAY else 1 if picks & compulsory else 2)
            compulsory -= picks
        return [blanks[index] for index in sorted(range(len(blanks)), key=ranks.__getitem__)]

    def _shortage(self) -> str:
        request = self._request
        owned = Counter(blank.kind.noun for blank in self._stock or ())
        have = listed(f"{count} × {noun}" for noun, count in owned.items()) or "none"
        needs = f"{request.topography} terrain takes {offer(request.edition, request.topography)}"
        return (
            f"the box cannot supply {'a legal choice' if request.open_choice else 'these features'}: {needs}. "
            f"Its legal pieces are {have}, and only one small piece may be used"
        )


def _turn(kind: FeatureKind) -> int:
    """Of the features that we choose, a river goes down while it has room, and a road last, to bend round the rest."""
    return {FeatureKind.RIVER: 0, FeatureKind.ROAD: 2}.get(kind, 1)


def _odds(option: list[Wanted]) -> float:
    return _REPEAT_ODDS ** (len(option) - len(set(option)))


def _without_kept(wanted: list[Wanted], kept: list[FeatureKind], open_choice: bool) -> list[Wanted]:
    """The player's choice, less the pieces that are on the table already."""
    left = Counter(kind.pick for kind in kept)
    rest = []
    for piece in sorted(wanted, key=lambda piece: piece.on is None):
        picks = Counter(kind.pick for kind in piece if kind)
        if picks <= left:
            left -= picks
        else:
            rest.append(piece)
    if left and not open_choice:
        raise InputError(f"the kept {next(iter(left)).noun} is not among the features that you chose")
    return sorted(rest, key=wanted.index)


def _unused(stock: list[UnplacedPiece], table: Battle) -> list[UnplacedPiece]:
    """The box, less the model most like each kept piece."""
    for feature in table.features:
        if alike := [blank for blank in stock if feature.kind in serves_as(blank.kind, table)]:
            stock.remove(min(alike, key=lambda blank: abs(blank.shape.area - feature.shape.area)))
    return stock


def _with_place_on_hill(pieces: list[Wanted]) -> list[Wanted]:
    for place, hill in product(pieces, repeat=2):
        if place.kind in MOST_GATES and hill.kind in HILLS:
            rest = list(pieces)
            rest.remove(hill)
            return [Wanted(place.kind, hill.kind) if piece is place else piece for piece in rest]
    return pieces
