"""Who stands beside and behind whom on one side, for those who plan moves and must know it quickly."""

from collections.abc import Sequence

from rules.dba.armies.troops import Family
from rules.dba.board import Point
from rules.dba.combat.contact import gives_flank_support
from rules.dba.play.bases import Base, faces
from rules.dba.play.state import Element

# Corners meet if they lie in one cell of a fine grid. Its offset keeps round numbers clear of the cells' edges.
_CELLS_IN_A_BW, _OFFSET = 24, 0.37


class Ranks:
    """Each element's neighbour on the `left`, on the `right`, in its `rear` and `ahead`, by the element's id."""

    def __init__(self, elements: Sequence[Element]) -> None:
        self.elements = elements
        self.left: dict[int, Element] = {}
        self.right: dict[int, Element] = {}
        self.rear: dict[int, Element] = {}
        self.ahead: dict[int, Element] = {}
        self._by_left_corner = {_cell(one.base.corners[0]): one for one in elements}
        for one in elements:
            base = one.base
            if other := self.with_left_corner(base.corners[1], base):
                self.right[one.id], self.left[other.id] = other, one
            if other := self.with_left_corner(base.corners[3], base):
                self.rear[one.id], self.ahead[other.id] = other, one

    def with_left_corner(self, corner: Point, facing_as: Base) -> Element | None:
        found = self._by_left_corner.get(_cell(corner))
        return found if found and faces(facing_as, found.base) else None

    def beside(self, one: Element) -> list[Element]:
        return [side[one.id] for side in (self.left, self.right) if one.id in side]

    def is_deep(self, one: Element) -> bool:
        """Whether one of its own type is behind it."""
        return one.id in self.rear and self.rear[one.id].troop.family is one.troop.family

    def has_flank_support(self, one: Element) -> bool:
        if one.troop.family not in (Family.Sp, Family.Bw):
            return False
        return any(gives_flank_support(other.troop, one.troop) for other in self.beside(one))


def _cell(point: Point) -> tuple[float, float]:
    x, y = point
    return (x * _CELLS_IN_A_BW + _OFFSET) // 1, (y * _CELLS_IN_A_BW + _OFFSET) // 1
