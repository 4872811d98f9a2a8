"""The README and the manual say what the program does."""

import importlib
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(language, *pages):
    texts = (page.read_text("utf-8") for page in pages or PAGES)
    return [block for text in texts for block in re.findall(rf"(?ms)^```{language}\n(.*?)^```", text)]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("block", blocks("console", ROOT / "README.md"), ids=lambda block: block.split("\n")[0])
def test_the_readme_shows_real_output(planner, block, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command, _, shown = block.partition("\n")
    code, output, _ = planner("", *shlex.split(command)[2:])
    assert code == 0
    assert output.startswith(shown.removesuffix("…\n"))


def test_the_python_example_runs(capsys):
    [example] = blocks("python", ROOT / "docs" / "design.md")
    exec(example, {})
    # Three hexes of open ground and one of shellholes at 1½ in mud, then an advance into a building.
    assert capsys.readouterr().out.endswith(f" 1 {4 * 1.5 + 2}\nTrue\n8.72\n")


@pytest.mark.parametrize("package", ["planner.asl", "planner.dba", "planner.oim", "planner.oim.campaign"])
def test_the_design_lists_every_public_name(package):
    [row] = re.findall(rf"(?m)^\| `{package}` \|(.*)", (ROOT / "docs" / "design.md").read_text("utf-8"))
    module = importlib.import_module(package)
    assert set(re.findall(r"`(\w+)`", row)) == set(module.__all__) - {"InputError"}
    assert [name for name in module.__all__ if not getattr(module, name).__doc__] == []


def test_the_example_files_open(planner, tmp_path):
    board, scenario = tmp_path / "board.yaml", tmp_path / "scenario.yaml"
    for path, block in zip((board, scenario), blocks("yaml", ROOT / "docs" / "files.md"), strict=False):
        path.write_text(block, "utf-8")
    assert planner("asl cost A2 B2 C3 --board", board)[1].startswith("The path costs 2 MF")
    assert planner("asl route --scenario", scenario)[1].startswith("H5 to M5 takes")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    links += [(path, "") for path in re.findall(r'<img src="([^"]*)"', page.read_text("utf-8"))]
    targets = [(page.parent / path if path else page, anchor) for path, anchor in links]
    assert [path for path, _ in targets if not path.exists()] == []
    assert [(path, anchor) for path, anchor in targets if anchor and anchor not in anchors(path)] == []
