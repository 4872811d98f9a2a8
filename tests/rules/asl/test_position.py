"""Units with nations and states, the counters on the map, and the file that holds them."""

import random
from pathlib import Path

import pytest

from planner.asl import Scenario, read_scenario, set_up
from planner.files import parse, stored_data, to_yaml
from rules.asl.map_counters import CounterKind, MapCounter, parse_counter, place_name, write_counter
from rules.asl.nations import Nation
from rules.asl.stack_notation import parse_stack, write_stack
from rules.asl.units import State
from rules.errors import InputError
from tests.support.tables import game


@pytest.mark.parametrize(
    ("nations", "light", "medium", "heavy"),
    [
        ("german, finnish", (3, 8), (5, 12, 3), (7, 16, 4)),
        ("russian", (2, 6), (4, 10, 5), (6, 12, 5)),
        ("american", (2, 6), (4, 10, 3), (6, 12, 5)),
        ("british", (2, 7), (4, 12, 4), (6, 14, 5)),
        ("italian", (2, 5), (4, 10, 4), (6, 12, 5)),
        ("french, allied minor", (2, 6), (4, 11, 4), (6, 12, 5)),
        ("japanese", (2, 6), (4, 11, 3), (6, 14, 5)),
        ("axis minor", (2, 7), (4, 10, 4), (6, 12, 5)),
    ],
)
def test_a_machine_gun_has_its_nations_values(nations, light, medium, heavy):
    for nation in nations.split(", "):
        (unit,) = parse_stack(f"{nation} squad + LMG + MMG + HMG")
        assert [item.fires_as for item in unit.items] == [(*light, 1, 1), (*medium, 2), (*heavy, 3)]
        assert unit.pp == 1 + medium[2] + heavy[2]


def test_foreign_dismantled_and_malfunctioned_weapons():
    (unit,) = parse_stack("6-4-8 + LMG (r) + dm russian HMG + malf MMG + dm german HMG", Nation.FINNISH)
    assert [item.pp for item in unit.items] == [1, 3, 3, 2]  # 5 and 4 PP halved, rounded up
    assert [item.fires_as and item.fires_as[:2] for item in unit.items] == [(2, 6), None, None, (3, 8)]


@pytest.mark.parametrize(
    ("text", "kind", "inexperienced"),
    [
        ("italian 3-4-7", "squad", False),
        ("italian 3-4-6", "squad", False),
        ("american 3-4-7", "half-squad", False),
        ("russian 2-2-6", "half-squad", True),
        ("2-3-6", "half-squad", True),
        ("finnish 4-3-7", "squad", True),
        ("finnish 10-0", "leader", False),
        ("finnish 9-0", "leader", False),
        ("russian 10-0", "commissar", False),
        ("first line 4-6-7", "squad", False),
    ],
)
def test_values_are_read_by_nation(text, kind, inexperienced):
    (unit,) = parse_stack(text)
    assert (unit.kind, unit.inexperienced) == (kind, inexperienced)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("russian squad", (4, 4, 7, 0)),
        ("broken(7) 3-2-8", (3, 2, 7, 0)),
        ("berserk 4-4-7", (4, 4, 10, 0)),
        ("fanatic 4-4-7", (4, 4, 8, 0)),
        ("9-2", (0, 0, 9, -2)),
        ("wounded 9-2", (0, 0, 8, -1)),
        ("6+1", (0, 0, 6, 1)),
        ("american ?", (6, 6, 6, 0)),
    ],
)
def test_firepower_range_morale_and_leadership(text, values):
    (unit,) = parse_stack(text)
    assert (unit.firepower, unit.range_hexes, unit.morale, unit.leadership) == values


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("broken berserk 4-6-7", "cannot be both broken and berserk"),
        ("german russian 4-6-7", "put a comma between units"),
        ("4-6-7 + pinned", "belongs before its unit"),
        ("? + LMG", "carries nothing"),
        ("pinned", "no unit is named"),
        ("pined 4-6-7", "did you mean 'pinned'"),
    ],
)
def test_a_bad_state_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        parse_stack(text)


def test_a_stack_survives_being_written_and_read():
    rng, read = random.Random(1), 0
    words = [
        *State,
        *Nation,
        "broken(6)",
        "smoke(2)",
        "elite",
        "conscript",
        "cx",
        "wounded",
        "half-squad",
        "in foxhole",
    ]
    loads = ["LMG (r)", "dm HMG", "malf british MMG", "MMG(4-10 5pp)", "dm mortar(2)", "skis(1)", "2pp", "cx"]
    for _ in range(400):
        head = [*rng.sample(words, rng.randrange(4)), rng.choice(["4-4-7", "3-4-7", "10-0", "6+1", "crew", "?"])]
        unit, nation = " + ".join([" ".join(head), *rng.sample(loads, rng.randrange(3))]), rng.choice(list(Nation))
        try:
            stack = parse_stack(f"{unit}, {unit}, 9-1", nation)
        except InputError:
            continue
        read += 1
        assert parse_stack(write_stack(stack, nation), nation) == stack, unit
        assert parse_stack(write_stack(stack)) == stack, unit
    assert read > 200


