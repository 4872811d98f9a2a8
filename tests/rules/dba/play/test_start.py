"""The state that a battle file gives, and the positions that cannot be."""

import pytest

from rules.dba.play.bases import base_at
from rules.dba.play.threat_zones import threatened_by
from rules.errors import InputError
from tests.support.dba_moves import at, position
from tests.support.dba_terrain import block, corners

CAMP = {"camp": corners(6, 0, 8, 1)}


@pytest.mark.parametrize(
    ("own", "words"),
    [
        ([at("Sp", 5, 5), at("Cv", 5.9, 5)], r"the defender's Sp \(no. 1\) overlaps the defender's Cv \(no. 2\)"),
        ([at("Cv", 5, 0.7)], r"Cv \(no. 1\) is off the table"),
        ([at("Sp", 7, 1.2)], r"Sp \(no. 1\) overlaps the defender's camp"),
        ([{"type": "Sp", "place": "fort"}], r"Sp \(no. 1\) is in a fort, but the table has none"),
        ([{"type": "Sp", "place": "camp"}] * 2, "are in the defender's camp, which holds one"),
        ([at("3Sp", 5, 5)], "a type that 3.0 does not have"),
    ],
)
def test_an_impossible_position_is_refused_by_the_element(own, words):
    with pytest.raises(InputError, match=words):
        position(own, defender=CAMP)


def test_a_camp_has_followers_only_without_a_garrison_and_a_city_has_denizens():
    state = position([at("Cv", 5, 0.75)], [], block("city", 1, 1, 3, 3), defender=CAMP)
    assert [one.troop.code for one in state.elements] == ["Cv", "denizens", "camp followers"]
    assert len(position([{"type": "Sp", "place": "camp"}], defender=CAMP).elements) == 1


@pytest.mark.parametrize(
    ("enemy", "own", "threatened"),
    [
        ("Sp", (5, 5), True),  # at the far edge
        ("Sp", (5, 4.99), False),
        ("Sp", (5.98, 5.5), True),
        ("Sp", (6, 5.5), False),  # along its side
        ("Sp", (7, 6.8), False),
        ("WWg", (7, 6.8), True),
        ("WWg", (7.01, 6.8), False),
        ("WWg", (6.2, 5.9), False),  # between two arms of the cross
    ],
)
def test_the_extent_of_a_threat_zone(enemy, own, threatened):
    state = position([at("Sp", *own)], [at(enemy, 5, 6)])
    assert bool(threatened_by(state, state.elements[0])) == threatened


def test_an_element_in_between_does_not_block_a_threat_zone():
    state = position([at("Sp", 5, 5.5), at("Sp", 5, 5.125)], [at("Sp", 5, 6)])
    assert threatened_by(state, state.elements[1]) == [state.elements[2]]


@pytest.mark.parametrize(("garrison", "y", "threatened"), [(True, 4, True), (True, 4.01, False), (False, 4, False)])
def test_a_fort_has_a_threat_zone_only_while_it_has_a_garrison(garrison, y, threatened):
    own = [{"type": "Sp", "place": "fort"}] if garrison else []
    state = position(own, [at("Sp", 2, y)], block("fort", 1, 1, 3, 3))
    assert bool(threatened_by(state, state.elements[-1])) == threatened


def test_the_quick_ways_to_copy_keep_every_field():
    state = position([at("Sp", 5, 5)], pips=3, river_class=2)
    element = state.elements[0]._replace(general=True, moves=2, order=1)
    base = element.base.shifted(1, 2)
    assert base == base_at(6, 7, 0, 0.375)
    assert element.at(base) == element._replace(base=base)
    assert state.with_elements(element) == state._replace(elements=(element,))
