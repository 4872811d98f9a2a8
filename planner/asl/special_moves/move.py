"""One entry to all the special moves."""

from collections.abc import Callable

from planner.asl.game import Game
from planner.asl.routes.question import ask
from planner.asl.special_moves.answers import Move
from planner.asl.special_moves.assault_dash import assault_move, dash, skulk
from planner.asl.special_moves.human_wave import human_wave
from planner.asl.special_moves.overrun_berserk import berserk, overrun
from planner.asl.special_moves.request import Request
from planner.asl.special_moves.rout import rout
from planner.files import validate
from rules.asl.movement.move_kind import ORDINARY, MoveKind
from rules.asl.movement.orders import Limits
from rules.asl.scenario import Scenario
from rules.asl.special_moves.assault_dash import ARMORED_ASSAULT, ASSAULT, DASH, SKULK
from rules.asl.special_moves.human_wave import HumanWave
from rules.asl.special_moves.overrun_berserk import BERSERK, OVERRUN
from rules.asl.special_moves.rout import ROUT
from rules.errors import InputError, within

_WAVE = "human-wave"
_MOVES: dict[str, tuple[MoveKind, Callable[[Request], Move]]] = {
    "assault": (ASSAULT, assault_move),
    "dash": (DASH, dash),
    "skulk": (SKULK, skulk),
    "armored-assault": (ARMORED_ASSAULT, assault_move),
    "overrun": (OVERRUN, overrun),
    "berserk": (BERSERK, berserk),
    "rout": (ROUT, rout),
}


def move(
    game: Game,
    kind: str,
    stack: str | None,
    start: str,
    target: str | None = None,
    *,
    cx: bool = True,
    morale: int | None = None,
    dm: bool = True,
    no_quarter: bool = False,
) -> Move:
    """How the stack can make one special move, or why it cannot. With a `target`, only the ways that end there.

    `kind` is assault, dash, skulk, overrun, berserk, armored-assault, human-wave or rout. `morale` replaces the
    counters' own in an overrun or a rout, and `dm` says whether a broken unit is under DM. With `no_quarter` it
    never surrenders. A Human Wave is made of the game's friends in the hexes that `start` lists, so it takes no
    notice of `stack`.
    """
    kind = str(validate({"move": kind, "morale": morale}, Scenario).move)
    situation, starts = game.situation, [start]
    if kind == _WAVE:
        stack, starts = "squad", start.replace(",", " ").split() or [start]
    question = ask(situation, stack, starts[0], Limits(1, False, cx), ORDINARY if kind == _WAVE else _MOVES[kind][0])
    with within("the target"):
        goal = situation.map.location(target) if target else None
    request = Request(kind, question, goal, morale, dm, no_quarter)
    move_kind = HumanWave if kind == _WAVE else _MOVES[kind][0]
    if not (move_kind.in_starter_kit or situation.rules.special_moves):
        raise InputError(f"{situation.rules.title} do not have {move_kind.title}")
    if not isinstance(move_kind, MoveKind):
        with within("the start"):
            return human_wave(request, [situation.map.location(text) for text in starts])
    if refusal := move_kind.refusal(situation, question.stack):
        return request.answer(request.sentence(refusal))
    return _MOVES[kind][1](request)
