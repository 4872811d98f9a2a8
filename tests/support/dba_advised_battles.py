"""Battles between sample armies on real tables, in which both sides follow our advice."""

from random import Random

from planner.dba import Request, battlefield, deploy
from planner.dba.advice.advise import advice_for
from planner.dba.armies.library import samples
from planner.dba.histories import history_of
from rules.dba.armies.army import read_army
from rules.dba.bounds.actions import RollPips, RollRiver
from rules.dba.bounds.due import finish_bound
from rules.dba.bounds.sequence import act
from rules.dba.editions import Edition
from rules.dba.play.state import Phase


def deployed(seed):
    """One of the samples' pairs of opponents, on a table in the defender's home."""
    armies = [read_army(text, Edition.V3) for text, _ in samples()]
    first = 2 * seed % len(armies)
    defender, invader = Random(seed).sample(armies[first : first + 2], 2)
    table = battlefield(Request(topography=defender.topography, seed=seed))
    return history_of(deploy(table, defender, invader))


def advised_bound(state, random):
    """The state after a bound that follows our advice, with every die rolled."""
    advice = advice_for(state, random.randint(1, 6))
    for move in advice.moves:
        if state.phase is Phase.PIPS:
            state = act(state, RollPips(advice.pips)).state
        if move.needs_river_die and not state.river_class:
            state = act(state, RollRiver(random.randint(1, 6))).state
        state, _, problems = act(state, move.move)
        assert not problems
    if state.phase is not Phase.MOVES:
        state = act(state, RollPips(advice.pips)).state
    return finish_bound(state, random)[0]
