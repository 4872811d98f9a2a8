import pytest

from planner.oim.campaign import Refused
from tests.support.oim_campaigns import account, do, fight, game, hexes, march, waiting

FAR = "skirmish 6 at 7,7"


def test_a_division_marches_three_hexes_and_a_skirmish_force_six():
    campaign = game(crown="division 20 at 1,1; skirmish 6 at 2,1", ottomans=FAR)
    campaign = march(campaign, Cr1="1,2 1,3 1,4", Cr2="2,2 2,3 2,4 2,5 2,6 2,7")
    assert hexes(campaign) == {"Cr1": "1,4", "Cr2": "2,7", "Ot1": "7,7"}
    assert (campaign.report().turn, campaign.report().impulse) == (2, 0)
    assert hexes(march(campaign)) == hexes(campaign)


@pytest.mark.parametrize(
    ("tag", "route", "cause"),
    [
        ("Cr1", "3,4 3,5 3,6 3,7", "4 hexes, but a division marches 3"),
        ("Cr2", "3,4 3,5 3,6 3,7 3,6 3,5 3,4", "7 hexes, but a skirmish force marches 6"),
        ("Cr1", "3,5", "not adjacent"),
        ("Cr1", "3,4 3,4", "not adjacent"),
        ("Cr1", "2,2", "impassable"),
        ("Cr1", "3,2 off", "not on the edge"),
        ("Cr2", "3,2 3,1 off 3,1", "cannot come back"),
    ],
)
def test_an_illegal_route_is_refused(tag, route, cause):
    campaign = game(area={"impassable": "2,2"}, crown="division 20 at 3,3; skirmish 6 at 3,3", ottomans=FAR)
    with pytest.raises(Refused, match=cause):
        do(campaign, "route", force=tag, hexes=route)


def test_a_route_may_begin_with_the_hex_where_the_force_stands():
    assert hexes(march(game(crown="division 20 at 1,1", ottomans=FAR), Cr1="1,1 1,2 1,3 1,4"))["Cr1"] == "1,4"


def contact_in_the_third_impulse():
    campaign = game(crown="skirmish 6 at 3,1; division 20 at 1,1; skirmish 6 at 6,1", ottomans="skirmish 6 at 3,7")
    return march(campaign, Cr1="3,2 3,3 3,4 3,5", Ot1="3,6 3,5 3,4 3,3", Cr2="1,2 1,3 1,4", Cr3="6,2 6,3 6,4 6,5 6,6")


def test_a_contact_stops_everyone():
    """After three impulses a division has stepped once."""
    campaign = contact_in_the_third_impulse()
    assert hexes(campaign) == {"Cr1": "3,4", "Ot1": "3,4", "Cr2": "1,2", "Cr3": "6,4"}
    for order in [{"do": "march"}, {"do": "route", "force": "Cr3"}, {"do": "withdraw", "force": "Cr2"}, {"do": "end"}]:
        with pytest.raises(Refused, match="3,4 waits for the result"):
            campaign.after(order)


def test_after_the_battle_routes_go_on_or_change():
    campaign = do(
        fight(contact_in_the_third_impulse(), "3,4", "crown", crown=0, ottomans=0), "retreat", hex="3,4", to="4,4"
    )
    with pytest.raises(Refused, match="has 2 left"):  # impulses 4 and 6
        do(campaign, "route", force="Cr2", hexes="2,2 2,3 2,4")
    # The winner and the bystander keep their routes, and the loser's has lapsed.
    assert hexes(march(campaign, Cr2="2,2 2,3")) == {"Cr1": "3,5", "Ot1": "4,4", "Cr2": "2,3", "Cr3": "6,6"}


def test_allies_pass_through_each_other_and_an_enemy_may_follow_a_hex_behind():
    campaign = game(crown="skirmish 6 at 3,2", muscovy="skirmish 6 at 3,3", ottomans="skirmish 6 at 3,1")
    campaign = march(campaign, Cr1="3,3 3,4", Mu1="3,2 4,2", Ot1="2,1 3,2")
    assert (hexes(campaign), waiting(campaign)) == ({"Cr1": "3,4", "Mu1": "4,2", "Ot1": "3,2"}, [])


@pytest.mark.parametrize(("division", "scouts"), [("3,3", "3,5"), ("3,5", "3,3")])
def test_enemies_who_would_swap_hexes_meet_in_that_of_the_slower(division, scouts):
    campaign = game(crown=f"division 20 at {division}", ottomans=f"skirmish 6 at {scouts}")
    campaign = march(campaign, Cr1="3,4", Ot1=f"3,4 {division}")
    assert waiting(campaign) == [(division, "detach", "Cr1", "Ot1")]


def test_a_division_that_was_held_up_has_only_its_remaining_steps():
    campaign = march(game(crown="division 20 at 3,3", ottomans="skirmish 6 at 3,5"), Cr1="3,4 3,5 3,6", Ot1="3,4 3,3")
    assert campaign.report().forces[0].route == ((3, 4), (3, 5))


def test_equals_who_would_swap_meet_by_a_seeded_die():
    def meeting(seed):
        campaign = game(settings={"seed": seed}, crown="skirmish 6 at 3,3", ottomans="skirmish 6 at 3,4")
        [(hex, *_)] = waiting(march(campaign, Cr1="3,4", Ot1="3,3"))
        return hex

    meetings = [meeting(seed) for seed in range(12)]
    assert set(meetings) == {"3,3", "3,4"}
    assert [meeting(seed) for seed in range(12)] == meetings


def test_a_force_that_leaves_the_map_is_gone_and_not_lost():
    campaign = march(game(crown="division 20 at 3,2; skirmish 6 at 1,1", ottomans=FAR), Cr1="3,1 off")
    assert dict(account(campaign, "crown").ps) == {"formed": 26, "on_map": 6, "lost": 0, "withdrawn": 0, "gone": 20}


def test_nobody_marches_until_all_have_formed():
    with pytest.raises(Refused, match="the Ottomans must form forces first"):
        march(game(crown="division 20 at 3,2", ottomans=FAR).undo())


def test_the_campaign_ends_after_its_last_turn():
    campaign = march(game(settings={"turns": 2}, crown="division 20 at 3,2", ottomans=FAR))
    assert not campaign.report().over
    campaign = do(march(campaign), "secret", faction="ottomans")
    assert campaign.report().summary == "The campaign is over, and is won by the Ottomans with 11 PK."
    with pytest.raises(Refused, match="is over"):
        march(campaign)
