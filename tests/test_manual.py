"""The README and the manual say what the program does.

Each page is followed from top to bottom in an empty folder. A block after `<!-- file: NAME -->` is saved under that
name, and every command and Python example is run. `<!-- exits: 1 -->` stands before commands that are meant to fail.
The output in a `console` block must be the real one, where a line "…" stands for any lines that are left out.
"""

import importlib
import re
import shlex
import shutil
import tomllib
from pathlib import Path

import pytest
import typer.main

from tests.support.manual import PAGES, ROOT, blocks, examples, name_of
from tests.support.saves import Save, SavedBoard, leader, squad, weapon
from ui.cli.main import program

#: Our commands whose options are checked, but which are not run, and why.
ONLY_PARSED = {
    r"planner ui\b": "it serves the page until it is stopped; the browser tests start it",
    r".* --boards-dir ": "it needs the publisher's boards",
    r".* --by-play\b": "it plays for a minute",
    r".* --against ": "it plays for a minute",
    r".* --games 1000": "it plays for a minute",
}
#: Other programs' commands, and why they are not run.
NOT_RUN = {
    r"(curl|powershell) .*astral\.sh/uv/install": "it installs uv from the internet",
    r"uv tool install ": "it installs the program, which .ci/try-install does",
    r"uv tool update-shell": "it changes the PATH of whoever runs it",
    r"uv run pytest\b": "it runs these tests",
    r"uv run python -m tests\.benchmark\b": "the benchmark takes an hour",
}


def saved_game():
    """The `game.vsav` that the manual may use."""
    save = Save(SavedBoard("village"))
    save.put("H5", squad("ru", "4-4-7"), weapon("ru", "LMG"), leader("ru", "9-1"))
    save.put("I3", squad("ru", "4-4-7"))
    save.put("G6", squad("ru", "4-4-7"))
    for _ in range(3):
        save.put((100, 100), squad("ru", "4-4-7"), weapon("ru", "LMG"))  # beside the board
    save.put((100, 200), leader("ru", "8-0"))
    save.put("R3", squad("ge", "4-6-7"), weapon("ge", "LMG"))
    return save.content()


def parse(words):
    """Fails on an unknown command or option, or a missing value."""
    command, context = typer.main.get_command(program(words)), None
    while hasattr(command, "commands"):
        context = command.context_class(command, parent=context)
        command, words = command.commands[words[0]], words[1:]
    command.make_context(command.name, words, parent=context)


def matches(shown, output):
    pattern = "".join("(?:.*\n)*?" if line == "…" else re.escape(line) + "\n" for line in shown.splitlines())
    return re.fullmatch(pattern, output) is not None


def follow(page, planner, capsys):
    Path("game.vsav").write_bytes(saved_game())
    if "You need a `battle.yaml`" in page.read_text("utf-8"):
        shutil.copy(ROOT / "tests" / "stored" / "battle-1-deployed.yaml", "battle.yaml")
    for block in blocks(page):
        if "file" in block.marks:
            Path(block.marks["file"]).write_text(block.text, "utf-8")
        elif block.language == "python":
            exec(block.text, {})
            capsys.readouterr()
        elif not examples(block):
            assert not re.search(r"(?m)^(\$ )?planner ", block.text), "commands belong in a `sh` or `console` block"
        for command, shown in examples(block):
            if any(re.match(pattern, command) for pattern in NOT_RUN):
                continue
            command = command.removeprefix("uv run ")
            name, *words = shlex.split(command, comments=True)
            assert name == "planner", f"name this command in NOT_RUN, with the reason: {command}"
            if any(re.match(pattern, command) for pattern in ONLY_PARSED):
                parse(words)
                continue
            code, output, errors = planner("", *words)
            assert code == int(block.marks.get("exits", 0)), f"{command}\n{output}{errors}"
            assert not shown or matches(shown, output or errors), f"{command}\n{output}{errors}"


@pytest.fixture
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PLANNER_ARMIES", raising=False)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
@pytest.mark.usefixtures("empty_folder")
def test_a_pages_examples_run_as_written(page, planner, capsys):
    follow(page, planner, capsys)


@pytest.mark.parametrize(
    "text",
    [
        "```sh\nplanner oim check missing.yaml\n```",
        "1. A step\n\n   ```sh\n   planner oim check missing.yaml\n   ```",
        "<!-- exits: 1 -->\n```sh\nplanner --version\n```",
        "```console\n$ planner --version\nAnother program\n…\n```",
        "```sh\nplanner ui --colour\n```",
        "```sh\nmake\n```",
        "```\nplanner --version\n```",
    ],
)
@pytest.mark.usefixtures("empty_folder")
def test_a_wrong_example_is_caught(text, planner, capsys):
    (page := Path("page.md")).write_text(text, "utf-8")
    with pytest.raises(Exception, match=r"planner|make|--colour"):
        follow(page, planner, capsys)


def commands_in(group):
    """Each command under a group, by the words that lead to it."""
    for word, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from ((f"{word} {words}", inner) for words, inner in commands_in(command))
        else:
            yield word, command


@pytest.mark.parametrize("game", ["asl", "dba", "oim"])
def test_all_commands_take_json_and_those_that_the_manual_lists_take_svg(game):
    commands = commands_in(typer.main.get_command(program([game])).commands[game])
    options = {words: {parameter.opts[0] for parameter in command.params} for words, command in commands}
    [row] = re.findall(rf"(?m)^\| `{game}` \| (.*)", (ROOT / "docs" / "files.md").read_text("utf-8"))
    assert [words for words in options if "--json" not in options[words]] == []
    assert {words for words in options if "--svg" in options[words]} == set(re.findall(r"`(\w[\w ]*)`", row))


def test_the_version_is_the_packages(planner):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert planner("--version") == (0, f"Wargame Planner {version}\n", "")


@pytest.mark.parametrize("command", ["", "ui", "dba", "asl cost", "oim split", "oim campaign", "oim campaign form"])
def test_help_shows_no_python_type(planner, command):
    code, output, _ = planner(f"{command} --help")
    assert (code, "Show this message" in output) == (0, True)
    assert re.findall(r"<(?:bool|int|str|path|list)", output) == []


def test_a_long_help_has_headings(planner):
    output = planner("asl route --help")[1]
    assert output.index("--safest") < output.index("The position") < output.index("--weather") < output.index("Output")


@pytest.mark.parametrize("package", ["planner.asl", "planner.dba", "planner.oim", "planner.oim.campaign"])
def test_the_design_lists_every_public_name(package):
    [row] = re.findall(rf"(?m)^\| `{package}` \|(.*)", (ROOT / "docs" / "design.md").read_text("utf-8"))
    module = importlib.import_module(package)
    assert set(re.findall(r"`(\w+)`", row)) == set(module.__all__) - {"InputError"}
    assert [name for name in module.__all__ if not getattr(module, name).__doc__] == []


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    links += [(path, "") for path in re.findall(r'<img src="([^"]*)"', page.read_text("utf-8"))]
    targets = [(page.parent / path if path else page, anchor) for path, anchor in links]
    assert [path for path, _ in targets if not path.exists()] == []
    assert [(path, anchor) for path, anchor in targets if anchor and anchor not in anchors(path)] == []
