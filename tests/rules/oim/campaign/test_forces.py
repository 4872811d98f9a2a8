import pytest

from planner.oim.campaign import Campaign, Refused, sample_campaign
from rules.errors import InputError, collected_notes
from tests.support.oim_campaigns import CORPS, PATROL, account, do, fight, game, march, small_lists, strengths
from tests.support.oim_lists import army

FAR = "skirmish 6 at 7,7"
FULL_CORPS = {
    "list": "Corps",
    "take": ["Colonel"],
    "regiments": [{"name": "Cavalry", "take": "Level 1, Level 2"}, "Dragoons", "Levy", "Cavalry"],
}  # 1 + 6 + 3 + 2 + 4 = 16 PS


def formed(*forces):
    campaign = game(crown="division 20 at 3,3", ottomans=FAR)
    placed = [{"name": f"No {number}", "at": "3,3"} | force for number, force in enumerate(forces, 1)]
    return do(campaign, "form", faction="crown", lists=small_lists(), forces=placed)


def force(campaign, tag):
    return next(each for each in campaign.report().forces if each.tag == tag)


@pytest.mark.parametrize(
    ("forces", "cause"),
    [
        ([CORPS | {"ps": 40}, CORPS | {"ps": 21}], "61 PS with their reserves, and the army has only 60"),
        ([CORPS | {"ps": 11}], "costs 12 PS"),
        ([CORPS | {"regiments": ["Cavalry", "Cavalry", "Levy"]}], "compulsory"),
        ([PATROL | {"ps": 30}], "a force of Patrol has at most 12 PS, not 30"),
        ([PATROL | {"at": "3,4"}], "cannot start at 3,4"),
        ([PATROL | {"name": "A"}, PATROL | {"name": "a"}], "two forces are named"),
    ],
)
def test_typed_forces_are_checked(forces, cause):
    with pytest.raises(InputError, match=cause):
        formed(*forces)


def test_forming_again_replaces_the_army_but_only_before_the_first_march():
    campaign = formed(CORPS | {"ps": 40}, CORPS | {"ps": 20})
    assert (strengths(campaign), account(campaign, "crown").ps.formed) == ({"Cr1": 40, "Cr2": 20, "Ot1": 6}, 60)
    with pytest.raises(Refused, match="before the first march"):
        march(campaign).after(campaign.log[-1])


def test_forming_again_forgets_a_force_that_had_withdrawn():
    campaign = formed(CORPS, PATROL)
    again = do(campaign, "withdraw", force="Cr2").after(campaign.log[-1])
    assert account(again, "crown").ps == account(campaign, "crown").ps


def test_a_detachment_is_paid_from_the_reserve_and_then_from_the_roster():
    campaign = do(formed(FULL_CORPS | {"ps": 19}), "detach", division="Cr1", ps=3)
    assert (force(campaign, "Cr1").ps, force(campaign, "Cr1").roster.ps) == (16, 16)
    campaign = do(campaign, "detach", division="Cr1", ps=5, name="Scouts")
    assert (force(campaign, "Cr1").ps, force(campaign, "Cr1").roster.ps) == (11, 11)
    assert (force(campaign, "Cr3").name, force(campaign, "Cr3").ps) == ("Scouts", 5)
    assert set(force(campaign, "Cr3").roster.units) <= {"Horse", "Dragoons"}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"ps": 2}, "cannot detach 2 PS"),
        ({"ps": 7}, "left with 9 PS, too few for its compulsory regiments"),
        ({"ps": 8}, "fill only 7 PS"),  # the core, two levels and two officers
        ({"ps": 16}, "cannot give up 16"),
        ({"ps": 4, "roster": PATROL | {"take": "Scouts"}}, "Tatars, which the division lacks"),
        ({"ps": 3, "roster": PATROL | {"take": "Level 1"}}, "costs 4 PS"),
        ({"ps": 3, "name": "no 2"}, "already had a force called"),
        ({"ps": 3, "division": "Cr2"}, "only a division can detach"),
    ],
)
def test_an_illegal_detachment_is_refused(fields, cause):
    with pytest.raises(Refused, match=cause):
        do(formed(FULL_CORPS, PATROL), "detach", **{"division": "Cr1"} | fields)


def test_a_division_does_not_detach_in_the_middle_of_a_turn():
    campaign = march(game(crown="division 20 at 1,1; skirmish 6 at 7,6", ottomans=FAR), Cr2="7,7")
    for halted in (campaign, fight(campaign, "7,7", crown=0, ottomans=0)):
        with pytest.raises(Refused, match="only at the start of a turn"):
            do(halted, "detach", division="Cr1", ps=3)


