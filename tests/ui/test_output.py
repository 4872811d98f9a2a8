"""What every command does with its output: the overwrite guard, `--out`, and streams that fail."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from planner.files.overwrite_guard import FileKind, kind_of, require_spare
from rules.errors import InputError, InputWarning, collected_notes, note
from tests.support.browser import PLANNER

STORED = Path(__file__).parents[1] / "stored"
KINDS = {
    "battle-1-deployed.yaml": FileKind.BATTLE,
    "battle-1.yaml": FileKind.BATTLE,
    "board-1.yaml": FileKind.BOARD,
    "box-1.yaml": FileKind.BOX,
    "campaign-1.yaml": FileKind.CAMPAIGN,
    "dba-armies-1.csv": None,
    "dba-army-1.yaml": FileKind.DBA_ARMY,
    "oim-army-1.yaml": FileKind.ARMY,
    "oim-lists-1.csv": FileKind.LISTS,
    "oim-lists-2.xlsx": None,  # it has other sheets too
    "oim-miniatures-1.csv": FileKind.MINIATURES,
    "oim-miniatures-1.xlsx": FileKind.MINIATURES,
    "oim-split-1.yaml": FileKind.SPLIT,
    "plan-1.yaml": FileKind.PLAN,
    "plan-1-stacks.yaml": FileKind.PLAN,
    "scenario-1.yaml": FileKind.SCENARIO,
}
#: Every option that writes a file, with the kind that it writes and a name for it.
WRITERS = [
    ("asl route --scenario scenario-1-fire.yaml --turns 2 --to J5 --svg", FileKind.SVG, "new.svg"),
    ("asl board board-1.yaml --svg", FileKind.SVG, "new.svg"),
    ("asl board board-1.yaml --out", FileKind.BOARD, "new.yaml"),
    ("asl plan plan-1.yaml --svg", FileKind.SVG, "new.svg"),
    ("asl plan --sample --out", FileKind.PLAN, "new.yaml"),
    ("dba check battle-1.yaml --svg", FileKind.SVG, "new.svg"),
    ("dba check battle-1.yaml --pdf", FileKind.PDF, "new.pdf"),
    ("dba battlefield --seed 7 --out", FileKind.BATTLE, "new.json"),
    ("dba army normans --out", FileKind.DBA_ARMY, "new.yaml"),
    ("oim split --brief --ps 10 --svg", FileKind.SVG, "new.svg"),
    ("oim split --brief --ps 10 --out", FileKind.ARMY, "new.json"),
    ("oim roster --faction crown --ps 7 --save", FileKind.ARMY, "new.yaml"),
    ("oim roster --faction crown --ps 7 --export", FileKind.ROSTERS, "new.csv"),
    ("oim roster --faction crown --ps 7 --export", FileKind.ROSTERS, "new.txt"),
    ("oim roster --faction crown --ps 7 --export", FileKind.ROSTERS, "new.html"),
    ("oim lists --faction crown --out", FileKind.LISTS, "new.csv"),
    ("oim lists --faction crown --out", FileKind.LISTS, "new.yaml"),
    ("oim lists --faction crown --out", FileKind.LISTS, "new.xlsx"),
    ("oim example --out", FileKind.SPLIT, "new.yaml"),
    ("oim campaign setup sample --out", FileKind.SETUP, "new.yaml"),
    ("oim campaign report sample crown --png", FileKind.PNG, "new.png"),
]


@pytest.fixture(autouse=True)
def _among_a_players_files(tmp_path, monkeypatch):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    (tmp_path / "list.txt").write_text("1xCv (Gen), 11xSp", "utf-8")
    (tmp_path / "half-typed.yaml").write_text("features: [{kind: wood", "utf-8")
    monkeypatch.chdir(tmp_path)


def test_each_stored_file_is_known_for_what_it_is():
    assert {name: kind_of(Path(name).read_bytes()) for name in KINDS} == KINDS


@pytest.mark.parametrize(("command", "kind", "name"), WRITERS)
def test_an_output_replaces_its_own_kind_and_no_other(planner, command, kind, name):
    assert [planner(command, name)[0] for _ in range(2)] == [0, 0]
    assert kind_of(Path(name).read_bytes()) is kind
    for other in ("dba-armies-1.csv", "half-typed.yaml"):
        before = Path(other).read_bytes()
        code, _, errors = planner(command, other)
        assert (code, Path(other).read_bytes()) == (2, before)
        assert f"writing {other} would overwrite" in errors


@pytest.mark.parametrize("command", ["dba check battle-1.yaml", "asl route --scenario scenario-1.yaml"])
def test_a_drawing_does_not_replace_the_file_that_it_is_drawn_from(planner, command):
    name = command.split()[-1]
    assert planner(command, "--svg", name)[0] == 2
    assert Path(name).read_bytes() == (STORED / name).read_bytes()


@pytest.mark.parametrize("name", ["campaign-1.yaml", "list.txt"])
def test_an_export_replaces_neither_a_campaign_nor_a_typed_list(planner, name):
    before = Path(name).read_bytes()
    assert (planner("oim roster --faction crown --ps 7 --export", name)[0], Path(name).read_bytes()) == (2, before)


def test_a_plan_and_a_scenario_do_not_replace_each_other(planner):
    code, _, errors = planner("asl plan --sample --out scenario-1.yaml")
    assert (code, "would overwrite the scenario in it" in errors) == (2, True)
    with pytest.raises(InputError, match="would overwrite the plan in it"):
        require_spare(Path("plan-1.yaml"), FileKind.SCENARIO)


def test_a_battle_is_updated_in_place(planner):
    assert planner("dba deploy battle-1.yaml --defender normans --invader germans --out battle-1.yaml")[0] == 0
    assert "elements:" in Path("battle-1.yaml").read_text("utf-8")


def test_one_refused_name_keeps_every_file_from_being_written(planner):
    shutil.copy("box-1.yaml", "table-2.yaml")
    assert planner("dba battlefield --count 2 --out table.yaml")[0] == 2
    assert not Path("table-1.yaml").exists()


def test_two_outputs_cannot_share_a_name_even_in_another_case(planner):
    code, _, errors = planner("dba battlefield --out table --svg TABLE")
    assert (code, Path("table").exists()) == (2, False)
    assert "named for two outputs" in errors


@pytest.mark.parametrize(
    ("saving", "using"),
    [
        ("asl board village --out a.yaml", "asl cost H5 H6 --board a.yaml"),
        ("asl board village --out a.json", "asl cost H5 H6 --board a.json"),
        ("oim example --out a.yaml", "oim split a.yaml --brief --ps 10"),
        ("oim lists --faction crown --out a.csv", "oim roster --ps 7 --lists a.csv"),
        ("oim lists --faction crown --out a.txt", "oim roster --ps 7 --lists a.txt"),
        ("oim campaign setup sample --out a.yaml", "oim campaign new war.yaml --setup a.yaml"),
    ],
)
def test_a_file_saved_with_out_can_be_used(planner, saving, using):
    assert [planner(saving)[0], planner(using)[0]] == [0, 0]


def program(line, shell="", **environment):
    """The real program, with its streams redirected by a shell."""
    command = ["sh", "-c", f'"$@" {shell}', "sh", *PLANNER, *line.split()]
    variables = os.environ | {"PYTHONPATH": str(STORED.parents[1])} | environment
    return subprocess.run(command, capture_output=True, env=variables)


@pytest.mark.parametrize("code_page", ["cp1252", "cp437", "ascii"])
def test_redirected_output_is_utf_8_whatever_the_code_page(code_page):
    Path("lane.yaml").write_text("name: Łąka\ncolumns: 3\nrows: 3", "utf-8")
    assert "name: Łąka" in program("asl board lane.yaml", PYTHONIOENCODING=code_page).stdout.decode()
    priced = program("asl cost H5 H6 --board village --stack squad+4pp", PYTHONIOENCODING=code_page)
    assert "4 − 1 portage" in priced.stdout.decode()
    assert "Łódź" in program("asl board Łódź", PYTHONIOENCODING=code_page).stderr.decode()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="this system has no device that is always full")
@pytest.mark.parametrize(
    ("line", "shell"),
    [
        ("oim losses --ps 11 --cohesion 25 --lost 17", "> /dev/full"),
        ("oim losses --ps 11 --cohesion 25 --lost 17 --json", ">&-"),
        ("oim example", "> /dev/full"),
        ("oim example --out /dev/full", ""),
        ("--help", "> /dev/full"),
    ],
)
def test_output_that_cannot_be_written_gives_one_line_and_exit_4(line, shell):
    done = program(line, shell)
    [message] = done.stderr.decode().splitlines()
    assert (done.returncode, message.startswith("Error: cannot write")) == (4, True)


def test_a_closed_pipe_is_quiet():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*PLANNER, "oim", "example"], stdout=writing, stderr=subprocess.PIPE, cwd=STORED.parents[1])
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_note_on_the_input_goes_to_stderr_and_leaves_the_json_whole(planner):
    Path("mine.csv").write_text('name,list,painted by\nSpartans,"1xSp (Gen), 11xSp",me', "utf-8")
    code, output, errors = planner("dba armies --armies mine.csv --json")
    assert (code, json.loads(output)["armies"][0]["name"]) == (0, "Spartans")
    assert errors.startswith("Note: ")
    assert "painted by" in errors


def test_a_note_is_collected_once_or_else_is_a_warning():
    with collected_notes() as notes:
        note("a spare column")
        note("a spare column")
    assert notes == ["a spare column"]
    with pytest.warns(InputWarning, match="a spare column"):
        note("a spare column")
