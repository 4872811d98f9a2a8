"""Writing a file whole or not at all."""

import os
import shutil
import tempfile
from pathlib import Path

from planner.files.reading import cause_of
from rules.errors import InputError


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode())


def write_bytes(path: Path, content: bytes) -> None:
    """Write a file whole or not at all, so that a failure leaves the old one as it was."""
    try:
        if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
            path.write_bytes(content)
            return
        path = path.resolve()
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".planner-") as folder:
            draft = Path(folder, "draft")
            with draft.open("wb") as file:
                file.write(content)
                os.fsync(file.fileno())
            if path.exists():
                shutil.copymode(path, draft)
            draft.replace(path)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot write {path}: {cause_of(error)}") from None
