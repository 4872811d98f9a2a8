"""The referee: it replays a stack's orders step by step and returns every rule that they break.

It knows nothing of how the orders were found.
"""

from collections.abc import Iterable, Iterator, Sequence

from rules.asl.map.hexes import OffMap
from rules.asl.movement.allowance import Effort, unit_allowances
from rules.asl.movement.climbing import CLIMBING, Climb, cliff, unfit_to_climb
from rules.asl.movement.fortifications import in_the_clear, starting_stand
from rules.asl.movement.orders import Limits, Orders, Score, Turn, score
from rules.asl.movement.phases import as_problems, play_advance, play_move
from rules.asl.movement.prices import Price
from rules.asl.movement.steps import Barred
from rules.asl.movement.walk import Walked, crowding
from rules.asl.posts import Stand, plain
from rules.asl.situation import Place, Situation
from rules.asl.units import NOBODY, Members, Stack, everybody, last_turn_cx
from rules.problems import Problem
from rules.prose import counted


def play_turn(situation: Situation, stack: Stack, start: Stand, was_cx: Members, orders: Orders) -> Turn:
    """Replay one Movement Phase and one Advance Phase. `was_cx` ended the turn before CX."""
    if orders.climb:
        return _climb(situation, stack, start, orders, orders.climb)
    turn = play_move(situation, stack, start, was_cx, orders)
    return play_advance(situation, stack, turn, orders.advance) if orders.advance and not turn.problems else turn


def play_route(situation: Situation, stack: Stack, start: Place, orders: Sequence[Orders]) -> list[Turn]:
    """Replay turn after turn."""
    turns = []
    position, cx = starting_stand(situation, stack, start), last_turn_cx(stack)
    for turn_orders in orders:
        turns.append(play_turn(situation, stack, position, cx, turn_orders))
        position, cx = turns[-1].stands, turns[-1].cx
    return turns


def route_problems(turns: Sequence[Turn], start: Stand, target: Stand, limits: Limits, claimed: Score) -> list[Problem]:
    """All that is wrong with a replayed route that claims to reach `target` with this score."""
    problems = [each for number, turn in enumerate(turns, 1) for each in located(f"turn {number}", turn.problems)]
    end = turns[-1].stands if turns else start
    if target not in (end, plain(end)):
        problems.append(Problem(rule="target", message="the route does not end at its target"))
    if len(turns) > limits.turns:
        problems.append(Problem(rule="limits", message=f"the route takes more than {counted(limits.turns, 'turn')}"))
    if not limits.advance and any(turn.advance for turn in turns):
        problems.append(Problem(rule="limits", message="the route advances, which was ruled out"))
    if not limits.cx and any(turn.cx for turn in turns):
        problems.append(Problem(rule="limits", message="a unit ends a turn CX, which was ruled out"))
    if not limits.climb and any(turn.orders.climb for turn in turns):
        problems.append(Problem(rule="limits", message="the route climbs, which was not asked for"))
    problems += as_problems("climbing", _skipped_levels(turns))
    if score(turns) != claimed:
        problems.append(Problem(rule="score", message=f"the route claims {claimed} but replays as {score(turns)}"))
    return problems


def located(place: str, problems: Iterable[Problem]) -> list[Problem]:
    """The problems with `place`, such as `turn 2`, in front of each message."""
    return [problem.model_copy(update={"message": f"{place}: {problem.message}"}) for problem in problems]


def _skipped_levels(turns: Sequence[Turn]) -> Iterator[str]:
    """A climb goes a level a turn from its first level, until the stack is over."""
    due: Climb | None = None
    for number, turn in enumerate(turns, 1):
        climb = turn.orders.climb
        if due is None and climb:
            due = Climb(climb.to, 1)
        if climb != due:
            yield f"turn {number}: a climb goes one level a turn, from one end of the cliff to the other (B11.4)"
        due = Climb(climb.to, climb.level + 1) if climb and turn.ends_at != climb.to else None


def _climb(situation: Situation, stack: Stack, start: Stand, orders: Orders, climb: Climb) -> Turn:
    """A turn on a cliff, with a good roll. The stack counts as where it started until it is over."""
    face, crowded = cliff(situation, plain(start), climb.to), crowding(situation, stack, climb.to)
    faults = [barred.reason for barred in (face, crowded) if isinstance(barred, Barred)]
    if unfit := unfit_to_climb(situation, stack):
        faults.append(unfit)
    if not isinstance(start, OffMap) and start != in_the_clear(situation, plain(start)):
        faults.append("a climber must first be out of his foxhole and off the wire (B11.4)")
    if orders != Orders(climb=climb):
        faults.append("climbing is the whole move (B11.43)")
    if faults or isinstance(face, Barred) or isinstance(crowded, Barred) or isinstance(start, OffMap):
        return Turn(plain(start), orders, Effort(), (), None, start, NOBODY, tuple(as_problems("climbing", faults)))
    mf = min(unit_allowances(stack, Effort(), situation.rules))
    over = climb.level >= face.levels
    price = Price(mf, (CLIMBING._replace(mf=mf),))
    step = Walked(plain(start), price)
    if over and not face.up:
        step = Walked(climb.to, price._replace(enters_mines=face.price.enters_mines))
    if not over:
        return Turn(plain(start), orders, Effort(), (step,), None, start, NOBODY, ())
    advance = Walked(climb.to, face.price.plus(crowded)) if face.up else None
    return Turn(plain(start), orders, Effort(), (step,), advance, climb.to, everybody(stack), ())
