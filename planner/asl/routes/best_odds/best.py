"""The route with the best odds for each limit on turns, and how much of that is proved.

The safest routes are the first to beat. Passes of the search then grow wider, until nothing that a pass has dropped
could be better, or the effort is spent. The referee replays every route and works out its chance again.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from math import exp, inf
from typing import NamedTuple

from planner.asl.routes.best_odds.bounds import Bounds
from planner.asl.routes.best_odds.costs import ADVANCE_COST, ALIKE, CX_COST, HALF_MF_COST, TURN_COST
from planner.asl.routes.best_odds.ground import Ground
from planner.asl.routes.best_odds.histories import risk_of
from planner.asl.routes.best_odds.moves import Moves
from planner.asl.routes.best_odds.search import Arrival, Effort, OddsSearch
from planner.asl.routes.question import Question, reached
from planner.progress import Clock, OutOfTimeError
from rules.answers import require_legal
from rules.asl.movement.orders import Turn, score
from rules.asl.movement.referee import play_route, route_problems
from rules.asl.odds.arrives import chance_of
from rules.asl.posts import Stand, plain
from rules.asl.situation import Place
from rules.errors import RefereeError
from rules.prose import counted, percent

#: Without a time limit from the player, the search gives up after this many labels in all: first on proving the route
#: itself, and then on proving those with fewer turns. The first pass always runs to its end.
USUAL_LABELS, LABELS_FOR_FEWER_TURNS = 200_000, 150_000
_FIRST_WIDTH, _WIDENING = 1, 4
_NO_ROUTE = 1e6  # more than the cost of any
_HOPELESS = 200  # a risk from which chances are too slim to compare


class Rated(NamedTuple):
    """A replayed route and its chance."""

    turns: Sequence[Turn]
    arrives: float

    @property
    def cost(self) -> float:
        turns, cx_turns, mf, advances = score(self.turns)
        trifles = turns * TURN_COST + cx_turns * CX_COST + 2 * mf * HALF_MF_COST + (ADVANCE_COST if advances else 0)
        return risk_of(self.arrives) + trifles


def replayed(ground: Ground, arrival: Arrival, goal: Stand) -> Rated:
    """The route to an arrival, if the referee allows it and finds the same chance."""
    question = ground.question
    turns = play_route(question.situation, question.stack, question.start, arrival.all_orders())
    name = question.situation.map.name(plain(goal))
    require_legal(route_problems(turns, question.stand, goal, question.limits, score(turns)), f"our route to {name}")
    rated = Rated(turns, chance_of(ground.defence, turns))
    if arrival.cost < _HOPELESS and abs(rated.cost - arrival.cost) > ALIKE:
        raise RefereeError(f"the referee found other odds for our route to {name}")
    return rated


class BestOdds:
    """With `along`, the routes keep to that path. `patient` lets the search go on for as long as the clock does."""

    def __init__(
        self,
        question: Question,
        goals: Sequence[Stand],
        clock: Clock,
        patient: bool = False,
        along: Sequence[Place] = (),
    ) -> None:
        self._goals, self._clock, self._most_turns = goals, clock, question.limits.turns
        self._ground = Ground(question, goals, along)
        self._routes: list[Rated] = []
        self._least = dict.fromkeys(range(1, self._most_turns + 1), 0.0)  # no route within a limit costs less
        clock.progress.begin("Finding a first route")
        if self._ground.is_goal(0):
            self._routes = [Rated([], 1.0)]
            return
        if not along:
            self._routes = [Rated(turns, chance_of(self._ground.defence, turns)) for turns in question.safest(*goals)]
            if not self._routes:
                return
        with suppress(OutOfTimeError):
            self._improve(patient)

    def within(self, limit: int) -> Rated | None:
        """The best route that was found within a limit on turns."""
        return min(
            (each for each in self._routes if len(each.turns) <= limit), key=lambda each: each.cost, default=None
        )

    def options(self) -> list[Rated]:
        """The quickest route, and each that takes longer and has better odds."""
        found = filter(None, map(self.within, range(self._most_turns + 1)))
        return list({len(each.turns): each for each in found}.values())

    def proved(self, limit: int) -> bool:
        return not limit or self._least[limit] >= self._cost(limit) - ALIKE

    def bound(self, limit: int) -> float:
        """No route within the limit has a better chance."""
        best = self.within(limit)
        return best.arrives if best and self.proved(limit) else min(1.0, exp(ALIKE - self._least[limit]))

    def _cost(self, limit: int) -> float:
        best = self.within(limit)
        return best.cost if best else _NO_ROUTE

    def _improve(self, patient: bool) -> None:
        """No route is quicker than the first of the safest, unless it crosses mines. None betters a sure one."""
        lengths = [len(each.turns) for each in self._routes]
        fewest = min(lengths) if lengths and not self._ground.situation.mines else 1
        most = min((len(each.turns) for each in self._routes if each.arrives == 1), default=self._most_turns)
        self._least |= dict.fromkeys(range(1, fewest), _NO_ROUTE)
        self._clock.progress.begin("Weighing the fire in each hex")
        moves = Moves(self._ground)
        bounds = Bounds(moves, most, self._clock)
        self._clock.progress.begin("Looking for better odds")
        effort = Effort(self._clock)
        self._pass(moves, bounds, _FIRST_WIDTH, effort, range(fewest, most + 1))
        for limits, labels in (([self._most_turns], USUAL_LABELS), (self._least, LABELS_FOR_FEWER_TURNS)):
            effort.most_labels, width = inf if patient else labels, _FIRST_WIDTH
            with suppress(OutOfTimeError):
                while unproved := list(self._unproved(limits)):
                    width *= _WIDENING
                    for limit in self._unproved(reversed(unproved)):
                        self._pass(moves, bounds, width, effort, [limit])

    def _unproved(self, limits: Iterable[int]) -> Iterator[int]:
        return (limit for limit in limits if not self.proved(limit))

    def _pass(self, moves: Moves, bounds: Bounds, width: int, effort: Effort, limits: Collection[int]) -> None:
        if best := self.within(self._most_turns):
            self._clock.progress.detail = f"so far {percent(best.arrives)} in {counted(len(best.turns), 'turn')}"
        search = OddsSearch(moves, width, effort, bounds, {limit: self._cost(limit) for limit in limits})
        try:
            search.run()
        finally:
            for arrival in search.found:
                if arrival.cost < self._cost(arrival.turns):
                    stand = self._ground.stand(arrival.node)
                    self._routes.append(replayed(self._ground, arrival, reached(self._goals, stand)))
        for limit in list(limits):
            least = search.least_cost(limit)
            for fewer in range(1, limit + 1):
                self._least[fewer] = max(self._least[fewer], least)
