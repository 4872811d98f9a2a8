"""Improvement points, upgrades, swaps, entries that lower the cost, and quality."""

import pytest

from planner.files import parse, stored_data, to_yaml
from planner.oim import Army, Holdings, InputError, Outlook, best_roster, check, open_lists, refit, split
from planner.oim.campaign import Campaign
from planner.oim.campaign.campaigns import usual_setup
from planner.oim.list_edits import ListEdit
from planner.oim.list_sheet import lists_table
from rules.errors import collected_notes
from rules.oim.armies.improvements import upgrade_pu
from rules.oim.armies.referee import roster_problems
from rules.oim.armies.rosters import Roster
from tests.support.oim_lists import CARDS, LISTS, cards

HUSSARS = {"name": "Cavalry", "take": "Hussars"}


def faults(name, take="", regiments=()):
    roster = Roster(list=name, take=take, regiments=regiments)
    return [each.message for each in roster_problems(cards().cards.card(name), roster)]


def army(forces):
    return parse(f"{CARDS}faction: crown\nforces: {forces}".encode(), Army, "army")


@pytest.mark.parametrize(
    ("price", "pu"), [("normal", 3), ("double", 6), ("triple", 9), ("-1", 2), ("-3", 1), ("+1", 4), ("0", 0), ("2", 2)]
)
def test_an_upgrade_is_priced_from_an_improvement_cost_of_3(price, pu):
    assert upgrade_pu(price, 3) == pu


def test_a_roster_keeps_to_its_improvement_points():
    """The Raid has 5 PU, and 2 more with its patron. Shields cost 2, veterans 4 and pistols 1."""
    assert faults("Raid", "Veterans (Core), Pistols (Core)") == []
    assert faults("Raid", "Veterans (Core), Shields (Core)") == ["it spends 6 PU, and has only 5"]
    assert faults("Raid", "Veterans (Core), Shields (Core), Pistols (Core), Patron") == []


def test_the_regiments_share_their_divisions_improvement_points():
    assert faults("Host", regiments=[HUSSARS] * 3) == []
    assert faults("Host", regiments=[HUSSARS] * 4) == ["it spends 4 PU, and has only 3"]


def test_a_swap_needs_the_bases_that_it_takes_away():
    assert cards().price(Roster(list="Raid", take="Lances")).units == {"Horse": 6, "Lancers": 3}
    assert faults("Raid", "Lances x2") == ["it swaps away more bases of Pancerni than it has, by 3"]


def test_bases_that_are_swapped_away_need_no_miniatures():
    answer = best_roster(cards("miniatures: 6 Horse, 3 Lancers"), 4, kind="skirmish")
    assert {"Lances", "Green officer"} <= set(answer.force.take)  # 4 + 1 − 1


@pytest.mark.parametrize(("wish", "left"), [("take", 3), ("avoid", 0)])
def test_a_wish_for_a_unit_counts_what_is_left_after_the_swaps(wish, left):
    assert best_roster(cards(), 5, kind="skirmish", **{wish: ["Pancerni"]}).roster.units.get("Pancerni", 0) == left


def test_a_regiment_may_be_taken_six_times():
    assert faults("Host", regiments=["Cavalry"] * 6) == []
    assert "at most 6 of Cavalry may be taken, not 7" in faults("Host", regiments=["Cavalry"] * 7)


@pytest.mark.parametrize(("more", "unit"), [("", "Hussars"), ("priorities: {bases: 1, quality: 0}", "Volunteers")])
def test_quality_decides_between_hussars_and_volunteers(more, unit):
    """The hetman and two regiments of horse leave 4 PS: 2 bases of hussars, or 9 of volunteers."""
    units = best_roster(cards(more), 16, avoid=["Unpaid"], list_name="Host").roster.units
    assert set(units) == {"Horse", unit}


def test_a_refit_keeps_the_upgrades_of_what_is_left():
    shielded = {"name": "Cavalry", "take": "Hussars, Shields (Core)"}
    answer = refit(cards(), Roster(list="Host", regiments=[shielded, "Cavalry"]), 12)
    assert (answer.changes, answer.roster.pu) == (("Drop Hussars in Cavalry.",), 2)


