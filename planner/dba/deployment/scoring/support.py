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
    """Who touches whom among some posts, which are known by their indices. They may be rivals for one place."""

    def __init__(self, posts: Sequence[Placement]) -> None:
        self._posts = posts
        #: The posts of the two lines, by the middle of their front edge.
        self.slots: dict[Key, list[int]] = defaultdict(list)
        self._by_left: dict[Key, list[int]] = defaultdict(list)
        self._by_right: dict[Key, list[int]] = defaultdict(list)
        self._behind: dict[tuple[Key, str], list[int]] = defaultdict(list)
        for index, post in enumerate(posts):
            if post.leader:
                self._behind[joints(post.leader.spot).front, post.leader.family].append(index)
            elif post.rank is not Rank.AWAY:
                self.slots[post.joints.front].append(index)
                self._by_left[post.joints.left].append(index)
                self._by_right[post.joints.right].append(index)

    def beside(self, post: Placement, hand: int) -> list[int]:
        """The posts in line with this one on its left (-1) or right (1)."""
        return self._by_left.get(post.joints.right, []) if hand > 0 else self._by_right.get(post.joints.left, [])

    def behind(self, post: Placement, family: str) -> list[int]:
        rank = self._behind.get((post.joints.front, post.troop.family), [])
        return [index for index in rank if self._posts[index].troop.family == family]

    def flank_support(self, post: Placement) -> list[int]:
        both = self.beside(post, -1) + self.beside(post, 1)
        return [index for index in both if gives_flank_support(self._posts[index].troop, post.troop)]

    def psiloi_support(self, post: Placement) -> list[int]:
        if not takes_psiloi_support(post.troop):
            return []
        both = (self._posts[index] for index in self.beside(post, -1) + self.beside(post, 1))
        files = [post, *(other for other in both if other.troop.family == post.troop.family)]
        return sorted({index for file in files for index in self.behind(file, "Ps")})

    def fighter(self, post: Placement) -> Fighter:
        """How a real element fights, with the friends that it has."""
        return Fighter(
            post.troop,
            general=post.general,
            rear=bool(self.behind(post, post.troop.family)),
            beside=bool(self.flank_support(post)),
            psiloi=bool(self.psiloi_support(post)),
        )
