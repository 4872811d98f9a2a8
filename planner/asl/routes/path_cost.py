"""The price of a path that the player has chosen, and whether one Movement Phase allows it."""

from collections.abc import Iterator, Sequence
from typing import Any

from planner.asl.answers import Cost
from planner.asl.fire.explain import under_fire
from planner.asl.game import Game
from planner.asl.odds.report import tell_odds
from planner.asl.routes.explain import explain_turn
from planner.asl.routes.places import read_stop
from planner.asl.routes.question import Path, Question, ask
from rules.asl.map.hexes import UNDER_BRIDGE, Location
from rules.asl.mf import mf_text
from rules.asl.movement import steps
from rules.asl.movement.allowance import LATE_DOUBLE_TIME, unit_allowances
from rules.asl.movement.fortifications import along_trench, in_the_clear
from rules.asl.movement.move_kind import ORDINARY
from rules.asl.movement.orders import Limits, Orders, Turn
from rules.asl.movement.walk import BarredStep, Stop, walk
from rules.asl.posts import InCover, Post, inside, plain
from rules.errors import InputError, within
from rules.names import quote
from rules.prose import listed, sentence

NO_CX = "it would leave the stack CX, which was ruled out"
_MOST_STEPS = 200


def cost(game: Game, stack: str | None, path: Sequence[str], *, cx: bool = True) -> Cost:
    """Price `path`: the start, then each location entered or hexside bypassed, as in `H9/H10`.

    `H8@foxhole` goes into a foxhole or trench, `S3@cover` pays for the cover of shellholes, or of woods or a building
    on a road, and an edge leaves the map. If `stack` is None, the friends at the start move.

    It is legal if one Movement Phase allows it, with Double Time or a minimum move unless `cx` is false.
    """
    if not 2 <= len(path) <= _MOST_STEPS:
        raise InputError(f"a path needs a start and from 1 to {_MOST_STEPS - 1} steps, as in: I9 H8 H7")
    question = ask(game.situation, stack, path[0], Limits(1, False, cx))
    tries = _tries(question, _stops(question, path[1:]))
    allowed = list(filter(question.allows, tries))
    turn = allowed[0] if allowed else _shown(question, tries)

    plan = explain_turn(question.situation, question.stack, question.start, turn, 1)
    whole = len(turn.steps) == len(turn.orders.path)
    fire: dict[str, Any] = {}
    if whole:
        told = tell_odds(question.situation, question.stack, [turn], [plan])
        (plan,), fire = told.plan, under_fire(question.situation, [turn]) | told.fields
    verdict = f"legal{_needs(turn)}" if allowed else "not legal"
    return Cost(
        **question.heading([turn]),
        **fire,
        summary=f"The path costs {mf_text(turn.mf)} MF, and is {verdict}." if whole else "The path is impossible.",
        mf=turn.mf if whole else None,
        legal=bool(allowed),
        steps=plan.steps,
        attacks_after=plan.attacks_after,
        allowance=plan.allowance,
        allowances=plan.allowances,
        double_time=plan.double_time,
        minimum_move=plan.minimum_move,
        cx=plan.cx if allowed else (),
        notes=(*plan.notes, *_late_double_time(question, turn), *_cover_notes(question, turn)) if allowed else (),
        reason=None if allowed else _reason(question, turn, tries, [problem.message for problem in turn.problems]),
    )


def why_not(question: Question, to: Location) -> str:
    """Why the stack cannot take the one step from its start to `to`, in either phase; or nothing, if it can."""
    tries = _tries(question, (to,))
    advances = [question.play(Orders(advance=to, advance_loans=loans)) for loans in (question.choices.walk.loans, ())]
    if any(map(question.allows, tries + advances if question.limits.advance else tries)):
        return ""
    turn = _shown(question, tries)
    faults = [each.reason if isinstance(each, BarredStep) else each.message for each in turn.problems]
    return _reason(question, turn, tries, faults)


def _shown(question: Question, tries: list[Turn]) -> Turn:
    """A path that lacks MF is shown with the most that the stack may do, so that the shortfall is the true one."""
    first = tries[0]
    may_run = question.limits.cx and not any(step.price.wire_roll for step in first.steps)
    if not may_run or first.move_mf <= _allowance(question, first) or _has_marsh(first):
        return first
    return max((turn for turn in tries if not turn.orders.minimum_move), key=lambda turn: _allowance(question, turn))


