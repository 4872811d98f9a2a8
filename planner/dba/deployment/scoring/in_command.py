"""The rule of command range, applied to every pair of placements that the score asks about."""

from collections.abc import Sequence
from functools import cache

from planner.dba.deployment.candidates.placements import Placement, SideView
from planner.progress import Clock, in_time
from rules.dba.combat.contact import Spot
from rules.dba.deployment.command_range import always_in_range, beyond_range, hidden_general

Base = tuple[Spot, float]
_AT_ONCE = 50  # places of the general that are measured between two looks at the clock


class CommandRange:
    """Command range on one side's ground. Every measurement is remembered."""

    def __init__(self, view: SideView) -> None:
        self._view = view
        self._beyond: dict[Base, dict[Base, bool]] = {}
        self._hidden = cache(lambda base: hidden_general(view.battle, view.base(*base)))

    def out_of_command(self, placements: Sequence[Placement], clock: Clock | None = None) -> dict[int, tuple[int, ...]]:
        """By their indices, each placement that some places of the general leave out of command, and those places."""
        bases = {index: (one.spot, one.depth) for index, one in enumerate(placements) if not one.place}
        generals = {index: base for index, base in bases.items() if placements[index].general}
        own_bases, all_bases = list(dict.fromkeys(generals.values())), list(dict.fromkeys(bases.values()))
        for start in in_time(range(0, len(own_bases), _AT_ONCE), clock):
            self._measure(own_bases[start : start + _AT_ONCE], all_bases)
        hidden = {index for index, base in generals.items() if self._hidden(base)}
        too_far = {
            base: tuple(index for index, own in generals.items() if index in hidden or self._beyond[own][base])
            for base in in_time(all_bases, clock)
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
