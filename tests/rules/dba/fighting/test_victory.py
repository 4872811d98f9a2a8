"""The count of losses, and who has won."""

import pytest

from rules.dba.fighting.victory import losses, winner
from rules.dba.side import Role
from tests.support.dba_fights import corners, square, table

CITY = square("city", 1, 1, 4, 4)
CAMP = {"defender": corners(6, 0, 8, 1)}


def lost(defender, invader=""):
    return table(
        *(
            ", ".join([f"Sp 7 {y}", *(f"{code} lost" for code in codes.split())])
            for y, codes in ((5, defender), (9, invader))
        )
    )


def test_a_double_element_the_general_and_two_hordes():
    # 2 + 2 + 0 = 4, which loses against 3 and not against 4.
    assert losses(lost("8Bw Cv* 7Hd 7Hd"), Role.DEFENDER) == 4
    assert winner(lost("8Bw Cv* 7Hd 7Hd", "Sp Sp Sp")) is Role.INVADER
    assert winner(lost("8Bw Cv* 7Hd 7Hd", "Sp Sp Sp Sp")) is None
    assert winner(lost("8Bw Cv* 7Hd 7Hd", "Sp Sp Sp Sp Sp")) is Role.DEFENDER


@pytest.mark.parametrize(
    ("codes", "count"), [("Sp Sp Sp", 3), ("SCh 5Hd", 0), ("8Bw 6Kn", 3), ("6Kn*", 3), ("7Hd*", 1)]
)
def test_what_each_element_counts(codes, count):
    assert (losses(lost(codes), Role.DEFENDER), winner(lost(codes))) == (count, None)


def test_a_camp_counts_one_and_a_city_two_for_an_army_without_a_camp():
    states = [
        table("Sp 7 5", "Sp 7 9", camps=CAMP, sacked_camps="defender"),
        table("Sp 7 5", "Sp city", CITY),
        table("Sp 7 5", "Sp 7 9", CITY, city_holder="invader"),
        table("Sp 7 5", "Sp city", CITY, camps=CAMP),
        table("Sp city", "Sp 7 9", CITY, camps=CAMP),
    ]
    assert [losses(state, Role.DEFENDER) for state in states] == [1, 2, 2, 1, 0]
