"""Where the program keeps what is the player's."""

import os
from pathlib import Path

from planner.files.atomic_write import writing


def data_folder(*names: str) -> Path:
    """A folder inside the player's data folder. It may not exist yet."""
    from platformdirs import user_data_path

    return Path(os.environ.get("PLANNER_DATA_DIR") or user_data_path("wargame-planner", appauthor=False), *names)


def make_folder(folder: Path) -> None:
    """Only its owner may look into it."""
    with writing(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
