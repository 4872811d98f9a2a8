"""Which placements the general can reach from each of his own."""

from collections.abc import Sequence
from functools import cache

from planner.dba.deployment.candidates.placements import Placement, SideView
from rules.dba.combat.command_range import always_in_range, beyond_range, hidden_general
from rules.dba.combat.contact import Spot

Base = tuple[Spot, float]


class CommandRange:
    """Command range on one side's ground. Every measurement is remembered."""

    def __init__(self, view: SideView) -> None:
        self._view = view
        self._beyond: dict[Base, dict[Base, bool]] = {}
        self._hidden = cache(lambda base: hidden_general(view.battle, view.base(*base)))

    def out_of_command(self, placements: Sequence[Placement]) -> dict[int, tuple[int, ...]]:
        """By their indices, each placement that some places of the general leave out of command, and those places."""
        bases = {index: (one.spot, one.depth) for index, one in enumerate(placements) if not one.place}
        generals = {index: base for index, base in bases.items() if placements[index].general}
        self._measure(list(dict.fromkeys(generals.values())), list(dict.fromkeys(bases.values())))
        hidden = {index for index, base in generals.items() if self._hidden(base)}
        too_far = {
            base: tuple(index for index, own in generals.items() if index in hidden or self._beyond[own][base])
            for base in set(bases.values())
        }
        found = {
            index: tuple(sorted(hidden)) if always_in_range(placements[index].troop) else too_far[base]
            for index, base in bases.items()
            if index not in generals
        }
        return {index: places for index, places in found.items() if places}

    def _measure(self, generals: Sequence[Base], bases: Sequence[Base]) -> None:
        new = [base for base in bases if any(base not in self._beyond.get(own, ()) for own in generals)]
        if new:
            ours, theirs = ([self._view.base(*base) for base in some] for some in (generals, new))
            for own, row in zip(generals, beyond_range(self._view.battle, ours, theirs).tolist(), strict=True):
                self._beyond.setdefault(own, {}).update(zip(new, row, strict=True))
