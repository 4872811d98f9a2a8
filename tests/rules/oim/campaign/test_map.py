import math
from itertools import combinations

import pytest

from planner.files import parse, validate
from planner.oim.campaign import Campaign, Setup
from planner.oim.campaign.graph import map_graph, shortest_way
from rules.errors import InputError
from rules.oim.campaign.hexes import OFF, CampaignMap, Hex, Layout
from ui.draw.oim.campaign_map import RADIUS, centre

AREA = CampaignMap(columns=7, rows=7, places={"Kamieniec Podolski": "3,1"})
TWO = "players: {crown: {starts: '1,1'}, ottomans: {starts: '5,5'}}"
MAP = "map: {columns: 5, rows: 5}\n"


@pytest.mark.parametrize(
    ("layout", "around"),
    [
        ("even columns down", "2,2 2,3 3,2 3,4 4,2 4,3"),
        ("odd columns down", "2,3 2,4 3,2 3,4 4,3 4,4"),
        ("even rows right", "2,2 2,3 2,4 3,2 3,4 4,3"),
        ("odd rows right", "2,3 3,2 3,4 4,2 4,3 4,4"),
    ],
)
def test_the_neighbours_of_a_hex(layout, around):
    assert " ".join(map(str, CampaignMap(columns=5, rows=5, layout=layout).neighbours(Hex(3, 3)))) == around


@pytest.mark.parametrize("layout", Layout)
def test_the_graph_joins_the_hexes_that_touch_in_the_drawing(layout):
    area = CampaignMap(columns=5, rows=6, layout=layout, impassable="2,2 5,6")
    pairs = combinations(area.open_hexes, 2)
    touching = {(a, b) for a, b in pairs if math.dist(centre(area, a), centre(area, b)) < 2 * RADIUS}
    assert {tuple(sorted(edge)) for edge in map_graph(area).edges} == touching
    assert len(map_graph(area)) == 5 * 6 - 2


def test_a_shortest_way_goes_round_impassable_hexes():
    walled = CampaignMap(columns=5, rows=5, impassable="2,1 2,2 2,3 2,4")
    # Down column 1 to row 5, through the gap at 2,5, and up column 3.
    assert len(shortest_way(walled, [Hex(1, 1)], Hex(3, 1))) - 1 == 4 + 2 + 4
    assert shortest_way(AREA, [Hex(4, 5)], OFF)[-1] == OFF
    assert len(shortest_way(AREA, [Hex(4, 5)], OFF)) - 1 == 2 + 1


@pytest.mark.parametrize(
    "text",
    [
        "3,1 4,4 1,2",
        "(3,1) (4,4) (1,2)",
        "3.1-4.4-1.2",
        "3, 1; 4, 4; 1, 2",
        "3,1,4,4,1,2",
        "3,1 -> 4,4 → 1,2.",
        "kamieniec podolski Jassy Suczawa",
        "(3,1)-(4,4)-(1,2)",
        "3,1 – IAȘI - 1,2",
    ],
)
def test_hexes_are_read_as_players_write_them(text):
    assert AREA.read(text) == ((3, 1), (4, 4), (1, 2))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("8,1", "not on the map"),
        ("0,1", "not on the map"),
        ("-1,1", "neither a hex"),
        ("3", "neither a hex"),
        ("3,1,4", "neither a hex"),
        ("Suceva", "did you mean 'Suceava'"),
        ("99999,1", "neither a hex"),
    ],
)
def test_what_is_no_hex_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        AREA.read(text)


@pytest.mark.parametrize("starts", ["'1,1 2,1'", "[1,1, 2,1]", "[[1, 1], [2, 1]]", "['1,1', '(2,1)']"])
def test_start_hexes_in_any_yaml_form(starts):
    text = f"{MAP}players:\n  - faction: Korona\n    starts: {starts}"
    assert parse(text.encode(), Setup, "file").players[0].starts == ((1, 1), (2, 1))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("map: {columns: 3, rows: 3}\n" + TWO, "Iasi: 4,4 is not on the map"),
        ("map: {columns: 41, rows: 5}\n" + TWO, "columns.*less than or equal to 40"),
        ("map: {columns: 5, rows: 5, impassable: '4,4'}\n" + TWO, "Iasi: 4,4 is impassable"),
        ("map: {columns: 5, rows: 5, impassable: '1,1'}\n" + TWO, "the Crown: starts: 1,1 is impassable"),
        ("map: {columns: 5, rows: 5, impassable: '4,5 4,4 5,4', towns: 'A 1,2; B 2,2'}\n" + TWO, "Ottomans: .* cut A"),
        ("map: {columns: 5, rows: 5, towns: {A: '1,2'}}\n" + TWO, "exactly 2 towns"),
        ("map: {columns: 5, rows: 5, places: {Jassy: '1,2'}}\n" + TWO, "two places are named 'Jassy'"),
        (MAP + TWO.replace("5,5", "1,1"), "also a start hex of an enemy"),
        (MAP + TWO.replace("ottomans", "muscovy"), "a player in each alliance"),
        (MAP + TWO.replace("ottomans", "korona"), "two players have this faction"),
        (MAP + TWO.replace("starts: '5,5'", "name: X"), "no start hexes are given for the Ottomans"),
        (MAP + TWO + "\nalliances: [[crown], [cossacks]]", "the Ottomans: .* exactly one of the two alliances"),
        (MAP + TWO.replace("'5,5'", "'5,5', secret: {text: X, hold: true}"), "needs a hex"),
        (MAP + TWO.replace("'5,5'", "'5,5', secret: {hex: '9,9'}"), "secret: 9,9 is not on the map"),
    ],
)
def test_a_set_up_that_cannot_be_played_names_its_fault(text, cause):
    with pytest.raises(InputError, match=cause):
        Campaign.start(parse(text.encode(), Setup, "file"))


def test_a_campaign_with_no_seed_gets_its_own():
    setup = validate({"map": AREA, "players": {"crown": {"starts": "1,1"}, "cossacks": {"starts": "5,5"}}}, Setup)
    assert len({Campaign.start(setup).setup.seed for _ in range(5)} - {None}) > 1