def test_absorbed_ps_go_to_the_reserve():
    campaign = do(formed(CORPS | {"ps": 13}, PATROL | {"ps": 5}), "absorb", force="Cr2")
    assert (strengths(campaign), force(campaign, "Cr1").reserve) == ({"Cr1": 18, "Ot1": 6}, 6)


def test_absorbed_ps_first_make_good_what_was_cut():
    campaign = formed(FULL_CORPS)
    restored = do(do(campaign, "detach", division="Cr1", ps=6), "absorb", force="Cr2")
    assert force(restored, "Cr1") == force(campaign, "Cr1")


def test_a_refill_draws_on_the_reserve_and_then_cuts_the_division():
    campaign = do(formed(FULL_CORPS | {"ps": 18}, PATROL), "refill", force="Cr2", ps=4)
    assert [(each.ps, each.roster.ps) for each in campaign.report().forces[:2]] == [(14, 14), (7, 7)]
    with pytest.raises(Refused, match="too few for its compulsory regiments"):
        do(formed(CORPS, PATROL), "refill", force="Cr2", ps=1)


def test_a_refill_cannot_give_a_skirmish_force_a_reserve_beyond_its_whole_list():
    with pytest.raises(Refused, match="at most 12 PS, not 23"):
        do(formed(CORPS | {"ps": 50}, PATROL), "refill", force="Cr2", ps=20)


def test_a_list_without_cohesion_asks_for_it_with_the_result():
    lists = [{"name": "Patrol", "core": {"ps": 3}}]
    campaign = game(crown="skirmish 3 at 7,6", ottomans=FAR)
    campaign = do(campaign, "form", faction="crown", lists=lists, forces=[PATROL | {"name": "A", "at": "7,6"}])
    campaign, lost = march(campaign, Cr1="7,7"), {"crown": 1, "ottomans": 0}
    with pytest.raises(InputError, match="its list gives no cohesion"):
        do(campaign, "result", hex="7,7", lost=lost)
    assert strengths(do(campaign, "result", hex="7,7", lost=lost, cohesion={"crown": 3}))["Cr1"] == 2


def test_a_refill_stops_at_the_most_that_the_list_fields():
    """Muscovy's frontier guard takes up to 12 PS, and ends the sample with 10, a hex from its division."""
    campaign = march(sample_campaign(), Mu2="7,4")
    assert force(do(campaign, "refill", force="Mu2", ps=2), "Mu2").roster.ps == 12
    with pytest.raises(Refused, match="at most 12 PS, not 13"):
        do(campaign, "refill", force="Mu2", ps=3)


def test_an_earlier_cut_does_not_make_a_division_collapse_sooner():
    """At 12 PS it drops the Levy and keeps three dear regiments. At 10 only a roster with the Levy is legal."""
    campaign = formed(CORPS | {"regiments": [*CORPS["regiments"], "Levy"]})  # 1 + 4 + 4 + 3 + 2
    enemy = [CORPS | {"name": "Enemy", "at": "7,7"}]
    campaign = do(campaign, "form", faction="ottomans", lists=small_lists(), forces=enemy)
    campaign = march(campaign, Cr1="4,3 5,4 6,4", Ot1="7,6 7,5 6,4")
    campaign = fight(campaign, "6,4", crown=2, ottomans=0)
    assert "Levy" not in force(campaign, "Cr1").roster.units
    campaign = fight(march(campaign, Cr1="6,4", Ot1="6,4"), "6,4", crown=2, ottomans=0)
    assert (force(campaign, "Cr1").roster.ps, "Levy" in force(campaign, "Cr1").roster.units) == (10, True)


def test_a_division_with_no_roster_gives_nothing_away_and_recovers_by_absorbing():
    campaign = march(game(crown="division 20 at 7,6; skirmish 6 at 7,6", ottomans="division 20 at 7,7"), Cr1="7,7")
    campaign = fight(campaign, "7,7", crown=12, ottomans=0)
    with pytest.raises(Refused, match="can no longer field"):
        do(campaign, "refill", force="Cr2", ps=1)
    assert force(do(campaign, "absorb", force="Cr2"), "Cr1").reserve == 8 + 6 - 12


