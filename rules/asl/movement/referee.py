"""The referee: it replays a stack's orders step by step and returns every rule that they break.

It knows nothing of how the orders were found.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from rules.asl.map.hexes import Lane, OffMap
from rules.asl.mf import mf_text
from rules.asl.movement.allowance import LEAST_MF_TO_MOVE, Effort, Loan, hard_advancers, spare_pp, unit_allowances
from rules.asl.movement.climbing import CLIMBING, Climb, cliff, unfit_to_climb
from rules.asl.movement.fortifications import in_the_clear, starting_stand
from rules.asl.movement.move_kind import ADVANCE, ORDINARY, MoveKind
from rules.asl.movement.prices import Price
from rules.asl.movement.road_bonus import earns_road_bonus
from rules.asl.movement.steps import Barred
from rules.asl.movement.terrain_costs import MARSH
from rules.asl.movement.walk import Stop, Walked, crowding, walk
from rules.asl.posts import Stand, is_inside, plain
from rules.asl.situation import Place, Situation
from rules.asl.units import NOBODY, Members, Stack, everybody, last_turn_cx, member_names
from rules.problems import Problem
from rules.prose import counted, listed


class Orders(NamedTuple):
    """What a stack does in one turn. Empty orders are a turn of rest."""

    path: tuple[Stop, ...] = ()
    double_time: Members = NOBODY
    loans: tuple[Loan, ...] = ()
    minimum_move: bool = False
    advance: Stand | None = None
    advance_loans: tuple[Loan, ...] = ()
    move_kind: MoveKind = ORDINARY
    climb: Climb | None = None  # which is the whole turn, the advance from the top included


class Limits(NamedTuple):
    """What the player allows, beyond the rules."""

    turns: int
    advance: bool = True
    cx: bool = True
    climb: bool = False


class Score(NamedTuple):
    """What a route is judged by. The best route has the least score."""

    turns: int
    cx_turns: int
    mf: float
    ends_with_advance: bool

    @property
    def totals(self) -> dict[str, Any]:
        """What the player is told of it."""
        return {"turns": self.turns, "cx_turns": self.cx_turns, "mf": self.mf}


class Turn(NamedTuple):
    """One turn as it was replayed."""

    starts_at: Place
    orders: Orders
    effort: Effort  # as it stood for the last step of the Movement Phase
    steps: tuple[Walked, ...]
    advance: Walked | None
    stands: Stand  # where it ends
    cx: Members
    problems: tuple[Problem, ...]
    moved_to: Stand | None = None  # where its Movement Phase ended, if an advance followed

    @property
    def ends_at(self) -> Place:
        return plain(self.stands)

    @property
    def entrenched(self) -> bool:
        """Whether the turn ends in a foxhole or a trench."""
        return is_inside(self.stands)

    @property
    def move_mf(self) -> float:
        return sum(step.price.mf for step in self.steps)

    @property
    def mf(self) -> float:
        return self.move_mf + (self.advance.price.mf if self.advance else 0)


def play_turn(situation: Situation, stack: Stack, start: Stand, was_cx: Members, orders: Orders) -> Turn:
    """Replay one Movement Phase and one Advance Phase. `was_cx` ended the turn before CX."""
    if orders.climb:
        return _climb(situation, stack, start, orders, orders.climb)
    turn = _move(situation, stack, start, was_cx, orders)
    return play_advance(situation, stack, turn, orders.advance) if orders.advance and not turn.problems else turn


def play_route(situation: Situation, stack: Stack, start: Place, orders: Sequence[Orders]) -> list[Turn]:
    """Replay turn after turn."""
    turns = []
    position, cx = starting_stand(situation, stack, start), last_turn_cx(stack)
    for turn_orders in orders:
        turns.append(play_turn(situation, stack, position, cx, turn_orders))
        position, cx = turns[-1].stands, turns[-1].cx
    return turns


def score(turns: Sequence[Turn]) -> Score:
    advanced = bool(turns and turns[-1].advance)
    return Score(len(turns), sum(bool(turn.cx) for turn in turns), sum(turn.mf for turn in turns), advanced)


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


def as_problems(rule: str, messages: Iterable[str]) -> list[Problem]:
    return [Problem(rule=rule, message=message) for message in messages]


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


def _move(situation: Situation, stack: Stack, start: Stand, was_cx: Members, orders: Orders) -> Turn:
    steps, stopped, stands = walk(situation, stack, start, orders.path, orders.move_kind)
    road = earns_road_bonus([step.price.road_bonus for step in steps]) and not orders.minimum_move
    effort = Effort(orders.double_time, orders.loans, road, move_kind=orders.move_kind)
    problems = as_problems("kind of move", _move_kind_faults(situation, stack, orders))
    if stopped:
        problems.append(stopped)
    problems += as_problems("Double Time", _double_time_faults(stack, orders.double_time, was_cx))
    problems += as_problems("loans", _loan_faults(stack, effort))
    if orders.double_time and any(step.price.wire_roll for step in steps):
        problems.append(
            Problem(rule="wire", message="a unit cannot get off the wire in a turn of Double Time (B26.46)")
        )

    allowance = max(0, min(unit_allowances(stack, effort, situation.rules)))
    steps = tuple(_with_allowance(step, allowance) if step.price.takes_all else step for step in steps)
    soaked = [step.price.soaks for step in steps]
    if any(soaked[:-1]):  # A unit carries less from the moment it is CX.
        effort = effort._replace(winded=everybody(stack), loans=())
    if orders.minimum_move:
        problems += as_problems("minimum move", _minimum_move_faults(situation, stack, orders, effort))
        if any(step.price.in_place for step in steps):
            problems += as_problems("minimum move", ["a minimum move enters another location (A4.134)"])
    elif steps and (overspent := _spending_fault(situation, stack, steps, effort)):
        problems.append(Problem(rule="allowance", message=overspent))

    last = steps[-1].to if steps else start
    if isinstance(last, Lane) and not stopped:
        message = f"the phase would end in bypass at {situation.map.name(last)} (A4.3)"
        problems.append(Problem(rule="bypass", message=message))
    cx = everybody(stack) if orders.minimum_move or any(soaked) else orders.double_time
    return Turn(plain(start), orders, effort, steps, None, stands, cx, tuple(problems))


def _move_kind_faults(situation: Situation, stack: Stack, orders: Orders) -> Iterator[str]:
    kind = orders.move_kind
    if refusal := kind.refusal(situation, stack):
        yield refusal
    if orders.double_time and not kind.double_time:
        yield kind.barred("cannot use Double Time").reason
    if orders.minimum_move and kind != ORDINARY:
        yield kind.barred("cannot be a minimum move").reason
    if orders.advance and not kind.advance:
        yield kind.barred("allows no advance").reason


def _with_allowance(marsh: Walked, allowance: float) -> Walked:
    return Walked(marsh.to, marsh.price._replace(mf=allowance, charges=(MARSH._replace(mf=allowance),)))


def _double_time_faults(stack: Stack, runners: Members, was_cx: Members) -> list[str]:
    faults = [f"{stack[i].name} is wounded and cannot use Double Time (A4.5)" for i in runners if stack[i].wounded]
    tired = sorted(runners & was_cx)
    return faults + [f"{stack[i].name} ended its last turn CX and cannot use Double Time (A4.5)" for i in tired]


def _loan_faults(stack: Stack, effort: Effort) -> Iterator[str]:
    for lender, borrower in effort.loans:
        if lender == borrower or not spare_pp(stack[lender], lender in effort.cx):
            yield f"{stack[lender].name} has no spare capacity to lend to {stack[borrower].name} (A4.42)"
    if any(len(set(role)) < len(effort.loans) for role in zip(*effort.loans, strict=True)):
        yield "a single man lends to one unit, and a unit takes one loan (A4.42)"


def _spending_fault(situation: Situation, stack: Stack, steps: tuple[Walked, ...], effort: Effort) -> str:
    allowances = unit_allowances(stack, effort, situation.rules)
    allowance, spent = min(allowances), sum(step.price.mf for step in steps)
    slowest = stack[allowances.index(allowance)].name
    if marsh := next((step for step in steps if step.price.takes_all), None):
        name = situation.map.name(marsh.to)
        if len(steps) > 1:
            return f"the marsh in {name} takes all MF, so it must be the only step of the phase (B16.4)"
        if marsh.price.from_below:
            return f"the marsh in {name} is entered from below only by a minimum move (B16.4)"
    if allowance < LEAST_MF_TO_MOVE:
        return f"{slowest} has no MF left after portage (A4.42)"
    if spent > allowance:
        return f"the path costs {mf_text(spent)} MF, but {slowest} has {mf_text(allowance)}"
    if spent > allowance - (spare := effort.move_kind.spare_mf(situation.rules)):
        costs = f"it costs {mf_text(spent)} of the {mf_text(allowance)} MF that {slowest} has"
        return effort.move_kind.barred(f"must leave at least {mf_text(spare)} MF, but {costs}").reason
    return ""


def _minimum_move_faults(situation: Situation, stack: Stack, orders: Orders, effort: Effort) -> Iterator[str]:
    if not situation.rules.minimum_move:
        yield f"{situation.rules.title} have no minimum move"
        return
    if len(orders.path) != 1 or orders.double_time:
        yield "a minimum move is one step, as the whole move and without Double Time (A4.134)"
    if situation.rules.minimum_move_needs_mf and (stuck := _without_mf(situation, stack, effort)):
        yield f"no minimum move for {stuck}, with no MF left after portage (A4.134)"


def play_advance(situation: Situation, stack: Stack, turn: Turn, to: Stand) -> Turn:
    """Replay the Advance Phase of a turn whose Movement Phase is over."""
    rules = situation.rules
    steps, stopped, _ = walk(situation, stack, turn.stands, [to], ADVANCE)
    if stopped:
        return turn._replace(problems=(stopped,))
    effort = Effort(loans=turn.orders.advance_loans, winded=turn.cx)
    faults = []
    if turn.orders.minimum_move and rules.minimum_move_pins:
        faults.append("a minimum move pins the stack, so it cannot advance (A4.134)")
    if steps[0].price.takes_all:
        faults.append("marsh cannot be entered in the Advance Phase (B16.4)")
    if stuck := _without_mf(situation, stack, effort):
        faults.append(f"no advance for {stuck}, with no MF left after portage (A4.7)")
    winded = hard_advancers(stack, effort, steps[0].price.mf, rules)
    if rules.cx_bars_hard_advance and (tired := winded & turn.cx):
        faults.append(f"{listed(member_names(stack, tired))}: a CX unit cannot advance into difficult terrain (A4.72)")
    problems = as_problems("loans", _loan_faults(stack, effort)) + as_problems("advance", faults)
    return turn._replace(
        advance=steps[0], stands=to, moved_to=turn.stands, cx=turn.cx | winded, problems=tuple(problems)
    )


def _without_mf(situation: Situation, stack: Stack, effort: Effort) -> str:
    allowances = unit_allowances(stack, effort, situation.rules)
    return listed(unit.name for unit, mf in zip(stack, allowances, strict=True) if mf < LEAST_MF_TO_MOVE)
