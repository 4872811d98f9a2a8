import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from planner.asl import InputError, Library, Scenario, read_scenario, set_up
from planner.files import parse, stored_data, to_yaml
from rules.asl.boards.board_file import Board
from tests.support.tables import step_mf

STORED = Path(__file__).parents[2] / "stored"
SCENARIO = (STORED / "scenario-1.yaml").read_text("utf-8")
CLEAN = parse(SCENARIO.encode(), Scenario, "clean")


def test_stored_version_1_files_open_whole():
    scenario = read_scenario(STORED / "scenario-1.yaml")
    assert (scenario.name, scenario.start, scenario.target, scenario.limits) == (
        "Łąka", "I9", "H5", {"turns": 3, "advance": False, "cx": False},
    )  # fmt: skip
    table = set_up(scenario, Library(folder=STORED))
    # Overstacked; uphill brush behind a hedge in rain; smoky woods, downhill in rain.
    assert step_mf(table, "I9 H8 H7 H6") == [1 + 1, 2 * 2 + 1 + 1, 2 + 1]  # its smoke cannot last in this weather
    assert any("no smoke outdoors" in warning and "H6" in warning for warning in table.situation.warnings)
    assert step_mf(table, "I10 H9/H10 H9/G10 G10") == [1, 0, 1]
    assert step_mf(table, "H4 H3 H3@1 H3@2") == [2, 1, 1]
    assert step_mf(table, "A2 B2 C3") == [1, 1]
    assert step_mf(table, "B1 B2@-1") == [2]
    assert step_mf(table, "A8 B8/B7 C8") == [2, 1]
    assert step_mf(table, "A9 A10") == [2 + 1 + 2]  # over a ridge, with rain on the way up and down


