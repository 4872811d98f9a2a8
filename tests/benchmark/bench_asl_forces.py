"""ASL plans for 50 seeded forces: how many get one, how soon, how many are proved, and what they gain.

The first plan is timed on a map that is not laid out yet, by asking with the search already stopped. Each force is then
planned again with the usual time limit, and compared with its stacks moving one after another. To run one
force again, set `PLANNER_BENCHMARK_SEED` to its seed and `PLANNER_BENCHMARK_FORCES` to 1.
"""

import gc
import os
from statistics import mean, median

from planner.asl import plan
from planner.asl.force.direct.drafts import Drafter
from planner.asl.force.problem.deadline import Deadline
from planner.asl.force.problem.problem import PlanProblem, Request
from planner.asl.force.search.benders import refereed
from planner.asl.force.search.first_plan import starting_stacks
from planner.progress import MOST_TIME_LIMIT_S, Clock, Progress
from rules.asl.force.force import read_force
from rules.asl.force.referee import totals as plan_totals
from rules.asl.force.scenario import MOST_PLAN_TURNS
from rules.asl.movement.orders import Limits
from tests.benchmark.asl_forces import REAL, random_force
from tests.benchmark.measure import Figure, timed

FORCES = int(os.environ.get("PLANNER_BENCHMARK_FORCES", 50))
FIRST_SEED = int(os.environ.get("PLANNER_BENCHMARK_SEED", 0))
TIME_LIMIT_S, FIRST_PLAN_S = 7, 3


def figures(_scale):
    gc.set_threshold(100_000, 10, 10)  # as on the page; the command collects no garbage at all
    runs = [run(seed) for seed in range(FIRST_SEED, FIRST_SEED + FORCES)]
    possible = [each for each in runs if not each["best"].impossible]
    found = [each for each in possible if each["best"].found and each["first"].found]
    failed = [each for each in possible if each not in found]
    best, seconds = [each["best"] for each in found], [each["seconds"] for each in found]
    where = f"{FORCES} forces of 6 to 36 units on one to four {'VASL' if REAL else 'sample'} boards"
    none = f"{len(runs) - len(possible)} are proved to have none{seeds(failed)}"
    yield Figure(f"Of {where}, those that get a plan at once", len(found), "", least=len(possible), beside=none)
    beside = f"median {median(seconds):.1f} s{seeds(each for each in found if each['seconds'] > FIRST_PLAN_S)}"
    yield Figure("The longest wait for a first plan", max(seconds), "s", most=FIRST_PLAN_S, beside=beside)
    turns = f"the turns alone: {sum(answer.proved.turns for answer in best)}"
    yield Figure(f"Plans proved best in {TIME_LIMIT_S} s", sum(answer.optimal for answer in best), "", beside=turns)
    gaps = [answer.turns - answer.proved.least_turns for answer in best]
    yield Figure("How far a plan may be from the best, on average", mean(gaps), "turns", beside=f"at most {max(gaps)}")
    for key, unit in (("turns", "turns"), ("cx_turns", "CX turns")):
        plain = [getattr(each["plain"], key) for each in found if each["plain"]]
        ours = [getattr(each["best"], key) for each in found if each["plain"]]
        beside = f"{mean(ours):.1f} against {mean(plain):.1f}, for {len(plain)} forces"
        yield Figure(
            "The average gain over stacks that move one after another", mean(plain) - mean(ours), unit, beside=beside
        )
    compared = [each for each in found if each["plain"]]
    worse = [each for each in compared if max(totals(each["first"]), totals(each["best"])) > totals(each["plain"])]
    beside = f"of {len(compared)}{seeds(worse)}"
    yield Figure("Forces whose first or last plan is worse than that", len(worse), "", most=0, beside=beside)


def seeds(failures):
    """Words to add for the runs that miss a target."""
    return "".join(f"; seed {each['seed']} fails" for each in failures)


def run(seed):
    game, scenario = random_force(seed)
    progress = Progress()
    progress.stop()
    gc.collect()  # what the forces before have left
    seconds, first = timed(lambda: plan(game, scenario, progress=progress))
    best = plan(game, scenario, time_limit_s=TIME_LIMIT_S)
    return {"seed": seed, "seconds": seconds, "first": first, "best": best, "plain": one_after_another(game, scenario)}


def one_after_another(game, scenario):
    """The totals when units with the same start and targets go as a stack, each as quickly as it can among the others.

    A leader with no target keeps with a stack that starts where he does. A weapon that lies or goes elsewhere is
    fetched by the stack that it suits best.
    """
    force = read_force(game.situation, scenario)
    request = Request(game.situation, force, Limits(MOST_PLAN_TURNS), safest=False)
    problem = PlanProblem(request, Deadline(Clock(MOST_TIME_LIMIT_S)))
    drafter = Drafter(problem)
    draft = next(drafter.first(starting_stacks(problem)), None)
    return draft and plan_totals(refereed(problem, draft.orders).turns)


def totals(result):
    return result.turns, result.cx_turns, result.mf
