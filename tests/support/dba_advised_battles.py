"""Battles between sample armies on real tables, and two ways to play a bound."""

from random import Random

from planner.dba import Request, battlefield, deploy
from planner.dba.advice.advise import advice_for, followed
from planner.dba.armies.library import samples
from planner.dba.histories import history_of
from rules.dba.armies.army import read_army
from rules.dba.bounds.actions import RollPips, RollRiver
from rules.dba.bounds.history import History
from rules.dba.bounds.sequence import act
from rules.dba.editions import Edition
from rules.dba.options.general_advance import cheapest_advance
from rules.dba.options.random_moves import random_landing
from rules.dba.options.reach import furthest_ahead
from rules.dba.play.state import Phase
from tests.support.dba_fights import finish_bound


def deployed(seed):
    """One of the samples' pairs of opponents, on a table in the defender's home."""
    armies = [read_army(text, Edition.V3) for text, _ in samples()]
    first = 2 * seed % len(armies)
    defender, invader = Random(seed).sample(armies[first : first + 2], 2)
    table = battlefield(Request(topography=defender.topography, seed=seed))
    return history_of(deploy(table, defender, invader))


def advised_bound(state, random):
    """The state after a bound that follows our advice. It is asked for again after the river's die."""
    pips = random.randint(1, 6)
    advice = advice_for(state, pips)
    if any(move.needs_river_die for move in advice.moves):
        state = act(state, RollRiver(random.randint(1, 6))).state
        advice = advice_for(state, pips)
    return finish_bound(followed(History(None, state), advice).state, random)


def plain_bound(state, random):
    """The state after a bound in which the largest groups go straight ahead as far as they can."""
    if state.phase is Phase.LANDING and (landing := random_landing(state, random)):
        state = act(state, landing.move).state
    state = act(state, RollPips(random.randint(1, 6))).state
    for advance in sorted(cheapest_advance(state, state.to_move), key=lambda one: -len(one.elements)):
        ruling = furthest_ahead(state, advance.elements)
        if ruling and ruling.enters_river and not state.river_class:
            state = act(state, RollRiver(random.randint(1, 6))).state
            ruling = furthest_ahead(state, advance.elements)
        if ruling:
            state = act(state, ruling.move).state
    return finish_bound(state, random)
