"""Forces with no cards, alone and beside those that have them."""

import pytest

from planner.oim.campaign import Refused
from rules.errors import InputError
from tests.support.oim_campaigns import PATROL, account, do, fight, game, march, strengths, waiting

FAR = "skirmish 6 at 7,7"
LEAST = {"least_ps": {"skirmish": 4, "division": 15}}


def force(campaign, tag):
    return next(each for each in campaign.report().forces if each.tag == tag)


def skirmish(ottomans="skirmish 14 at 3,3 alone", settings=None):
    return march(game(crown="skirmish 11 at 3,2 alone", ottomans=ottomans, settings=settings), Cr1="3,3")


def test_no_list_binds_a_force_but_the_factions_ps_do():
    assert strengths(game(crown="skirmish 20 at 3,3 alone; division 40 at 3,3", ottomans=FAR))["Cr1"] == 20
    with pytest.raises(Refused, match="61 PS"):
        game(crown="skirmish 21 at 3,3 alone; division 40 at 3,3", ottomans=FAR)


def test_losses_are_given_in_cohesion_or_in_ps():
    """The rules' own example: 11 PS that lose 17 of 25 lose 7."""
    after = do(skirmish(), "result", hex="3,3", lost={"crown": 17}, cohesion={"crown": 25}, ps_lost={"ottomans": 5})
    assert strengths(after) == {"Cr1": 11 - 7, "Ot1": 14 - 5}


def test_a_force_with_cards_may_report_ps_too_and_is_refitted():
    after = do(skirmish("skirmish 6 at 3,3"), "result", hex="3,3", ps_lost={"crown": 0, "ottomans": 4})
    assert (force(after, "Ot1").ps, force(after, "Ot1").can_field) == (2, False)  # a Patrol needs 3


@pytest.mark.parametrize(
    ("losses", "cause"),
    [
        ({"lost": {"crown": 1, "ottomans": 1}}, "it has no cards, so give the force's full cohesion"),
        ({"ps_lost": {"crown": 12, "ottomans": 1}}, "the PS lost must be from 0 to 11, not 12"),
        ({"ps_lost": {"crown": 1}}, "of both"),
        ({"ps_lost": {"crown": 1}, "lost": {"crown": 1}}, "not both"),
        ({"ps_lost": {"crown": 1, "muscovy": 1}}, "without Muscovy"),
    ],
)
def test_losses_that_cannot_be_are_refused(losses, cause):
    with pytest.raises(InputError, match=cause):
        do(skirmish(), "result", hex="3,3", **losses)


@pytest.mark.parametrize(("settings", "ps_lost", "in_all"), [(LEAST, 7, 7), (LEAST, 8, 11), (None, 10, 10)])
def test_a_force_below_its_smallest_roster_is_destroyed_at_its_next_contact(settings, ps_lost, in_all):
    """Of 11 PS, 4 are enough and 3 are not. If the umpire has set no smallest roster, none is made up."""
    drawn = do(skirmish(settings=settings), "result", hex="3,3", ps_lost={"crown": ps_lost, "ottomans": 0})
    assert ("cannot field" in drawn.report("crown").news[-2].text) == (in_all == 11)
    assert account(march(drawn, Cr1="3,3"), "crown").ps.lost == in_all


@pytest.mark.parametrize(("least_ps", "contacts", "lost"), [(11, 1, 0), (12, 0, 11)])
def test_the_umpire_may_learn_of_the_smallest_roster_only_at_the_contact(least_ps, contacts, lost):
    after = do(skirmish(), "ps-alone", force="Cr1", least_ps=least_ps)
    assert (len(waiting(after)), account(after, "crown").ps.lost) == (contacts, lost)


@pytest.mark.parametrize("division", ["division 30 at 3,3 alone", "division 30 at 3,3"])
def test_detaching_refilling_and_joining_need_no_cards(division):
    campaign = do(game(crown=division, ottomans=FAR), "detach", division="Cr1", ps=14, ps_alone=True)
    campaign = do(campaign, "refill", force="Cr2", ps=2)
    assert (strengths(campaign), force(campaign, "Cr2").roster) == ({"Cr1": 30 - 14 - 2, "Cr2": 16, "Ot1": 6}, None)
    assert strengths(do(campaign, "absorb", force="Cr2")) == {"Cr1": 30, "Ot1": 6}


def test_a_division_with_no_cards_refills_a_force_that_has_them():
    campaign = do(game(crown="division 30 at 3,3 alone; skirmish 3 at 3,3", ottomans=FAR), "refill", force="Cr2", ps=2)
    assert force(campaign, "Cr2").roster.ps == 3 + 2


def test_only_a_battle_takes_a_force_below_its_smallest_roster():
    campaign = game(crown="division 20 at 3,3 alone; skirmish 4 at 3,3 alone", ottomans=FAR, settings=LEAST)
    assert strengths(do(campaign, "detach", division="Cr1", ps=5))["Cr1"] == 15
    for order, cause in [
        ({"do": "detach", "division": "Cr1", "ps": 6}, "would have 14 PS, and its smallest roster costs 15"),
        ({"do": "detach", "division": "Cr1", "ps": 3}, "would have 3 PS, and its smallest roster costs 4"),
        ({"do": "refill", "force": "Cr2", "ps": 6}, "would have 14 PS"),
        ({"do": "roster", "force": "Cr2", "roster": PATROL}, "takes no roster"),
    ]:
        with pytest.raises(Refused, match=cause):
            campaign.after(order)


def test_a_division_that_declines_leaves_it_to_its_player_to_show_the_roster():
    declined = do(skirmish("division 37 at 3,3 alone"), "decline", hex="3,3")
    assert declined.report("crown").news[-1].text.endswith("Its player must show it to you.")
    assert "37" not in str(declined.report("crown").as_json())


def test_a_force_is_freed_from_its_list():
    campaign = march(game(crown="skirmish 6 at 3,2", ottomans="skirmish 6 at 3,3"), Cr1="3,3")
    with pytest.raises(InputError, match="it has no cards"):
        fight(do(campaign, "ps-alone", force="Cr1"), "3,3", crown=1, ottomans=1)