def test_a_refill_saves_a_force_that_had_collapsed():
    campaign = march(game(crown="division 20 at 7,6; skirmish 6 at 7,6", ottomans=FAR), Cr2="7,7")
    campaign = fight(campaign, "7,7", crown=5, ottomans=0)
    assert force(campaign, "Cr2").roster is None
    assert force(do(campaign, "refill", force="Cr2", ps=1), "Cr2").roster is None
    assert force(do(campaign, "refill", force="Cr2", ps=2), "Cr2").roster.ps == 3


@pytest.mark.parametrize("order", [{"do": "absorb"}, {"do": "refill", "ps": 1}])
def test_only_a_division_of_its_own_in_its_hex_serves_a_skirmish_force(order):
    crown = "skirmish 6 at 3,3; division 20 at 3,4; division 20 at 3,4; skirmish 6 at 3,4"
    campaign = game(crown=crown, muscovy="division 20 at 3,3", ottomans=FAR)
    for fields, cause in [
        ({"force": "Cr1"}, "no division of the Crown is at 3,3"),
        ({"force": "Cr1", "division": "Mu1"}, "is not a division of the Crown at 3,3"),
        ({"force": "Cr2", "division": "Cr3"}, "only a skirmish force"),
        ({"force": "Cr4"}, "say which division"),
    ]:
        with pytest.raises(InputError, match=cause):
            campaign.after(order | fields)
    assert strengths(campaign.after(order | {"force": "Cr4", "division": "Cr3"}))["Cr3"] in (19, 26)


def test_a_players_own_roster_is_checked():
    campaign = formed(FULL_CORPS)
    assert force(do(campaign, "roster", force="Cr1", roster=CORPS), "Cr1").reserve == 4
    for roster, cause in [
        (CORPS | {"regiments": ["Cavalry", "Cavalry", "Foot"]}, "cannot gain a new kind of regiment, Foot"),
        (CORPS | {"take": ["Hetman"]}, "core cannot be changed"),
        (PATROL, "cannot become one of Patrol"),
        (FULL_CORPS | {"take": ["Colonel", "Mortar"]}, "costs 17 PS"),
    ]:
        with pytest.raises(Refused, match=cause):
            do(campaign, "roster", force="Cr1", roster=roster)


def test_a_detachments_own_roster_keeps_to_the_units_of_its_division():
    campaign = do(formed(FULL_CORPS | {"ps": 20}), "detach", division="Cr1", ps=4)
    assert force(do(campaign, "roster", force="Cr2", roster=PATROL | {"take": "Officer"}), "Cr2").roster.command == 3
    with pytest.raises(Refused, match="Tatars, which the division lacks"):
        do(campaign, "roster", force="Cr2", roster=PATROL | {"take": "Scouts"})


def test_a_force_withdraws_only_from_a_start_hex_of_its_own():
    campaign = game(crown="division 20 at 3,3; skirmish 6 at 3,4", muscovy="skirmish 6 at 3,5", ottomans=FAR)
    campaign = march(campaign, Cr1="3,4", Cr2="3,5")
    with pytest.raises(Refused, match=r"only from 3,3 or 3,4"):
        do(campaign, "withdraw", force="Cr2")
    ps = account(do(campaign, "withdraw", force="Cr1"), "crown").ps
    assert dict(ps) == {"formed": 26, "on_map": 6, "lost": 0, "withdrawn": 20, "gone": 0}


def test_a_force_is_named_by_its_tag_its_name_or_with_its_faction():
    campaign = do(
        formed(CORPS), "form", faction="ottomans", lists=small_lists(), forces=[PATROL | {"name": "No 1", "at": "7,7"}]
    )
    for name in ("ot1", "Ot1 No 1", "ottomans/no 1", "Turcja/No 1"):
        assert strengths(do(campaign, "withdraw", force=name)) == {"Cr1": 12}
    with pytest.raises(InputError, match="could be Cr1 or Ot1"):
        do(campaign, "withdraw", force="No 1")


def test_a_replay_does_not_repeat_the_notes_on_a_players_miniatures():
    """They would show beside any report, an enemy's too."""
    campaign = game(crown="skirmish 3 at 1,1", ottomans="skirmish 3 at 7,7")
    with collected_notes() as notes:
        campaign = campaign.form("crown", army("miniatures: 4 Horse, 3 Elephants\nforces: {list: Patrol}"))
    assert len(notes) == 1
    with collected_notes() as notes:
        assert Campaign.open(campaign.text.encode(), "file") == campaign
    assert notes == []
