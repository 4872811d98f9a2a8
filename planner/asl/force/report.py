"""From a request to its answer: the search, and then what it found and what it proved."""

from contextlib import suppress
from math import prod
from typing import Any

from planner.asl.answers import RouteTotals
from planner.asl.fire.explain import SHOTS_COUNTED, read_enemies
from planner.asl.force.answers import Plan, Proof
from planner.asl.force.explain import explain_plan, journeys, totals_text
from planner.asl.force.no_plan import NoPlan, explain_no_plan, hopeless, stuck
from planner.asl.force.problem.deadline import Deadline
from planner.asl.force.problem.phases import CX_COST, RISK_COST
from planner.asl.force.problem.problem import PlanProblem, Request, trace_fire
from planner.asl.force.search.benders import Incumbent
from planner.asl.force.search.first_plan import stack_by_stack
from planner.asl.force.search.search import PlanSearch
from planner.asl.odds.explain import LEFT_OUT
from planner.asl.routes.explain import doubts
from planner.progress import Clock, OutOfTimeError
from rules.asl.force.odds import plan_odds
from rules.asl.force.referee import ForceTurn, chances, totals
from rules.asl.force.scenario import MOST_PLAN_TURNS
from rules.asl.map.hexes import OffMap
from rules.asl.odds.defence import under_threat
from rules.asl.situation import Situation
from rules.prose import counted, listed, percent

_EACH_UNIT = " Each unit is counted as if it drew its own shots, so a stack of three risks three units."


def answer(request: Request, clock: Clock) -> Plan:
    clock.progress.begin("Laying out the map")
    deadline, no_plan = Deadline(clock), None
    try:
        problem = PlanProblem(request, deadline)
        with suppress(OutOfTimeError):  # a first plan may still be made in overtime
            no_plan = hopeless(problem)
        if no_plan:
            return _impossible(problem, "There is no plan.", no_plan)
        if not request.safest:  # the answer still tells of the fire
            trace_fire(request.situation, deadline)
    except OutOfTimeError:
        return _undecided(request, least_turns=1, timed_out=True)
    search = PlanSearch(problem)
    with suppress(OutOfTimeError):
        search.first_plan()
        if not search.incumbent and (no_plan := stuck(search)):
            return _impossible(problem, "There is no plan.", no_plan)
    search.find_best()
    if search.incumbent:
        marches = search.marches
        beside = RouteTotals(**stack_by_stack(marches)._asdict()) if marches and not problem.safest else None
        return _plan(search, search.incumbent, beside, timed_out=clock.out_of_time and not search.proved)
    if not search.proved:
        return _undecided(request, search.open_turns[0], deadline.clock.out_of_time)
    turns = f"{request.limits.turns} turns or fewer" if request.limits.turns > 1 else "1 turn"
    return _impossible(problem, f"There is no plan of {turns}.", explain_no_plan(search))


def _plan(search: PlanSearch, best: Incumbent, beside: RouteTotals | None, timed_out: bool) -> Plan:
    problem, result = search.problem, totals(best.turns)
    situation, force = problem.situation, problem.force
    proof = _proof(search, best)
    safety = prod(chances(situation, force, best.turns)) if situation.enemies else None
    summary = f"The force arrives in {totals_text(result)}." if best.turns else "Everything is already in its place."
    odds = plan_odds(situation, force, best.turns) if under_threat(situation) else None
    if odds and best.turns:
        summary += f" The chance that every stack arrives unbroken and unpinned is {percent(odds.arrives)}."
    if safety is not None and best.turns and problem.safest:
        summary += f" The chance that no unit is hit is {percent(safety)}."
    return Plan(
        **_common(problem.request, best.turns),
        **result._asdict(),
        summary=summary + _mined(situation, best) + _doubt(search, best, proof),
        optimal=proof.mf,
        safety=None if safety is None else float(safety),
        arrives=odds.arrives if odds else None,
        left_out=LEFT_OUT if odds else None,
        proved=proof,
        timed_out=timed_out,
        plan=explain_plan(situation, force, best.turns, odds),
        stack_by_stack=beside,
    )


