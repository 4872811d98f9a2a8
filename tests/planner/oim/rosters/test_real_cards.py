"""Rosters from real divisions, held against the data that they were converted from."""

from collections import Counter
from functools import cache

import pytest

from planner.files import validate
from planner.oim import Holdings, best_roster, kit_of, open_lists, refit
from planner.oim.list_sheet import lists_table
from tests.support.oim_real_cards import data, division_list, kind_of, places, unit_of
from tests.support.real_data import OIM

pytestmark = pytest.mark.skipif(not OIM.is_dir(), reason="the real lists are not here; set PLANNER_TEST_DATA")
CROWN, MUSCOVY = "cro_koronna", "mos_pulk_wojewodzinski"


@cache
def kit(division):
    """By way of a sheet, as a player would keep it."""
    lists = validate({"lists": [division_list(data("divisions")[division])]}, Holdings).lists
    return kit_of(Holdings(lists=open_lists(lists_table(lists).as_csv().encode(), "real.csv")))


def upgrade_price(regiment, upgrade, unit):
    offer = next(each for each in regiment["unit_improvements"] if each["id"] == upgrade)
    price, usual = offer.get("cost", data("improvements")[upgrade]["cost"]), unit["improvement_cost"]
    if isinstance(price, int):
        return max(usual + price, 1) if price < 0 else price
    return usual * (1 + ["normal", "double", "triple"].index(price))


def assert_legal(division, answer):
    """The PS, the PU, the places and the limits on units, worked out again from the data."""
    ps, pu, units = division["base_cost"], 0, Counter()
    for item in answer.roster.items:
        regiment = data("regiments")[kind_of(item.regiment)] if item.regiment else {}
        if item.name == "Regiment":
            ps, pu = ps + regiment["base_cost"], pu + regiment.get("pu_cost", 0)
        elif item.name.endswith(")"):
            pu += upgrade_price(regiment, item.name.split()[0], data("units")[unit_of(item.name[:-1])])
        elif item.name != "Division":
            unit = data("units")[unit_of(item.name)]
            ps, pu = ps + unit["cost"], pu + unit.get("pu_cost", 0)
            units[unit_of(item.name)] += 1
    assert (ps, pu) == (answer.roster.ps, answer.roster.pu - answer.roster.most_pu + division["improvement_points"])
    assert ps <= answer.ps
    assert pu <= division["improvement_points"]
    for place, offered in places(division).items():
        taken = Counter(kind_of(each.name) for each in answer.force.regiments if each.name.startswith(place))
        assert taken <= offered
        assert taken.total() in ((0, 1, 2) if place == "additional" else (1,))
    for limit in (each for rule in division["rules"] for each in rule.get("constraints", ())):
        assert sum(units[unit] for unit in limit["unit_ids"]) <= limit["max_amount"]


@pytest.mark.parametrize(("division", "least"), [(CROWN, 47), (MUSCOVY, 52)])
def test_a_real_division_starts_at_its_known_size(division, least):
    assert best_roster(kit(division), least - 1).remedy == f"give it {least} PS"


@pytest.mark.parametrize("division", [CROWN, MUSCOVY])
def test_a_real_division_of_100_ps_and_its_refit_are_legal(division):
    answer = best_roster(kit(division), 100)
    assert (answer.roster.ps, answer.optimal) == (100, True)
    assert_legal(data("divisions")[division], answer)
    assert_legal(data("divisions")[division], refit(kit(division), answer.force, 83))


def test_a_crown_division_takes_all_the_hussars_that_it_may_and_no_volunteers():
    units = best_roster(kit(CROWN), 100).roster.units
    assert sum(count for unit, count in units.items() if unit.startswith("Husaria")) == 2
    assert not [unit for unit in units if unit.startswith("Wolontarze")]
