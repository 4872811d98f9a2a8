"""The files in which long runs keep their results: one line of JSON for each piece of work."""

import json
from pathlib import Path
from typing import Any

Row = dict[str, Any]


def rows_in(file: Path) -> list[Row]:
    return [json.loads(line) for line in file.read_text("utf-8").splitlines()] if file.is_file() else []


def append(file: Path, row: Row) -> None:
    with file.open("a", encoding="utf-8") as lines:
        lines.write(json.dumps(row) + "\n")
