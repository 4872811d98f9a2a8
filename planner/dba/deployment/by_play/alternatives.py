"""Good and different set-ups of one side. Each is the best for another opinion of what the criteria are worth."""

from collections.abc import Iterator, Sequence
from random import Random

from planner.dba.deployment.appraisal import army_in, wishes_of
from planner.dba.deployment.both_sides import placed
from planner.dba.deployment.candidates.grid import Squeeze
from planner.dba.deployment.candidates.placements import Placement
from planner.dba.deployment.choices import choices_of
from planner.dba.deployment.model import SideModel
from planner.dba.deployment.one_side import TUNING
from planner.dba.deployment.scoring.criteria import varied
from planner.dba.deployment.scoring.score import Scorer
from planner.progress import Clock
from planner.solver import solve
from rules.answers import Status
from rules.dba.armies.lists import ARMY_SIZE
from rules.dba.battle import Battle

_DIFFERENT_ELEMENTS = 3
_EFFORT = 0.5  # in the solver's own measure of work, so that a seed repeats on any machine


def alternatives(
    scorer: Scorer, known: Sequence[Sequence[Placement]], random: Random, boldness: float, clock: Clock
) -> Iterator[Battle]:
    """The scorer's battle with its side deployed, each time unlike the `known` set-ups and all those before.

    They end when no other is left. An army that must be packed in has none. Raises `OutOfTimeError`.
    """
    view, earlier = scorer.view, list(known)
    army, wishes = army_in(view.battle, view.role), wishes_of(view.battle, view.role)
    assert army
    for squeeze in (Squeeze.LINES, Squeeze.FILES):
        choices = choices_of(view, army, army.ways, wishes, squeeze, clock)
        while True:
            side = SideModel(choices, wishes, clock)
            side.maximise_score(scorer.with_worths(varied(scorer.worths, random, boldness)))
            for other in earlier:
                side.differ_from(other, min(_DIFFERENT_ELEMENTS, ARMY_SIZE - choices.fixed))
            solved = solve(side.model, clock, max_deterministic_time=_EFFORT, **TUNING)
            if solved.status is Status.IMPOSSIBLE:
                break
            if not solved.found:
                return
            chosen = side.chosen(solved)
            earlier.append(chosen.placements)
            yield placed(view, chosen, choices.fixed)