def _mined(situation: Situation, best: Incumbent) -> str:
    played = (part.turn for turn in best.turns for moved in turn.stacks for part in moved.ends)
    steps = (step for turn in played for step in (*turn.steps, turn.advance) if step and step.price.enters_mines)
    hexes = dict.fromkeys(situation.map.name(step.to.hex) for step in steps if not isinstance(step.to, OffMap))
    return f" It enters the mines in {listed(hexes)}, for no plan was found that avoids them all." if hexes else ""


def _impossible(problem: PlanProblem, summary: str, no_plan: NoPlan) -> Plan:
    proved = not _unmodelled_in_range(problem, problem.limits.turns)
    if not proved:
        summary = "No plan was found that keeps out of the terrain that is not modelled."
    return Plan(**_common(problem.request), **no_plan._asdict(), summary=summary, optimal=False, impossible=proved)


def _undecided(request: Request, least_turns: int, timed_out: bool) -> Plan:
    least = f" It would take at least {least_turns} turns." if least_turns > 1 else ""
    remedies = ["allow more time"] if timed_out else []
    remedies += ["allow more turns"] if request.limits.turns < MOST_PLAN_TURNS else []
    remedies.append("split the force")
    return Plan(
        **_common(request),
        summary="No plan was found in the time allowed." if timed_out else "No plan was found.",
        optimal=False,
        timed_out=timed_out,
        reason=f"It is not proved that there is none.{least}",
        nearest_miss=f"{listed(remedies, 'or').capitalize()}.",
    )


def _common(request: Request, turns: list[ForceTurn] | None = None) -> dict[str, Any]:
    """The fields of every answer. Without `turns` there is no plan."""
    situation, force, _, _ = request
    idle = [weapon.name for weapon in force.movers[len(force.units) :] if not weapon.goals]
    left_behind = [f"With no destination, {listed(idle)} will be left behind."] if idle else []
    played = (part.turn for turn in turns or () for moved in turn.stacks for part in moved.ends)
    return {
        "found": turns is not None,
        "rules": situation.conditions.rules_name,
        "warnings": (*situation.warnings, *doubts(situation, played), *left_behind),
        "enemies": read_enemies(situation),
        "shots_counted": SHOTS_COUNTED + _EACH_UNIT if situation.enemies else None,
        **journeys(situation, force, turns),
    }


def _proof(search: PlanSearch, best: Incumbent) -> Proof:
    problem, turns, unsettled = search.problem, len(best.turns), search.open_turns
    if _unmodelled_in_range(problem, problem.limits.turns if problem.safest else turns):
        return Proof(safety=False if problem.safest else None, turns=False, cx_turns=False, mf=False, least_turns=0)
    safety = all(search.lower_bound(other) >= best.cost // RISK_COST * RISK_COST for other in unsettled)
    quickest = safety and all(other >= turns for other in unsettled)
    freshest = quickest and (turns not in unsettled or search.lower_bound(turns) >= best.cost // CX_COST * CX_COST)
    return Proof(
        safety=safety if problem.safest else None,
        turns=quickest,
        cx_turns=freshest,
        mf=not unsettled,
        least_turns=min([turns, *unsettled]),
    )


def _doubt(search: PlanSearch, best: Incumbent, proof: Proof) -> str:
    """What is not proved."""
    problem, gap = search.problem, len(best.turns) - proof.least_turns
    if proof.mf:
        return ""
    if not proof.least_turns:
        return " Not proved best: terrain that is not modelled lies within range."
    if proof.safety is False:
        return " Not proved best: there may be a safer plan."
    if gap:
        most = f"it is at most {counted(gap, 'turn')} slower than the best"
        return f" Not proved best: {most}, for no plan takes fewer than {proof.least_turns}."
    if not proof.turns:
        return " Not proved best: a slower plan may enter fewer minefields."
    if proof.cx_turns:
        return f" No plan beats that on {'safety, ' if problem.safest else ''}turns or CX, but one may save a few MF."
    return f" No plan {'as safe ' if problem.safest else ''}takes fewer turns, but one may have less CX."


def _unmodelled_in_range(problem: PlanProblem, turns: int) -> bool:
    """Whether a mover could pass terrain that is not modelled in so many turns, were it as cheap as any."""
    ways = ((mover.start, [goal.hex for goal in mover.goals]) for mover in problem.force.movers)
    return any(problem.situation.unmodelled_on_way(*way, turns * problem.hexes_a_turn) for way in ways)
