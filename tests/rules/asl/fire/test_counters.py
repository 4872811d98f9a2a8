"""What counters do to sight and cover, and the facts of a shot. The enemy in E1 looks down column E."""

import pytest

from planner.asl import enemy_fire, los
from rules.asl.fire.field_of_fire import field_of_fire
from rules.asl.fire.firepower import fire_groups
from rules.asl.fire.targets import Stance, Target
from rules.asl.rule_sets import RULE_SETS
from rules.asl.sight import tracing
from rules.asl.stack_notation import parse_stack
from rules.asl.units import State
from tests.support.shots import modifiers_of, only_shot, shot_on_path
from tests.support.sight import hidden, look
from tests.support.tables import game

OPEN = {"FFNAM": -1, "FFMO": -1}


def table(*counters, board=None, enemies=("E1",), **scenario):
    return game({"rows": 16} | (board or {}), enemies=enemies, counters=counters, **scenario)


def exposure(table, at, **target):
    situation = table.situation
    return field_of_fire(situation).exposure(situation.enemies[0][0], Target(situation.map.location(at), **target))


@pytest.mark.parametrize("kind", ["foxhole", "trench"])
def test_a_foxhole_gives_two_in_place_of_any_other_tem_to_those_inside(kind):
    dug = table(f"E4={kind}", f"G4={kind}", board={"terrain": {"woods": "G4"}})
    assert modifiers_of(exposure(dug, "E4")) == OPEN
    assert modifiers_of(exposure(dug, "E4", dug_in=True)) == {"FFNAM": -1, kind: 2}
    assert modifiers_of(exposure(dug, "G4", dug_in=True, stance=Stance.STANDING)) == {kind: 2}


def test_a_step_between_trenches_has_no_ffnam():
    assert modifiers_of(exposure(table("E4=trench"), "E4", dug_in=True, along_trench=True)) == {"trench": 2}


def test_from_inside_a_foxhole_a_hedge_hides_all_but_adjacent_or_higher_hexes():
    board = {"hexsides": {"hedge": "E4/E5"}, "levels": {1: "E9"}}
    inside, outside = (table("E4=foxhole", board=board, enemies=[f"E4={who}"]) for who in ("squad", "outside squad"))
    assert (hidden(inside, "E4", "E2 E5 E6 E9"), hidden(outside, "E4", "E2 E5 E6 E9")) == ("E6", "")
    assert [bool(enemy_fire(each, "E6").hexes["E6"].fire) for each in (inside, outside)] == [False, True]
    below = table("E4=foxhole", board=board, enemies=["E7"])
    assert (exposure(below, "E4").modifier, exposure(below, "E4", dug_in=True)) == (-1 + 1, None)


def test_nobody_in_a_foxhole_holds_wall_advantage():
    dug = table("E3=foxhole", board={"hexsides": {"wall": "E3/E4"}}, enemies=["E3"])
    assert modifiers_of(only_shot(dug, "E4")) == {"FFNAM": -1, "wall": 2}


@pytest.mark.parametrize(("enemy", "added"), [("squad", {"on wire": 1}), ("past-wire squad", {})])
def test_wire_is_no_cover_and_no_hindrance_but_a_firer_on_it_adds_one(enemy, added):
    wired = table("E1=wire", "E3=wire", "E4=wire", enemies=[f"E1={enemy}"])
    assert modifiers_of(only_shot(wired, "E4")) == OPEN | added


def test_a_roadblock_is_a_wall_with_no_gap():
    blocked = table("E3/E4=roadblock", board={"roads": {"dirt": ["E2 E3 E4 E5"]}})
    assert modifiers_of(only_shot(blocked, "E4")) == {"FFNAM": -1, "roadblock": 2}
    assert (hidden(blocked, "E1", "E3 E4 E5 E9 C5"), hidden(blocked, "E3", "E9")) == ("E5 E9", "")
    assert look(table("E3/E4=roadblock", board={"levels": {1: "E1"}}), "E1", "E6") == 0


def test_a_roadblock_runs_on_into_a_building_at_its_end():
    """The line from D1 to E6 passes between the end of the roadblock and the building in D3."""
    house = {"buildings": [{"material": "stone", "hexes": "D3"}]}
    tables = table(board=house), table("E3/E4=roadblock"), table("E3/E4=roadblock", board=house)
    assert [look(each, "D1", "E6") for each in tables] == [0, 0, None]


@pytest.mark.parametrize(
    ("counter", "inside", "behind"),
    [
        ("wreck", {"wreck": 1}, {"wreck hindrance": 1}),
        ("AFV", {"AFV": 1}, {"AFV hindrance": 1}),
        ("enemy abandoned AFV", {"AFV": 1}, {"AFV hindrance": 1}),
        ("enemy AFV", {"FFMO": -1}, {"AFV hindrance": 1}),
        ("moving AFV", {"FFMO": -1}, {"FFMO": -1}),
        ("vehicle truck", {"FFMO": -1}, {"FFMO": -1}),
        ("burning wreck", {"smoke": 2}, {"smoke": 2}),
        ("blaze", {"smoke": 2}, {"smoke": 2}),
        ("smoke +3", {"smoke": 3}, {"smoke": 3}),
        ("smoke +2", {"smoke": 2}, {"smoke": 2}),
        ("WP +1", {"smoke": 1}, {"smoke": 1}),
    ],
)
def test_vehicles_fires_and_smoke_as_cover_and_hindrance(counter, inside, behind):
    there = table(f"E4={counter}")
    assert [modifiers_of(exposure(there, at)) for at in ("E4", "E6")] == [
        {"FFNAM": -1} | each for each in (inside, behind)
    ]


