"""Choosing the pieces of a battlefield, new or from the player's box, and the order of placing them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from random import Random

from planner.dba.refusals import NoBattlefieldError
from planner.dba.terrain.pieces.box import serves_as, stock_of
from planner.dba.terrain.pieces.outlines import Bulk, new_piece, shrunk_onto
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
_LARGE: Bulk = (0.85, 1)
_SMALL: Bulk = (0, 0.05)


class Picker:
    """Draws sets of pieces that make a legal choice with the player's own and those that he keeps."""

    def __init__(self, request: Request, random: Random) -> None:
        self._request, self._random, self._table = request, random, request.table
        self._kept = [feature.kind for feature in request.keep]
        self._stock = _unused(stock_of(request.box, self._table), self._table) if request.box else None
        self._favoured = request.favoured
        self._options = self._legal_options()
        if self._stock is not None:  # most choices fail for a kind that the box lacks altogether
            owned = {kind.pick for piece in self._stock for kind in serves_as(piece.kind, self._table)}
            self._options = [option for option in self._options if all(want.kind.pick in owned for want in option)]

    def draw(self, bulk: Bulk) -> list[UnplacedPiece]:
        """The pieces still to be placed, in the order of placing."""
        shuffled = sorted(self._options, key=lambda option: -(self._random.random() ** (1 / _odds(option))))
        doubtful = None
        for option in shuffled:
            for kinds in self._readings(option):
                pieces = self._supplied(kinds, bulk)
                if pieces is not None and not any(choice_doubts(self._all(kinds), self._table.edition)):
                    return self._in_order(pieces)
                doubtful = pieces if doubtful is None else doubtful
        if doubtful is None:
            raise NoBattlefieldError(self._shortage())
        return self._in_order(doubtful)

    def choices(self) -> list[list[Wanted]]:
        """Every way to finish the choice that the box can supply. A doubtful one counts only if all are."""
        readings = [kinds for option in self._options for kinds in self._readings(option)]
        if self._stock is not None:
            readings = [kinds for kinds in readings if self._supplied(kinds, _SMALL) is not None]
        if not readings:
            raise NoBattlefieldError(self._shortage())
        return [
            kinds for kinds in readings if not any(choice_doubts(self._all(kinds), self._table.edition))
        ] or readings

    def _legal_options(self) -> list[list[Wanted]]:
        """Each way to finish the choice. A BUA among them is still to be made a city or the like."""
        request, edition = self._request, self._table.edition
        wanted = _without_kept(request.wanted, self._kept, request.open_choice)
        if edition is Edition.V2 and any(want.on for want in wanted):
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
            kinds = self._all([self._in_edition(want)[0] for want in wanted])
            raise NoBattlefieldError(*why_not_a_choice(kinds, edition, request.topography))
        dice = len(request.rolled)
        if dice > (most := max(map(len, options))):
            raise InputError(f"dice: {dice} rolls are too many for {counted(most, 'piece')}")
        # One piece for each die if that is legal; and something new on the table if there is room for it.
        exact = [option for option in options if dice and len(option) == dice]
        return exact or [option for option in options if len(option) > dice] or options

    def _in_edition(self, want: Wanted) -> list[Wanted]:
        kinds = serves_as(want.kind, self._table) or (want.kind,)
        return [Wanted(kind, serves_as(want.on, self._table)[0] if want.on else None) for kind in kinds]

    def _all(self, wants: Sequence[Wanted]) -> list[FeatureKind]:
        return self._kept + [kind for want in wants for kind in want if kind]

    def _readings(self, option: list[Wanted]) -> Iterator[list[Wanted]]:
        """The option with its BUA made each kind that is legal, in a random order."""
        readings = [list(reading) for reading in product(*map(self._in_edition, option))]
        self._random.shuffle(readings)
        edition, topography = self._table.edition, self._request.topography
        return (reading for reading in readings if is_choice(self._all(reading), edition, topography))

    def _supplied(self, wants: list[Wanted], bulk: Bulk) -> list[UnplacedPiece] | None:
        """A model for each piece, or nothing if the box lacks one."""
        if self._stock is None:
            return self._made(wants, bulk)
        stock = self._random.sample(self._stock, len(self._stock))
        if (favoured := self._favoured) is not None:
            stock.sort(key=lambda piece: -piece.shape.area if piece.kind in favoured else piece.shape.area)
        # The second try spends a small piece only where there is no other.
        for order in (stock, sorted(stock, key=self._is_small)):
            left = list(order)
            pieces = [piece for want in wants if (piece := self._taken(want, left))]
            if len(pieces) == len(wants) and self._smalls(pieces) <= 1:
                return pieces
        return None

    def _made(self, wants: list[Wanted], bulk: Bulk) -> list[UnplacedPiece]:
        request, random = self._request, self._random
        if not request.wanted and not request.rolled and random.random() < _ON_HILL_ODDS:
            wants = _with_place_on_hill(wants)
        pieces: list[UnplacedPiece] = []
        for kind, hill in wants:
            if self._favoured is not None:
                bulk = _LARGE if kind in self._favoured else _SMALL
            piece = new_piece(kind, self._table, bulk, not self._smalls(pieces), random)
            if hill:
                under = new_piece(hill, self._table, (0.6, 0.9), False, random)
                piece = replace(under, rider=shrunk_onto(piece, under))
            pieces.append(piece)
        return pieces

    def _taken(self, want: Wanted, stock: list[UnplacedPiece]) -> UnplacedPiece | None:
        fitting = [piece for piece in stock if want.kind in serves_as(piece.kind, self._table)]
        if not fitting:
            return None
        stock.remove(model := min(fitting, key=lambda piece: piece.kind is not want.kind))
        piece = replace(model, kind=want.kind, gates=1 if want.kind in MOST_GATES else 0)
        if not want.on:
            return piece
        for hill in stock:
            if want.on in serves_as(hill.kind, self._table) and hill.shape.buffer(-0.01).covers(piece.shape):
                stock.remove(hill)
                return replace(hill, kind=want.on, rider=piece)
        return None

    def _is_small(self, piece: UnplacedPiece) -> bool:
        return bool(piece.outline) and is_small(piece.shape, self._table.edition)

    def _smalls(self, pieces: list[UnplacedPiece]) -> int:
        kept = sum(is_small(want.shape, self._table.edition) for want in areas_of(self._table))
        return kept + sum(map(self._is_small, pieces))

    def _in_order(self, pieces: list[UnplacedPiece]) -> list[UnplacedPiece]:
        """The waterway, the compulsory features, then the others: in the order that they were chosen."""
        if (favoured := self._favoured) is not None:
            pieces = [replace(piece, central=any(part.kind in favoured for part in piece.parts)) for piece in pieces]
        kinds = self._kept + [part.kind for piece in pieces for part in piece.parts]
        choices = completions(kinds, self._table.edition, self._request.topography)
        exact = [choice.compulsory for choice in choices if choice.picks.total() == len(kinds)]
        fewest = min(exact, key=len)
        compulsory = Counter(fewest) - Counter(kind.pick for kind in self._kept)
        needed, others = [], []
        for piece in pieces:
            picks = Counter(part.kind.pick for part in piece.parts)
            if picks & compulsory:
                needed.append(piece)
            else:
                others.append(piece)
            compulsory -= picks
        return sorted(needed + others, key=lambda piece: piece.kind is not FeatureKind.WATERWAY)

    def _shortage(self) -> str:
        request = self._request
        owned = Counter(piece.kind.noun for piece in self._stock or ())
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
    for want in sorted(wanted, key=lambda want: want.on is None):
        picks = Counter(kind.pick for kind in want if kind)
        if picks <= left:
            left -= picks
        else:
            rest.append(want)
    if left and not open_choice:
        raise InputError(f"the kept {next(iter(left)).noun} is not among the features that you chose")
    return sorted(rest, key=wanted.index)


def _unused(stock: list[UnplacedPiece], table: Battle) -> list[UnplacedPiece]:
    """The box, less the model most like each kept piece."""
    for feature in table.features:
        if alike := [piece for piece in stock if feature.kind in serves_as(piece.kind, table)]:
            stock.remove(min(alike, key=lambda piece: abs(piece.shape.area - feature.shape.area)))
    return stock


def _with_place_on_hill(wants: list[Wanted]) -> list[Wanted]:
    for place, hill in product(wants, repeat=2):
        if place.kind in MOST_GATES and hill.kind in HILLS:
            rest = list(wants)
            rest.remove(hill)
            return [Wanted(place.kind, hill.kind) if want is place else want for want in rest]
    return wants
