"""A terrain box in words."""

from planner.dba.terrain.box_report import BoxReport
from rules.dba.board import bw
from rules.prose import sentence
from ui.words.document import Document, Section


def box_document(report: BoxReport) -> Document:
    rows = []
    for entry in report.pieces:
        piece = f"{entry.count} × {entry.piece}" if entry.count > 1 else entry.piece
        verdict = "legal" if entry.legal else "not legal"
        if entry.remarks:
            verdict += f": {'; '.join(entry.remarks)}"
        rows.append((piece, " × ".join(bw(round(side, 2)) for side in entry.size), sentence(verdict)))
    return Document(report.summary, sections=[Section("", ("Piece", "In BW", "Verdict"), rows)])
