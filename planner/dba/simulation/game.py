"""One battle from a position to its end. Every action is made by the referee's `act`."""

from collections.abc import Callable
from random import Random

from rules.answers import require_legal
from rules.dba.bounds.actions import Action, RollRiver
from rules.dba.bounds.due import next_action
from rules.dba.bounds.events import Event, Moved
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

    def attempt(self, *moves: Move, is_wanted: Callable[[State], bool] | None = None) -> bool:
        """Make all these moves or none. The referee must have nothing against them, and if they meet the enemy, the
        player must want the table that they would leave.

        The first move into a river rolls its die.
        """
        state, makes_contact = self.state, False
        for move in moves:
            state, events, problems = act(state, move, strict=True)
            self.refusal = problems[0].rule if problems else ""
            if self.refusal == RIVER_DIE and move is moves[0]:
                self.do(RollRiver(self.random.choice(FACES)))
                return self.attempt(*moves, is_wanted=is_wanted)
            if self.refusal:
                return False
            makes_contact = makes_contact or any(isinstance(event, Moved) and event.contacts for event in events)
        if makes_contact and is_wanted and not is_wanted(state):
            return False
        self.state = state
        self.actions += moves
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
