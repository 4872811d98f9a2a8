"""Where a landing party comes ashore: in line, in good going, and near its army, but out of the enemy's reach."""

from collections.abc import Iterator, Sequence
from math import dist

from planner.dba.simulation.game import Game
from rules.dba.board import Point
from rules.dba.elements import FORWARD
from rules.dba.features.kinds import FeatureKind, Going
from rules.dba.moves.move import Move, MoveKind
from rules.dba.options.random_moves import random_landing
from rules.dba.play.bases import Base, base_at
from rules.dba.play.state import Element, State
from rules.dba.side import Place

_SAFE = 4  # BW from the nearest enemy
_BAD_GOING = 12  # or a river: as bad as so many BW further from the army


def land(game: Game) -> None:
    """Where the battle file says, if the party still can land there."""
    state = game.state
    party = [one for one in state.elements if one.place is Place.LANDING and one.role is state.to_move]
    ids = tuple(one.id for one in party)
    planned = tuple(one.lands_at for one in party if one.lands_at)
    if planned and game.attempt(Move(MoveKind.LAND, ids, landing=planned)):
        return
    for bases in sorted(_beaches(state, party), key=lambda bases: _drawback(state, party, bases)):
        if game.attempt(Move(MoveKind.LAND, ids, landing=tuple((base.x, base.y, base.facing) for base in bases))):
            return
    if ruling := random_landing(state, game.random):
        game.attempt(ruling.move)


def _beaches(state: State, party: Sequence[Element]) -> Iterator[list[Base]]:
    """The party in line at each BW along the shore. It faces the enemy's edge, unless that is the water."""
    ground, size = state.ground, state.ground.size
    for water in ground.waterways:
        west, south, east, north = water.outline.bounds
        if east - west < north - south:
            dx, dy = (1, 0) if west + east > size else (-1, 0)
        else:
            dx, dy = (0, 1) if south + north > size else (0, -1)
        ahead = base_at(0, 0, FORWARD[ground.edges[state.to_move]], 0)
        facing = ahead.facing + 180 if ahead.fx * dx + ahead.fy * dy > 0.5 else ahead.facing
        for along in range(1, int(size)):
            line = base_at(along if dy else size / 2, along if dx else size / 2, facing, 0)
            bases = [
                base_at(*line.at(index - (len(party) - 1) / 2, 0), facing, one.base.depth)
                for index, one in enumerate(party)
            ]
            run = min(water.outline.run_to(base, dx, dy, size) for base in bases)
            if run < size:
                yield [base.shifted(dx * run, dy * run) for base in bases]


def _drawback(state: State, party: Sequence[Element], bases: Sequence[Base]) -> float:
    middle = bases[len(bases) // 2].front
    friend, enemy = (_nearest(middle, state.standing(role)) for role in (state.to_move, state.to_move.enemy))
    bogged = sum(1 for one, base in zip(party, bases, strict=True) if _is_bogged(state, one.at(base)))
    return friend + enemy / 2 + 3 * max(_SAFE - enemy, 0) + _BAD_GOING * bogged / len(party)


def _is_bogged(state: State, one: Element) -> bool:
    return state.going(one) is Going.BAD or state.ground.partly_in(one.base, FeatureKind.RIVER) is not None


def _nearest(point: Point, elements: Sequence[Element]) -> float:
    return min((dist(point, one.base.front) for one in elements), default=0)
