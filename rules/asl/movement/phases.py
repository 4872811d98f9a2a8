"""The referee's replay of one Movement Phase, and of one Advance Phase."""

from collections.abc import Iterable, Iterator

from rules.asl.map.hexes import Lane
from rules.asl.mf import mf_text
from rules.asl.movement.allowance import LEAST_MF_TO_MOVE, Effort, hard_advancers, spare_pp, unit_allowances
from rules.asl.movement.move_kind import ADVANCE, ORDINARY
from rules.asl.movement.orders import Orders, Turn
from rules.asl.movement.road_bonus import earns_road_bonus
from rules.asl.movement.terrain_costs import MARSH
from rules.asl.movement.walk import Walked, walk
from rules.asl.posts import Stand, plain
from rules.asl.situation import Situation
from rules.asl.units import Members, Stack, everybody, member_names
from rules.problems import Problem
from rules.prose import listed


def as_problems(rule: str, messages: Iterable[str]) -> list[Problem]:
    return [Problem(rule=rule, message=message) for message in messages]


def play_move(situation: Situation, stack: Stack, start: Stand, was_cx: Members, orders: Orders) -> Turn:
    """Replay a Movement Phase. `was_cx` ended the turn before CX."""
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
