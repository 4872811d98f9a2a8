"""The best bound: CP-SAT chooses moves, the referee puts them in order, and what that shows goes back to the model.

Moves that attack or support one another have their pair's gain worked out beforehand. Any other pair has it worked
out when the two are first chosen together, and the model is then solved again.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from planner.dba.advice.candidates import Candidate, candidates, together
from planner.dba.advice.evaluation import Evaluation
from planner.dba.advice.model import SCALE, Choice, Pair
from planner.progress import Clock
from rules.dba.moves.move import Ruling
from rules.dba.moves.referee import judge
from rules.dba.play.bases import faces, meet, touch
from rules.dba.play.state import State

_TROUBLE = 10  # in thousandths: what a move must gain for each PIP to be worth making
_MOST_PAIRS, _MOST_ROUNDS, _MOST_KEPT = 70, 6, 60
_MOST_TRIES = 60  # at putting one set of moves in order


class Bound(NamedTuple):
    """The chosen moves in the order of making them, each with the referee's rulings."""

    made: tuple[tuple[Candidate, tuple[Ruling, ...]], ...]
    considered: int


class Search:
    def __init__(self, state: State, evaluation: Evaluation) -> None:
        self.state, self._evaluation = state, evaluation
        self._now = evaluation.value(state)
        self._all = candidates(state, evaluation.forecast)
        self._gains = [self.gain([one]) for one in self._all]
        self.choice = self._choice()

    def gain(self, chosen: Sequence[Candidate]) -> int:
        value = self._evaluation.value(together(self.state, chosen)) - self._now
        return round(SCALE * value) - sum(_TROUBLE * one.pips + 1 for one in chosen)

    def best(self, clock: Clock) -> Bound:
        choice, best, most = self.choice, Bound((), len(self._all)), 0
        for _ in range(_MOST_ROUNDS):
            indices = choice.best(clock)
            chosen = [choice.candidates[index] for index in indices]
            made = in_order(self.state, chosen)
            if made is None:
                choice.clashes += self._culprits(indices)
                continue
            if (gain := self.gain(chosen)) > most:
                best, most = Bound(made, len(self._all)), gain
            new = [pair for pair in combinations(indices, 2) if pair not in choice.pair_gains]
            for one, other in new:
                both = self.gain([choice.candidates[one], choice.candidates[other]])
                choice.pair_gains[one, other] = both - choice.gains[one] - choice.gains[other]
            if all(choice.pair_gains[pair] >= 0 for pair in new):
                break
        return best

    def _choice(self) -> Choice:
        """Only the moves that gain something, alone or with a partner, go into the model."""
        gains, everyone = self._gains, self._all
        pair_gains = {
            (one, other): self.gain([everyone[one], everyone[other]]) - gains[one] - gains[other]
            for one, other in self._partners()
        }
        paired = {index for pair, gain in pair_gains.items() if gain > 0 for index in pair}
        gaining = sorted((index for index, gain in enumerate(gains) if gain > 0), key=lambda index: -gains[index])
        kept = sorted(paired | set(gaining[:_MOST_KEPT]))
        place = {index: number for number, index in enumerate(kept)}
        choice = Choice([everyone[index] for index in kept], [gains[index] for index in kept], self.state.pips or 0)
        for (one, other), gain in pair_gains.items():
            if one in place and other in place:
                choice.pair_gains[place[one], place[other]] = gain
        for one, other in combinations(kept, 2):
            if not self._share(one, other) and everyone[one].clashes_with(everyone[other]):
                choice.clashes.append((place[one], place[other]))
        return choice

    def _share(self, one: int, other: int) -> bool:
        return any(a.id == b.id for a in self._all[one].changed for b in self._all[other].changed)

    def _partners(self) -> list[Pair]:
        """The likeliest pairs of an attack and a move that ends touching the attacker or his target."""
        everyone, pairs = self._all, set()
        for one, attack in enumerate(everyone):
            if not attack.contacts:
                continue
            fighters = [*attack.changed, *(attack.after.elements[target] for target in attack.contacts)]
            for other, helper in enumerate(everyone):
                if attack.pips + helper.pips > (self.state.pips or 0) or self._share(one, other):
                    continue
                if any(touch(a.base, b.base) for a in helper.changed for b in fighters):
                    pairs.add((min(one, other), max(one, other)))

        def promise(pair: Pair) -> tuple[bool, int, Pair]:
            is_pincer = bool({*everyone[pair[0]].contacts} & {*everyone[pair[1]].contacts})
            return not is_pincer, -self._gains[pair[0]] - self._gains[pair[1]], pair

        possible = (pair for pair in pairs if not everyone[pair[0]].clashes_with(everyone[pair[1]]))
        return sorted(possible, key=promise)[:_MOST_PAIRS]

    def _culprits(self, indices: tuple[int, ...]) -> list[tuple[int, ...]]:
        """The pairs among these moves that cannot be made in either order, or else all of them together."""
        chosen = self.choice.candidates
        free = [index for index in indices if not chosen[index].waits_for]
        pairs = [pair for pair in combinations(free, 2) if in_order(self.state, [chosen[one] for one in pair]) is None]
        return [*pairs] or [indices]


def in_order(state: State, chosen: Sequence[Candidate]) -> tuple[tuple[Candidate, tuple[Ruling, ...]], ...] | None:
    """An order in which the referee passes these moves and each ends as was meant, by depth-first search.

    The general goes last if he can, since the others' prices were reckoned from where he stands.
    """
    tries = _MOST_TRIES

    def rest(now: State, left: list[Candidate]) -> tuple[tuple[Candidate, tuple[Ruling, ...]], ...] | None:
        nonlocal tries
        if not left:
            return ()
        for one in left:
            tries -= 1
            rulings = _made(now, one) if tries >= 0 else None
            if rulings and (more := rest(rulings[-1].after, [each for each in left if each is not one])) is not None:
                return (one, rulings), *more
        return None

    def lateness(one: Candidate) -> tuple[bool, bool, bool, int]:
        has_general = any(each.general and each.role is state.to_move for each in one.changed)
        return bool(one.waits_for), not one.contacts, has_general, -len(one.changed)

    return rest(state, sorted(chosen, key=lateness))


def _made(state: State, candidate: Candidate) -> tuple[Ruling, ...] | None:
    rulings = []
    for move in candidate.moves:
        rulings.append(judge(state, move, strict=True))
        if not rulings[-1].legal:
            return None
        state = rulings[-1].after
    ends = ((meant.base, state.elements[meant.id].base) for meant in candidate.changed)
    is_as_meant = all(meet(meant.front, real.front) and faces(meant, real) for meant, real in ends)
    return tuple(rulings) if is_as_meant and sum(one.pips for one in rulings) <= candidate.pips else None
