"""The fewest PIPs for which all of a side's elements that are free to do so move straight ahead."""

from collections.abc import Iterator, Mapping, Set
from functools import cache
from typing import NamedTuple

from rules.dba.armies.troops import Family
from rules.dba.features.kinds import Going
from rules.dba.moves.groups import follows
from rules.dba.moves.pips import pips_for
from rules.dba.moves.way.going import DEEP_RIVER, pace_on
from rules.dba.moves.way.tracks import Track
from rules.dba.options.reach import SHORT, as_mover, furthest_ahead, furthest_along_road, move_ahead
from rules.dba.play.bases import TOUCH, run_to_base
from rules.dba.play.paces import allowance
from rules.dba.play.state import Element, State
from rules.dba.play.touching import joined
from rules.dba.side import Place, Role

IdSet = frozenset[int]


class Advance(NamedTuple):
    """One move of a general advance."""

    elements: tuple[int, ...]
    pips: int


def pips_to_advance(state: State, role: Role) -> int:
    return sum(advance.pips for advance in cheapest_advance(state, role))


def cheapest_advance(state: State, role: Role) -> list[Advance]:
    """The groups, columns and lone elements into which a side is best divided for all of it to go forward."""
    state = as_mover(state, role)
    free, passing = _free_to_advance(state, role)
    return sorted([*_Division(state, free).cheapest(frozenset(free), frozenset()), *passing])


def _free_to_advance(state: State, role: Role) -> tuple[dict[int, Element], list[Advance]]:
    """Those that can step forward once the friends before them have, and those that must pass through a friend."""
    own = state.standing(role)
    nobody = state.with_elements(*(one._replace(place=Place.LOST) for one in own))
    able = [one for one in own if _can_step(nobody.with_elements(one), one.id)]
    before = {one.id: {other.id for other in own if other is not one and _blocks(other, one)} for one in able}
    free: dict[int, Element] = {}
    while freed := {one.id: one for one in able if one.id not in free and before[one.id] <= free.keys()}:
        free |= freed
    rulings = (furthest_ahead(state, (one.id,)) for one in able if one.id not in free)
    return free, [Advance(ruling.move.elements, ruling.pips) for ruling in rulings if ruling]


def _can_step(state: State, index: int) -> bool:
    return bool(furthest_ahead(state, (index,), SHORT) or furthest_along_road(state, (index,), SHORT))


def _blocks(friend: Element, element: Element) -> bool:
    return run_to_base(element.base, element.base.fx, element.base.fy, friend.base) <= TOUCH


class _Division:
    """A search over the ways to divide some elements into moves.

    To split a group in open ground never saves a PIP. So the only choices are for an element that cannot move in a
    wide group, and for one on a road, where a column moves free.
    """

    def __init__(self, state: State, free: Mapping[int, Element]) -> None:
        self.state, self.free = state, free
        pairs = [(one, other) for one in free.values() for other in free.values() if one is not other]
        pairs = [(one, other) for one, other in pairs if one.ally == other.ally]
        self.neighbours: dict[int, set[int]] = {index: set() for index in free}
        for one, other in pairs:
            if joined(one.base, other.base):
                self.neighbours[one.id].add(other.id)
        self.leader = {one.id: other.id for one, other in pairs if follows(state.ground, one.base, other.base)}
        self.follower = {leader: index for index, leader in self.leader.items()}
        paces = {one.id: pace_on(state, Track(one, (one.base, one.base.advanced(SHORT)))) for one in free.values()}
        deep = (state.river_class or 0) >= DEEP_RIVER
        self.wading = {index for index, pace in paces.items() if deep and pace.river}
        self.hemmed_in = self.wading | {index for index, pace in paces.items() if pace.going is Going.BAD}
        self.on_road = {one.id for one in free.values() if state.ground.road_under(one.base)}
        self.psiloi = {one.id for one in free.values() if one.troop.family is Family.Ps} - self.wading
        self.cheapest, self.price = cache(self._cheapest), cache(self._price)

    def _cheapest(self, left: IdSet, off_road: IdSet) -> tuple[Advance, ...]:
        """`off_road` are those on a road that have been chosen to move with a wider group."""
        choosing = left & (self.hemmed_in | (self.on_road - off_road))
        if not choosing:
            return tuple(self.price(group) for group in self._groups(left))
        index = min(choosing)
        ways = [(self.price(part), *self.cheapest(left - part, off_road - part)) for part in self._with(index, left)]
        if index not in self.hemmed_in:
            ways.append(self.cheapest(left, off_road | {index}))
        return min(ways, key=lambda way: (sum(one.pips for one in way), len(way)))

    def _with(self, index: int, left: IdSet) -> Iterator[IdSet]:
        """The columns that an element could move in, and in bad going the groups of psiloi."""
        for ahead in self._files(index, self.leader, left):
            for behind in self._files(index, self.follower, left):
                yield ahead | behind
        if index in self.psiloi and index in self.hemmed_in:
            (whole,) = (group for group in self._groups(left & self.psiloi) if index in group)
            if all(self.neighbours[one] & left <= whole for one in whole) and not whole & self.on_road:
                yield whole
            else:
                yield from self._parts(frozenset({index}), whole)

    def _parts(self, part: IdSet, allowed: IdSet) -> Iterator[IdSet]:
        """Each connected set that has `part`, and else only elements that are allowed."""
        fringe = self._touching(part) & allowed - part
        if not fringe:
            yield part
        else:
            yield from self._parts(part | {min(fringe)}, allowed)
            yield from self._parts(part, allowed - {min(fringe)})

    def _files(self, index: int, next_to: Mapping[int, int], left: IdSet) -> Iterator[IdSet]:
        file = frozenset({index})
        yield file
        while (index := next_to.get(index, -1)) in left - file:
            file |= {index}
            yield file

    def _groups(self, left: IdSet) -> Iterator[IdSet]:
        while left:
            group = frozenset({min(left)})
            while more := self._touching(group) & left - group:
                group |= more
            yield group
            left -= group

    def _touching(self, some: Set[int]) -> set[int]:
        return {other for one in some for other in self.neighbours[one]}

    def _price(self, part: IdSet) -> Advance:
        state, ids = self.state, tuple(sorted(part))
        movers = [self.free[index] for index in ids]
        heads = [one for one in movers if self.leader.get(one.id) not in part]
        if len(heads) == 1 and part <= self.on_road and not any(one.moves for one in movers):
            pace = min(allowance(one.troop, Going.GOOD) for one in movers)
            if move_ahead(state, heads[0]) >= pace:
                return Advance(ids, 0)
        charge = furthest_ahead(state, ids) if any(one.troop.family is Family.SCh for one in movers) else None
        return Advance(ids, pips_for(state, movers, into_contact=bool(charge and charge.contacts)))