@pytest.mark.parametrize(
    "content",
    [
        *(SCENARIO.encode(codec) for codec in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1250")),
        SCENARIO.replace("\n", "\r\n").encode(),
        SCENARIO.replace("\n", "\r").encode(),
        SCENARIO.replace("  ", "\t").encode(),
        SCENARIO.replace("[{at: H8, stack: 3 squads}]", "\n\t- at: H8\n\t\tstack: 3 squads").encode(),
        SCENARIO.replace(": ", ":\u00a0").encode(),
        SCENARIO.replace("version: 1\n", "---\n").encode(),
        SCENARIO.replace("[rain]", "Rain").replace("[H6]", "H6").replace("season", "Season").encode(),
        SCENARIO.replace("to: H5", "to: “H5”").replace("false", "No").encode(),
        f"```yaml\n{SCENARIO}```\n".encode(),
        SCENARIO.replace("ą", "a\u0328").encode(),
        json.dumps(stored_data(CLEAN), indent="\t").encode(),
        f"// Saved on Friday: turn 3\n{json.dumps(stored_data(CLEAN), indent=2)}".encode(),
        to_yaml(stored_data(CLEAN)).encode(),
    ],
)
def test_a_file_as_people_save_it_equals_the_clean_one(content):
    assert parse(content, Scenario, "saved") == CLEAN


def test_lists_typed_without_brackets():
    typed = b"columns: 9\nrows: 6\nterrain:\n  Woods: C3, C4 C5\n  grain:\nroads:\n  dirt: A1, A2\n  paved: [B1, B2]\n"
    board = parse(typed, Board, "typed")
    assert board.terrain == {"woods": ("C3", "C4", "C5"), "grain": ()}
    assert board.roads == {"dirt": (("A1", "A2"),), "paved": (("B1", "B2"),)}


def test_names_that_yaml_would_take_for_numbers_stay_text():
    scenario = parse(b"boards: [01, 4]\nfrom: 1E5\nsmoke: [4E1]", Scenario, "typed")
    assert (scenario.boards, scenario.start, scenario.smoke) == (("01", "4"), "1E5", ("4E1",))
    assert parse(to_yaml(stored_data(scenario)).encode(), Scenario, "saved") == scenario


@pytest.mark.parametrize(
    "name", ["„Lisowczycy” raiders", "„Lisowczycy”", "Hill, “Big”, north", "👨\u200d🎨", "a" + "[" * 25]
)
def test_a_file_that_is_valid_as_it_stands_is_not_repaired(name):
    assert parse(f"name: {name}\nto: H5\n".encode(), Scenario, "typed").name == name


@pytest.mark.parametrize(
    "typed",
    [
        "enemies: [{at: “P4”, stack: “4-6-7, 9-1”}]",
        "enemies:\n  - at: P4\n    stack: „4-6-7, 9-1”",
        "enemies: [{at: P4, stack: [“4-6-7, 9-1”]}]",
        "{“enemies”: [{“at”: “P4”, “stack”: “4-6-7, 9-1”}]}",
    ],
)
def test_typographic_quotes_may_stand_for_straight_ones(typed):
    (enemy,) = parse(typed.encode(), Scenario, "typed").enemies
    assert (enemy.at, enemy.stack) == ("P4", "4-6-7, 9-1")


def test_a_repair_leaves_quoted_text_alone():
    assert parse("name: 'a, “b”, c'\nenemies:\n\t- at: P4".encode(), Scenario, "typed").name == "a, “b”, c"


ALIAS_BOMB = "a: &a [x,x,x,x,x,x,x,x,x,x]\n" + "".join(
    f"{name}: &{name} [{', '.join([f'*{before}'] * 10)}]\n" for before, name in zip("abcdefgh", "bcdefghi", strict=True)
)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "my.yaml is empty"),
        ("just words", "holds no keys"),
        ("version: 3\nnovelty: yes", "version 3 is newer"),
        ("version: one", "'one' is not a format version"),
        ("wether: mud", "unknown key 'wether'; did you mean 'weather'"),
        ("rules: asl\nturns: many", "my.yaml, line 2, turns: 'many' is not a whole number"),
        ("friends:\n  - at: A1\n  - stack: crew", "line 3, friends, entry 2, at: this is required"),
        ("weather: [mud, deep-snow]", "cannot be both mud and snow"),
        ("rules: asl\nrules: sk", "line 2: 'rules' is given twice"),
        ("rules: asl\nRules: sk", "'Rules' is given twice"),
        ("rules: asl\nsmoke: [A1", "line 2: this is not valid YAML"),
        ("rules: asl\nname: Hill 621: the attack", "line 2: .*put quotes round text that has a colon"),
        ("rules: asl\nname: Hill 621:", "line 2: .*put quotes round text that has a colon"),
        ('rules: asl\nname: "Big" hill', "line 2: .*put quotes round"),
        ("rules: asl\nname: [draft] hill", "line 2: .*put quotes round"),
        ("rules: asl\nname: *hill", "line 2: .*put quotes round"),
        ("rules: asl\nname: [draft]", "line 2, name: .*put quotes round"),
        ("rules: asl\nenemies: [{at: P4, stack: a: b}]", "line 2: .*put quotes round"),
        ("rules: asl\nenemies: [{at: P4, stack: 4-6-7, 9-1}]", "line 2: '9-1' stands alone .* put quotes round text"),
        ("changes: {hexes: {H7: woods, H8 }}", "line 1: 'H8' stands alone between braces"),
        ("rules: asl\n---\nrules: sk", "line 3: a second document"),
        ("smoke: " + "[" * 5000, "nested more than 20 deep"),
        ("smoke: &loop [*loop]", "nested more than 20 deep"),
        (ALIAS_BOMB, "more than 200000 values"),
        ("#" * 1_000_001, "larger than 1 MB"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_names_the_place_and_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        parse(text.encode(), Scenario, "my.yaml")


@given(st.integers(0, len(SCENARIO)), st.integers(0, 12), st.text(":-[]{},&*!|>'\"\n #%@a1", max_size=4))
def test_a_mangled_file_is_refused_or_survives_being_saved(at, cut, inserted):
    try:
        scenario = parse((SCENARIO[:at] + inserted + SCENARIO[at + cut :]).encode(), Scenario, "mangled")
    except InputError:
        return
    assert parse(to_yaml(stored_data(scenario)).encode(), Scenario, "saved") == scenario
