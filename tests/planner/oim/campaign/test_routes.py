import pytest

from planner.oim.campaign import route_towards, routes_in
from planner.oim.campaign.routes import route_through
from rules.errors import InputError
from rules.oim.campaign.hexes import hexes_text
from tests.support.oim_campaigns import game, hexes, march


def start():
    return game(crown="division 20 at 3,1; skirmish 6 at 5,1", ottomans="skirmish 6 at 7,7")


def routes(campaign):
    return [hexes_text(force.route) for force in campaign.report().forces]


def test_a_force_heads_for_a_far_goal_turn_by_turn():
    campaign = march(route_towards(start(), "Cr1", "3,6"))
    assert hexes(campaign)["Cr1"] == "3,4"
    assert routes(route_towards(campaign, "Cr1", "3,6"))[0] == "3,5 3,6"


def test_clicks_lead_a_route_on_and_take_it_back_in_one_entry():
    campaign, seen = start(), []
    for hex in ("5,2", "5,5", "5,5", "5,3", "5,1", "5,1"):
        campaign = route_through(campaign, "Cr2", hex)
        seen.append(routes(campaign)[1])
    assert seen == ["5,2", "5,2 5,3 5,4 5,5", "5,2 5,3 5,4", "5,2 5,3", "", ""]
    assert len(campaign.log) == len(start().log) + 1


def test_a_click_beyond_reach_leads_as_far_as_the_force_can_go():
    campaign = route_through(start(), "Cr1", "3,7")
    assert routes(campaign)[0] == "3,2 3,3 3,4"
    with pytest.raises(InputError, match="a division marches 3"):
        route_through(campaign, "Cr1", "3,7")


def test_a_players_message_gives_all_his_routes():
    assert routes(routes_in(start(), "Korona", "```text\n> Cr1: (3,2) → (3,3)\r\n\r\n- cr2 5,2")) == [
        "3,2 3,3",
        "5,2",
        "",
    ]
    assert routes(routes_in(route_towards(start(), "Cr1", "3,6"), "crown", "crown no 1: stay")) == ["", "", ""]


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("Cr1: 3,2\nOt1: 7,6", "line 2: no force of the Crown on the map is called 'Ot1'"),
        ("ottomans/ottomans no 1: 7,6", "no force of the Crown"),
        ("Cr1: 3,3", "line 1: .* not adjacent"),
        ("Cr1", "should read like"),
        (" \n", "give a line for each force"),
    ],
)
def test_a_message_with_a_fault_or_anothers_force_is_refused(message, cause):
    with pytest.raises(InputError, match=cause):
        routes_in(start(), "crown", message)
