"""What a terrain box is good for."""

from random import Random

from planner.dba.refusals import NoBattlefieldError
from planner.dba.terrain.picking import Picker
from planner.dba.terrain.pieces.box import Appraisal, appraise
from planner.dba.terrain.request import Request
from rules.answers import Answer, Status
from rules.dba.editions import Edition
from rules.dba.features.topographies import Topography
from rules.errors import InputError
from rules.prose import counted, listed


class BoxReport(Answer):
    legal: bool  # every piece is
    edition: Edition
    pieces: tuple[Appraisal, ...]
    topographies: tuple[Topography, ...]  # those for which its legal pieces make a legal choice

    @property
    def status(self) -> Status:
        return Status.of(self.legal)


def check_box(request: Request) -> BoxReport:
    """The request's box, judged for its edition, scale and board."""
    if not request.box:
        raise InputError("the request has no box")
    pieces = tuple(appraise(request.box, request.table))
    plain = request.model_copy(update={"features": "", "dice": "", "keep": ()})
    topographies = tuple(each for each in Topography if _supplies(plain.model_copy(update={"topography": each})))
    owned = sum(piece.count for piece in pieces)
    legal = sum(piece.count for piece in pieces if piece.legal)
    makes = f"{listed(topographies)} battlefields" if topographies else "no battlefield"
    return BoxReport(
        summary=f"Legal in DBA {request.edition}: {legal} of {counted(owned, 'piece')}. The box can make {makes}.",
        legal=legal == owned,
        edition=request.edition,
        pieces=pieces,
        topographies=topographies,
    )


def _supplies(request: Request) -> bool:
    try:
        Picker(request, Random(0)).draw((0, 1))
    except NoBattlefieldError:
        return False
    return True
