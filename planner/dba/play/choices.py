"""What a bound asks of the players besides their moves: the order of fights, and the choices that follow an action."""

from collections.abc import Sequence
from dataclasses import replace

from rules.dba.bounds.actions import Combat, EndBound, EndMoves, Shoot
from rules.dba.bounds.history import History
from rules.dba.bounds.sequence import act
from rules.dba.fighting.close_combat import combats
from rules.dba.fighting.fight import Fight
from rules.dba.fighting.shooting import shots
from rules.dba.moves.move import Move
from rules.dba.play.state import Phase, State


def fights_due(state: State) -> Sequence[Fight]:
    """The shots or close combats of which any may be settled next."""
    if state.phase is Phase.SHOOTING:
        return shots(state)
    return combats(state) if state.phase is Phase.COMBAT else ()


def after_the_moves(history: History) -> History:
    """If there is nothing to shoot or fight, the bound ends with the moves."""
    history = history.then(EndMoves())
    return history if fights_due(history.state) else history.then(EndBound())


def other_choice(history: History) -> Move | Shoot | Combat | None:
    """The last action with a player's choice in it made the other way, if that would change the table.

    Mounted troops choose how far they recoil. An element whose attacker cannot conform chooses whether to do so.
    """
    last = history.actions[-1] if history.actions else None
    other: Move | Shoot | Combat
    if isinstance(last, Move):
        other = last._replace(conforms=not last.conforms)
    elif isinstance(last, Shoot | Combat):
        other = replace(last, long_recoil=not last.long_recoil)
    else:
        return None
    step = act(history.undone().state, other)
    return other if step.legal and step.state.elements != history.state.elements else None
