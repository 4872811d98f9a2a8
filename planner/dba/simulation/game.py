"""One battle from a position to its end. Every action is made by the referee's `act`."""

from collections.abc import Callable
from random import Random

from rules.answers import require_legal
from rules.dba.bounds.actions import Action, RollRiver
from rules.dba.bounds.due import next_action
from rules.dba.bounds.fights import RIVER_DIE
from rules.dba.bounds.sequence import act
from rules.dba.combat.dice import FACES
from rules.dba.moves.move import Move
from rules.dba.play.state import Phase, State
from rules.dba.side import Role


class Game:
    """A battle being played, with its dice and the actions so far."""

    def __init__(self, state: State, random: Random) -> None:
        self.state, self.random = state, random
        self.actions: list[Action] = []
        #: The rule that the last refused move broke.
        self.refusal = ""

    def attempt(self, move: Move) -> bool:
        """Make a move if the referee has nothing against it. The first move into a river rolls its die."""
        step = act(self.state, move, strict=True)
        if not step.problems:
            self.state = step.state
            self.actions.append(move)
            return True
        self.refusal = step.problems[0].rule
        if self.refusal != RIVER_DIE:
            return False
        self.do(RollRiver(self.random.choice(FACES)))
        return self.attempt(move)

    def do(self, action: Action) -> None:
        self.state, _, problems = act(self.state, action)
        if problems:
            require_legal(problems, "an automatic player's action")
        self.actions.append(action)


#: A player is called to land his landing party, and in each bound to make his moves.
Player = Callable[[Game], None]


def played(state: State, defender: Player, invader: Player, random: Random) -> Game:
    """The game at its end. Each shooter takes its nearest target, and combats are fought in the referee's order."""
    game = Game(state, random)
    while game.state.phase is not Phase.OVER:
        if game.state.phase in (Phase.LANDING, Phase.MOVES):
            player = defender if game.state.to_move is Role.DEFENDER else invader
            player(game)
        game.do(next_action(game.state, random))
    return game
