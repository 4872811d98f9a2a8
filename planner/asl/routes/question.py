"""A question about one stack, checked and ready for the search, and the refereeing of what is found."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from planner.asl.routes.explain import doubts, readings
from planner.asl.search.double_time import DoubleTimeChoices, double_time_choices
from planner.asl.search.edges import EdgeData, Node
from planner.asl.search.graph import with_ends
from planner.asl.search.network.adjacency import network_for
from planner.asl.search.network.risk import CERTAIN, MINEFIELD, risk_of
from planner.asl.search.phase import Arrival
from planner.asl.search.turns import Search
from rules.answers import require_legal
from rules.asl.fire.defensive_fire import safety
from rules.asl.map.hexes import OffMap
from rules.asl.movement.fortifications import starting_stand
from rules.asl.movement.move_kind import ORDINARY, MoveKind
from rules.asl.movement.movers import take_movers
from rules.asl.movement.orders import Limits, Orders, Turn
from rules.asl.movement.referee import play_route, play_turn, route_problems
from rules.asl.movement.walk import Stop
from rules.asl.posts import Stand, plain
from rules.asl.scenario import MOST_TURNS
from rules.asl.situation import Place, Situation
from rules.asl.units import Stack, last_turn_cx, require_possible
from rules.errors import InputError, RefereeError, within

Path = tuple[Stop, ...]


class Question(NamedTuple):
    situation: Situation
    stack: Stack
    start: Place
    limits: Limits
    move_kind: MoveKind = ORDINARY

    @property
    def choices(self) -> DoubleTimeChoices:
        return double_time_choices(self.stack, self.situation.rules, self.move_kind)

    @property
    def stand(self) -> Stand:
        """Where the stack is within its start."""
        return starting_stand(self.situation, self.stack, self.start)

    def allowing(self, **limits: Any) -> "Question":
        return self._replace(limits=self.limits._replace(**limits))

    def allows(self, turn: Turn) -> bool:
        """Whether the referee and the player's limit on CX both do."""
        return not turn.problems and (self.limits.cx or not turn.cx)

    def play(self, orders: Orders) -> Turn:
        """Replay a first turn."""
        return play_turn(self.situation, self.stack, self.stand, last_turn_cx(self.stack), orders)

    def tries(self, path: Path) -> list[Turn]:
        """A path replayed at each choice of Double Time, from the least tiring to the most."""
        choices = self.choices
        tired = last_turn_cx(self.stack) if self.limits.cx else choices.everybody

        def replayed(soaked: bool) -> list[Turn]:
            usable = choices.usable(tired, soaked)
            return [self.play(Orders(path, each.runners, each.loans, move_kind=self.move_kind)) for each in usable]

        turns = replayed(soaked=False)
        return turns + replayed(soaked=True) if turns[0].effort.winded else turns

    def edges(self, goals: Sequence[Stand]) -> dict[Node, dict[Node, EdgeData]]:
        """The map's edges, with those that lead onto it from the start and off it to the goals."""
        entries = (self.start,) if isinstance(self.start, OffMap) else ()
        return with_ends(self.situation, entries, tuple(goal for goal in goals if isinstance(goal, OffMap)))

    def search(self, under_fire: bool = False, goals: Sequence[Stand] = ()) -> Search:
        exits = tuple(goal for goal in goals if isinstance(goal, OffMap))
        network = network_for(self.situation, self.stack, self.stand, self.move_kind, under_fire, exits)
        return Search(network, self.stack, self.stand, self.limits)

    def searched(self, *goals: Stand, under_fire: bool = False) -> Search:
        """A search that has run until it reached one of the `goals`, or as far as it could."""
        search = self.search(under_fire, goals)
        search.run(*goals)
        return search

    def best(self, *goals: Stand) -> list[Turn] | None:
        """The best route to any of the `goals`, as the referee replayed it."""
        search = self.searched(*goals)
        arrival = search.arrival(*goals)
        return arrival and self.replay(search, reached(goals, search.stand(arrival)), arrival)

    def safest(self, *goals: Stand) -> list[list[Turn]]:
        """The safest of the quickest routes, and then each that takes longer and is safer, all replayed.

        None of them enters more minefields than it must. A stop gives those found so far, or else the best route.
        """
        search = self.search(True, goals)
        arrivals = search.run(*goals, may_stop=True)
        if search.stopped and not arrivals:
            best = self.best(*goals)
            return [] if best is None else [best]
        routes: list[list[Turn]] = []
        for arrival in arrivals:
            minefields, risk = divmod(arrival.risk, MINEFIELD)
            if minefields > arrivals[-1].risk // MINEFIELD:
                continue
            if risk < CERTAIN:
                routes.append(self.replay(search, reached(goals, search.stand(arrival)), arrival))
                if risk_of(safety(self.situation, routes[-1])) != risk:
                    name = self.situation.map.name(routes[-1][-1].ends_at)
                    raise RefereeError(f"the referee found other odds for our route to {name}")
            elif not routes:  # all routes that are sure to be hit are alike, so the best will do
                routes.append(self.best(*goals) or [])
        return routes

    def replay(self, search: Search, target: Stand, arrival: Arrival) -> list[Turn]:
        turns = play_route(self.situation, self.stack, self.start, search.orders(arrival))
        self.require_sound(turns, target, arrival)
        return turns

    def require_sound(self, turns: Sequence[Turn], target: Stand, arrival: Arrival) -> None:
        problems = route_problems(turns, self.stand, target, self.limits, arrival.score)
        require_legal(problems, f"our route to {self.situation.map.name(plain(target))}")

    def heading(self, turns: Sequence[Turn] = ()) -> dict[str, Any]:
        """The fields that every answer has, but for its summary. They warn of what `turns` take for granted."""
        return {
            "rules": self.situation.conditions.rules_name,
            "stack": readings(self.stack),
            "warnings": (*self.situation.warnings, *doubts(self.situation, turns)),
            "start": self.situation.map.name(self.start),
        }


def reached(goals: Sequence[Stand], end: Stand) -> Stand:
    """Which of the goals a route has met that ends here."""
    return next((goal for goal in goals if goal in (end, plain(end))), goals[0])


def ask(
    situation: Situation, stack_text: str | None, start_text: str, limits: Limits, move_kind: MoveKind = ORDINARY
) -> Question:
    """Read and check a player's stack and start. Without a stack, the friends at the start move."""
    if not 1 <= limits.turns <= MOST_TURNS:
        raise InputError(f"turns must be from 1 to {MOST_TURNS}, not {limits.turns}")
    if limits.climb and not situation.rules.special_moves:
        raise InputError(f"{situation.rules.title} have no climbing")
    with within("the start"):
        start = situation.start(start_text)
    situation, stack = take_movers(situation, stack_text, start, move_kind)
    require_possible(stack, situation.rules)
    return Question(situation, stack, start, limits, move_kind)
