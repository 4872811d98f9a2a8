"""The choice among candidate moves, as a CP-SAT model. Moves are known by their indices."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from ortools.sat.python import cp_model

from planner.dba.advice.candidates import Candidate
from planner.progress import Clock
from planner.solver import solve

#: Gains are whole thousandths of an element.
SCALE = 1000
_EFFORT = 0.3  # CP-SAT's deterministic seconds

Pair = tuple[int, int]


@dataclass
class Choice:
    """A bound is worth the gains of its moves, and for each pair of them what it gains beyond the two alone."""

    candidates: Sequence[Candidate]
    gains: Sequence[int]
    pips: int
    pair_gains: dict[Pair, int] = field(default_factory=dict)
    #: Sets of moves that cannot all be made.
    clashes: list[tuple[int, ...]] = field(default_factory=list)

    def best(self, clock: Clock) -> tuple[int, ...]:
        model = cp_model.CpModel()
        made = [model.new_bool_var("") for _ in self.candidates]
        model.add(cp_model.LinearExpr.weighted_sum(made, [one.pips for one in self.candidates]) <= self.pips)
        self._each_element_once(model, made)
        for clash in self.clashes:
            model.add_bool_or([~made[index] for index in clash])
        pairs = {pair: gain for pair, gain in self.pair_gains.items() if gain}
        both = [_both(model, made[one], made[other], gain) for (one, other), gain in pairs.items()]
        model.maximize(cp_model.LinearExpr.weighted_sum([*made, *both], [*self.gains, *pairs.values()]))
        solved = solve(model, clock, max_deterministic_time=_EFFORT, cp_model_presolve=False, cp_model_probing_level=0)
        return tuple(index for index, one in enumerate(made) if solved.found and solved.value(one))

    def _each_element_once(self, model: cp_model.CpModel, made: Sequence[cp_model.IntVar]) -> None:
        """A move that waits for a friend is made only if the friend moves too."""
        moving: dict[int, list[cp_model.IntVar]] = defaultdict(list)
        for one, is_made in zip(self.candidates, made, strict=True):
            for element in one.changed:
                moving[element.id].append(is_made)
        for rivals in moving.values():
            model.add_at_most_one(rivals)
        for one, is_made in zip(self.candidates, made, strict=True):
            for friend in one.waits_for:
                model.add_bool_or([~is_made, *moving[friend]])


def _both(model: cp_model.CpModel, one: cp_model.IntVar, other: cp_model.IntVar, gain: int) -> cp_model.IntVar:
    """Only the bound that the objective presses against is needed."""
    both = model.new_bool_var("")
    if gain > 0:
        model.add_implication(both, one)
        model.add_implication(both, other)
    else:
        model.add_bool_or([both, ~one, ~other])
    return both
