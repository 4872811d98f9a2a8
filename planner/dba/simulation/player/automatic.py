"""The automatic player's bound: he lists what is worth doing, and spends his PIPs on what gives most for each."""

from collections.abc import Iterator
from itertools import islice
from math import dist

from planner.dba.simulation.game import Game
from planner.dba.simulation.player.approach import approaches
from planner.dba.simulation.player.attacks import charges, single_attacks
from planner.dba.simulation.player.landing import land
from planner.dba.simulation.player.lines import lines_of
from planner.dba.simulation.player.support import help_in_combat, preparations, sallies
from planner.dba.simulation.player.survey import Intent, Survey
from rules.dba.moves.move import Move
from rules.dba.moves.pips import UNWIELDY
from rules.dba.play.command_range import RANGE
from rules.dba.play.state import Phase, State

_MOST_TRIES = 4  # for one intent


def automatic_player(game: Game) -> None:
    if game.state.phase is Phase.LANDING:
        land(game)
        return
    refused: set[Move] = set()
    while game.state.pips and _carry_out(game, refused):
        pass


def _carry_out(game: Game, refused: set[Move]) -> bool:
    """Make the best moves, up to the first attack. Whether any was made, so that the table is worth another look."""
    state = game.state
    priced = [(_likely_pips(state, intent), intent) for intent in _intents(Survey(state))]
    priced.sort(key=lambda pair: -pair[1].value / pair[0])
    for pips, intent in priced:
        now = game.state
        if pips <= (now.pips or 0) and all(now.elements[one.id] is one for one in intent.elements):
            if _try(game, intent, refused) and intent.attacks:
                break
    return game.state.elements is not state.elements


def _try(game: Game, intent: Intent, refused: set[Move]) -> bool:
    for move in islice(intent.moves, _MOST_TRIES):
        if move not in refused:
            if game.attempt(move):
                return True
            refused.add(move)
            if game.refusal == "PIPs":
                break
    return False


def _intents(survey: Survey) -> Iterator[Intent]:
    yield from single_attacks(survey)
    yield from help_in_combat(survey)
    yield from sallies(survey)
    for line in lines_of(survey):
        yield from charges(survey, line)
        yield from preparations(survey, line)
        yield from approaches(survey, line)


def _likely_pips(state: State, intent: Intent) -> int:
    """A quick guess, for the order of the moves. The referee finds the true price."""
    if state.first_bound:
        return 1
    pips, general = 1, state.general(state.to_move)
    if any(one.troop.family in UNWIELDY for one in intent.elements):
        pips += 1
    if general and (general.place or all(dist(one.base.front, general.base.front) > RANGE + 1 for one in intent.elements)):
        pips += 1
    return pips
