"""The score of a set-up: the amount of each criterion, times its worth, times the player's weight for its term.

The same measures are the optimiser's objective, over all that it may choose, and the score of twelve real elements.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import copy
from typing import Self

from shapely import Polygon

from planner.dba.deployment.candidates.placements import Placement, SideView
from planner.dba.deployment.scoring.alone import Alone
from planner.dba.deployment.scoring.criteria import Amounts, Criterion, Worths, fitted_worths
from planner.dba.deployment.scoring.in_command import CommandRange
from planner.dba.deployment.scoring.opposition import Opposition
from planner.dba.deployment.scoring.together import Clause, Together
from planner.progress import Clock
from rules.dba.armies.lists import ARMY_SIZE
from rules.dba.side import Weights

TERMS = tuple(Weights.model_fields)
_MOST_AMOUNT = 3  # of a criterion that earns points, for one element, unless it is a distance from the middle


class Scorer:
    """Scores the placements of one side against one opposition. Points are counted in hundredths."""

    def __init__(self, view: SideView, opposition: Opposition, weights: Weights) -> None:
        self.view, self.opposition = view, opposition
        self.alone, self.command = Alone(view, opposition), CommandRange(view)
        self.ground = self.alone.ground
        self._weights = {term: round(100 * float(getattr(weights, term))) for term in TERMS}
        self.worths = fitted_worths()

    def with_worths(self, worths: Worths) -> Self:
        """A scorer of another opinion, which shares all that this one has measured."""
        other = copy(self)
        other.worths = worths
        return other

    def weight(self, term: str) -> int:
        """In hundredths."""
        return self._weights[term]

    def hundredths(self, criterion: Criterion, amount: float) -> int:
        return self._weights[criterion.term] * round(self.worths[criterion] * amount)

    def own_hundredths(self, placement: Placement, terms: Sequence[str] = TERMS) -> int:
        """What a placement earns whatever its friends do."""
        amounts = self.alone.amounts(placement).items()
        return sum(self.hundredths(criterion, amount) for criterion, amount in amounts if criterion.term in terms)

    def camp_hundredths(self, camp: Polygon) -> int:
        return sum(self.hundredths(*measure) for measure in self._of_camp(camp).items())

    def clauses(self, placements: Sequence[Placement], clock: Clock | None = None) -> list[Clause]:
        """All that depends on more than one placement."""
        return Together(self.alone, self.command, placements).clauses(clock)

    def terms(self, placements: Sequence[Placement], camp: Polygon | None) -> dict[str, float]:
        """The weighted points of real elements, term by term."""
        sums = dict.fromkeys(TERMS, 0)
        for criterion, amount in self._measures(placements, camp):
            sums[criterion.term] += self.hundredths(criterion, amount)
        return {term: hundredths / 100 for term, hundredths in sums.items()}

    def amounts(self, placements: Sequence[Placement], camp: Polygon | None) -> Amounts:
        """How much of each criterion real elements have in all."""
        sums: Amounts = defaultdict(float)
        for criterion, amount in self._measures(placements, camp):
            sums[criterion] += amount
        return sums

    def upper_bound(self) -> float:
        """More than any set-up can score: as if each element had the most of all that earns points."""
        most = max(_MOST_AMOUNT, self.view.middle)
        return ARMY_SIZE * sum(max(0, self.hundredths(criterion, most)) for criterion in Criterion) / 100

    def _measures(self, placements: Sequence[Placement], camp: Polygon | None) -> Iterator[tuple[Criterion, float]]:
        if camp:
            yield from self._of_camp(camp).items()
        for placement in placements:
            yield from self.alone.amounts(placement).items()
        yield from ((clause.criterion, clause.amount) for clause in self.clauses(placements) if not clause.unless)

    def _of_camp(self, camp: Polygon) -> Amounts:
        along, _ = self.view.edge.seen((camp.centroid.x, camp.centroid.y), self.view.battle.size)
        off_centre = abs(along - self.view.middle)
        return {Criterion.A_CAMP: 1, Criterion.CAMP_AREA: camp.area, Criterion.CAMP_OFF_CENTRE: off_centre}
