"""All the moves that are considered for a bound. Each has been passed by the referee."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from planner.dba.advice.group_moves import LEAST_MOVE, Body, advances, ids_of, manoeuvres, parts_of
from planner.dba.advice.prospects import Forecast
from planner.dba.advice.single_moves import attacks, marches, supporting_moves
from rules.dba.armies.troops import Family
from rules.dba.moves.groups import groups
from rules.dba.moves.move import Move, MoveKind, Ruling
from rules.dba.moves.pips import pips_for
from rules.dba.moves.way.going import MOST_MOVES_RIDING
from rules.dba.options.reach import furthest_ahead, furthest_along_road
from rules.dba.play.bases import overlap, run_to_base, touch
from rules.dba.play.contacts import in_frontal_combat
from rules.dba.play.state import Element, State
from rules.dba.side import Place


class Candidate(NamedTuple):
    """One move of an element or group, with any further moves that it makes in the same bound."""

    moves: tuple[Move, ...]
    pips: int
    changed: tuple[Element, ...]  # the movers as they end, and any enemies that conform to them
    after: State
    contacts: tuple[int, ...] = ()
    waits_for: tuple[int, ...] = ()  # the friends that must first move out of its way

    def clashes_with(self, other: "Candidate") -> bool:
        """Whether the two would end on the same ground."""
        ours, theirs = ([one for one in each.changed if not one.place] for each in (self, other))
        return any(overlap(one.base, another.base) for one in ours for another in theirs)


def candidates(state: State, forecast: Forecast) -> list[Candidate]:
    """The state is in its moves, and its PIPs are those that are left."""
    role = state.to_move
    found: list[Candidate] = []
    bodies = groups(state, role)
    for group in bodies:
        for body in parts_of(state, group):
            found += _with_further_moves(state, advances(state, body))
            found += _single(state, manoeuvres(state, body))
        found += _following(state, group, bodies)
    free = [one for group in bodies for one in group]
    garrisons = [one for one in state.elements if one.role is role and state.stronghold_of(one) and not one.civilian]
    for one in (*free, *garrisons):
        found += _single(state, attacks(state, one))
    fronts = [one for one in state.standing(role) if in_frontal_combat(state, one)]
    fronts += [one for each in found if each.contacts for one in each.changed if _is_fighting(each.after, one)]
    alone = {group[0].id for group in bodies if len(group) == 1}
    for one in free:
        found += _with_further_moves(state, advances(state, [one]))
        found += _single(state, supporting_moves(state, one, fronts))
        found += _with_further_moves(state, marches(state, one, forecast.of(one), one.id in alone))
    return _distinct(found)


def together(state: State, chosen: Iterable[Candidate]) -> State:
    """The table with these moves made, without asking the referee whether they all can be."""
    start = state
    for one in chosen:
        holder = state.city_holder if one.after.city_holder is start.city_holder else one.after.city_holder
        state = state._replace(lost_camps=state.lost_camps | one.after.lost_camps, city_holder=holder)
        state = state.with_elements(*one.changed)
    return state


def _is_fighting(state: State, element: Element) -> bool:
    return element.role is state.to_move and in_frontal_combat(state, element)


def _candidate(state: State, *rulings: Ruling) -> Candidate:
    last = rulings[-1]
    changed = tuple(now for was, now in zip(state.elements, last.after.elements, strict=True) if now is not was)
    moves = tuple(one.move for one in rulings)
    return Candidate(moves, sum(one.pips for one in rulings), changed, last.after, last.contacts)


def _is_worth_a_look(ruling: Ruling) -> bool:
    """A tiny move has a point only if it ends touching somebody new."""
    if not ruling.legal:
        return False
    if ruling.distance >= LEAST_MOVE or ruling.contacts or ruling.move.kind is not MoveKind.ADVANCE:
        return True
    ids, standing = ruling.move.elements, ruling.after.standing()
    return any(
        touch(ruling.after.elements[one].base, other.base) for one in ids for other in standing if other.id not in ids
    )


def _single(state: State, rulings: Iterable[Ruling]) -> list[Candidate]:
    return [_candidate(state, one) for one in rulings if _is_worth_a_look(one)]


def _with_further_moves(state: State, rulings: Iterable[Ruling]) -> Iterator[Candidate]:
    """Light horse, mounted infantry, psiloi and troops on a road may go straight on."""
    for first in filter(_is_worth_a_look, rulings):
        chain, ids = [first], first.move.elements
        troops = [state.elements[one].troop for one in ids]
        may_go_on = all(troop.family in (Family.LH, Family.Ps) or troop.rides for troop in troops)
        yield _candidate(state, first)
        while len(chain) < MOST_MOVES_RIDING and not chain[-1].contacts and first.move.distance >= 0:
            after = chain[-1].after
            further = furthest_along_road(after, ids) if first.move.kind is MoveKind.ROAD else None
            further = further or (furthest_ahead(after, ids) if may_go_on else None)
            if not further or further.distance < 1:
                break
            chain.append(further)
            yield _candidate(state, *chain)


def _following(state: State, body: Body, bodies: list[list[Element]]) -> Iterator[Candidate]:
    """Straight ahead over ground on which friends now stand, if they move first."""
    ids = ids_of(body)
    friends = [one for other in bodies if other is not body for one in other]
    if not friends:
        return
    # With the general among those who are cleared away, the move would be priced as if he were lost.
    cleared = state.with_elements(*(one._replace(place=Place.LOST) for one in friends))._replace(pips=None)
    for ruling in advances(cleared, body):
        in_the_way = tuple(
            friend.id
            for friend in friends
            if any(run_to_base(one.base, one.base.fx, one.base.fy, friend.base) < ruling.distance for one in body)
        )
        if in_the_way and ruling.legal and not ruling.contacts and ruling.distance >= LEAST_MOVE:
            moved = tuple(ruling.after.elements[one] for one in ids)
            pips = pips_for(state, body) if ruling.pips else 0
            yield Candidate((ruling.move,), pips, moved, state.with_elements(*moved), waits_for=in_the_way)


def _distinct(found: list[Candidate]) -> list[Candidate]:
    """Of those that end alike, the cheapest that waits for nobody."""
    kept: dict[tuple[object, ...], Candidate] = {}
    for one in sorted(found, key=lambda one: (bool(one.waits_for), one.pips)):
        ends = ((each.id, each.troop.code, each.place, *(round(n, 3) for n in each.base[:3])) for each in one.changed)
        kept.setdefault(tuple(ends), one)
    return list(kept.values())
