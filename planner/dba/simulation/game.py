"""One battle from a position to its end. Every action is made by the referee's `act`."""

from collections.abc import Callable
from random import Random

from rules.answers import require_legal
from rules.dba.bounds.actions import Action, RollRiver
from rules.dba.bounds.due import next_action
from rules.dba.bounds.events import Event
from rules.dba.bounds.fights import RIVER_DIE
from rules.dba.bounds.sequence import act
from rules.dba.combat.dice import FACES
from rules.dba.moves.move import Move
from rules.dba.play.state import Phase, State
from rules.dba.side import Role


class Game:
    """A battle being played, with its dice and the actions so far."""

    def __init__(self, state: State, random: Random) -> None:
        self.start, self.state, self.random = state, state, random
        self.actions: list[Action] = []
        #: What came of all but the moves.
        self.events: list[Event] = []
        #: The rule that the last refused move broke.
        self.refusal = ""

    def attempt(self, move: Move, is_wanted: Callable[[State], bool] | None = None) -> bool:
        """Make a move if the referee has nothing against it, and the player wants the table that it would leave.

        The first move into a river rolls its die.
        """
        step = act(self.state, move, strict=True)
        self.refusal = step.problems[0].rule if step.problems else ""
        if self.refusal == RIVER_DIE:
            self.do(RollRiver(self.random.choice(FACES)))
            return self.attempt(move, is_wanted)
        if self.refusal or (is_wanted and not is_wanted(step.state)):
            return False
        self.state = step.state
        self.actions.append(move)
        return True

    def do(self, action: Action) -> None:
        self.state, events, problems = act(self.state, action)
        if problems:
            require_legal(problems, "an automatic player's action")
        self.actions.append(action)
        self.events += events


#: A player is called to land his landing party, to make his moves, and to choose the order of his bound's combats.
Player = Callable[[Game], None]


def played(state: State, defender: Player, invader: Player, random: Random) -> Game:
    """The game at its end. Each shooter takes its nearest target, and what a player leaves undone follows as usual."""
    game = Game(state, random)
    while game.state.phase is not Phase.OVER:
        if game.state.phase in (Phase.LANDING, Phase.MOVES, Phase.COMBAT):
            player = defender if game.state.to_move is Role.DEFENDER else invader
            player(game)
        game.do(next_action(game.state, random))
    return game