def _spelt_out(question: Question, stops: Sequence[Stop]) -> Path:
    """The path with the steps that go without saying: out of a foxhole, off the wire, and on along a trench."""
    situation, path = question.situation, list[Stop]()
    at: Stop = question.stand
    for stop in stops:
        if isinstance(at, Post) and isinstance(stop, Location) and along_trench(situation, at, inside(stop)):
            stop = inside(stop)
        elif isinstance(here := plain(at), Location):
            clear = in_the_clear(situation, here)
            is_clear = clear == (here if isinstance(at, InCover) else at)
            if stop == here:  # a location that is named twice changes the stack's footing there
                stop = inside(here) if is_clear and here in situation.entrenchments else clear
            elif not (is_clear or stop in (clear, at) or (isinstance(at, Post) and _by_trench(question, at, stop))):
                path.append(clear)
        if isinstance(stop, Post) and plain(stop) != plain(at) and not _by_trench(question, at, stop):
            path += dict.fromkeys(each for each in (plain(stop), in_the_clear(situation, plain(stop))) if each != stop)
        path.append(at := stop)
    return tuple(path)


def _by_trench(question: Question, origin: Stop, to: Stop) -> bool:
    return isinstance(origin, Post) and isinstance(to, Post) and bool(along_trench(question.situation, origin, to))


def _stops(question: Question, texts: Sequence[str]) -> Path:
    """A bridge's hex, named with no floor, is whichever of deck and depression the step leads to."""
    stops: list[Stop] = []
    for text in texts:
        with within(f"in the path, {quote(text)}"):
            stop = read_stop(question.situation, text)
        before = plain(stops[-1]) if stops else question.start
        if isinstance(stop, Location) and isinstance(before, Location) and "@" not in text:
            direction = before.hex.direction_to(stop.hex)
            step = None if direction is None else steps.cross(question.situation, before, direction)
            if isinstance(step, steps.Step) and step.to == (under := Location(stop.hex, UNDER_BRIDGE)):
                stop = under
        stops.append(stop)
    return tuple(stops)


def _cover_notes(question: Question, turn: Turn) -> Iterator[str]:
    """Where the player could buy cover against the enemy's fire."""
    situation, path = question.situation, turn.orders.path
    for index, stop in enumerate(path if situation.enemies else ()):
        if isinstance(stop, Location):
            walked = walk(situation, question.stack, question.stand, [*path[:index], InCover(*stop)], ORDINARY)
            if not walked.problem:
                name, price = situation.map.name(stop), walked.steps[-1].price
                cover, rule = ("shellholes", "B2.4") if price.in_shellholes else ("terrain", "A4.132")
                yield (
                    f"For {mf_text(price.mf)} MF the stack would have the TEM of the {cover} in {name}, and no FFMO "
                    f"({rule}); write {name}@cover in the path."
                )


def _tries(question: Question, path: Path) -> list[Turn]:
    """The path replayed in each way that could make it legal, from the least tiring to the most."""
    minimum_move = Orders(path, loans=question.choices.walk.loans, minimum_move=True)
    return [*question.allowing(cx=True).tries(_spelt_out(question, path)), question.play(minimum_move)]


def _allowance(question: Question, turn: Turn) -> float:
    return min(unit_allowances(question.stack, turn.effort, question.situation.rules))


def _has_marsh(turn: Turn) -> bool:
    return any(step.price.takes_all for step in turn.steps)


def _needs(turn: Turn) -> str:
    if turn.orders.minimum_move:
        return " only as a minimum move"
    return " with Double Time" if turn.orders.double_time else ""


def _reason(question: Question, turn: Turn, tries: list[Turn], faults: list[str]) -> str:
    whole, legal = len(turn.steps) == len(turn.orders.path), [each for each in tries if not each.problems]
    sentences = ["; ".join(faults if whole else faults[:1]) or NO_CX]
    short = turn.mf - _allowance(question, turn)
    shortfall = f"{mf_text(short)} MF short"
    if legal and turn.problems:
        remedy = "a minimum move would do it" if legal[0].orders.minimum_move else "Double Time would do it"
        sentences.append(f"{shortfall}: {remedy}" if short > 0 else remedy)
    elif whole and short > 0 and not _has_marsh(turn):
        sentences.append(f"{shortfall}, even with Double Time" if turn.orders.double_time else shortfall)
        if any(step.price.wire_roll for step in turn.steps):
            sentences.append("a unit cannot use Double Time in a turn in which it gets off the wire (B26.46)")
        elif tired := [unit.name for unit in question.stack if unit.was_cx]:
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
    if late < turn.mf or turn.steps[0].price.mf > question.choices.walk.mf:
        return []
    bonus = mf_text(LATE_DOUBLE_TIME.mf)
    return [f"Declared late, after the first step, it gives +{bonus} MF, which is enough (A4.5)."]
