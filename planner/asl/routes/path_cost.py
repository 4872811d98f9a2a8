"""The price of a path that the player has chosen, and whether one Movement Phase allows it."""

from collections.abc import Sequence

from planner.asl.answers import Cost
from planner.asl.fire.explain import under_fire
from planner.asl.game import Game
from planner.asl.routes.explain import explain_turn
from planner.asl.routes.question import Question, ask
from planner.asl.search.double_time import double_time_choices
from rules.asl.map.hexes import UNDER_BRIDGE, Lane, Location
from rules.asl.mf import mf_text
from rules.asl.movement import steps
from rules.asl.movement.allowance import LATE_DOUBLE_TIME, unit_allowances
from rules.asl.movement.referee import Limits, Orders, Turn, play_turn
from rules.asl.units import NOBODY, last_turn_cx
from rules.errors import InputError, within
from rules.names import quote
from rules.prose import listed, sentence

_MOST_STEPS = 200


def cost(game: Game, stack: str, path: Sequence[str], *, cx: bool = True) -> Cost:
    """Price `path`: the start, then each location entered or hexside bypassed, as in `H9/H10`.

    It is legal if one Movement Phase allows it, with Double Time or a minimum move unless `cx` is false.
    """
    if not 2 <= len(path) <= _MOST_STEPS:
        raise InputError(f"a path needs a start and from 1 to {_MOST_STEPS - 1} steps, as in: I9 H8 H7")
    question = ask(game.situation, stack, path[0], Limits(1, False, cx))
    places = _places(question, path[1:])
    tries = _tries(question, places)
    legal = [turn for turn in tries if not turn.problems]
    allowed = [turn for turn in legal if cx or not turn.cx]
    turn = allowed[0] if allowed else _shown(question, tries)

    plan = explain_turn(game.situation, question.stack, question.start, turn, 1)
    whole = len(turn.steps) == len(places)
    reason = None if allowed else _reason(question, turn, legal, whole)
    price = f"The path costs {mf_text(turn.mf)} MF" if whole else "The path is impossible"
    return Cost(
        **question.heading(),
        **(under_fire(game.situation, [turn]) if whole else {}),
        summary=f"{price}, and is legal{_needs(turn)}." if allowed else f"{price}{', and is not legal' * whole}.",
        mf=turn.mf if whole else None,
        legal=bool(allowed),
        steps=plan.steps,
        allowance=plan.allowance,
        allowances=plan.allowances,
        double_time=plan.double_time,
        minimum_move=plan.minimum_move,
        cx=plan.cx if allowed else (),
        notes=(*plan.notes, *_late_double_time(question, turn)) if allowed else (),
        reason=reason,
    )


def why_not(question: Question, to: Location) -> str:
    """Why the stack cannot take the one step from its start to `to`, in either phase; or nothing, if it can."""
    tries = _tries(question, (to,))
    legal = [turn for turn in tries if not turn.problems]
    situation, stack, start, limits, _ = question
    advances = double_time_choices(stack, situation.rules).walk.loans, ()
    ways = legal + [
        play_turn(situation, stack, start, NOBODY, Orders(advance=to, advance_loans=loans))
        for loans in advances * limits.advance
    ]
    if any(not turn.problems and (limits.cx or not turn.cx) for turn in ways):
        return ""
    turn = _shown(question, tries)
    return _reason(question, turn, legal, bool(turn.steps))


def _shown(question: Question, tries: list[Turn]) -> Turn:
    """A path that lacks MF is shown with the most that the stack may do, so that the shortfall is the true one."""
    plain = tries[0]
    if not question.limits.cx or plain.move_mf <= _allowance(question, plain) or _has_marsh(plain):
        return plain
    return max((turn for turn in tries if not turn.orders.minimum_move), key=lambda turn: _allowance(question, turn))


def _places(question: Question, texts: Sequence[str]) -> tuple[Location | Lane, ...]:
    """A bridge's hex, named with no floor, is whichever of deck and depression the step leads to."""
    places: list[Location | Lane] = []
    for text in texts:
        place, before = _place(question, text), places[-1] if places else question.start
        if isinstance(place, Location) and isinstance(before, Location) and "@" not in text:
            direction = before.hex.direction_to(place.hex)
            step = None if direction is None else steps.cross(question.situation, before, direction)
            place = step.to if isinstance(step, steps.Step) and step.to.floor == UNDER_BRIDGE else place
        places.append(place)
    return tuple(places)


def _place(question: Question, text: str) -> Location | Lane:
    situation = question.situation
    with within(f"in the path, {quote(text)}"):
        place = situation.map.place(text)
        if isinstance(place, Location):
            situation.require_playable(place)
        elif not situation.rules.bypass:
            raise InputError(f"this is a bypass, and {situation.rules.title} have none")
    return place


def _tries(question: Question, path: tuple[Location | Lane, ...]) -> list[Turn]:
    """The path replayed in each way that could make it legal, from the least tiring to the most."""
    situation, stack, start, *_ = question
    choices, tired = double_time_choices(stack, situation.rules), last_turn_cx(stack)
    usable = [*choices.usable(tired), *choices.usable(tired, True)]
    orders = [Orders(path, choice.runners, choice.loans) for choice in usable]
    orders.append(Orders(path, loans=choices.walk.loans, minimum_move=True))
    return [play_turn(situation, stack, start, tired, each) for each in dict.fromkeys(orders)]


def _allowance(question: Question, turn: Turn) -> float:
    return min(unit_allowances(question.stack, turn.effort, question.situation.rules))


def _has_marsh(turn: Turn) -> bool:
    return any(step.price.takes_all for step in turn.steps)


def _needs(turn: Turn) -> str:
    if turn.orders.minimum_move:
        return " only as a minimum move"
    return " with Double Time" if turn.orders.double_time else ""


def _reason(question: Question, turn: Turn, legal: list[Turn], whole: bool) -> str:
    faults = [problem.message for problem in (turn.problems if whole else turn.problems[:1])]
    sentences = ["; ".join(faults) or "it would leave the stack CX, which was ruled out"]
    short = turn.mf - _allowance(question, turn)
    if legal and turn.problems:
        remedy = "a minimum move" if legal[0].orders.minimum_move else "Double Time"
        sentences.append(f"{mf_text(short)} MF short: " * (short > 0) + f"{remedy} would do it")
    elif whole and short > 0 and not _has_marsh(turn):
        tired = [unit.name for unit in question.stack if unit.was_cx]
        sentences.append(f"{mf_text(short)} MF short" + ", even with Double Time" * bool(turn.orders.double_time))
        if tired:
            sentences.append(f"{listed(tired)} ended the last turn CX, and cannot use Double Time (A4.5)")
    if whole and not legal and len(turn.steps) == 1 and not question.situation.rules.minimum_move:
        sentences.append(f"{question.situation.rules.title} have no minimum move")
    names = tuple(unit.name for unit in question.stack)
    return " ".join(sentence(each, names) for each in sentences)


def _late_double_time(question: Question, turn: Turn) -> list[str]:
    """Whether the player can wait to see the first steps before he commits to Double Time."""
    situation, stack = question.situation, question.stack
    if not (turn.orders.double_time and situation.rules.late_double_time and len(turn.steps) > 1):
        return []
    late = min(unit_allowances(stack, turn.effort._replace(late=True), situation.rules))
    if late < turn.mf or turn.steps[0].price.mf > double_time_choices(stack, situation.rules).walk.mf:
        return []
    return [
        f"Declared late, after the first step, it gives +{mf_text(LATE_DOUBLE_TIME.mf)} MF, which is enough (A4.5)."
    ]
