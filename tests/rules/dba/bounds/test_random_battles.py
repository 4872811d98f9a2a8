"""What holds after every action of any battle."""

import json
import os
from random import Random

import pytest

from planner.dba.battles import battle_data, parse_battle
from planner.dba.histories import battle_of, history_of
from planner.files import to_yaml
from rules.dba.bounds.actions import RollPips
from rules.dba.bounds.events import Moved
from rules.dba.fighting.events import Destroyed
from rules.dba.fighting.victory import LAST_BOUND, winner
from rules.dba.play.start import position_problems
from rules.dba.side import Place
from rules.errors import collected_notes
from tests.support.dba_random_battles import played
from ui.words.dba.events import tell

SEEDS = int(os.environ.get("PLANNER_TEST_SEEDS", "3"))


def lost(state):
    return {one.id for one in state.elements if one.place is Place.LOST and not one.civilian}


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_random_battle_stays_possible_and_replays_from_its_file(seed):
    history = played(Random(seed))
    unspent, dead = 0, set()
    for before, action, (state, events, _) in zip(history.states, history.actions, history.steps, strict=False):
        assert state.elements is before.elements or position_problems(state) == [], (state.bound, action)
        dead |= {one.element.id for one in events if isinstance(one, Destroyed) and not one.element.civilian}
        assert lost(state) == dead
        unspent = action.die if isinstance(action, RollPips) else unspent
        unspent -= sum(one.pips for one in events if isinstance(one, Moved))
        assert unspent >= 0
        assert all(tell(event).endswith(".") for event in events)
    assert winner(history.state) or history.state.bound == LAST_BOUND

    data = battle_data(battle_of(history))
    with collected_notes() as notes:
        again = history_of(parse_battle((json.dumps(data) if seed % 3 else to_yaml(data)).encode(), "battle"))
    assert (notes, again.actions) == ([], history.actions)
    assert again.state[1:] == history.state[1:]
