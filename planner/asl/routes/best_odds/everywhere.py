"""The best odds of getting to each location within reach."""

from collections.abc import Collection, Mapping, Sequence
from math import inf

from planner.asl.routes.best_odds.best import replayed
from planner.asl.routes.best_odds.ground import Ground
from planner.asl.routes.best_odds.moves import Moves
from planner.asl.routes.best_odds.search import Arrival, Effort, OddsSearch
from planner.asl.routes.question import Question
from planner.progress import MOST_TIME_LIMIT_S, Clock, OutOfTimeError, tell
from rules.asl.map.hexes import Location
from rules.asl.movement.orders import Turn
from rules.asl.odds.arrives import chance_of

_WIDTH_FOR_ONE_TURN, _WIDTH = 16, 3


def odds_everywhere(
    question: Question, quickest: Mapping[Location, Sequence[Turn]]
) -> tuple[dict[Location, float], bool]:
    """The best chance that one pass finds for each location, and whether all are proved best.

    `quickest` has a route to each, for those that a narrow or a stopped pass does not come to.
    """
    ground, turns = Ground(question), question.limits.turns
    width = _WIDTH_FOR_ONE_TURN if turns == 1 else _WIDTH
    search = OddsSearch(Moves(ground), width, Effort(Clock(MOST_TIME_LIMIT_S)), None, {turns: inf})
    tell("Working out the odds for each location")
    try:
        search.run()
        proved = not search.dropped_any
    except OutOfTimeError:
        proved = False
    best = _by_location(ground, search.best.values())
    chances = {
        at: replayed(ground, best[at], at).arrives if at in best else chance_of(ground.defence, route)
        for at, route in quickest.items()
    }
    return chances, proved


def _by_location(ground: Ground, arrivals: Collection[Arrival]) -> dict[Location, Arrival]:
    dearest_first = ((ground.place(each.node), each) for each in sorted(arrivals, key=lambda each: -each.cost))
    return {at: arrival for at, arrival in dearest_first if isinstance(at, Location) and at != ground.question.start}
