"""A table that we write for a spreadsheet and read back, as CSV or as a workbook."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from planner.files.csv_files import ESCAPED, write_sheet
from planner.files.workbooks import HELP_SHEET, Cell, write_workbook

VERSION = "version"


class Table(NamedTuple):
    """Its first row gives the format `version` in a last column.

    A workbook has the `help` on a second sheet.
    """

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    version: int = 1
    help: Sequence[tuple[str, str]] = ()

    def as_csv(self) -> str:
        return write_sheet([*self.header, VERSION], self._versioned(), stored=True)

    def as_workbook(self) -> bytes:
        def kept(cell: Cell) -> Cell:
            is_misread = isinstance(cell, str) and re.match(ESCAPED, cell) and not cell.startswith(tuple("=+-@"))
            return f"'{cell}" if is_misread else cell

        rows: list[Sequence[Cell]] = [[*self.header, VERSION]]
        rows += (list(map(kept, row)) for row in self._versioned())
        return write_workbook({self.title: rows, HELP_SHEET: self.help} if self.help else {self.title: rows})

    def as_file(self, name: str) -> bytes:
        return self.as_workbook() if name.casefold().endswith(".xlsx") else self.as_csv().encode()

    def _versioned(self) -> list[list[Cell]]:
        return [[*row, None if at else self.version] for at, row in enumerate(self.rows)]
