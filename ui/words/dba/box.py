"""A terrain box in words."""

from planner.dba.terrain.box_report import BoxReport
from rules.dba.board import bw
from rules.prose import sentence

BOX_COLUMNS = ("Piece", "In BW", "Verdict")


def box_rows(report: BoxReport) -> list[tuple[str, str, str]]:
    return [
        (
            (f"{entry.count} × " if entry.count > 1 else "") + entry.piece,
            " × ".join(bw(round(side, 2)) for side in entry.size),
            sentence(
                ("legal" if entry.legal else "not legal") + (": " if entry.remarks else "") + "; ".join(entry.remarks)
            ),
        )
        for entry in report.pieces
    ]
