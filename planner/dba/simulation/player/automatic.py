"""The automatic player's bound: he lists what is worth doing, and spends his PIPs on what gives most for each."""

from functools import lru_cache, partial
from itertools import islice
from math import dist
from random import Random

from planner.dba.simulation.game import Game
from planner.dba.simulation.player.agenda import Agenda
from planner.dba.simulation.player.landing import land
from planner.dba.simulation.player.odds import promise
from planner.dba.simulation.player.second_look import turns_out_well
from planner.dba.simulation.player.survey import Intent, Survey
from rules.dba.bounds.due import rolled_combat
from rules.dba.fighting.close_combat import combat_between, pairs_to_fight
from rules.dba.moves.move import Move
from rules.dba.moves.referee import TOO_FEW_PIPS
from rules.dba.play.state import Phase, State

Moves = tuple[Move, ...]

_MOST_TRIES = 4  # for one intent
_OPENING_BOUNDS = 3
_NEXT_TO = 1.5  # the BW within which the result of one combat may change another


def automatic_player(game: Game) -> None:
    if game.state.phase is Phase.COMBAT:
        _fight(game)
    elif game.state.bound < game.start.bound + _OPENING_BOUNDS and (known := _opening(game.state)):
        game.state = known.state
        game.actions += known.actions
    else:
        _move(game)


@lru_cache(2048)
def _opening(state: State) -> Game | None:
    """The games of a battle all begin in a few ways, so their first moves are worked out and judged only once.

    It is None if they need a die.
    """
    game = Game(state, Random(0))
    unused = game.random.getstate()
    _move(game)
    return game if game.random.getstate() == unused else None


def _move(game: Game) -> None:
    if game.state.phase is Phase.LANDING:
        land(game)
        return
    refused: set[Moves] = set()
    agenda = Agenda(game.state)
    while game.state.pips and _carry_out(game, agenda, refused):
        pass


def _fight(game: Game) -> None:
    """The most promising combat comes first, since each one that is won may give the next an overlap."""
    promises: dict[tuple[int, int], int] = {}
    while len(pairs := pairs_to_fight(game.state)) > 1:
        state = game.state
        for pair in pairs:
            if pair not in promises:
                fight = combat_between(state, *pair)
                promises[pair] = promise(fight.first.fighter, fight.second.fighter)
        best = max(pairs, key=promises.__getitem__)
        game.do(rolled_combat(state, best, game.random))
        here = state.elements[best[0]].base.front
        promises = {
            pair: known for pair, known in promises.items() if dist(state.elements[pair[0]].base.front, here) > _NEXT_TO
        }


def _carry_out(game: Game, agenda: Agenda, refused: set[Moves]) -> bool:
    """Make the best moves, up to the first attack. Whether any was made, so that the table is worth another look."""
    state = game.state
    survey = Survey(state)
    for pips, intent in agenda.best_first(survey):
        if _is_open(game.state, intent, pips) and _try(game, survey, intent, refused) and intent.attacks:
            break
    return game.state.elements is not state.elements


def _is_open(now: State, intent: Intent, pips: int) -> bool:
    """Whether the PIPs are there, and its elements still stand where they stood."""
    return pips <= (now.pips or 0) and all(now.elements[one.id] is one for one in (*intent.elements, *intent.beside))


def _try(game: Game, survey: Survey, intent: Intent, refused: set[Moves]) -> bool:
    for move in islice(intent.moves, _MOST_TRIES):
        moves = move, *intent.then
        if moves not in refused:
            if game.attempt(*moves, is_wanted=partial(turns_out_well, survey, moves)):
                return True
            refused.add(moves)
            if game.refusal == TOO_FEW_PIPS:
                break
    return False
