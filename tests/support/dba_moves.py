"""Small positions for the tests of moves. The defender faces north and moves; the invader faces south."""

from rules.dba.battle import Battle
from rules.dba.moves.move import Move, MoveKind
from rules.dba.moves.referee import judge
from rules.dba.play.start import require_possible, state_of
from rules.dba.play.state import Phase


def at(troop, x, y, facing=None, **more):
    return {"type": troop, "front": [x, y], "facing": facing, **more}


def row(troop, x, y, number, **more):
    return [at(troop, x + index, y, **more) for index in range(number)]


def position(own, enemy=(), *features, defender=None, invader=None, **fields):
    """The ids are the defender's elements from 0, and then the invader's. It is the third bound unless told."""
    sides = {
        "defender": {"edge": "south", "elements": own, **(defender or {})},
        "invader": {"edge": "north", "elements": enemy, **(invader or {})},
    }
    state = state_of(Battle.model_validate({"features": features, **sides}))
    return require_possible(state)._replace(**{"bound": 3, "phase": Phase.MOVES, **fields})


def everyone(state):
    return tuple(one.id for one in state.standing(state.to_move))


def advance(state, distance, ids=None, **more):
    return judge(state, Move(MoveKind.ADVANCE, ids or everyone(state), distance, **more))


def go(state, x, y, facing=0, index=0, **more):
    return judge(state, Move(MoveKind.SINGLE, (index,), to=(x, y, facing), **more))


def verdict(ruling):
    """`legal`, or the rules that are broken, with a question mark after each that gives only a warning."""
    return " ".join(one.rule + ("" if one.is_error else "?") for one in ruling.problems) or "legal"


def pose(state, index):
    base = state.elements[index].base
    return round(base.x, 2), round(base.y, 2), round(base.facing, 1) % 360
