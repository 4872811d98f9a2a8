"""The import directions that the design promises."""

import ast
import subprocess
import sys
from pathlib import Path

import networkx
import pytest

ROOT = Path(__file__).parents[1]
GAMES = {"asl", "dba", "oim"}
FORBIDDEN = {
    "rules": {"planner", "ui", "ortools", "streamlit", "typer", "rich", "pathlib", "os", "ruamel"},
    "planner": {"ui", "streamlit", "typer", "rich"},
    "ui": {"ortools", "networkx"},
}
SOURCES = [path.relative_to(ROOT) for package in FORBIDDEN for path in sorted((ROOT / package).rglob("*.py"))]


def imports(path):
    for node in ast.walk(ast.parse((ROOT / path).read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def games_in(parts):
    return GAMES & {part.removesuffix(".py").partition("_")[0] for part in parts}


@pytest.mark.parametrize("package", FORBIDDEN)
def test_imports_go_one_way(package):
    sources = [path for path in SOURCES if path.parts[0] == package]
    assert sources
    assert [(path, name) for path in sources for name in imports(path) if name[0] in FORBIDDEN[package]] == []


def test_games_never_import_each_other():
    ours = [(path, name) for path in SOURCES for name in imports(path) if name[0] in FORBIDDEN]
    shared = [(path, name) for path, name in ours if not games_in(path.parts) and path.parts[0] != "ui"]
    assert [(path, name) for path, name in ours if games_in(path.parts) and games_in(name) - games_in(path.parts)] == []
    assert [(path, name) for path, name in shared if games_in(name)] == []


def test_help_loads_no_solver_and_no_streamlit():
    script = (
        "import sys, atexit; from ui.cli.main import run\n"
        "heavy = {'networkx', 'ortools', 'streamlit', 'numpy', 'pydantic', 'shapely'}\n"
        "atexit.register(lambda: print(sorted(heavy & set(sys.modules)))); run(['--help'])"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=ROOT, check=True)
    assert done.stdout.splitlines()[-1] == "[]"


def module_of(name):
    """The module that an imported name lies in."""
    path = ROOT.joinpath(*name)
    if path.is_dir():
        return (*name, "__init__")
    return tuple(name) if path.with_suffix(".py").is_file() else module_of(name[:-1])


def test_no_modules_or_folders_import_each_other_in_a_loop():
    """Among the entries of any one folder, imports go one way. Imports inside functions and for types count too."""
    needs = networkx.DiGraph()
    for path in SOURCES:
        importer = path.with_suffix("").parts
        for imported in (module_of(name) for name in imports(path) if name[0] in FORBIDDEN):
            depth = next(n for n in range(1, len(importer) + 1) if importer[:n] != imported[:n])
            needs.add_edge("/".join(importer[:depth]), "/".join(imported[:depth]))
    assert needs.has_edge("planner", "rules")
    assert [sorted(loop) for loop in networkx.strongly_connected_components(needs) if len(loop) > 1] == []