def test_a_refit_lowers_the_cost_only_to_save_the_force_and_then_says_that_it_collapses():
    host = Roster(list="Host", regiments=["Cavalry", "Volunteers"])  # 2 + 5 + 4
    assert refit(cards(), host, 9).changes == ("Add Unpaid.",)
    assert "so it collapses" in refit(cards(), host, 8).summary


def test_a_split_fields_legal_rosters_from_such_cards():
    answer = split(parse(f"{CARDS}ps: 25".encode(), Outlook, "split"), brief=True)
    assert check(answer.army).legal
    assert all(0 < force.roster.pu <= force.roster.most_pu for force in answer.forces)


def test_a_campaign_holds_such_cards_and_says_version_2():
    formed = army("{name: Main, list: Host, regiments: [{name: Cavalry, take: [Hussars, Shields (Core)]}, Cavalry]}")
    campaign = Campaign.start(usual_setup()).form("crown", formed)
    campaign = campaign.after(
        {"do": "roster", "force": "Cr1", "roster": {"list": "Host", "regiments": [HUSSARS, "Cavalry"]}}
    )
    assert "\nversion: 2\n" in campaign.text
    reopened = Campaign.open(campaign.text.encode(), "war.yaml")
    assert reopened.text == campaign.text
    assert [(each.roster.ps, each.roster.pu) for each in reopened.report("crown").forces] == [(16, 1)]


def test_a_misspelt_name_hides_no_other_fault():
    forces = "[{list: Raid, take: [Lanses, Shields (Core) x2]}, {list: Hots}, {list: Host, regiments: Cavalry}]"
    with pytest.raises(InputError) as refusal:
        check(army(forces))
    for fault in ("'Lanses'; did you mean", "'Hots'; did you mean", "at most 1 of Shields (Core)", "it has 1 regiment"):
        assert fault in str(refusal.value)


def test_forces_and_wishes_follow_a_renamed_upgrade():
    before = army("{list: Raid, take: Shields (Core)}")
    edit = ListEdit(before, 0, open_lists(CARDS.replace("Shields", "Kalkans").encode(), "a.yaml")[0])
    assert (edit.army.forces[0].take, edit.wish("Shields", "Raid")) == (("Kalkans (Core)",), "Kalkans")


def test_such_cards_survive_each_kind_of_file():
    lists = open_lists(CARDS.encode(), "a.yaml")
    assert open_lists(to_yaml(stored_data(Holdings(lists=lists))).encode(), "a.yaml") == lists
    for name in ("a.csv", "a.xlsx"):
        assert open_lists(lists_table(lists).as_file(name), name) == lists


@pytest.mark.parametrize(
    ("text", "version"),
    [
        (f"version: 2{LISTS}", 1),
        (f"version: 1{CARDS}", 2),
        (f"{LISTS}priorities: {{quality: 9}}", 2),
        (LISTS.replace("at_most: 2\n", "at_most: 6\n"), 2),
        (LISTS.replace("Officer,", "Officer, ps: -1,"), 2),
        (LISTS.replace("3 Tatars", "-3 Horse + 3 Tatars"), 2),
    ],
    ids=["plain", "cards", "quality", "six", "cheaper", "swap"],
)
def test_a_file_says_version_2_only_if_the_first_release_could_not_read_it(text, version):
    assert stored_data(parse(text.encode(), Army, "army"))["version"] == version


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("A,core\nA,upgrade,U", "the upgrade 'U' has no entry beside it with an improvement cost"),
        ("A,core,Horse,,,2\nA,upgrade,U,,,,Hors", "is for 'Hors', but no entry of that name has an improvement cost"),
        ("A,core,,,,2\nA,upgrade,U,twice", "row 3: pu: 'twice' is no price of an upgrade"),
        ("A,core,,,golden", "row 2: rank: unknown rank 'golden'; did you mean 'gold'?"),
    ],
)
def test_a_faulty_card_is_refused_with_its_cause(rows, message):
    with pytest.raises(InputError) as refusal:
        open_lists(f"list,type,name,pu,rank,improvement cost,for\n{rows}".encode(), "a.csv")
    assert message in str(refusal.value)


def test_a_list_with_prices_in_pu_and_no_pu_gets_a_note():
    with collected_notes() as notes:
        open_lists(b"list,type,name,ps,pu\nA,core,Core,4\n,extra,Shields,0,3", "a.csv")
    assert "'A' has no PU, so nothing that costs PU can be taken" in notes[0]
