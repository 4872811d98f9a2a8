"""Which friends can help an element of the front line."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from planner.dba.deployment.candidates.placements import Key, Placement, Rank, joints
from rules.dba.combat.factors import Fighter, gives_flank_support, takes_psiloi_support

K = TypeVar("K")
T = TypeVar("T")


def grouped(items: Iterable[T], kind_of: Callable[[T], K]) -> dict[K, list[T]]:
    kinds = defaultdict(list)
    for item in items:
        kinds[kind_of(item)].append(item)
    return kinds


class Neighbours:
    """Who touches whom among some placements, which are known by their indices. They may be rivals for one place."""

    def __init__(self, placements: Sequence[Placement]) -> None:
        self._placements = placements
        #: The placements of the two lines, by the middle of their front edge.
        self.slots: dict[Key, list[int]] = defaultdict(list)
        self._by_left: dict[Key, list[int]] = defaultdict(list)
        self._by_right: dict[Key, list[int]] = defaultdict(list)
        self._behind: dict[tuple[Key, str], list[int]] = defaultdict(list)
        for index, placement in enumerate(placements):
            if placement.leader:
                self._behind[joints(placement.leader.spot).front, placement.leader.family].append(index)
            elif placement.rank is not Rank.AWAY:
                self.slots[placement.joints.front].append(index)
                self._by_left[placement.joints.left].append(index)
                self._by_right[placement.joints.right].append(index)

    def beside(self, placement: Placement, hand: int) -> list[int]:
        """The placements in line with this one on its left (-1) or right (1)."""
        return (
            self._by_left.get(placement.joints.right, []) if hand > 0 else self._by_right.get(placement.joints.left, [])
        )

    def behind(self, placement: Placement, family: str) -> list[int]:
        rank = self._behind.get((placement.joints.front, placement.troop.family), [])
        return [index for index in rank if self._placements[index].troop.family == family]

    def flank_support(self, placement: Placement) -> list[int]:
        both = self.beside(placement, -1) + self.beside(placement, 1)
        return [index for index in both if gives_flank_support(self._placements[index].troop, placement.troop)]

    def psiloi_support(self, placement: Placement) -> list[int]:
        if not takes_psiloi_support(placement.troop):
            return []
        both = (self._placements[index] for index in self.beside(placement, -1) + self.beside(placement, 1))
        files = [placement, *(other for other in both if other.troop.family == placement.troop.family)]
        return sorted({index for file in files for index in self.behind(file, "Ps")})

    def fighter(self, placement: Placement) -> Fighter:
        """How a real element fights, with the friends that it has."""
        return Fighter(
            placement.troop,
            general=placement.general,
            rear=bool(self.behind(placement, placement.troop.family)),
            beside=bool(self.flank_support(placement)),
            psiloi=bool(self.psiloi_support(placement)),
        )
