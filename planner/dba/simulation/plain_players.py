"""Two players without judgement, by which the automatic player is measured."""

from planner.dba.simulation.game import Game
from planner.dba.simulation.player.landing import land
from rules.dba.moves.groups import groups
from rules.dba.options.random_moves import random_landing, random_move
from rules.dba.options.reach import furthest_ahead
from rules.dba.play.state import Phase


def random_player(game: Game) -> None:
    """Spend the PIPs on legal moves that are drawn at random."""
    if game.state.phase is Phase.LANDING:
        if ruling := random_landing(game.state, game.random):
            game.attempt(ruling.move)
        return
    while game.state.pips and (ruling := random_move(game.state, game.random)):
        game.attempt(ruling.move)


def straight_ahead_player(game: Game) -> None:
    """Move each group as far ahead as it can go, the largest first. One that is stuck goes element by element."""
    if game.state.phase is Phase.LANDING:
        land(game)
        return
    bodies = sorted(groups(game.state, game.state.to_move), key=len, reverse=True)
    for body in bodies:
        if not game.state.pips:
            return
        if ruling := furthest_ahead(game.state, tuple(one.id for one in body)):
            game.attempt(ruling.move)
        elif len(body) > 1:
            bodies += ([one] for one in body)
