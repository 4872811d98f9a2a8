"""The moves of an element or group that are offered by name, because they are common or a drag cannot make them."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from rules.dba.features.kinds import Going
from rules.dba.moves.groups import as_column
from rules.dba.moves.move import Move, MoveKind, Ruling
from rules.dba.moves.referee import judge
from rules.dba.options.contact_moves import assault_move, contact_moves
from rules.dba.options.reach import furthest_ahead, furthest_along_road
from rules.dba.play.bases import TOUCH
from rules.dba.play.ground import Stronghold
from rules.dba.play.paces import allowance
from rules.dba.play.state import Element, State
from rules.dba.play.touching import Face

_COLUMN_STEP = 0.25


class Manoeuvre(Enum):
    AHEAD = auto()
    ROAD = auto()
    BACK = auto()
    BACK_BY_ROAD = auto()
    ATTACK = auto()
    ASSAULT = auto()
    ENTER = auto()
    GATES = auto()
    DISMOUNT = auto()
    COLUMN = auto()


class Offer(NamedTuple):
    """A legal move. An attack has its `target` and that one's `face`, an assault or entry its place, and a column
    its head."""

    manoeuvre: Manoeuvre
    ruling: Ruling
    target: Element | Stronghold | None = None
    face: Face | None = None


def offers(state: State, ids: tuple[int, ...]) -> list[Offer]:
    """Only those that the side can pay for."""
    found = [
        Offer(manoeuvre, ruling)
        for manoeuvre, ruling in (
            (Manoeuvre.AHEAD, furthest_ahead(state, ids)),
            (Manoeuvre.ROAD, furthest_along_road(state, ids)),
            (Manoeuvre.GATES, judge(state, Move(MoveKind.GATES, ids))),
        )
        if ruling
    ]
    if len(ids) == 1:
        found += _of_one(state, state.elements[ids[0]])
    elif column := _into_column(state, ids):
        found.append(column)
    return [offer for offer in found if offer.ruling.legal]


def column_heads(movers: Sequence[Element]) -> list[Element]:
    """Those of a group that may lead it into column, which are those in its front rank."""
    return [one for one in movers if all(one.base.seen(other.base.front)[1] <= TOUCH for other in movers)]


def _into_column(state: State, ids: tuple[int, ...]) -> Offer | None:
    """Behind the first element that may lead. It goes as far as lets the most fall in."""
    movers = [state.elements[index] for index in ids]
    if any(one.place for one in movers) or as_column(state.ground, movers):
        return None
    head = next(iter(column_heads(movers)), movers[0])
    order = (head.id, *(index for index in ids if index != head.id))
    best, most = None, 1
    for steps in range(round(allowance(head.troop, Going.GOOD) / _COLUMN_STEP), 0, -1):
        ruling = judge(state, Move(MoveKind.COLUMN, order, steps * _COLUMN_STEP), strict=True)
        fallen_in = sum(1 for one in movers if ruling.after.elements[one.id] is not one)
        if fallen_in > most:
            best, most = Offer(Manoeuvre.COLUMN, ruling, head), fallen_in
    return best


def _of_one(state: State, element: Element) -> Iterator[Offer]:
    ids = (element.id,)
    for enemy, face, ruling in contact_moves(state, element):
        yield Offer(Manoeuvre.ATTACK, ruling, enemy, face)
    for held in state.strongholds():
        if assault := assault_move(state, element, held):
            yield Offer(Manoeuvre.ASSAULT, assault, held)
        elif held.outline.within(element.base, allowance(element.troop, Going.GOOD) + TOUCH):
            entry = Move(MoveKind.ENTER, ids, to=(*held.centre, element.base.facing))
            yield Offer(Manoeuvre.ENTER, judge(state, entry), held)
    paces = sorted({allowance(element.troop, going) for going in Going}, reverse=True)
    for manoeuvre, kind in ((Manoeuvre.BACK, MoveKind.ADVANCE), (Manoeuvre.BACK_BY_ROAD, MoveKind.ROAD)):
        rulings = (judge(state, Move(kind, ids, -pace)) for pace in paces)
        if back := next((one for one in rulings if one.legal), None):
            yield Offer(manoeuvre, back)
    yield Offer(Manoeuvre.DISMOUNT, judge(state, Move(MoveKind.DISMOUNT, ids)))
