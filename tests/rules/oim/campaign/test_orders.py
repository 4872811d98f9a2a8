"""Who owes orders, where a beaten skirmish force may go, and who wins."""

import pytest

from planner.oim.campaign import Refused, routes_in
from tests.support.oim_campaigns import do, fight, game, hexes, march
from ui.words.oim.campaign import message


def owing(campaign):
    return [force.tag for force in campaign.report().forces if force.owes_orders]


def battle(**settings):
    return march(game(crown="skirmish 6 at 3,2", ottomans="skirmish 6 at 3,3", settings=settings), Cr1="3,3")


@pytest.mark.parametrize("words", ["", "stay", "Stoi.", "3,3", "3,4"])
def test_an_order_to_stay_counts_until_the_turn_ends(words):
    campaign = game(crown="division 20 at 3,3", ottomans="skirmish 6 at 7,7")
    ordered = routes_in(campaign, "crown", f"Cr1: {words}")
    assert (owing(campaign), owing(ordered), owing(march(ordered))) == (["Cr1", "Ot1"], ["Ot1"], ["Cr1", "Ot1"])
    assert ordered.report().summary == "Turn 1: routes are given for 1 of 2 forces. Orders are due from the Ottomans."
    assert ordered.report("ottomans") == campaign.report("ottomans")


def test_after_a_halt_only_a_force_whose_route_has_lapsed_owes_orders():
    assert owing(do(fight(battle(), "3,3", "crown", crown=0, ottomans=0), "retreat", hex="3,3", to="3,4")) == ["Ot1"]
    assert owing(fight(battle(), "3,3", crown=0, ottomans=0)) == ["Cr1"]  # a draw sends the later arrival back


def test_a_new_detachment_owes_orders():
    campaign = do(game(crown="division 20 at 3,3", ottomans="skirmish 6 at 7,7"), "route", force="Cr1")
    assert owing(do(campaign, "detach", division="Cr1", ps=4)) == ["Cr2", "Ot1"]


def test_a_set_up_may_keep_a_beaten_skirmish_force_to_the_adjacent_hexes():
    beaten = fight(battle(adjacent_retreat=True), "3,3", "crown", crown=0, ottomans=0)
    assert " ".join(map(str, beaten.report().contacts[0].choices)) == "2,2 2,3 3,2 3,4 4,2 4,3"
    assert "Name an adjacent hex" in beaten.report("crown").contacts[0].text
    assert hexes(do(beaten, "retreat", hex="3,3", to="3,4"))["Ot1"] == "3,4"
    with pytest.raises(Refused, match="goes to an adjacent hex"):
        do(beaten, "retreat", hex="3,3", to="3,5")


def test_the_last_report_names_the_winner_and_gives_the_whole_score():
    """The Ottomans lose 48 of 60 PS, a rout. The Crown has 1 for its victory, 6 for no loss and 4 for that rout."""
    met = march(game(crown="division 20 at 3,2", ottomans="division 48 at 3,3"), Cr1="3,3")
    ended = do(fight(met, "3,3", "crown", crown=0, ottomans=48), "end")
    for faction in ("crown", "ottomans"):
        text = message(ended.report(faction))
        assert "is won by the Crown with 11 PK.\n- The Crown: 11 PK\n- The Ottomans: 0 PK" in text
        assert "so far" not in text
    assert "Your final PK: 11." in message(ended.report("crown"))
    assert (met.report("crown").winners, met.report("crown").final_pk) == (None, None)


def test_a_tie_names_all_who_share_the_victory():
    ended = do(game(crown="skirmish 6 at 3,2", cossacks="skirmish 6 at 7,7"), "end")
    assert ended.report("crown").winners == ("crown", "cossacks")
    assert ended.report().summary.endswith("won jointly by the Crown and the Cossacks with 6 PK each.")
    assert "wspólnym zwycięstwem Korony i Kozaków z wynikiem po 6 PK" in ended.report("crown", "pl").summary
