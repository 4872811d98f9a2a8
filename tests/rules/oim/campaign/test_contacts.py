import pytest

from planner.oim.campaign import Refused
from rules.errors import InputError
from tests.support.oim_campaigns import account, do, fight, game, hexes, march, strengths, waiting


def attack(own, enemy, **others):
    """The Crown's first force steps from 3,2 onto the Ottomans' first, at 3,3."""
    return march(game(crown=f"{own} at 3,2", ottomans=f"{enemy} at 3,3", **others), Cr1="3,3")


def news(campaign, faction):
    return " ".join(each.text for each in campaign.report(faction).news)


def test_the_worked_example_of_skirmish_losses():
    """11 PS that lose 17 of 25 cohesion lose 7. The other side loses 6 × 1 ÷ 12 = ½, which rounds up."""
    points = {"lost": {"crown": 17, "ottomans": 1}, "cohesion": {"crown": 25, "ottomans": 12}}
    campaign = do(
        attack("skirmish 11", "skirmish 6"), "result", hex="3,3", winner="Turcja", victory="taktyczne", **points
    )
    assert strengths(campaign) == {"Cr1": 4, "Ot1": 5}
    [contact] = campaign.report().contacts
    assert (contact.waits_for, contact.decides) == ("retreat", "ottomans")


def test_cohesion_is_the_rosters_unless_it_is_given():
    assert strengths(fight(attack("skirmish 9", "skirmish 6"), "3,3", crown=2, ottomans=3)) == {"Cr1": 6, "Ot1": 3}


def test_a_beaten_skirmish_force_goes_to_any_hex_that_the_winner_names():
    campaign = fight(
        attack("skirmish 6", "skirmish 6", area={"impassable": "2,2"}), "3,3", "crown", crown=0, ottomans=0
    )
    assert hexes(do(campaign, "retreat", hex="3,3", to="5,5")) == {"Cr1": "3,3", "Ot1": "5,5"}
    for hex in ("3,3", "2,2", "off"):
        with pytest.raises(Refused, match="another hex of the map"):
            do(campaign, "retreat", hex="3,3", to=hex)


def test_a_retreat_onto_an_enemy_is_a_new_contact():
    campaign = fight(
        attack("skirmish 6", "skirmish 6", muscovy="skirmish 6 at 3,4"), "3,3", "crown", crown=0, ottomans=0
    )
    assert waiting(do(campaign, "retreat", hex="3,3", to="3,4")) == [("3,4", "battle", "Mu1", "Ot1")]


@pytest.mark.parametrize("force", ["skirmish 6", "division 20"])
def test_after_a_draw_the_later_arrival_goes_back(force):
    campaign = fight(attack(force, force), "3,3", crown=0, ottomans=0)
    assert (hexes(campaign), waiting(campaign)) == ({"Cr1": "3,2", "Ot1": "3,3"}, [])


@pytest.mark.parametrize("force", ["skirmish 6", "division 20"])
def test_after_a_draw_both_go_back_if_they_came_together(force):
    campaign = march(game(crown=f"{force} at 3,2", ottomans=f"{force} at 3,4"), Cr1="3,3", Ot1="3,3")
    assert hexes(fight(campaign, "3,3", crown=0, ottomans=0)) == {"Cr1": "3,2", "Ot1": "3,4"}


def test_after_a_draw_that_wipes_out_one_side_the_other_stays():
    assert hexes(fight(attack("skirmish 6", "skirmish 6"), "3,3", crown=0, ottomans=6)) == {"Cr1": "3,3"}


def test_a_force_that_loses_everything_is_gone_at_once():
    campaign = fight(attack("skirmish 6", "skirmish 5"), "3,3", "crown", crown=0, ottomans=6)
    assert (strengths(campaign), waiting(campaign), account(campaign, "ottomans").ps.lost) == ({"Cr1": 6}, [], 5)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"lost": {"crown": 1}}, "of both"),
        ({"lost": {"crown": 7, "ottomans": 0}}, "from 0 to 6, not 7"),
        ({"lost": {"crown": -1, "ottomans": 0}}, "greater than or equal to 0"),
        ({"lost": {"crown": 0, "ottomans": 0}, "winner": "cossacks", "victory": 1}, "without the Cossacks"),
        ({"lost": {"crown": 0, "ottomans": 0}, "winner": "crown"}, "both the winner and the victory"),
        ({"lost": {"crown": 0, "ottomans": 0}, "hex": "4,4"}, "no contact at 4,4; there is one at 3,3"),
    ],
)
def test_a_result_that_cannot_be_is_refused(fields, cause):
    with pytest.raises(InputError, match=cause):
        do(attack("skirmish 6", "skirmish 6"), "result", **{"hex": "3,3"} | fields)


