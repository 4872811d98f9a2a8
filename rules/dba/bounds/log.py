"""Actions as the entries of a battle file's log, and back."""

from rules.dba.armies.notation.spelling import read_troop
from rules.dba.bounds.actions import (
    Action,
    ChooseTarget,
    Combat,
    EndBound,
    EndMoves,
    FreePlace,
    PlaceFreely,
    RollPips,
    RollRiver,
    SetProgress,
    Shoot,
)
from rules.dba.editions import Edition
from rules.dba.moves.move import Move, MoveKind
from rules.dba.play.state import State
from rules.dba.record import Entry, Placing
from rules.dba.side import Role
from rules.errors import InputError
from rules.names import choose


def entry_of(state: State, action: Action) -> Entry:
    """`state` is the one before the action."""
    numbers = [one.number for one in state.elements]
    match action:
        case RollPips(die):
            return Entry(pips=die)
        case RollRiver(die):
            return Entry(river=die)
        case Move():
            details = {key: value for key, value in action._asdict().items() if value != Move._field_defaults.get(key)}
            details = {key: value for key, value in details.items() if key not in ("kind", "elements")}
            return Entry(move=action.kind.value, elements=tuple(numbers[one] for one in action.elements), **details)
        case ChooseTarget(shooter, target):
            at = None if target is None else numbers[target]
            return Entry(aim=numbers[shooter], side=state.elements[shooter].role, at=at)
        case Shoot(shooter, target, dice, long):
            side = state.elements[shooter].role
            return Entry(shoot=numbers[shooter], side=side, at=numbers[target], dice=dice, long_recoil=long or None)
        case Combat(first, second, dice, long):
            return Entry(combat=numbers[first], against=numbers[second], dice=dice, long_recoil=long or None)
        case PlaceFreely(spots):
            return Entry(place=tuple(_placing(state, spot) for spot in spots))
        case SetProgress(progress):
            return Entry(progress=progress)
    return Entry(end="moves" if isinstance(action, EndMoves) else "bound")


def action_of(state: State, entry: Entry) -> Action:
    """`state` is the one before the action."""
    side = entry.side or state.to_move
    if entry.pips:
        return RollPips(entry.pips)
    if entry.river:
        return RollRiver(entry.river)
    if entry.move is not None:
        return _move(state, entry.move, entry)
    if entry.aim is not None:
        return ChooseTarget(_id(state, side, entry.aim), None if entry.at is None else _id(state, side.enemy, entry.at))
    if entry.dice:
        kind, own, enemy = (Combat, entry.combat, entry.against) if entry.at is None else (Shoot, entry.shoot, entry.at)
        dice = entry.dice[0], entry.dice[1]
        return kind(_id(state, side, own or 0), _id(state, side.enemy, enemy or 0), dice, bool(entry.long_recoil))
    if entry.place is not None:
        return PlaceFreely(tuple(_spot(state, placing) for placing in entry.place))
    if entry.progress:
        return SetProgress(entry.progress)
    return EndMoves() if entry.end == "moves" else EndBound()


def _move(state: State, name: str, entry: Entry) -> Move:
    kind = choose(name, {kind.value: kind for kind in MoveKind}, "kind of move")
    details = {key: value for key, value in entry if value is not None and key not in ("move", "elements")}
    return Move(kind, tuple(_id(state, state.to_move, number) for number in entry.elements or ()), **details)


def _id(state: State, role: Role, number: int) -> int:
    if element := state.numbered(role, number):
        return element.id
    raise InputError(f"the {role} has no element no. {number}")


def _placing(state: State, spot: FreePlace) -> Placing:
    element, code = state.elements[spot.element], spot.troop.code if spot.troop else None
    return Placing(side=element.role, element=element.number, to=spot.to, place=spot.place, type=code)


def _spot(state: State, placing: Placing) -> FreePlace:
    to = (placing.to[0], placing.to[1], placing.to[2]) if placing.to else None
    troop = read_troop(placing.type, Edition.V3).troops[0] if placing.type else None
    return FreePlace(_id(state, placing.side, placing.element), to, placing.place, troop)
