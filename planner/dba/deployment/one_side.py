"""The best deployment of one side, a plain one if there is no time to search, or the reason why it has none."""

from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from typing import Any, NamedTuple

from planner.dba.deployment.candidates.grid import Squeeze
from planner.dba.deployment.candidates.placements import Placement
from planner.dba.deployment.choices import Choices, Chosen, choices_of, shortlist
from planner.dba.deployment.model import SideModel
from planner.dba.deployment.scoring.score import Scorer
from planner.dba.deployment.wishes import Wish
from planner.dba.refusals import NoDeploymentError
from planner.progress import Clock, OutOfTimeError, Progress, in_time
from planner.solver import Solved, solve
from rules.answers import Status
from rules.dba.armies.army import Army
from rules.dba.armies.troops import Troop
from rules.dba.board import bw, overlap
from rules.dba.deployment import limits
from rules.dba.elements import elements_of
from rules.dba.features.kinds import FeatureKind
from rules.dba.side import Place
from rules.names import quote
from rules.prose import counted, listed

#: Measured on real lists: the relaxation is tight as it stands, so presolve, probing and cuts only cost time.
TUNING: dict[str, Any] = {
    "linearization_level": 2,
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
    "cut_level": 0,
}
# In the solver's own measure of work: for tidying an army that is packed in, a plain set-up, and finding what fits.
_PACKING_EFFORT, _PLAIN_EFFORT, _FITTING_EFFORT = 1.0, 0.02, 5.0
#: What we take beyond any limit to pack an army in, or to say why it does not fit.
_MARGIN_S = 0.5
#: A model of more placements than this is slow to give a first answer, so it gets no more than its share of time.
_SMALL_MODEL = 1000
_FEW_VARIANTS = 3


class Deployed(NamedTuple):
    """`gap` is the most that a better set-up on the grid could add. An army that is packed in has none."""

    chosen: Chosen
    optimal: bool = False
    gap: float | None = None
    plain: bool = False


class _OnceAnswered(Progress):
    """Stops a search when `clock` runs out, or as soon after that as it has an answer."""

    def __init__(self, clock: Clock) -> None:
        super().__init__()
        self._clock, self._has_answer = clock, False

    def timing(self, latest: Clock) -> Clock:
        """The clock for a search that ends at `latest` even with no answer."""
        watched = copy(latest)
        watched.progress = self
        return watched

    def answered(self, detail: str) -> str:
        self._has_answer, self._clock.progress.detail = True, detail
        return detail

    @property
    def stopped(self) -> bool:
        return self._clock.out_of_time if self._has_answer else self._clock.progress.stopped


def deploy_side(scorer: Scorer, army: Army, wishes: Sequence[Wish], clock: Clock, late: Clock) -> Deployed:
    """The best by `clock`, or else the first by `late`, or else a plain one.

    Raises `OutOfTimeError` only if the army does not fit in lines or files, and packing it takes too long.
    """
    with suppress(OutOfTimeError):
        return _best(scorer, army, wishes, clock, late)
    return _plain(scorer, army, wishes, clock)


def _best(scorer: Scorer, army: Army, wishes: Sequence[Wish], clock: Clock, late: Clock) -> Deployed:
    watch = _OnceAnswered(clock)

    def wording(best: float, bound: float) -> str:
        return watch.answered(f"{best / 100:.0f} points, and none can exceed {bound / 100:.0f}")

    for squeeze in in_time((Squeeze.LINES, Squeeze.FILES), late):
        choices = choices_of(scorer.view, army, army.ways, wishes, squeeze, late)
        until = late if len(choices.placements) <= _SMALL_MODEL else clock
        side = SideModel(choices, wishes, until)
        side.maximise_score(scorer)
        if (solved := _decided(side, watch.timing(until), wording=wording)).found:
            gap = (solved.solver.best_objective_bound - solved.solver.objective_value) / 100
            return Deployed(side.chosen(solved), solved.optimal, round(gap, 2))
    choices = choices_of(scorer.view, army, army.ways, wishes, Squeeze.PACKED, clock)
    if chosen := _tidy(choices, wishes, clock, _PACKING_EFFORT):
        return Deployed(chosen)
    raise NoDeploymentError(*_reasons(choices, wishes, clock))


def _plain(scorer: Scorer, army: Army, wishes: Sequence[Wish], clock: Clock) -> Deployed:
    """A legal set-up with no thought for the score. In lines or files its model is small, and needs no limit."""
    fixed = [element.fielded for element in elements_of(scorer.view.battle, scorer.view.role)]
    ways, ample = shortlist(army, fixed, wishes), Clock()
    for squeeze in (Squeeze.LINES, Squeeze.FILES):
        choices = choices_of(scorer.view, army, [variants[:_FEW_VARIANTS] for variants in ways], wishes, squeeze, ample)
        if chosen := _tidy(choices, wishes, ample, _PLAIN_EFFORT):
            return Deployed(chosen, gap=round(scorer.upper_bound() - sum(scorer.terms(*chosen).values())), plain=True)
    overtime = max(clock.with_grace(), Clock(_MARGIN_S), key=lambda one: one.left_s)
    choices = choices_of(scorer.view, army, ways, wishes, Squeeze.PACKED, overtime)
    if chosen := _tidy(choices, wishes, overtime, _PLAIN_EFFORT):
        return Deployed(chosen, plain=True)
    reasons = [f"the {scorer.view.role} has no room for his army and his wishes; a longer time limit would say why"]
    with suppress(OutOfTimeError):
        reasons = _reasons(choices, wishes, overtime)
    raise NoDeploymentError(*reasons)


