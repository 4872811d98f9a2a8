"""What is asked of the reader of boards, and what it gives back."""

import hashlib
from typing import NamedTuple

from rules.asl.boards.board_file import Board
from rules.asl.boards.from_file import Layout, lay_out
from rules.asl.boards.swaps import Swap
from rules.asl.map.geometry import Measures
from rules.asl.map.hexes import Hex
from rules.asl.map.map import Remark
from rules.asl.map.notation import Overlay
from rules.models import Model


class Alterations(NamedTuple):
    """Overlays, each with the archive of its family, and then the swaps."""

    overlays: tuple[tuple[Overlay, bytes], ...] = ()
    swaps: tuple[Swap, ...] = ()

    def digest(self) -> bytes:
        overlays = [(str(overlay), hashlib.sha256(archive).hexdigest()) for overlay, archive in self.overlays]
        return hashlib.sha256(repr((overlays, self.swaps)).encode()).digest()


UNALTERED = Alterations()


class Reading(Model):
    """A board as it was read, with what a board file has no key for. Only a VASL board has `measures`."""

    board: Board
    measures: Measures | None = None
    assumed_stairs: tuple[Hex, ...] = ()
    leafless: tuple[Hex, ...] = ()
    remarks: tuple[Remark, ...] = ()

    def laid_out(self) -> Layout:
        ground = lay_out(self.board)
        cells = ground.cells
        for hex in self.leafless:
            cells[hex] = cells[hex]._replace(leafless=True)
        for hex in self.assumed_stairs:
            if house := cells[hex].house:
                cells[hex] = cells[hex]._replace(house=house._replace(stairs_assumed=True))
        return ground
