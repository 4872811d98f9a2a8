"""Who may make a move at all: in whose bound, from where, and in what company."""

from collections.abc import Container, Sequence
from math import isfinite

from rules.dba.moves.groups import connected
from rules.dba.moves.move import IllegalMoveError, Move, MoveKind
from rules.dba.moves.way.going import has_dismounted
from rules.dba.moves.way.obstacles import check_end
from rules.dba.play.bases import base_at, touch
from rules.dba.play.contacts import in_frontal_combat
from rules.dba.play.state import Element, Phase, State
from rules.dba.play.threat_zones import threatened_by
from rules.dba.side import Place

FOR_ONE_ELEMENT = (MoveKind.SINGLE, MoveKind.DISMOUNT, MoveKind.ENTER)
_WIDEST_WHEEL = 180
_BEYOND_ANY_TABLE = 1000


def movers_of(state: State, move: Move) -> list[Element]:
    """The elements of a move that is well formed and made in its turn."""
    ids = move.elements
    if not ids or len(set(ids)) < len(ids) or min(ids) < 0 or max(ids) >= len(state.elements):
        raise IllegalMoveError("move", "a move needs one or more elements of this battle, each named once")
    numbers = (move.distance, move.degrees, move.onward, *(move.to or ()), *(n for pose in move.landing for n in pose))
    if not isfinite(sum(numbers)) or max(map(abs, numbers)) > _BEYOND_ANY_TABLE or abs(move.degrees) > _WIDEST_WHEEL:
        raise IllegalMoveError("move", f"a move must stay on the table, and wheel {_WIDEST_WHEEL} degrees at most")
    movers = [state.elements[index] for index in ids]
    if move.kind is MoveKind.LAND and state.phase is not Phase.LANDING:
        raise IllegalMoveError("sequence", "a landing party arrives only at the start of its side's first bound")
    if move.kind is not MoveKind.LAND and state.phase is not Phase.MOVES:
        raise IllegalMoveError("sequence", "moves are made after the PIP die is rolled, and before any shooting")
    for one in movers:
        if one.role is not state.to_move:
            raise IllegalMoveError("sequence", f"{one.label} cannot move in the {state.to_move}'s bound", one)
    if move.kind in FOR_ONE_ELEMENT and len(movers) > 1:
        rule = "a group may only advance, wheel, shift sideways to line up, form a column or follow a road"
        raise IllegalMoveError("group move", rule, *movers)
    return movers


def check_free_to_move(state: State, move: Move, movers: Sequence[Element]) -> None:
    for one in movers:
        if one.place and (one.place in (Place.LOST, Place.LANDING) or move.kind is not MoveKind.SINGLE):
            inside = state.stronghold_of(one)
            why = f"is in {inside.label}, and can only leave it by itself" if inside else "is not on the table"
            raise IllegalMoveError("garrison", f"{one.label} {why}", one)
        if has_dismounted(one):
            raise IllegalMoveError("dismounting", f"{one.label} has spent this bound dismounting", one)


def check_not_fighting(state: State, movers: Sequence[Element], others: Sequence[Element]) -> None:
    enemies = [one for one in others if one.role is not state.to_move]
    for one in movers:
        if in_frontal_combat(state, one, enemies):
            raise IllegalMoveError("close combat", f"{one.label} is in close combat, and cannot break off", one)


def check_group(state: State, movers: Sequence[Element]) -> None:
    parts = connected(state.ground, movers)
    if len(parts) > 1:
        rule = "a group faces one way, and each element touches another edge to edge and corner to corner"
        one, other = parts[0][0], parts[1][0]
        raise IllegalMoveError("group", f"{one.label} is not joined to {other.label}; {rule}", one, other)


def dismounted(state: State, element: Element, others: Sequence[Element], ignored: Container[int]) -> State:
    """The state with an element on foot, and its front edge where it was. The zones of the `ignored` do not count."""
    foot, base = element.dismounts_to, element.base
    if foot is None:
        message = f"{element.label} cannot dismount; only a type that its army list marks with // may"
        raise IllegalMoveError("dismounting", message, element)
    may_dismount = list(state.may_dismount)
    if not element.general:
        if (element.role, element.troop) not in may_dismount:
            message = f"{element.label} cannot dismount; as many {element.troop} have done so as its army list allows"
            raise IllegalMoveError("dismounting", message, element)
        may_dismount.remove((element.role, element.troop))
    if element.moves:
        raise IllegalMoveError("dismounting", f"{element.label} has moved, and dismounting is a whole move", element)
    threats = [one for one in others if one.role is not element.role and touch(base, one.base)]
    threats += [one for one in threatened_by(state, element) if one.id not in ignored]
    if threats:
        message = f"{element.label} cannot dismount in contact with {threats[0].label}, or in its threat zone"
        raise IllegalMoveError("dismounting", message, element, threats[0])
    on_foot = base_at(base.x, base.y, base.facing, foot.depths(state.ground.scale)[0])
    check_end(state, element, on_foot, others)
    element = element._replace(troop=foot, base=on_foot, dismounts_to=None, moves=1, order=state.moves_made + 1)
    return state.with_elements(element)._replace(may_dismount=tuple(may_dismount))
