"""Who touches whom in one side's lines, and which of those friends give support."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

from rules.dba.armies.troops import SOLID, Family, Troop
from rules.dba.combat.factors import Fighter, takes_psiloi_support
from rules.dba.editions import Edition
from rules.dba.elements import base_corners
from rules.dba.side import Place

# Every base depth is a whole number of twenty-fourths, and the offset keeps round numbers clear of a boundary.
_KEY_STEPS, _KEY_OFFSET = 24, 0.013

Key = tuple[int, int, int]


class Spot(NamedTuple):
    """The middle of a front edge, from its player's base edge, and its degrees of turn from facing the enemy."""

    along: float
    ahead: float
    turn: float = 0


class Joints(NamedTuple):
    """Where a base meets its friends. Elements touch where two of these are equal."""

    front: Key
    left: Key
    right: Key
    rear: Key


class Leader(NamedTuple):
    """The element that another stands directly behind."""

    family: Family | None
    spot: Spot


class Standing(Protocol):
    """An element. It stands in the open unless it has a `place`."""

    @property
    def troop(self) -> Troop: ...
    @property
    def general(self) -> bool: ...
    @property
    def joints(self) -> Joints: ...
    @property
    def leader(self) -> Leader | None: ...
    @property
    def place(self) -> Place | None: ...


@lru_cache(8192)
def joints(spot: Spot, depth: float = 0) -> Joints:
    left, right, rear_right, rear_left = base_corners((spot.along, spot.ahead), spot.turn, depth)
    rear = (rear_left[0] + rear_right[0]) / 2, (rear_left[1] + rear_right[1]) / 2
    points = (spot.along, spot.ahead), left, right, rear
    return Joints(*((_steps(x), _steps(y), round(spot.turn) % 360) for x, y in points))


def _steps(length: float) -> int:
    return round(length * _KEY_STEPS + _KEY_OFFSET)


def gives_flank_support(neighbour: Troop, troop: Troop) -> bool:
    if troop.edition is Edition.V2 or not troop.order == neighbour.order == SOLID:
        return False
    return (troop.family, neighbour.family) in ((Family.Sp, Family.Sp), (Family.Sp, Family.Bd), (Family.Bw, Family.Bd))


def supports_from_behind(troop: Troop, leader: Troop) -> bool:
    """Whether it helps the element in front of it against some enemy."""
    if troop.family is Family.Ps:
        return takes_psiloi_support(leader)
    deep = (Family.Pk, Family.Wb, Family.LH if troop.edition is Edition.V3 else Family.Sp)
    return troop.family is leader.family and troop.family in deep


class Neighbours:
    """Who touches whom among some elements, which are known by their indices. They may be rivals for one place."""

    def __init__(self, elements: Sequence[Standing]) -> None:
        self._elements = elements
        #: Those that stand behind no friend, by the middle of their front edge.
        self.slots: dict[Key, list[int]] = defaultdict(list)
        self._by_left: dict[Key, list[int]] = defaultdict(list)
        self._by_right: dict[Key, list[int]] = defaultdict(list)
        self._behind: dict[tuple[Key, Family | None], list[int]] = defaultdict(list)
        for index, element in enumerate(elements):
            if element.leader:
                self._behind[joints(element.leader.spot).front, element.leader.family].append(index)
            elif not element.place:
                self.slots[element.joints.front].append(index)
                self._by_left[element.joints.left].append(index)
                self._by_right[element.joints.right].append(index)

    def beside(self, own: Standing, hand: int) -> list[int]:
        """Those in line with an element on its left (-1) or right (1)."""
        return self._by_left.get(own.joints.right, []) if hand > 0 else self._by_right.get(own.joints.left, [])

    def either_side(self, own: Standing) -> list[int]:
        return self.beside(own, -1) + self.beside(own, 1)

    def behind(self, own: Standing, family: Family | None) -> list[int]:
        rank = self._behind.get((own.joints.front, own.troop.family), [])
        return [index for index in rank if self._elements[index].troop.family is family]

    def flank_support(self, own: Standing) -> list[int]:
        return [at for at in self.either_side(own) if gives_flank_support(self._elements[at].troop, own.troop)]

    def psiloi_support(self, own: Standing) -> list[int]:
        if not takes_psiloi_support(own.troop):
            return []
        both = (self._elements[index] for index in self.either_side(own))
        files = [own, *(other for other in both if other.troop.family is own.troop.family)]
        return sorted({index for file in files for index in self.behind(file, Family.Ps)})

    def fighter(self, own: Standing) -> Fighter:
        """How a real element fights, with the friends that it has."""
        rear, beside, psiloi = self.behind(own, own.troop.family), self.flank_support(own), self.psiloi_support(own)
        return Fighter(own.troop, general=own.general, rear=bool(rear), beside=bool(beside), psiloi=bool(psiloi))
