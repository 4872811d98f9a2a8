"""The best deployment of one side, or the reason why it has none."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from planner.dba.deployment.candidates.choices import Choices, Chosen, choices_of
from planner.dba.deployment.candidates.grid import Squeeze
from planner.dba.deployment.model import SideModel
from planner.dba.deployment.no_room import why_no_room
from planner.dba.deployment.scoring.score import Scorer
from planner.dba.deployment.wishes import Wish
from planner.dba.refusals import NoDeploymentError
from planner.progress import Clock
from planner.solver import Solved, solve
from rules.answers import Status
from rules.dba.armies.army import Army
from rules.names import quote
from rules.prose import listed

#: Measured on real lists: the relaxation is tight as it stands, so presolve, probing and cuts only cost time.
_TUNING: dict[str, Any] = {
    "linearization_level": 2,
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
    "cut_level": 0,
}
#: A search that has nothing to show at its time limit goes on until it has, for at most this long.
_FIRST_ANSWER_S = 60
_PACKING_EFFORT = 1.0


class Deployed(NamedTuple):
    """`gap` is the most that a better set-up on the grid could add. An army that is packed in has none."""

    chosen: Chosen
    optimal: bool
    gap: float | None


def deploy_side(scorer: Scorer, army: Army, wishes: Sequence[Wish], clock: Clock) -> Deployed:
    for squeeze in Squeeze:
        choices = choices_of(scorer.view, army, squeeze)
        side = SideModel(choices, wishes)
        if squeeze is Squeeze.PACKED:
            side.maximise(list(_tidiness(choices, scorer)))
            solved = _solve(side, clock, max_deterministic_time=_PACKING_EFFORT)
            if solved.found:
                return Deployed(side.chosen(solved), False, None)
        else:
            side.maximise_score(scorer)
            if (solved := _solve(side, clock)).found:
                gap = (solved.solver.best_objective_bound - solved.solver.objective_value) / 100
                return Deployed(side.chosen(solved), solved.optimal, round(gap, 2))
    raise NoDeploymentError(*_reasons(choices, wishes))


def _solve(side: SideModel, clock: Clock, **limits: Any) -> Solved:
    def wording(best: float, bound: float) -> str:
        return f"{best / 100:.0f} points, and none can exceed {bound / 100:.0f}"

    solved = solve(side.model, clock, wording=wording, **_TUNING, **limits)
    return _first_answer(side) if solved.status is Status.UNDECIDED else solved


def _first_answer(side: SideModel) -> Solved:
    solved = solve(side.model, Clock(_FIRST_ANSWER_S), stop_after_first_solution=True, **_TUNING)
    if solved.status is Status.UNDECIDED:
        raise NoDeploymentError(f"none was found in {_FIRST_ANSWER_S} seconds, although one may exist")
    return solved


def _tidiness(choices: Choices, scorer: Scorer) -> Iterator[int]:
    """Where there is barely room: forward, near the middle, and on the table."""
    for placement in choices.placements:
        off_centre = abs(placement.spot.along - scorer.view.middle)
        yield -100 if placement.place else round(16 * placement.spot.ahead - 2 * off_centre * (1 + placement.general))


def _reasons(choices: Choices, wishes: Sequence[Wish]) -> list[str]:
    role = choices.view.role
    if not wishes or not _first_answer(SideModel(choices, [])).found:
        return why_no_room(choices)
    if alone := [wish for wish in wishes if not _first_answer(SideModel(choices, [wish])).found]:
        return [f"the {role}'s wish {quote(wish.text)} cannot be met: {_why_not(choices, wish)}" for wish in alone]
    return [f"the {role}'s wishes {listed(quote(wish.text) for wish in wishes)} cannot all be met at once"]


def _why_not(choices: Choices, wish: Wish) -> str:
    if not any(wish.about(one) for one in choices.placements):
        return "his list has no such troops"
    if not wish.none and not any(wish.granted(one, choices.view.middle) for one in choices.placements):
        return "the rules and this table give those troops no such place"
    return "his list or the room there does not allow that number"