def test_assault_movement_to_a_wreck_is_at_plus_one_unless_there_is_other_tem():
    assert exposure(table("E4=wreck"), "E4", stance=Stance.ASSAULT).modifier == 1
    assert modifiers_of(exposure(table("E4=wreck", board={"terrain": {"woods": "E4"}}), "E4")) == {
        "FFNAM": -1,
        "woods": 1,
    }


def test_a_wreck_adds_to_grain_and_hinders_only_on_its_level():
    assert look(table("E3=wreck", "E3=wreck", board={"terrain": {"grain": "E3"}}), "E1", "E5") == 1 + 1
    assert look(table("E3=wreck", board={"levels": {1: "E1"}}), "E1", "E5") == 0


def test_a_wreck_hinders_only_if_both_ends_see_it():
    """Row 4 runs along the south side of F3. The woods in D3 hide that hex from A4, but not from E4."""
    wreck = table("F3=wreck", board={"terrain": {"woods": "D3"}})
    assert (hidden(wreck, "A4", "F3"), look(wreck, "A4", "G4"), look(wreck, "E4", "G4")) == ("F3", 0, 1)


def test_a_location_counts_three_smoke_at_most_and_six_in_all_block():
    smoky = table("E3=smoke +3", "E3=WP +2", "E5=smoke +3")
    assert [look(smoky, "E1", at) for at in ("E4", "E6")] == [3, None]


def test_no_shot_where_firing_out_of_smoke_makes_six():
    assert enemy_fire(table("E1=smoke +3", "E3=smoke +2"), "E4").hexes["E4"].fire == ()


@pytest.mark.parametrize(("counter", "by_level"), [("smoke +2", [2, 0, 0, 0]), ("WP +2", [2, 2, 2, 0])])
def test_smoke_is_two_levels_high_and_wp_four(counter, by_level):
    hills = (table(f"E3={counter}", board={"levels": {level: "E1 E5"}}) for level in (1, 2, 3, 4))
    assert [look(each, "E1", "E5") for each in hills] == by_level


def test_a_floor_above_the_smoke_of_its_hex_is_clear_of_it():
    tower = table("E4=smoke", board={"buildings": [{"material": "stone", "hexes": "E4 E5", "stairs": "E4"}]})
    assert [look(tower, "E1", floor) for floor in ("E4@1", "E4@2")] == [2, 0]


def test_a_new_counter_traces_no_line_again(monkeypatch):
    before = table()
    los(before, "E1")
    monkeypatch.setattr(tracing, "trace", None)
    after = table("E3=smoke", "E6/E7=roadblock")
    assert (los(after, "E1").hexes["E5"].hindrance, los(after, "E1").hexes["E9"].blocked) == (2, True)


def test_open_ground_is_judged_for_each_enemy_within_16_hexes_armed_or_not():
    watched = table(board={"rows": 20, "terrain": {"grain": "D2"}}, enemies=["E1=8-0"])
    assert [exposure(watched, at, stance=Stance.STANDING).open_ground for at in ("E17", "C4")] == [True, False]
    assert exposure(watched, "E18") is None


def groups(stack):
    return fire_groups(parse_stack(stack), RULE_SETS["asl"])


def test_the_parts_of_a_location():
    (group,) = groups("4-6-7 + MMG, pinned 4-6-7 + LMG, first-fired 2-4-7, 8-0, 9-2, pinned 10-3")
    parts = [(part.name, sum(gun.strength(3) for gun in part.guns), part.rof, part.mark) for part in group.parts]
    assert parts == [
        ("small arms", 4 + 4 / 2, 0, None),
        ("small arms", 2, 0, State.FIRST_FIRED),
        ("MMG", 5, 2, None),
        ("LMG", 3 / 2, 0, None),
    ]
    assert group.leadership.value == -2


def test_a_leader_mans_an_mg_or_directs():
    ways = [(group.firepower, group.director and group.director.name) for group in groups("4-6-7, 9-1 + MMG")]
    assert ways == [(4 + 5 / 2, None), (4, "9-1")]


@pytest.mark.parametrize(
    ("stack", "columns"),
    {
        "4-6-7": 1,
        "4-3-6": 2,
        "4-6-7, 4-3-6": 2,
        "hero": 0,
        "fanatic 4-6-7": 0,
        "berserk 4-6-7": 0,
        "british 4-5-7": 0,
        "british 4-4-7": 1,
        "finnish 5-3-8": 0,
        "finnish 4-3-7": 2,
    }.items(),
)
def test_who_cowers(stack, columns):
    assert groups(stack)[0].parts[0].cowering == columns


@pytest.mark.parametrize(
    ("counters", "board", "path", "modifiers"),
    [
        (["E4=trench", "E5=trench"], {}, "E5 E4", {"trench": 2}),
        ([], {"terrain": {"shellholes": "E4"}}, "E5 E4@cover", {"FFNAM": -1, "shellholes": 1}),
        ([], {"terrain": {"woods": "E4"}, "roads": {"dirt": ["E3 E4 E5"]}}, "E5 E4@cover", {"FFNAM": -1, "woods": 1}),
    ],
)
def test_fire_follows_the_price_that_the_step_paid(counters, board, path, modifiers):
    assert modifiers_of(shot_on_path(table(*counters, board=board), path)) == modifiers