@pytest.mark.parametrize(
    ("text", "counter"),
    [
        ("Foxhole", MapCounter("foxhole", 3)),
        ("2S foxhole", MapCounter("foxhole", 2)),
        ("trench", MapCounter("trench", 3)),
        ("12 FP minefield", MapCounter("mines", 12)),
        ("smoke+3", MapCounter("smoke", 3)),
        ("WP +1", MapCounter("WP", 1)),
        ("residual 4", MapCounter("residual", 4)),
        ("fire lane 2", MapCounter("fire lane", 2)),
        ("burning wreck", MapCounter("burning wreck")),
        ("enemy moving axis minor afv R-2", MapCounter("AFV", 0, "R-2", "axis-minor", enemy=True, moving=True)),
        ("russian MMG", MapCounter("weapon", 0, "MMG", "russian")),
        ("1+3+5 pillbox", MapCounter("other", 0, "1+3+5 pillbox")),
    ],
)
def test_a_counter_is_read_and_written(text, counter):
    assert parse_counter(text) == counter == parse_counter(write_counter(parse_counter(text)))


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("C3=foxhoel", "did you mean 'foxhole'"),
        ("C3=mines 7", "6, 8 or 12"),
        ("C3=roadblock", "not a hexside"),
        ("C3-D5=fire lane 2", "straight row"),
        ("Z3=wire", "'Z3': Z3 is off"),
        ("wire", "needs a place and a counter"),
    ],
)
def test_a_bad_counter_is_refused(entry, message):
    with pytest.raises(ValueError, match=message):
        game(counters=[entry])


def test_units_are_in_their_foxhole_while_it_has_room():
    table = game(counters=["C3=foxhole 1"], enemies=["C3=outside 2-4-7, 2 x 4-6-7, 9-1"]).situation
    assert [State.ENTRENCHED in unit.states for unit in table.enemies[0][1]] == [False, True, False, True]


def test_smoke_adds_up_to_three_and_bad_weather_leaves_only_that_of_fires_and_buildings():
    board = {"buildings": [{"hexes": "E3", "material": "stone"}]}
    counters = ["A3=smoke +2", "A3=WP +2", "C3=burning wreck", "E3=smoke +3"]
    clear, muddy = (game(board, counters=counters, weather=each).situation for each in ([], ["mud"]))
    assert {clear.map.name(hex): smoke for hex, smoke in clear.smoke_at.items()} == {
        "A3": (3, 4), "C3": (2, 4), "E3": (3, 2),
    }  # fmt: skip
    assert sorted(map(muddy.map.name, muddy.smoke)) == ["C3", "E3"]


@pytest.mark.parametrize(
    ("keys", "version"),
    [
        ({"stack": "wounded 9-1, 2 half squads + LMG + cx", "smoke": "A1", "to": "H5@1", "nation": "german"}, 1),
        ({"version": 2, "enemies": ["A1=green 5-3-6"]}, 1),
        ({"counters": ["A1=wire"]}, 2),
        ({"enemy_nation": "russian"}, 2),
        ({"enemies": ["A1=pinned 4-6-7"]}, 2),
        ({"stack": "4-6-7 + LMG (r)"}, 2),
        ({"to": "south"}, 2),
        ({"to": "A1,A2"}, 2),
        ({"boards": ["4:flip, annul", "gap.yaml"]}, 1),
        ({"boards": ["4:A–P"]}, 2),
        ({"boards": ["4, 2", "NUL, 3"]}, 2),
        ({"boards": ["4, gap:8, 2"]}, 2),
    ],
)
def test_a_file_says_version_2_only_if_it_needs_to(keys, version):
    scenario = Scenario(**keys)
    assert stored_data(scenario)["version"] == version
    assert parse(to_yaml(stored_data(scenario)).encode(), Scenario, "saved") == scenario


def test_the_stored_version_2_file_opens_whole():
    scenario = read_scenario(Path(__file__).parents[2] / "stored" / "scenario-2.yaml")
    table = set_up(scenario).situation
    assert [(place_name(table.map, each), write_counter(each.counter)) for each in table.counters] == [
        (entry.at, entry.counter) for entry in scenario.counters
    ]
    assert len(table.counters_of(*CounterKind)) == 7
    assert [write_stack(stack, Nation.FINNISH) for _, stack in (*table.enemies, *table.friends)] == [
        "pinned first-fired 6-4-8 + Russian LMG",
        "?",
        "concealed entrenched Russian 4-4-7 + MMG, broken(7) DM entrenched Russian 3-2-8",
    ]
    assert [(len(stack), entry and entry.name) for stack, entry in table.waiting] == [(2, "north"), (1, None)]
    assert (table.wire_roll, scenario.target) == (2, "J4, south")
    for words in ("'1+3+5 Pillbox' is not modelled, and changes no answer: W7", "vehicles", "usual squad: R4", "night"):
        assert any(words in warning for warning in table.warnings), words
