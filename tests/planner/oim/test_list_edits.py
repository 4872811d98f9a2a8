"""Whatever names a part of a list follows a change to that list."""

import json
from pathlib import Path

import pytest

from planner.oim import check, read_army
from planner.oim.list_edits import ListEdit
from rules.oim.armies.lists import ArmyList

ARMY = read_army(Path(__file__).parents[2] / "stored" / "oim-army-1.yaml")
SKIRMISH, DIVISION = 0, 1


def retyped(army, number, old, new):
    text = json.dumps(army.lists[number].model_dump(mode="json"), ensure_ascii=False)
    return ListEdit(army, number, ArmyList.model_validate_json(text.replace(old, new)))


def with_extras(army, *extras):
    return ListEdit(army, SKIRMISH, ArmyList.model_validate(dict(army.lists[SKIRMISH]) | {"extras": extras})).army


@pytest.mark.parametrize(
    ("number", "old", "new"),
    [
        (SKIRMISH, "Podjazd", "Zagon"),
        (SKIRMISH, "Rotmistrz", "Captain"),
        (SKIRMISH, "Husaria", "Winged lancers"),
        (DIVISION, "Hetman", "General"),
        (DIVISION, "Level 1", "More horse"),
        (DIVISION, "Piechota", "Foot"),
    ],
)
def test_a_renaming_leaves_the_army_legal_and_its_reverse_loses_nothing(number, old, new):
    army = retyped(ARMY, number, old, new).army
    assert check(army).summary == check(ARMY).summary
    assert old not in repr((army.forces[1 - number], army.miniatures, army.priorities))
    assert retyped(army, number, new, old).army == ARMY


def test_miniatures_follow_a_spelling_once_no_list_has_the_old_one():
    half = retyped(ARMY, SKIRMISH, "Pancerni", "Pancerny").army
    assert half.miniatures == ARMY.miniatures
    assert retyped(half, DIVISION, "Pancerni", "Pancerny").army.miniatures["Pancerny"] == 9


def test_miniatures_never_go_to_another_unit_that_the_lists_had():
    army = ARMY.model_copy(update={"miniatures": {"Husaria": 2}})
    assert with_extras(army, ARMY.lists[0].extras[0], {"name": "Husaria", "units": "1 Pancerni"}).miniatures == {
        "Husaria": 2
    }


def test_a_unit_keeps_its_own_miniatures():
    army = ARMY.model_copy(update={"miniatures": {"Husaria": 2, "Usaria": 5}})
    assert retyped(army, SKIRMISH, "Husaria", "Usaria").army.miniatures == army.miniatures


def test_a_unit_is_followed_through_an_emptied_cell():
    emptied = with_extras(ARMY, {"name": "Banner"})
    assert with_extras(emptied, {"name": "Banner", "units": "1 Hussaria"}).priorities.units == {"Hussaria": 4}


def test_an_entry_renamed_beside_a_new_one_is_told_by_its_spelling():
    army = with_extras(ARMY, {"name": "Trumpeter"}, {"name": "Rotmistrzowie", "at_most": 2})
    assert army.forces[1].take == ("Core", "Level 1", "Rotmistrzowie x2")


def test_a_force_keeps_an_entry_that_is_removed():
    assert with_extras(ARMY, ARMY.lists[0].extras[1].model_copy(update={"excludes": ()})).forces == ARMY.forces


def test_a_wish_stays_while_another_list_that_it_asks_of_has_its_name():
    edit = retyped(ARMY, SKIRMISH, "Level 1", "Escort")
    assert (edit.wish("Level 1", None), edit.wish("Level 1", "Podjazd")) == ("Level 1", "Escort")