def _tidy(choices: Choices, wishes: Sequence[Wish], clock: Clock, effort: float) -> Chosen | None:
    """A set-up that is forward, near the middle, and on the table; or nothing if none is legal."""
    side = SideModel(choices, wishes, clock)
    side.maximise([_tidiness(one, choices.view.middle) for one in in_time(choices.placements, clock)])
    try:
        solved = _decided(side, clock, max_deterministic_time=effort)
    except OutOfTimeError:
        solved = _decided(side, clock, stop_after_first_solution=True)
    return side.chosen(solved) if solved.found else None


def _tidiness(placement: Placement, middle: float) -> int:
    pull = 4 if placement.general else 2
    return -100 if placement.place else round(16 * placement.spot.ahead - pull * abs(placement.spot.along - middle))


def _decided(side: SideModel, clock: Clock, **settings: Any) -> Solved:
    """A solution, or the proof that there is none. The solver would load a whole model before it gave up."""
    solved = None if clock.out_of_time else solve(side.model, clock, **TUNING, **settings)
    if not solved or solved.status is Status.UNDECIDED:
        raise OutOfTimeError
    return solved


def _reasons(choices: Choices, wishes: Sequence[Wish], clock: Clock) -> list[str]:
    def can_meet(*some: Wish) -> bool:
        return _decided(SideModel(choices, some, clock), clock, stop_after_first_solution=True).found

    role = choices.view.role
    if not wishes or not can_meet():
        return _why_no_room(choices, clock)
    if alone := [wish for wish in wishes if not can_meet(wish)]:
        return [f"the {role}'s wish {quote(wish.text)} cannot be met: {_why_not(choices, wish)}" for wish in alone]
    return [f"the {role}'s wishes {listed(quote(wish.text) for wish in wishes)} cannot all be met at once"]


def _why_not(choices: Choices, wish: Wish) -> str:
    if not any(wish.about(one) for one in choices.placements):
        return "his list has no such troops"
    if not wish.none and not any(wish.granted(one, choices.view.middle) for one in choices.placements):
        return "the rules and this table give those troops no such place"
    return "his list or the room there does not allow that number"


def _why_no_room(choices: Choices, clock: Clock) -> list[str]:
    """The elements that are left over when as many as can be are placed, each with what is in its way."""
    view = choices.view
    has_fort = limits.holds(view.battle, view.role, FeatureKind.FORT)
    if has_fort and not any(one.place is Place.FORT for one in choices.placements):
        return ["the fort must start with a foot element other than WWg, and the defender's own list has none"]
    side = SideModel(choices, [], clock, shortfall=True)
    side.maximise([1] * len(choices.placements))
    solved = solve(side.model, clock, linearization_level=2, max_deterministic_time=_FITTING_EFFORT)
    clock.check()  # more might fit than the solver has placed
    if solved.found and (left_out := side.left_out(solved)):
        return [_no_room_for(choices, troop, number) for troop, number in left_out.items()]
    if not choices.camps:
        back = "shore" if limits.water_behind(view.battle, view.edge) else "base edge"
        return [f"the {view.role} needs a camp, and his {back} has no good going for even the smallest"]
    return [f"the {view.role}'s fixed elements leave no way to have the garrisons, camp and allies that he needs"]


def _no_room_for(choices: Choices, troop: Troop, number: int) -> str:
    view, grid = choices.view, choices.grid
    zone = limits.zone_of(view.battle, view.edge, limits.on_the_wings(troop))
    pieces = [*grid.obstacles(troop.wheeled), *limits.enemy_walls(view.battle, view.role)]
    taken = list(dict.fromkeys(piece.label for piece in pieces if overlap(piece.shape, zone.area)))
    if choices.fixed:
        taken.append("the fixed elements")
    size = f"{bw(max(0, view.battle.size - 2 * zone.margin))} × {bw(max(0, zone.ahead))} BW"
    free = f"{grid.room(troop).area:.1f} square BW"
    room = f"of its zone of {size}, only {free} is clear of {listed(taken)}" if taken else f"its zone is {size}"
    depth = bw(troop.depths(view.battle.scale)[0])
    has_place = any(one.troop is troop and not one.place for one in choices.placements)
    rest = "and the others fill it" if has_place else "and no base of that depth fits there facing forward"
    barred = " (it may not stand in bad going)" if troop.wheeled else ""
    what = f"{counted(number, 'element')} of {troop}, {depth} BW deep{barred}"
    return f"the {view.role} has no room for {what}: {room}, {rest}"
