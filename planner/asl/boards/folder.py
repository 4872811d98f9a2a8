"""The player's folder of VASL boards, which he names once."""

import json
from contextlib import suppress
from pathlib import Path

from planner.files import write_text
from planner.files.folders import data_folder, make_folder
from rules.errors import InputError
from rules.models import Stored
from rules.names import quote


class _Remembered(Stored):
    boards_folder: str


def folder_file() -> Path:
    return data_folder("vasl-boards.json")


def remembered_folder() -> Path | None:
    """The folder that was named last. A file that cannot be read names none."""
    with suppress(OSError, ValueError):
        return Path(_Remembered.model_validate(json.loads(folder_file().read_bytes())).boards_folder)
    return None


def remember_folder(folder: Path) -> Path:
    """Remember the folder of VASL boards that `boards_in` finds, and return it."""
    found = boards_in(folder).resolve()
    if found != remembered_folder():
        make_folder(data_folder())
        write_text(folder_file(), json.dumps(_Remembered(boards_folder=str(found)).model_dump()))
    return found


def boards_in(folder: Path) -> Path:
    """The folder if it holds VASL boards, or else its own folder `boards` if that does."""
    try:
        folder = folder.expanduser()
        if archives_in(folder, "bd"):
            return folder
        if (folder / "boards").is_dir() and archives_in(folder / "boards", "bd"):
            return folder / "boards"
    except OSError as error:
        raise InputError(f"cannot read the boards folder {folder}: {error.strerror}") from None
    except (ValueError, RuntimeError):
        raise InputError(f"{quote(folder)} is not the name of a folder") from None
    raise InputError(f"the folder {folder} holds no VASL boards, whose names are such as bd04")


def archives_in(folder: Path, prefix: str) -> dict[str, Path]:
    """The files that may be VASL's archives, by name: `bd` starts that of a board, and `ovr` that of overlays."""
    named = (path for path in sorted(folder.iterdir()) if path.name.lower().startswith(prefix))
    return {path.name: path for path in named if path.suffix.lower() in ("", ".zip") and path.is_file()}
