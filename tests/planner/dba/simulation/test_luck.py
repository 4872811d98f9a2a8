"""The luck of a game."""

import pytest

from planner.dba.simulation.luck import luck
from planner.files import validate
from rules.dba.battle import Battle
from rules.dba.combat.dice import ROLLS
from rules.dba.fighting.close_combat import combat_between
from rules.dba.fighting.results import settle
from rules.dba.play.start import state_of


@pytest.mark.parametrize("mover", [0, 1])
def test_luck_is_nothing_on_average_and_is_the_defenders_when_he_rolls_high(mover):
    sides = {
        "defender": {"edge": "south", "elements": [{"type": "3Kn", "general": True, "front": [7, 7]}]},
        "invader": {"elements": [{"type": "4Bd", "front": [7, 7]}]},
    }
    state = state_of(validate(sides, Battle))
    fight = combat_between(state, mover, 1 - mover)
    lucks = {dice: luck(settle(state, fight, dice)[1]) for dice in ROLLS}
    assert sum(lucks.values()) == pytest.approx(0)
    high = (6, 1) if fight.first.element.id == 0 else (1, 6)
    assert lucks[high] > 0 > lucks[high[::-1]]
