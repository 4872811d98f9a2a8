"""Working out and drawing the page's answer: a route, a line of sight, or a special move.

This runs in a thread of its own, so it knows nothing of the page but the question.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, ParamSpec, TypeVar

from planner.asl import Game, InputError, Move, Reach, Route, Scenario, los, move, reach, route
from planner.asl.answers import Report
from planner.asl.positions.stacks import wave_start
from planner.asl.routes.drawn import drawn_route
from planner.asl.routes.routes import ROUTE_TURNS
from planner.progress import Progress, finishing, is_stopped, stoppable
from rules.prose import sentence
from ui.draw.asl.odds import draw_own_route
from ui.draw.asl.sheet import Layers, answer_layers
from ui.words.asl.odds import comparison
from ui.words.asl.special_moves import way_line

P = ParamSpec("P")
T = TypeVar("T")


def _remembered(search: Callable[P, T]) -> Callable[P, T]:
    """The search, with its last answers kept. One that a stop has cut short is not kept."""

    @lru_cache(16)
    def kept_for(*_: object, **__: object) -> list[T]:
        return []

    def ask(*args: P.args, **options: P.kwargs) -> T:
        question = {key: value for key, value in options.items() if key != "progress"}
        if kept := kept_for(*args, **question):
            return kept[0]
        found = search(*args, **options)
        if not is_stopped():
            kept.append(found)
        return found

    return ask


# A click on a new target leaves the shading as it was.
_reach, _route, _los, _move = _remembered(reach), _remembered(route), _remembered(los), _remembered(move)
_drawn_route = _remembered(drawn_route)


class Asked(NamedTuple):
    """`within` is the turns that the player has picked from the trade-off, and `way` the way that he wants drawn.

    `own_path` has the hexes of a route that he has drawn himself, from its start.
    """

    game: Game
    scenario: Scenario
    shaded_turns: int
    within: int | None
    way: str | None
    own_path: tuple[str, ...] = ()

    @property
    def awaits_a_stack(self) -> bool:
        """Until the player has picked one of his stacks, the position is shown with nothing over it."""
        return bool(self.scenario.friends) and not self.scenario.start and self.scenario.move != "human-wave"

    @property
    def as_chosen(self) -> Scenario:
        is_held = self.within and (self.scenario.safest or self.scenario.best_odds)
        return self.scenario.model_copy(update={"turns": self.within}) if is_held else self.scenario


class Answered(NamedTuple):
    """The `answers` are what is shaded, and then the answer itself. `unhurried` takes all the turns that it may."""

    asked: Asked
    answers: Sequence[Report]
    unhurried: Route | None
    layers: Layers
    was_stopped: bool
    own_route: Route | None = None
    comparison: str = ""

    @property
    def sentence(self) -> str:
        last = self.answers[-1] if self.answers else None
        if isinstance(last, Reach) and last.arrives and len(last.hexes) > 1:
            return f"From {last.start}, the map shows the best chance of arriving in each hex. Click the target."
        if last:
            return last.summary
        if self.asked.scenario.move == "human-wave":
            return "Click each hex of the wave, to place the stack there. Then place an enemy."
        if self.asked.scenario.start:
            return "Click the stack's target."
        if self.asked.scenario.friends:
            return "Click one of your stacks."
        if any(waiting.entry for waiting in self.asked.scenario.waiting):
            return "Under Off the map, choose the units to move."
        if self.asked.scenario.waiting:
            return "Under Off the map, give your units an entry."
        return "Click the stack's start."

    @property
    def explained(self) -> Report | None:
        """The answer whose steps are told. Beside one line of sight, that is all that the viewer sees."""
        if not self.answers:
            return None
        return self.answers[0] if self.asked.scenario.sight and not self.asked.scenario.move else self.answers[-1]


def answer(asked: Asked, progress: Progress) -> Answered:
    game, scenario = asked.game, asked.scenario
    if asked.awaits_a_stack:
        return Answered(asked, (), None, Layers(), was_stopped=False)
    with stoppable(progress):
        progress.begin("Searching")
        answers = _answers(asked, progress)
        ours = answers[-1] if answers and isinstance(answers[-1], Route) else None
        unhurried = ours if scenario.safest or scenario.best_odds else None
        if unhurried and asked.within and not progress.stopped:
            unhurried = _route_for(game, scenario, progress)
        own, compared = _own_route(asked, ours) if ours and asked.own_path else (None, "")
        progress.begin("Drawing what the enemy sees" if scenario.enemies else "Drawing")
        with finishing():
            under, over = answer_layers(game, *answers)
        if own:
            over = [draw_own_route(game.situation.map, own), *over]
        return Answered(asked, answers, unhurried, Layers(under, over), progress.stopped, own, compared)


def _answers(asked: Asked, progress: Progress) -> Sequence[Report]:
    """The route is sought before the shading, because a stop leaves no time for what comes last."""
    game, scenario = asked.game, asked.scenario
    if scenario.move:
        return _moves(asked)
    if not scenario.start:
        return []
    if scenario.sight:
        return [_los(game, scenario.start, target) for target in dict.fromkeys([None, scenario.target])]
    found = _route_for(game, asked.as_chosen, progress)
    answers: list[Report] = [found] if found else []
    least_shaded = 0 if found else 1  # a stack that has just been picked shows where it can go
    turns = min(max(asked.shaded_turns, least_shaded), scenario.turns or ROUTE_TURNS)
    if turns and not (found and progress.stopped):
        limits: dict[str, Any] = scenario.limits | {"turns": turns, "best_odds": scenario.best_odds}
        answers.insert(0, _reach(game, scenario.stack, scenario.start, **limits))
    return answers


def _route_for(game: Game, scenario: Scenario, progress: Progress) -> Route | None:
    if not (scenario.start and scenario.target):
        return None
    aims = {"safest": scenario.safest, "best_odds": scenario.best_odds}
    return _route(game, scenario.stack, scenario.start, scenario.target, **scenario.limits, **aims, progress=progress)


def _own_route(asked: Asked, ours: Route) -> tuple[Route | None, str]:
    """The player's route, led on to our target and given as many turns as ours takes, and how the two compare."""
    scenario, path = asked.scenario, asked.own_path
    if ours.found and path[-1] != ours.target:
        path = (*path, ours.target)
    limits: dict[str, Any] = {"advance": scenario.advance, "cx": scenario.cx}
    try:
        own = _drawn_route(asked.game, scenario.stack, path, turns=max(1, ours.turns or 0), **limits)
        if not own.found:
            own = _drawn_route(asked.game, scenario.stack, path, turns=scenario.turns or ROUTE_TURNS, **limits)
    except InputError as error:
        return None, sentence(f"your route cannot be compared: {error}")
    return own if own.found else None, comparison(own, ours)


def _moves(asked: Asked) -> list[Move]:
    """All the ends of the move, then the ways to the target if there is one. The chosen way comes first."""
    game, scenario = asked.game, asked.scenario
    start = wave_start(game, scenario) if scenario.move == "human-wave" else scenario.start
    if not (scenario.move and start):
        return []
    options = scenario.model_dump(include={"cx", "morale", "dm", "no_quarter"})
    *others, last = (
        _move(game, scenario.move, scenario.stack, start, end, **options)
        for end in dict.fromkeys([None, scenario.target])
    )
    ways = sorted(last.ways, key=lambda way: way_line(way) != asked.way)
    return [*others, last.model_copy(update={"ways": tuple(ways)})]