def test_a_division_that_declines_shows_its_roster_but_not_its_reserve():
    campaign = attack("division 27", "skirmish 6", muscovy="skirmish 6 at 3,4", cossacks="skirmish 6 at 4,3")
    assert campaign.report().contacts[0].decides == "crown"
    campaign = do(campaign, "decline", hex="3,3")
    assert "Corps, 12 PS: Colonel; Cavalry (6 Horse); Cavalry (2) (6 Horse); Dragoons (4 Dragoons)" in news(
        campaign, "ottomans"
    )
    assert "27" not in news(campaign, "ottomans")
    assert campaign.report().contacts[0].decides == "ottomans"
    for hex in ("3,4", "3,5", "off"):
        with pytest.raises(Refused, match="adjacent hex that is free of its enemies"):
            do(campaign, "retreat", hex="3,3", to=hex)
    campaign = do(campaign, "retreat", hex="3,3", to="4,3")
    assert (hexes(campaign)["Cr1"], hexes(campaign)["Ot1"], waiting(campaign)) == ("3,3", "4,3", [])
    assert "4,3" not in news(campaign, "crown")


def detachment_meets_skirmishers():
    campaign = do(attack("skirmish 6", "division 27"), "detach", division="Ot1", ps=5)
    assert waiting(campaign) == [("3,3", "battle", "Ot2", "Cr1")]
    return campaign


def test_a_beaten_detachment_rejoins_and_betrays_the_strength_of_its_division():
    """Core and two levels have cohesion 11, so 4 lost cost 5 × 4 ÷ 11 = 2 PS."""
    campaign = fight(detachment_meets_skirmishers(), "3,3", "crown", crown=0, ottomans=4)
    assert strengths(campaign) == {"Cr1": 6, "Ot1": 25}
    assert "has 25 PS" in news(campaign, "crown")
    assert waiting(campaign) == [("3,3", "evade", "Ot1", "Cr1")]
    assert account(campaign, "crown").pk == 1 + 6


def test_a_detachment_that_wins_stays_out_and_names_the_retreat():
    campaign = fight(detachment_meets_skirmishers(), "3,3", "ottomans", crown=0, ottomans=0)
    assert (strengths(campaign), waiting(campaign)) == (
        {"Cr1": 6, "Ot1": 22, "Ot2": 5},
        [("3,3", "retreat", "Ot2", "Cr1")],
    )
    assert "22" not in news(campaign, "crown")


def test_a_detachment_that_draws_is_not_destroyed_by_those_who_are_leaving():
    campaign = do(fight(detachment_meets_skirmishers(), "3,3", crown=0, ottomans=8), "retreat", hex="3,3", to="3,2")
    assert strengths(campaign) == {"Cr1": 6, "Ot1": 22, "Ot2": 1}


def test_divisions_pay_from_the_reserve_first():
    campaign = fight(attack("division 20", "division 20"), "3,3", "crown", "historic", crown=8, ottomans=10)
    crown, ottomans = campaign.report().forces
    assert (crown.ps, crown.reserve, crown.roster.ps) == (12, 0, 12)
    # Cavalry, Cavalry and Dragoons are the least that these regiments field; a Levy would be a new kind.
    assert (ottomans.ps, ottomans.roster) == (10, None)
    with pytest.raises(InputError, match="from 0 to 20, not 21"):
        fight(attack("division 20", "division 20"), "3,3", crown=21, ottomans=0)


def test_a_beaten_division_needs_an_empty_adjacent_hex():
    campaign = attack("division 20", "division 20", muscovy="skirmish 6 at 3,4", cossacks="skirmish 6 at 4,3")
    campaign = fight(campaign, "3,3", "crown", crown=0, ottomans=0)
    assert [str(hex) for hex in campaign.report().contacts[0].choices] == ["2,2", "2,3", "3,2", "4,2"]
    for hex in ("3,4", "4,3", "3,5", "off"):
        with pytest.raises(Refused, match="empty adjacent hex"):
            do(campaign, "retreat", hex="3,3", to=hex)


