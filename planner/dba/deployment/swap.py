"""The defender's swap in 2.2. Every single pair is tried, and then every second pair after the best few."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, islice

from planner.dba.deployment.candidates.placements import SideView
from planner.dba.deployment.scoring.opposition import enemy_line
from planner.dba.deployment.scoring.score import Scorer
from planner.dba.deployment.wishes import Wish
from planner.progress import Clock
from rules.dba.battle import Battle, changed
from rules.dba.deployment.limits import MOST_SWAPS
from rules.dba.deployment.referee import swap_problems
from rules.dba.elements import PlacedElement, after_swaps, edge_of, elements_of, in_the_open
from rules.dba.side import Role
from rules.prose import listed

_FOLLOWED_UP = 4

Pairs = tuple[tuple[int, ...], ...]


def with_best_swap(battle: Battle, fixed: int, wishes: Sequence[Wish], clock: Clock) -> Battle:
    """The defender answers the invader's line. Elements that he has fixed or wished for stay where they are."""
    edge, elements = edge_of(battle, Role.DEFENDER), elements_of(battle, Role.DEFENDER)
    assert edge
    view = SideView(battle, Role.DEFENDER, edge)
    scorer = Scorer(view, enemy_line(view, elements_of(battle, Role.INVADER)), battle.side(Role.DEFENDER).weights)
    numbered = enumerate(view.placements_of(elements), 1)
    kept = [at for at, one in numbered if at <= fixed or any(wish.where and wish.about(one) for wish in wishes)]
    pairs, gain = _best_swap(scorer, elements, kept, clock)
    changes = listed(" with ".join(f"no. {number} ({elements[number - 1].troop})" for number in pair) for pair in pairs)
    hurried = "There was no time to try every swap." if clock.out_of_time else ""
    if not pairs:
        return changed(battle, Role.DEFENDER, hurried or "No swap gains anything against the invader's line.", swaps=())
    note = f"Once the invader has deployed, swap {changes}: against his real line that gains {gain:.0f} points."
    return changed(battle, Role.DEFENDER, note, hurried, swaps=pairs)


def _best_swap(scorer: Scorer, elements: list[PlacedElement], kept: list[int], clock: Clock) -> tuple[Pairs, float]:
    """The best of those tried in the time, and the points that it gains. Of equal ones, that of fewest pairs."""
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
    return pairs, points(pairs) - points(())
