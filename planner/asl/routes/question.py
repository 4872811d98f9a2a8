"""A question about one stack, checked and ready for the search, and the refereeing of what is found."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from planner.asl.routes.explain import readings
from planner.asl.search.arrivals import Arrival
from planner.asl.search.risk import CERTAIN, risk_of
from planner.asl.search.turns import Search
from rules.answers import require_legal
from rules.asl.fire.defensive_fire import safety
from rules.asl.map.hexes import Location, OffMap
from rules.asl.movement.move_kind import ORDINARY, MoveKind
from rules.asl.movement.referee import Limits, Turn, play_route, route_problems
from rules.asl.scenario import MOST_TURNS
from rules.asl.situation import Situation
from rules.asl.stack_notation import parse_stack
from rules.asl.units import Stack, require_possible
from rules.errors import InputError, RefereeError, within


class Question(NamedTuple):
    situation: Situation
    stack: Stack
    start: Location | OffMap
    limits: Limits
    move_kind: MoveKind = ORDINARY

    def search(self) -> Search:
        return Search(*self)

    def allowing(self, **limits: Any) -> "Question":
        return self._replace(limits=self.limits._replace(**limits))

    def best(self, target: Location) -> list[Turn] | None:
        """The best route to `target`, as the referee replayed it."""
        search = self.search()
        search.run(target)
        arrival = search.arrival(target)
        if arrival is None:
            return None
        turns = play_route(self.situation, self.stack, self.start, search.orders(arrival))
        self.require_sound(turns, target, arrival)
        return turns

    def safest(self, target: Location) -> list[list[Turn]]:
        """The safest of the quickest routes, and then each that takes longer and is safer, all replayed."""
        search = Search(*self, under_fire=True)
        routes: list[list[Turn]] = []
        for arrival in search.run(target):
            if arrival.risk >= CERTAIN:  # all routes that are sure to be hit are alike, so the best will do
                routes = routes or [self.best(target) or []]
                continue
            turns = play_route(self.situation, self.stack, self.start, search.orders(arrival))
            self.require_sound(turns, target, arrival)
            if risk_of(safety(self.situation, turns)) != arrival.risk:
                raise RefereeError(f"the referee found other odds for our route to {self.situation.map.name(target)}")
            routes.append(turns)
        return routes

    def require_sound(self, turns: Sequence[Turn], target: Location, arrival: Arrival) -> None:
        problems = route_problems(turns, self.start, target, self.limits, arrival.score)
        require_legal(problems, f"our route to {self.situation.map.name(target)}")

    def heading(self) -> dict[str, Any]:
        """The fields that every answer has, but for its summary."""
        return {
            "rules": self.situation.conditions.rules_name,
            "stack": readings(self.stack),
            "warnings": self.situation.warnings,
            "start": self.situation.map.name(self.start),
        }


def ask(situation: Situation, stack_text: str, start_text: str, limits: Limits) -> Question:
    """Read and check a player's stack and start."""
    if not 1 <= limits.turns <= MOST_TURNS:
        raise InputError(f"turns must be from 1 to {MOST_TURNS}, not {limits.turns}")
    if limits.climb and not situation.rules.special_moves:
        raise InputError(f"{situation.rules.title} have no climbing")
    stack = parse_stack(stack_text)
    require_possible(stack, situation.rules)
    with within("the start"):
        start = situation.start(start_text)
    return Question(situation, stack, start, limits)
