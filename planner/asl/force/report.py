"""From a request to its answer: the search, and then what it found and what it proved."""

from math import prod
from typing import Any

from planner.asl.answers import RouteTotals
from planner.asl.fire.explain import SHOTS_COUNTED, read_enemies
from planner.asl.force.answers import Plan, Proof
from planner.asl.force.explain import explain_plan, journeys, totals_text
from planner.asl.force.no_plan import NoPlan, explain_no_plan, hopeless
from planner.asl.force.phases import CX_COST, RISK_COST
from planner.asl.force.problem import PlanProblem, Request
from planner.asl.force.search.first_plan import own_routes, stack_by_stack
from planner.asl.force.search.incumbent import Incumbent
from planner.asl.force.search.search import PlanSearch
from planner.progress import Clock
from rules.asl.force.referee import chances, totals
from rules.prose import counted, listed, percent

_EACH_UNIT = " Each unit is counted as if it drew its own shots, so a stack of three risks three units."


def answer(request: Request, clock: Clock) -> Plan:
    clock.progress.begin("Laying out the map")
    problem = PlanProblem(request)
    if no_plan := hopeless(problem):
        return _no_plan(problem, "There is no plan.", no_plan, impossible=True)
    marches = own_routes(problem)
    search = PlanSearch(problem, clock)
    search.start_from(marches)
    search.run()
    if search.incumbent:
        beside = RouteTotals(**stack_by_stack(marches)._asdict()) if marches and not problem.safest else None
        return _plan(search, search.incumbent, beside)
    if search.proved:
        summary = (
            f"There is no plan of {counted(problem.limits.turns, 'turn')}{' or fewer' * (problem.limits.turns > 1)}."
        )
        return _no_plan(problem, summary, explain_no_plan(search), impossible=True)
    more = "Allow more time, or split the force." if search.out_of_time else "Allow more turns, or split the force."
    least = f" It would take at least {counted(search.open_turns[0], 'turn')}." * (search.open_turns[0] > 1)
    no_plan = NoPlan((), f"It is not proved that there is none.{least}", more)
    summary = "No plan was found" + " in the time allowed" * search.out_of_time + "."
    return _no_plan(problem, summary, no_plan, impossible=False, timed_out=search.out_of_time)


def _plan(search: PlanSearch, best: Incumbent, beside: RouteTotals | None) -> Plan:
    problem, result = search.problem, totals(best.turns)
    situation, force = problem.situation, problem.force
    proof = _proof(search, best)
    safety = prod(chances(situation, force, best.turns)) if situation.enemies else None
    summary = f"The force arrives in {totals_text(result)}." if best.turns else "Everything is already in its place."
    if safety is not None and best.turns:
        summary += f" The chance that no unit is hit is {percent(safety)}."
    return Plan(
        **_common(problem),
        **journeys(situation, force, best.turns),
        **result._asdict(),
        summary=summary + _doubt(problem, proof),
        found=True,
        optimal=proof.mf,
        safety=None if safety is None else float(safety),
        proved=proof,
        timed_out=search.out_of_time and not search.proved,
        plan=explain_plan(situation, force, best.turns),
        stack_by_stack=beside,
    )


def _no_plan(problem: PlanProblem, summary: str, no_plan: NoPlan, impossible: bool, timed_out: bool = False) -> Plan:
    return Plan(
        **_common(problem),
        **journeys(problem.situation, problem.force, None),
        **no_plan._asdict(),
        summary=summary,
        found=False,
        optimal=False,
        impossible=impossible and not _unmodelled_in_range(problem, problem.limits.turns),
        timed_out=timed_out,
    )


def _common(problem: PlanProblem) -> dict[str, Any]:
    situation = problem.situation
    idle = [problem.force.movers[weapon].name for weapon in problem.weapons if not problem.goals[weapon]]
    return {
        "rules": situation.conditions.rules_name,
        "warnings": (*situation.warnings, *[f"With no destination, {listed(idle)} will be left behind."] * bool(idle)),
        "enemies": read_enemies(situation),
        "shots_counted": SHOTS_COUNTED + _EACH_UNIT if situation.enemies else None,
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


def _doubt(problem: PlanProblem, proof: Proof) -> str:
    """What is not proved."""
    if proof.mf:
        return ""
    if not proof.least_turns:
        return " Not proved best: terrain that is not modelled lies within range."
    if proof.safety is False:
        return " Not proved best: there may be a safer plan."
    if not proof.turns:
        return " Not proved best: there may be a quicker plan."
    if proof.cx_turns:
        return f" No plan beats that on {'safety, ' * problem.safest}turns or CX, but one may save a few MF."
    return f" No plan {'as safe ' * problem.safest}takes fewer turns, but one may have less CX."


def _unmodelled_in_range(problem: PlanProblem, turns: int) -> bool:
    """Whether a mover of this many turns could pass terrain that is not modelled, were it as cheap as any."""
    return any(
        problem.situation.unmodelled_on_way(
            mover.start, [goal.hex for goal in mover.goals], turns * problem.hexes_a_turn
        )
        for mover in problem.force.movers
    )
