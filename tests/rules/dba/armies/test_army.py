"""Allies, dismounting and aggression."""

from fractions import Fraction

import pytest

from rules.dba.armies.army import ArmyText, chance_of_defending, read_army
from rules.dba.editions import Edition

OWN = "1xCv (Gen), 11xSp"
NOMADS = "1x3Kn (Gen), 7xLH, 3xPs or 3Bw, 1x7Hd"


def army(text=OWN, *allies, edition="3.0"):
    return read_army(ArmyText(list=text, allies=allies), Edition(edition))


def sent(found):
    return [[[" ".join(map(str, entry.options)) for entry in way] for way in ways] for ways in found.contingents]


@pytest.mark.parametrize(
    ("own", "enemy", "chance"),
    [
        (2, 2, Fraction(1, 2)),
        (0, 1, Fraction(21, 31)),  # his die is as high as ours in 21 rolls, and one lower in 5, which are ties
        (1, 3, Fraction(26, 32)),
        (0, 4, Fraction(33, 34)),  # only our 6 to his 1 loses; 5 to 1 and 6 to 2 tie
        (4, 0, Fraction(1, 34)),
    ],
)
def test_the_lower_total_defends_and_ties_are_rolled_again(own, enemy, chance):
    assert chance_of_defending(own, enemy) == chance


def test_one_ally_sends_its_general_one_of_its_largest_entry_and_a_free_choice():
    found = army(OWN, NOMADS)
    assert (found.own_size, sent(found)) == (9, [[["3Kn", "LH", "LH Ps 3Bw 7Hd"]]])


def test_two_allies_send_two_each_without_the_free_choice():
    found = army(OWN, NOMADS, "1xEl (Gen), 5x4Lb, 5x3Bd, 1xPs")
    assert (found.own_size, sent(found)) == (8, [[["3Kn", "LH"]], [["El", "4Lb"], ["El", "3Bd"]]])


def test_an_ally_may_be_typed_as_just_what_it_sends():
    assert sent(army(OWN, "1xCv, 2xLH")) == [[["Cv", "LH"]]]
    assert "needs a list of twelve, or just the 3" in army(OWN, "1xCv, 4xLH").fault


@pytest.mark.parametrize(
    "text", ["1xCv (Gen), 8xSp, 1xCv (ally), 2xLH (allies)", "1xCv (Gen), 8xSp\nAllies: 1xCv, 2xLH"]
)
def test_allies_may_be_marked_in_the_list(text):
    assert (str(army(text)), army(text).fault) == ("1xCv (Gen), 8xSp, 1xCv (ally), 2xLH (ally)", "")


def test_allies_are_three_or_four_and_only_in_the_third_edition():
    assert "2 allied elements" in army("1xCv (Gen), 9xSp, 2xLH (ally)").fault
    assert "2.2 has no allies" in army(OWN, NOMADS, edition="2.2").fault


@pytest.mark.parametrize(
    ("edition", "option", "codes"),
    [("3.0", "3Kn/4Bd", ["3Kn", "4Bd"]), ("3.0", "3Kn//4Bd", ["3Kn", "4Bd"]), ("2.2", "3Kn//4Bd", ["3Kn"])],
)
def test_what_dismounting_troops_may_deploy_as(edition, option, codes):
    (entry,) = army(f"1x{option} (Gen)", edition=edition).series
    assert list(map(str, entry.deployable)) == codes
