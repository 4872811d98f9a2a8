"""Working out and drawing the page's answer: a route, a line of sight, or a special move.

This runs in a thread of its own, so it knows nothing of the page but the question.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, ParamSpec, TypeVar

from planner.asl import Game, Move, Route, Scenario, los, move, reach, route
from planner.asl.answers import Report
from planner.asl.routes.routes import ROUTE_TURNS
from planner.asl.scenario_edits import wave_start
from planner.progress import Progress, finishing, is_stopped, stoppable
from ui.draw.asl.sheet import Layers, answer_layers
from ui.words.asl.special_moves import way_line

P = ParamSpec("P")
T = TypeVar("T")


def _remembered(search: Callable[P, T]) -> Callable[P, T]:
    """The search, with its last answers kept. One that a stop has cut short is not kept."""

    @lru_cache(16)
    def kept_for(*_: object, **__: object) -> list[T]:
        return []

    def ask(*args: P.args, **options: P.kwargs) -> T:
        if kept := kept_for(*args, **options):  # type: ignore[arg-type]
            return kept[0]
        found = search(*args, **options)
        if not is_stopped():
            kept.append(found)
        return found

    return ask


# A click on a new target leaves the shading as it was.
_reach, _route, _los, _move = _remembered(reach), _remembered(route), _remembered(los), _remembered(move)


class Asked(NamedTuple):
    """`within` is the turns that the player has picked from the trade-off, and `way` the way that he wants drawn."""

    game: Game
    scenario: Scenario
    shaded_turns: int
    within: int | None
    way: str | None

    @property
    def as_chosen(self) -> Scenario:
        is_held = self.within and self.scenario.safest
        return self.scenario.model_copy(update={"turns": self.within}) if is_held else self.scenario


class Answered(NamedTuple):
    """The `answers` are what is shaded, and then the answer itself. `safest` takes all the turns that it may."""

    asked: Asked
    answers: Sequence[Report]
    safest: Route | None
    layers: Layers
    was_stopped: bool

    @property
    def sentence(self) -> str:
        if self.answers:
            return self.answers[-1].summary
        if self.asked.scenario.move == "human-wave":
            return "Click each hex of the wave, to place the stack there. Then place an enemy."
        if self.asked.scenario.start:
            return "Click the stack's target."
        if self.asked.scenario.friends:
            return "Click one of your stacks."
        return (
            "Give your units an entry, under Off the map."
            if self.asked.scenario.waiting
            else "Click the stack's start."
        )

    @property
    def explained(self) -> Report | None:
        """The answer whose steps are told. Beside one line of sight, that is all that the viewer sees."""
        if not self.answers:
            return None
        return self.answers[0] if self.asked.scenario.sight and not self.asked.scenario.move else self.answers[-1]


def answer(asked: Asked, progress: Progress) -> Answered:
    game, scenario = asked.game, asked.scenario
    with stoppable(progress):
        progress.begin("Searching")
        answers = _answers(asked)
        is_safest = scenario.safest and answers and isinstance(answers[-1], Route)
        safest = _route_for(game, scenario) if is_safest else None
        progress.begin("Drawing what the enemy sees" if scenario.enemies else "Drawing")
        with finishing():
            return Answered(asked, answers, safest, answer_layers(game, *answers), progress.stopped)


def _answers(asked: Asked) -> Sequence[Report]:
    game, scenario = asked.game, asked.scenario
    if scenario.move:
        return _moves(asked)
    if not scenario.start:
        return []
    if scenario.sight:
        return [_los(game, scenario.start, target) for target in dict.fromkeys([None, scenario.target])]
    answers: list[Report] = []
    least_shaded = 0 if scenario.target else 1  # a stack that has just been picked shows where it can go
    if turns := min(max(asked.shaded_turns, least_shaded), scenario.turns or ROUTE_TURNS):
        limits: dict[str, Any] = scenario.limits | {"turns": turns}
        answers.append(_reach(game, scenario.stack, scenario.start, **limits))
    if found := _route_for(game, asked.as_chosen):
        answers.append(found)
    return answers


def _route_for(game: Game, scenario: Scenario) -> Route | None:
    if not (scenario.start and scenario.target):
        return None
    return _route(game, scenario.stack, scenario.start, scenario.target, **scenario.limits, safest=scenario.safest)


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
