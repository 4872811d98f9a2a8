"""Three players without judgement, by which the automatic player is measured."""

from collections.abc import Sequence
from random import Random

from planner.dba.simulation.game import Game
from planner.dba.simulation.player.landing import land
from rules.dba.features.kinds import Going
from rules.dba.moves.groups import groups
from rules.dba.moves.move import Move, MoveKind
from rules.dba.options.contact_moves import contact_moves
from rules.dba.options.random_moves import random_landing, random_move
from rules.dba.options.reach import furthest_ahead
from rules.dba.play.bases import base_at
from rules.dba.play.paces import allowance
from rules.dba.play.state import Element, Phase, State

_MOST_DRAWS = 40  # in one bound


def random_player(game: Game) -> None:
    """Draw a group or an element, all equally likely, and then one of its kinds of move, until the PIPs are spent."""
    if game.state.phase is Phase.LANDING:
        _land_anywhere(game)
        return
    for _ in range(_MOST_DRAWS):
        state = game.state
        if not state.pips or not (bodies := groups(state, state.to_move)):
            return
        bodies += [[one] for body in bodies if len(body) > 1 for one in body]
        if move := _any_move(state, game.random.choice(bodies), game.random):
            game.attempt(move)


def _any_move(state: State, body: Sequence[Element], random: Random) -> Move | None:
    """An advance, an attack or a turn. For a group, to attack is to go as far as it can, and to turn is to wheel."""
    ids, base = tuple(one.id for one in body), body[0].base
    distance = random.uniform(0, min(allowance(one.troop, Going.GOOD) for one in body))
    match random.choice(("advance", "attack", "turn")), len(body):
        case "advance", _:
            return Move(MoveKind.ADVANCE, ids, distance)
        case "attack", 1:
            attacks = [ruling.move for _, _, ruling in contact_moves(state, body[0], find_detours=False)]
            return random.choice(attacks) if attacks else None
        case "attack", _:
            ruling = furthest_ahead(state, ids)
            return ruling.move if ruling else None
        case "turn", 1:
            x, y = base_at(base.x, base.y, random.uniform(0, 360), 0).at(0, distance)
            return Move(MoveKind.SINGLE, ids, to=(x, y, random.uniform(0, 360)))
    return Move(MoveKind.ADVANCE, ids, degrees=random.uniform(-180, 180) / len(body))


def rash_player(game: Game) -> None:
    """Move at random, but mostly in large groups and towards the enemy, and take half of all chances to attack."""
    if game.state.phase is Phase.LANDING:
        _land_anywhere(game)
        return
    while game.state.pips and (ruling := random_move(game.state, game.random)):
        game.attempt(ruling.move)


def _land_anywhere(game: Game) -> None:
    if ruling := random_landing(game.state, game.random):
        game.attempt(ruling.move)


def straight_ahead_player(game: Game) -> None:
    """Move each group as far ahead as it can go, the largest first. One that is stuck goes element by element."""
    if game.state.phase is Phase.LANDING:
        land(game)
        return
    if not game.state.pips:
        return
    bodies = sorted(groups(game.state, game.state.to_move), key=len, reverse=True)
    for body in bodies:
        if not game.state.pips:
            return
        if ruling := furthest_ahead(game.state, tuple(one.id for one in body)):
            game.attempt(ruling.move)
        elif len(body) > 1:
            bodies += ([one] for one in body)
