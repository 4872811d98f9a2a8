"""Pursuing a beaten opponent, and entering a place whose defenders have been destroyed."""

from collections.abc import Sequence
from itertools import takewhile

from rules.dba.armies.troops import Family, Troop
from rules.dba.features.kinds import FeatureKind
from rules.dba.fighting.events import Cause, Entered, HeldBack, Obstacle, Pursued
from rules.dba.fighting.outcome_moves.aftermath import (
    Aftermath,
    Stop,
    bad_going,
    column_behind,
    elements_met,
    first_met,
    solid_ground_met,
    table_edge_met,
)
from rules.dba.play.bases import TOUCH
from rules.dba.play.contacts import contacts_of
from rules.dba.play.ground import Stronghold
from rules.dba.play.outlines import point_to_segment
from rules.dba.play.state import Element, State
from rules.dba.play.touching import edge_met
from rules.dba.side import Place

_FAR, _NEAR = 1.0, 0.5
_PURSUE_ANYONE = (Family.Kn, Family.SCh, Family.El, Family.Hd)
_PURSUE_FOOT = (Family.Pk, Family.Wb, Family.Bd)
_PURSUED_INTO = (FeatureKind.MARSH, FeatureKind.GULLY)
_SHORT_OF_THE_WALLS = 4 * TOUCH


def _distance(winner: Troop, loser: Troop) -> float:
    if winner.family in _PURSUE_ANYONE and winner.code != "4Kn":
        return _FAR
    pursues_foot = winner.family in _PURSUE_FOOT and not winner.command
    return _NEAR if pursues_foot and not loser.mounted and loser.family is not Family.Ps else 0


def pursue(table: Aftermath, winner: Element, loser: Troop) -> None:
    full = _distance(winner.troop, loser)
    if not full or winner.place:
        return
    state = table.state
    distance, met = _way_ahead(state, winner, full)
    if obstacle := _held_back_by(state, winner, distance):
        table.events.append(HeldBack(winner, obstacle))
        return
    column = _advance(table, winner, distance)
    pursuer = table.now(winner)
    if isinstance(met, Element) and met.role is not winner.role and _meets_with_its_front(pursuer, met):
        is_free = all(winner.id in (one.attacker, one.target) for one in contacts_of(table.state, met))
        if not table.line_up(pursuer, met, column) and is_free and _meets_with_its_front(met, pursuer):
            table.line_up(met, pursuer, column_behind(table.state, met))


def enter(table: Aftermath, held: Stronghold, assaulters: Sequence[Element]) -> None:
    """The first of the `assaulters` that is able goes in. Denizens do not fight on after their garrison."""
    if denizens := table.state.occupant(held):
        table.destroy(denizens, Cause.CITY_FELL, held)
    kept_out = (Family.WWg,) if held.place is Place.CAMP else (Family.WWg, Family.El)
    taker = next((one for one in assaulters if one.troop.family not in kept_out), None)
    if not taker:
        return
    table.events.append(Entered(taker, held))
    table.state = table.state.entered(taker, held)
    if held.place is Place.CAMP:
        distance, _ = _way_ahead(table.state, taker, _FAR if taker.troop.mounted else _NEAR)
        _advance(table, taker, min(distance, table_edge_met(table.state, taker.base, distance)[0]))


def _way_ahead(state: State, element: Element, distance: float) -> Stop:
    distance, obstacle = solid_ground_met(state, element, distance)
    if isinstance(obstacle, Stronghold) and element.troop.family in (Family.El, Family.SCh):
        # To touch the walls would be an assault, which these may make only at a gate, or not at all.
        distance = max(distance - _SHORT_OF_THE_WALLS, 0)
    for run, other in elements_met(state, element, distance + TOUCH):
        return min(run, distance), other
    return distance, obstacle


def _held_back_by(state: State, element: Element, distance: float) -> Obstacle | None:
    """The bad going or table edge that keeps an element from pursuing at all."""
    areas = bad_going(state, element, but=() if element.troop.wheeled else _PURSUED_INTO)
    if inside := next((area for area in areas if area.outline.overlaps(element.base)), None):
        return inside
    if distance <= TOUCH:
        return None
    return first_met(element.base, distance, areas)[1] or table_edge_met(state, element.base, distance)[1]


def _advance(table: Aftermath, leader: Element, distance: float) -> list[Element]:
    """Move an element ahead with as much of its column as may follow, and give that column as it then stands."""
    state = table.state
    column = list(takewhile(lambda one: not _held_back_by(state, one, distance), column_behind(state, leader)))
    if distance <= TOUCH:
        return column
    table.events.append(Pursued(leader, distance, tuple(column)))
    dx, dy = leader.base.fx * distance, leader.base.fy * distance
    return [table.move(one, one.base.shifted(dx, dy)) for one in (leader, *column)][1:]


def _meets_with_its_front(element: Element, enemy: Element) -> bool:
    """Whether its front edge touches the enemy, or one of its front corners touches the enemy's front edge."""
    own, its = element.base, enemy.base
    gaps = [point_to_segment(corner, own.front_edge) for corner in its.corners]
    gaps += [point_to_segment(corner, its.front_edge) for corner in own.front_edge]
    return min(gaps) <= 2 * TOUCH or edge_met(own, its) is not None
