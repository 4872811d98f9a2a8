"""A question about one stack, checked and ready for the search, and the refereeing of what is found."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from planner.asl.routes.explain import readings
from planner.asl.search.adjacency import network_for
from planner.asl.search.double_time import DoubleTimeChoices, double_time_choices
from planner.asl.search.phase import Arrival
from planner.asl.search.risk import CERTAIN, risk_of
from planner.asl.search.turns import Search
from rules.answers import require_legal
from rules.asl.fire.defensive_fire import safety
from rules.asl.map.hexes import Lane, Location
from rules.asl.movement.move_kind import ORDINARY, MoveKind
from rules.asl.movement.referee import Limits, Orders, Turn, play_route, play_turn, route_problems
from rules.asl.scenario import MOST_TURNS
from rules.asl.situation import Place, Situation
from rules.asl.stack_notation import parse_stack
from rules.asl.units import Stack, last_turn_cx, require_possible
from rules.errors import InputError, RefereeError, within

Path = tuple[Location | Lane, ...]


class Question(NamedTuple):
    situation: Situation
    stack: Stack
    start: Place
    limits: Limits
    move_kind: MoveKind = ORDINARY

    @property
    def choices(self) -> DoubleTimeChoices:
        return double_time_choices(self.stack, self.situation.rules, self.move_kind)

    def allowing(self, **limits: Any) -> "Question":
        return self._replace(limits=self.limits._replace(**limits))

    def allows(self, turn: Turn) -> bool:
        """Whether the referee and the player's limit on CX both do."""
        return not turn.problems and (self.limits.cx or not turn.cx)

    def play(self, orders: Orders) -> Turn:
        """Replay a first turn."""
        return play_turn(self.situation, self.stack, self.start, last_turn_cx(self.stack), orders)

    def tries(self, path: Path) -> list[Turn]:
        """A path replayed at each choice of Double Time, from the least tiring to the most."""
        choices = self.choices
        tired = last_turn_cx(self.stack) if self.limits.cx else choices.everybody

        def replayed(soaked: bool) -> list[Turn]:
            usable = choices.usable(tired, soaked)
            return [self.play(Orders(path, each.runners, each.loans, move_kind=self.move_kind)) for each in usable]

        turns = replayed(soaked=False)
        return turns + replayed(soaked=True) if turns[0].effort.winded else turns

    def search(self, under_fire: bool = False) -> Search:
        network = network_for(self.situation, self.stack, self.start, self.move_kind, under_fire)
        return Search(network, self.stack, self.start, self.limits)

    def searched(self, target: Location | None = None, under_fire: bool = False) -> Search:
        """A search that has run until it reached `target`, or as far as it could."""
        search = self.search(under_fire)
        search.run(target)
        return search

    def best(self, target: Location) -> list[Turn] | None:
        """The best route to `target`, as the referee replayed it."""
        search = self.searched(target)
        arrival = search.arrival(target)
        return arrival and self.replay(search, target, arrival)

    def safest(self, target: Location) -> list[list[Turn]]:
        """The safest of the quickest routes, and then each that takes longer and is safer, all replayed."""
        search = self.search(under_fire=True)
        routes: list[list[Turn]] = []
        for arrival in search.run(target):
            if arrival.risk < CERTAIN:
                routes.append(self.replay(search, target, arrival))
                if risk_of(safety(self.situation, routes[-1])) != arrival.risk:
                    name = self.situation.map.name(target)
                    raise RefereeError(f"the referee found other odds for our route to {name}")
            elif not routes:  # all routes that are sure to be hit are alike, so the best will do
                routes.append(self.best(target) or [])
        return routes

    def replay(self, search: Search, target: Location, arrival: Arrival) -> list[Turn]:
        turns = play_route(self.situation, self.stack, self.start, search.orders(arrival))
        self.require_sound(turns, target, arrival)
        return turns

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
    stack = parse_stack(stack_text, situation.nation)
    require_possible(stack, situation.rules)
    with within("the start"):
        start = situation.start(start_text)
    return Question(situation, stack, start, limits)
