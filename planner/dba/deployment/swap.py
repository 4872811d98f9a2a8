"""The defender's swap in 2.2. Every single pair is tried, and then every second pair after the best few."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, islice
from typing import NamedTuple

from planner.dba.deployment.scoring.score import Scorer
from planner.progress import Clock
from rules.dba.deployment.limits import MOST_SWAPS
from rules.dba.deployment.referee import swap_problems
from rules.dba.elements import PlacedElement, after_swaps, in_the_open

_FOLLOWED_UP = 4

Pairs = tuple[tuple[int, ...], ...]


class Swap(NamedTuple):
    pairs: Pairs
    gain: float  # in points, against the invader's real line


def best_swap(scorer: Scorer, elements: Sequence[PlacedElement], kept: Collection[int], clock: Clock) -> Swap:
    """The best of those tried in the time; of equal ones, that of fewest pairs. The numbers `kept` do not move."""
    view = scorer.view

    @cache
    def points(pairs: Pairs) -> float:
        return round(sum(scorer.terms(view.placements_of(after_swaps(elements, pairs)), None).values()), 2)

    def best(swaps: Iterable[Pairs]) -> Iterator[Pairs]:
        tried = {pairs: points(pairs) for pairs in swaps if not clock.out_of_time}
        ranked = sorted(tried, key=lambda pairs: -tried[pairs])
        return (pairs for pairs in ranked if not any(swap_problems(view.battle, view.edge, elements, pairs)))

    movers = [element for element in in_the_open(elements) if element.number not in kept]
    single = [(one.number, two.number) for one, two in combinations(movers, 2) if one.fielded != two.fielded]
    found: list[Pairs] = [()]
    leaders: list[Pairs] = [()]
    for _ in range(MOST_SWAPS):
        longer = (
            tuple(sorted((*pairs, pair)))
            for pairs in leaders
            for pair in single
            if all(set(pair).isdisjoint(other) for other in pairs)
        )
        leaders = list(islice(best(dict.fromkeys(longer)), _FOLLOWED_UP))
        found += leaders
    pairs = max(found, key=points)
    return Swap(pairs, points(pairs) - points(()))
