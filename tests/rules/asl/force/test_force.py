"""Reading a plan's units and weapons."""

import re

import pytest

from rules.asl.force.force import read_force
from rules.errors import InputError
from tests.planner.asl.force.forces import table, unit

SQUAD = unit("First", "squad", "A1", "A3")


def force(**fields):
    game, scenario = table(**{"units": [SQUAD]} | fields)
    return read_force(game.situation, scenario)


@pytest.mark.parametrize("typed", [["A3", "A4"], "A3, A4", "a3 a4", "A3 or A4", ["A3", "A4", "A3"]])
def test_targets_as_people_type_them(typed):
    assert force(units=[SQUAD | {"to": typed}]) == force(units=[SQUAD | {"to": ["A3", "A4"]}])


def test_units_with_no_name_and_like_weapons_are_told_apart():
    units = [{"unit": "4-6-7", "at": "A1"}] * 2 + [unit("4-6-7 #1", "leader", "A1")]
    read = force(units=units, weapons=[{"name": "LMG", "at": "A1"}] * 2)
    assert [mover.name for mover in read.movers] == ["4-6-7 #2", "4-6-7 #3", "4-6-7 #1", "LMG #1", "LMG #2"]


@pytest.mark.parametrize(("name", "pp"), [("HMG", 4), ("second mmg", 3), ("81mm mortar", 5), ("Vickers(4)", 4)])
def test_a_weapons_name_gives_its_weight(name, pp):
    assert force(weapons=[{"name": name, "at": "A1"}]).weapons[0].pp == pp


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"units": [SQUAD, SQUAD | {"name": " first"}]}, "2 units are named 'First'; give each a name of its own"),
        ({"units": []}, "a plan needs units"),
        ({"units": [SQUAD | {"unit": "2 squads"}]}, "unit 'First': '2 squads' is 2 units"),
        ({"units": [SQUAD | {"unit": "sqad"}]}, "did you mean 'squad'?"),
        ({"units": [SQUAD | {"unit": "leader + 5pp"}]}, "never carries more than 2 PP"),
        ({"units": [SQUAD | {"to": "Z9"}]}, "unit 'First': to: Z9 is off"),
        ({"units": [SQUAD | {"name": "x" * 61}]}, "at most 60 characters"),
        ({"units": [{"name": "First"}]}, "at: this is required"),
        ({"units": [{"at": "A1"}] * 37}, "at most 36 units"),
        ({"units": [{"unit": "hero", "at": "A1"}] * 9}, "at most 8 leaders"),
        ({"units": [{"at": "A1"}] * 4, "rules": "sk"}, "A1 starts above the stacking limit"),
        ({"enemies": ["A1"]}, "at: A1 holds an enemy"),
        ({"weapons": [{"name": "Piano", "at": "A1"}]}, "weapon 'Piano': its name does not say what it weighs"),
        ({"weapons": [{"name": "HMG", "pp": -1, "at": "A1"}]}, "greater than or equal to 0"),
        ({"turns": 21}, "at most 20 turns"),
        ({"to": "A3"}, "'to' has no meaning in a plan"),
        ({"climb": True}, "'climb' has no meaning in a plan"),
    ],
)
def test_bad_input_is_named(fields, words):
    with pytest.raises(InputError, match=re.escape(words)):
        force(**fields)
