import shutil

import pytest

from planner.files.folders import data_folder


@pytest.fixture(autouse=True)
def _no_saved_work():
    """A page's bare address opens the work that was changed last, which would be another test's."""
    shutil.rmtree(data_folder("work"), ignore_errors=True)
