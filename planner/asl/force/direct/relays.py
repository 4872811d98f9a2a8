"""Relays: one team brings a weapon part of its way, and another takes it on from there."""

from collections.abc import Iterator
from itertools import permutations, product
from math import inf

from planner.asl.force.direct.tours import Haul, Team, Tours
from planner.asl.force.problem.phases import NOBODY_THERE
from planner.asl.force.problem.problem import ROOM
from rules.asl.map.hexes import Location

_PLACES = 7  # on a haul's way, at which it may be handed on


def relays(tours: Tours, team: Team, other: Team, in_use: set[int]) -> Iterator[tuple[Team, Team]]:
    """The two teams, with one of the first's hauls shared between them. If it is already, it is shared anew.

    The places `in_use` for other handovers may have no room for more.
    """
    for haul in team.hauls:
        theirs = [part for part in other.hauls if part.weapon == haul.weapon]
        if (whole := _joined(haul, theirs[0]) if theirs else haul) is None:
            continue
        places = _places(tours, whole, in_use)
        tours.problem.deadline.check(len(places))
        for place, (giver, taker) in product(places, permutations((team.less(haul), other.less(*theirs)))):
            if parted := _parted(tours, giver, whole, place):
                yield parted[0], taker.plus(parted[1])
            yield from _exchanges(tours, giver, taker, whole, place)


def _exchanges(tours: Tours, giver: Team, taker: Team, haul: Haul, place: int) -> Iterator[tuple[Team, Team]]:
    """The taker brings a weapon that goes the other way, and the giver takes that one on."""
    remaining = tours.distances.to(haul.goals).remaining
    for back in (*giver.hauls, *taker.hauls):
        if remaining[back.start] < remaining[place] and _is_on_way(tours, back, back.start, place):
            ours, theirs = _parted(tours, giver.less(back), haul, place), _parted(tours, taker.less(back), back, place)
            if ours and theirs:
                yield ours[0].plus(theirs[1]), theirs[0].plus(ours[1])


def _parted(tours: Tours, giver: Team, haul: Haul, place: int) -> tuple[Team, Haul] | None:
    """The team with the haul as far as the place, and the rest of the haul. None if it cannot bring it there."""
    first = haul._replace(goals=(place,))
    if tours.guess(giver := giver.plus(first)) == inf:
        return None
    return giver, haul._replace(start=place, ready=tours.guess_delivery(giver, first))


def _joined(*hauls: Haul) -> Haul | None:
    """Two parts of a relay as one, unless a third lies between them."""
    in_order = (first._replace(goals=then.goals) for first, then in permutations(hauls) if first.goals == (then.start,))
    return next(in_order, None)


def _places(tours: Tours, haul: Haul, in_use: set[int]) -> list[int]:
    """Some that are spread along its way. Each that is in use gives way to the next."""
    if haul not in tours.ways:
        tours.ways[haul] = list(_way(tours, haul))
    way = tours.ways[haul]
    stride = 1 + len(way) // _PLACES
    stretches = ([place for place in way[at : at + stride] if place not in in_use] for at in range(0, len(way), stride))
    places = [stretch[0] for stretch in stretches if stretch]
    tours.distances.prepare((place,) for place in places)
    return places


def _way(tours: Tours, haul: Haul) -> Iterator[int]:
    """The places on it that have room for a stack."""
    problem, here, remaining = tours.problem, haul.start, tours.distances.to(haul.goals).remaining
    while steps := [
        (half_mf + remaining[to], to)
        for to, half_mf, _ in problem.ground.advances(here, NOBODY_THERE)
        if _is_on_way(tours, haul, here, to)
    ]:
        _, here = min(steps)
        if problem.rooms[here] == ROOM and isinstance(problem.ground.stands[here], Location):
            yield here


def _is_on_way(tours: Tours, haul: Haul, origin: int, place: int) -> bool:
    """Each handover is nearer to the weapon's own goals than the one before, so no two are in one place."""
    remaining = tours.distances.to(tours.problem.goals[haul.weapon]).remaining
    return remaining[haul.goals[0]] < remaining[place] < remaining[origin]
