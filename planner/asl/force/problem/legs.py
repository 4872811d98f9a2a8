"""The table of legs. A leg is one turn from one place to another: a Movement Phase, and perhaps an advance.

The table ignores the force's own units, which can only make a leg dearer. Of two legs between the same places it
drops one that asks no less of any unit and costs no less. A table for stacks that fan out also tells legs apart by
where their Movement Phase stops, which makes it several times as long.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from planner.asl.force.problem.deadline import Deadline
from planner.asl.force.problem.phases import NO_NEED, NOBODY_THERE, Ground, Way
from planner.asl.search.network.crowds import Crowds, crowds_for
from rules.asl.movement.allowance import HARD_ADVANCE_MF
from rules.asl.movement.orders import Limits
from rules.asl.units import Stack, Unit, squad_equivalents

Numbers = NDArray[np.int64]
Flags = NDArray[np.bool_]
#: Where a stack that fans out starts, and where its parts end.
Fan = tuple[int, tuple[int, ...]]


class Legs(NamedTuple):
    """Columns of the table. In each column after the first three, less is better."""

    origin: Numbers
    end: Numbers
    stop: Numbers  # the same as `end`, unless the table is for stacks that fan out
    cost: Numbers
    need: Numbers
    advance: Numbers  # its whole MF, up to the number that is difficult for everyone; 0 without one
    winds: Numbers
    wades: Numbers
    no_double_time: Numbers
    tight: Numbers  # minus the largest unit, in half-squads, that pays no more among the friends


class LegTable:
    """It grows as places are asked for. Its first legs are the rests, each with the number of its place."""

    def __init__(self, ground: Ground, units: Stack, limits: Limits, deadline: Deadline, fans: bool) -> None:
        self.fans = fans
        self.ground, self._limits, self._deadline = ground, limits, deadline
        by_size = {half_squads(unit): unit for unit in sorted(units, key=half_squads)}
        situation = ground.situation
        self._sizes = {crowds_for(situation, (unit,), situation.friends_at): size for size, unit in by_size.items()}
        self.size = len(ground.places)
        self._known = np.zeros(self.size, bool)
        self._table = np.zeros((len(Legs._fields), self.size), np.int64)
        rests = Legs(*self._table)
        rests.origin[:] = rests.end[:] = rests.stop[:] = np.arange(self.size)
        rests.need[:], rests.tight[:] = NO_NEED, -max(by_size)
        self._from = cache(lambda origin: np.flatnonzero(self._table[0] == origin))
        self._groups = cache(self._group_numbers)
        self._advances = cache(self._advance_table)

    @cached_property
    def standing(self) -> Numbers:
        return np.array([self.ground.standing(place) for place in self._in_time(range(self.size))], np.int64)

    def __getitem__(self, legs: Numbers) -> Legs:
        return Legs(*self._table[:, legs])

    @property
    def all(self) -> Legs:
        return Legs(*self._table)

    def leaving(self, places: Flags, resting: Flags) -> Numbers:
        """The legs from `places`, and the rests in `resting`."""
        self._learn(places)
        wanted = places[self._table[0]]
        wanted[: self.size] |= resting
        return np.flatnonzero(wanted)

    def along(self, *tracks: Sequence[int]) -> list[Numbers]:
        """For each turn, the legs from a place on one of the tracks to the next place on any."""
        stops = [sorted(set(places)) for places in zip(*tracks, strict=True)]
        self._learn(np.isin(np.arange(self.size), [place for track in tracks for place in track[:-1]]))
        return [np.concatenate([self._between(*pair) for pair in product(*both)]) for both in pairwise(stops)]

    def phases(self, legs: Numbers, known: Sequence[Fan] = ()) -> Numbers:
        """For each leg a number, the same for legs that can be one stack's Movement Phase.

        A table that is not for stacks that fan out still allows the fans that are `known`.
        """
        origin, end, stop = self._table[:3, legs]
        if self.fans:
            numbers: Numbers = origin * self.size + stop
            return numbers
        for number, (start, ends) in enumerate(known, 1):
            if (leaving := origin == start).any():
                legs = np.where(leaving & np.isin(end, ends), -number, legs)
        return legs

    def alike(self, legs: Numbers) -> Flags:
        """For each leg of the table, whether it has the same three places as one of these."""
        groups = self._groups()
        chosen = np.zeros(len(groups), bool)
        chosen[groups[legs]] = True
        return chosen[groups]

    def beaten(self, legs: Numbers) -> Flags:
        """Which of these legs another of them beats, or a rest, for a unit that need not stop where others do."""
        rows = self._table[:, legs]
        rows[2] = rows[1]
        kept = _unbeaten(np.vstack([rows, legs]), self.size)[-1]
        beaten: Flags = ~np.isin(legs, kept) | ((rows[0] == rows[1]) & (legs >= self.size))
        return beaten

    def beside(self, ends: Flags) -> Flags:
        """The places where a unit may end the turn, if another of its stack ends it in one of these."""
        table = self._advances(NOBODY_THERE)
        to, possible = table[:, :, 0], table[:, :, 1] > 0
        stops = ends | (ends[to] & possible).any(axis=1)
        near: Flags = stops.copy()
        near[to[stops][possible[stops]]] = True
        return near

    def _learn(self, places: Flags) -> None:
        if new := np.flatnonzero(places & ~self._known).tolist():
            rows = np.hstack([self._rows(new, crowds) for crowds in self._sizes])
            self._table = np.hstack([self._table, _unbeaten(rows, self.size)])
            self._known |= places
            self._from.cache_clear()
            self._groups.cache_clear()

    def _group_numbers(self) -> Numbers:
        origin, end, stop = self._table[:3]
        return np.unique((origin * self.size + end) * self.size + stop, return_inverse=True)[1]

    def _in_time(self, places: Iterable[int]) -> Iterator[int]:
        for place in places:
            self._deadline.check()
            yield place

    def _between(self, origin: int, end: int) -> Numbers:
        leaving: Numbers = self._from(origin)
        return np.extract(self._table[1, leaving] == end, leaving)

    def _advance_table(self, crowds: Crowds) -> Numbers:
        """For each place, where its advances end, their half MF and their minefields, filled up with zeros."""
        places = self._in_time(range(self.size))
        advances = [self.ground.advances(place, crowds) if self._limits.advance else [] for place in places]
        table = np.zeros((self.size, max(map(len, advances)), 3), np.int64)
        for place, some in enumerate(advances):
            table[place, : len(some)] = np.reshape(some, (-1, 3))
        return table

    def _rows(self, origins: Iterable[int], crowds: Crowds) -> Numbers:
        ways = [_row(origin, way) for origin in self._in_time(origins) for way in self.ground.ways(origin, crowds)[1]]
        origin, end, cost, need, winds, wades, slow, minimum = np.array(ways, np.int64).T
        none = np.zeros_like(origin)
        moves = np.array(Legs(origin, end, end, cost, need, none, winds, wades, slow, none - self._sizes[crowds]))

        onward = self._advances(crowds)[end]
        pinned = (minimum > 0) & self.ground.situation.rules.minimum_move_pins
        move, slot = np.nonzero((onward[:, :, 1] > 0) & ~pinned[:, None])
        advanced = moves[:, move]
        legs, (to, price, mines) = Legs(*advanced), onward[move, slot].T
        legs.end[:], legs.advance[:] = to, np.minimum(price // 2, HARD_ADVANCE_MF)
        legs.cost[:] += price + mines * self.ground.mine_cost
        rows = np.hstack([moves, advanced])
        legs = Legs(*rows)
        if not self.fans:
            legs.stop[:] = legs.end
        return rows[:, ((legs.origin != legs.end) | (legs.origin != legs.stop)) & (self._limits.cx | (legs.winds == 0))]


def half_squads(unit: Unit) -> int:
    return int(2 * squad_equivalents((unit,)))


def _row(origin: int, way: Way) -> tuple[int, ...]:
    _, kind, winds, wades, _, walks = way.demand
    slow = walks or kind.minimum_move or not kind.move_kind.double_time
    return origin, way.end, way.danger + way.half_mf, way.need, winds, wades, slow, kind.minimum_move


def _unbeaten(rows: Numbers, places: int) -> Numbers:
    """Sorted, the first leg between the same places is unbeaten. Keep it, drop what it beats, and look again.

    Further rows after those of a leg are only carried along.
    """
    legs, asked = Legs(*rows[: len(Legs._fields)]), slice(4, len(Legs._fields))
    demands = legs.need + legs.advance + legs.winds + legs.wades + legs.no_double_time + legs.tight
    rows = rows[:, np.lexsort((legs.cost * 256 + demands, (legs.origin * places + legs.end) * places + legs.stop))]
    kept = [rows[:, :0]]
    while rows.size:
        first = np.append(True, (rows[:3, 1:] != rows[:3, :-1]).any(axis=0))
        kept.append(rows[:, first])
        rows = rows[:, (rows[asked] < kept[-1][asked, np.cumsum(first) - 1]).any(axis=0)]
    return np.hstack(kept)
