import gc
import shlex

import pytest
from hypothesis import settings

from planner.asl.boards.folder import folder_file
from tests.support.real_data import BOARDS
from ui.cli.main import run

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")
# The tests build many graphs and keep them. Looking for garbage among them as often as usual is slow.
gc.set_threshold(200_000, 50, 100)


def pytest_unconfigure():
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _own_folders(tmp_path_factory):
    """No test reads the boards folder or writes the cache or data folder of the person who runs it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PLANNER_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("PLANNER_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        patch.delenv("PLANNER_BOARDS_DIR", raising=False)
        yield


@pytest.fixture(autouse=True)
def _forget_boards_folder(_own_folders):
    """A boards folder that one test names is not remembered in the next."""
    file = folder_file()
    yield
    file.unlink(missing_ok=True)


@pytest.fixture(scope="session")
def real_boards():
    """The folder of real VASL boards, which are the publisher's and are not shipped."""
    if not BOARDS.is_dir():
        pytest.skip("the real VASL boards are not here; set PLANNER_TEST_DATA to run this test")
    return BOARDS


@pytest.fixture
def planner(capsys, monkeypatch):
    """Runs a command line, and returns its exit code, output and errors. A busy machine adds no progress to those."""
    monkeypatch.setattr("ui.cli.waiting._FIRST_LOG_S", 3600)

    def run_line(line, *more):
        with pytest.raises(SystemExit) as stop:
            run([*shlex.split(line), *map(str, more)])
        return (stop.value.code or 0, *capsys.readouterr())

    return run_line
