import pytest

from tests.support.oim_campaigns import account, do, fight, game, march


def pk(campaign):
    return {each.faction: each.pk for each in campaign.report().standings}


def four(**more):
    return game(
        crown="skirmish 6 at 1,1",
        muscovy="skirmish 6 at 4,3",
        ottomans="skirmish 6 at 4,6",
        cossacks="division 60 at 7,7",
        **more,
    )


def test_an_alliance_holds_the_towns_that_it_was_the_last_to_pass():
    campaign = march(four(), Cr1="1,2 1,3")
    assert pk(campaign) == {"crown": 6, "muscovy": 6, "ottomans": 6, "cossacks": 6}
    campaign = march(campaign, Mu1="4,4 5,4")
    assert pk(campaign) == {"crown": 11, "muscovy": 11, "ottomans": 6, "cossacks": 6}
    campaign = march(campaign, Ot1="4,5 4,4 4,5")
    assert pk(campaign) == {"crown": 6, "muscovy": 6, "ottomans": 6, "cossacks": 6}
    assert campaign.report().towns == {"Suceava": ("crown", "muscovy"), "Iasi": ("ottomans", "cossacks")}


@pytest.mark.parametrize(("winner", "holders"), [(None, ()), ("ottomans", ("ottomans", "cossacks"))])
def test_a_town_that_is_fought_for_goes_to_whoever_is_left_in_it(winner, holders):
    campaign = fight(march(four(), Mu1="5,4 4,4", Ot1="4,5 4,4"), "Iasi", winner, muscovy=0, ottomans=0)
    assert campaign.report().towns["Iasi"] == ()
    campaign = do(campaign, "retreat", hex="Iasi", to="4,3") if winner else campaign
    assert campaign.report().towns["Iasi"] == holders


@pytest.mark.parametrize(("lost", "own", "gift"), [(0, 6, 0), (6, 3, 0), (7, 1, 0), (16, 0, 0), (31, 0, 2), (46, 0, 4)])
def test_victories_and_losses_score_with_their_reasons(lost, own, gift):
    campaign = game(crown="division 20 at 4,3", muscovy="skirmish 6 at 1,1", cossacks="division 60 at 4,4")
    campaign = fight(march(campaign, Cr1="4,4"), "4,4", "crown", "historic", crown=0, cossacks=lost)
    assert pk(campaign) == {"crown": 3 + 6 + gift, "muscovy": 6 + gift, "cossacks": own}
    assert account(campaign, "crown").awards[0].reason == "a historic victory at Iasi (4,4), turn 1"


def test_other_alliances_change_who_fights_and_who_shares():
    campaign = march(four(settings={"alliances": ["crown, ottomans", "muscovy, cossacks"]}), Cr1="1,2", Ot1="4,5 4,4")
    assert pk(campaign) == {"crown": 11, "muscovy": 6, "ottomans": 11, "cossacks": 6}
    assert march(campaign, Cr1="2,2 3,3 4,3").report().contacts


@pytest.mark.parametrize(("idle_turns", "points"), [(1, 11), (2, 6)])
def test_a_secret_hex_must_be_reached_in_time(idle_turns, points):
    campaign = four(secrets={"crown": {"hex": "2,1", "by_turn": 2}})
    for _ in range(idle_turns):
        campaign = march(campaign)
    assert pk(march(campaign, Cr1="2,1 3,1"))["crown"] == points


@pytest.mark.parametrize(("hold", "points"), [(False, 11), (True, 6)])
def test_a_secret_hex_that_must_be_kept_is_lost_to_a_passing_enemy(hold, points):
    campaign = march(four(secrets={"muscovy": {"hex": "5,4", "hold": hold}}), Mu1="5,4 5,3")
    assert pk(campaign)["muscovy"] == 11
    assert pk(march(campaign, Ot1="4,5 5,5 5,4"))["muscovy"] == points


def test_an_ally_does_not_do_a_secret_task_and_the_umpire_has_the_last_word():
    campaign = march(four(secrets={"crown": {"hex": "5,4"}, "muscovy": {"hex": "5,3"}}), Mu1="5,4 5,3")
    assert (pk(campaign)["crown"], pk(campaign)["muscovy"]) == (6, 11)
    campaign = do(do(campaign, "secret", faction="crown"), "secret", faction="muscovy", done=False)
    assert (pk(campaign)["crown"], pk(campaign)["muscovy"]) == (11, 6)