def test_a_division_that_is_driven_off_the_map_is_not_lost():
    campaign = march(game(crown="division 20 at 3,2", ottomans="division 20 at 3,1"), Cr1="3,1")
    campaign = do(fight(campaign, "3,1", "crown", crown=0, ottomans=5), "retreat", hex="3,1", to="off")
    assert dict(account(campaign, "ottomans").ps) == {"formed": 20, "on_map": 0, "lost": 5, "withdrawn": 0, "gone": 15}


@pytest.mark.parametrize(("neighbour", "choices", "lost"), [("muscovy", [], 20), ("cossacks", [((3, 4),)], 0)])
def test_a_surrounded_division_falls_back_on_friends_or_is_destroyed(neighbour, choices, lost):
    crown = "division 20 at 3,2; skirmish 6 at 3,2"
    others = {neighbour: "skirmish 6 at 3,4"}
    campaign = game(area={"impassable": "2,2 2,3 4,2 4,3"}, crown=crown, ottomans="division 20 at 3,3", **others)
    campaign = fight(march(campaign, Cr1="3,3"), "3,3", "crown", crown=0, ottomans=0)
    assert [contact.choices for contact in campaign.report().contacts] == choices
    assert account(campaign, "ottomans").ps.lost == lost


@pytest.mark.parametrize(("cohesion_lost", "survives"), [(3, True), (4, False)])
def test_a_force_below_its_smallest_roster_is_destroyed_at_its_next_contact(cohesion_lost, survives):
    campaign = fight(attack("skirmish 6", "skirmish 6"), "3,3", "crown", crown=0, ottomans=cohesion_lost)
    campaign = do(campaign, "retreat", hex="3,3", to="3,4")
    assert strengths(campaign)["Ot1"] == 6 - cohesion_lost
    campaign = march(campaign, Cr1="3,4")
    assert (bool(waiting(campaign)), account(campaign, "ottomans").ps.lost) == (survives, 3 if survives else 6)
    assert campaign.report().impulse == 2


def test_many_forces_in_one_hex_are_settled_in_order():
    """Skirmishers fight first, the earlier arrival before the later; then they meet divisions; divisions fight last."""
    armies = {"crown": "division 20 at 3,2; skirmish 6 at 3,1", "muscovy": "skirmish 6 at 3,3"}
    campaign = game(**armies, ottomans="division 20 at 3,4; skirmish 6 at 3,5")
    campaign = march(campaign, Cr1="3,3", Cr2="3,2 3,3", Ot1="3,3", Ot2="3,4 3,3")
    assert waiting(campaign) == [("3,3", "battle", "Mu1", "Ot2")]
    assert [each.waits_for for each in campaign.report("crown").contacts] == [None]
    campaign = do(fight(campaign, "3,3", "ottomans", muscovy=0, ottomans=0), "retreat", hex="3,3", to="2,2")
    assert waiting(campaign) == [("3,3", "battle", "Cr2", "Ot2")]
    campaign = do(fight(campaign, "3,3", "crown", crown=0, ottomans=0), "retreat", hex="3,3", to="4,3")
    assert waiting(campaign) == [("3,3", "detach", "Ot1", "Cr2")]
    campaign = do(do(campaign, "decline", hex="3,3"), "retreat", hex="3,3", to="3,2")
    assert waiting(campaign) == [("3,3", "battle", "Cr1", "Ot1")]


def test_contacts_in_different_hexes_are_settled_in_any_order():
    campaign = game(crown="skirmish 6 at 1,1; skirmish 6 at 5,1", ottomans="skirmish 6 at 1,3; skirmish 6 at 5,2")
    campaign = march(campaign, Cr1="1,2", Ot1="1,2", Cr2="5,2")
    assert [hex for hex, *_ in waiting(fight(campaign, "5,2", crown=0, ottomans=0))] == ["1,2"]
    assert [hex for hex, *_ in waiting(fight(campaign, "Suceava", crown=0, ottomans=0))] == ["5,2"]
