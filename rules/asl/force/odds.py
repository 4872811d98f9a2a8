"""The chance that a plan's stacks arrive: the product of their own chances, each as if it were alone on the map.

A unit counts in every turn up to its last move, as on a single route. After that it has arrived.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from math import prod
from typing import NamedTuple

from rules.asl.force.force import Force
from rules.asl.force.referee import ForceTurn, Moved
from rules.asl.movement.orders import Orders
from rules.asl.movement.referee import play_turn
from rules.asl.odds.arrives import TurnOdds, turn_odds
from rules.asl.odds.defence import Defence
from rules.asl.odds.marks import Phase
from rules.asl.odds.moments import moments_of
from rules.asl.posts import Stand
from rules.asl.situation import Situation
from rules.asl.units import NOBODY, State


class StackOdds(NamedTuple):
    """One stack's turn. If it fans out, its `parts` have what follows Final Fire.

    `waiting` is the chance that its units came through the turns in which they have rested since they last moved.
    """

    whole: TurnOdds
    parts: tuple[TurnOdds, ...]
    waiting: float

    @property
    def arrives(self) -> float:
        return self.whole.arrives * prod(part.arrives for part in self.parts)


class PlanOdds(NamedTuple):
    stacks: list[list[StackOdds]]  # for each turn, in the order of moving

    @property
    def arrives(self) -> float:
        return prod((each.arrives * each.waiting for turn in self.stacks for each in turn), start=1.0)


def plan_odds(situation: Situation, force: Force, turns: Sequence[ForceTurn]) -> PlanOdds:
    defence = cache(lambda members: Defence(situation, tuple(force.units[unit] for unit in members)))
    last_moves = {unit: done for done, turn in enumerate(turns) for moved in turn.stacks for unit in moved.members}
    concealed = {index for index, unit in enumerate(force.units) if State.CONCEALED in unit.states}
    waiting = dict.fromkeys(range(len(force.units)), 1.0)  # a group's chance is kept by its first unit

    def goes_on(group: Moved, done: int) -> bool:
        return any(last_moves[unit] > done for unit in group.members)

    def stack_odds(moved: Moved, done: int) -> StackOdds:
        hidden, last = concealed.issuperset(moved.members), bool(moved.parts) or not goes_on(moved, done)
        whole = turn_odds(defence(moved.members), moved.turn, done == 0, last, hidden)
        if not whole.still_concealed:
            concealed.difference_update(moved.members)
        parts = []
        for part in moved.parts:
            moments = moments_of(situation, part.turn, done == 0, not goes_on(part, done))
            later = (moment for moment in moments if moment.step is None and moment.phase is not Phase.FINAL_FIRE)
            met = [(defence(part.members), moment) for moment in later]
            parts.append(TurnOdds(met, done == 0, whole.still_concealed))
            if not parts[-1].still_concealed:
                concealed.difference_update(part.members)
        waited = prod(waiting[unit] for unit in moved.members)
        waiting.update(dict.fromkeys(moved.members, 1.0))
        return StackOdds(whole, tuple(parts), waited)

    stacks = []
    for done, turn in enumerate(turns):
        stacks.append([stack_odds(moved, done) for moved in turn.stacks])
        resting: dict[Stand, tuple[int, ...]] = defaultdict(tuple)
        for unit in sorted(last_moves.keys() - {unit for moved in turn.stacks for unit in moved.members}):
            if last_moves[unit] > done:
                resting[turn.stands[unit]] += (unit,)
        for stand, members in resting.items():
            rest = play_turn(situation, defence(members).stack, stand, NOBODY, Orders())
            odds = turn_odds(defence(members), rest, done == 0, False, concealed.issuperset(members))
            waiting[members[0]] *= odds.arrives
    return PlanOdds(stacks)
