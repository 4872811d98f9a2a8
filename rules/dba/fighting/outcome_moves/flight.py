"""Fleeing: an about-turn, and a full move straight on."""

from rules.dba.armies.troops import Family
from rules.dba.board import Edge
from rules.dba.elements import FORWARD
from rules.dba.features.kinds import FeatureKind
from rules.dba.fighting.events import Cause, Fled, Obstacle
from rules.dba.fighting.outcome_moves.aftermath import (
    Aftermath,
    Stop,
    bad_going,
    elements_met,
    first_met,
    solid_ground_met,
    table_edge_met,
)
from rules.dba.play.bases import TOUCH, Base, base_at, faces, overlap
from rules.dba.play.ground import Area
from rules.dba.play.paces import allowance, passes_through
from rules.dba.play.room import has_room
from rules.dba.play.state import Element, State

_FLEE_INTO_BAD_GOING = (Family.Ps, Family.LH)
_DIE_IF_STOPPED = (Family.El, Family.SCh)


def flee(table: Aftermath, element: Element) -> None:
    state = table.state
    full = allowance(element.troop, state.going(element))
    runner = element.at(element.base.turned_about())
    gone, stopped_by = _run(state, runner, full)
    runner, along_edge = runner.at(runner.base.advanced(gone)), False
    home = state.ground.edges[element.role]
    if isinstance(stopped_by, Edge) and stopped_by in home.flanks:
        pivoted = _pivoted(runner.base, stopped_by, home, state.ground.size)
        if along_edge := has_room(state, runner, pivoted):
            further, stopped_by = _run(state, runner.at(pivoted), full - gone)
            gone, runner = gone + further, runner.at(pivoted.advanced(further))
    _arrive(table, element, runner.base, Fled(element, gone, stopped_by, along_edge))


def _arrive(table: Aftermath, element: Element, base: Base, flight: Fled) -> None:
    obstacle = flight.stopped_by
    if isinstance(obstacle, Area) and obstacle.kind is FeatureKind.RIVER:
        table.destroy(element, Cause.DROWNED, obstacle)
    elif isinstance(obstacle, Edge) and obstacle not in table.state.ground.edges[element.role].flanks:
        table.destroy(element, Cause.LEFT_THE_TABLE, obstacle)
    elif isinstance(obstacle, Element) and element.troop.family in _DIE_IF_STOPPED:
        table.destroy(element, Cause.COLLIDED, obstacle)
        if not table.now(obstacle).place:
            table.destroy(obstacle, Cause.TRAMPLED, element)
    elif flight.distance <= TOUCH:
        table.destroy(element, Cause.CANNOT_FLEE, obstacle)
    else:
        table.events.append(flight)
        halted = table.move(element, base)
        if isinstance(obstacle, Element):
            table.line_up(halted, obstacle)


def _run(state: State, runner: Element, distance: float) -> Stop:
    """How far it gets straight ahead, and what halts or destroys it there."""
    base = runner.base
    areas = [] if runner.troop.family in _FLEE_INTO_BAD_GOING else bad_going(state, runner, but=[FeatureKind.MARSH])
    areas = [area for area in (*areas, *state.ground.rivers) if not area.outline.overlaps(base)]
    stops: list[tuple[float, Obstacle | None]] = [
        solid_ground_met(state, runner, distance),
        first_met(base, distance, areas),
        table_edge_met(state, base, distance),
    ]
    # One that is already in the water drowns unless it turns towards dry land.
    stops += [(0, river) for river in state.ground.rivers if river.outline.crossed_by(_just_behind_the_front(base))]
    met = elements_met(state, runner, distance)
    stops += [(run, other) for run, other in met if not _passes(runner, other)]
    stop = min(stops, key=lambda one: one[0])
    # It passes a friend only if it comes out on the other side.
    for run, friend in reversed(met):
        if run < stop[0] and overlap(base.advanced(stop[0]), friend.base):
            stop = run, friend
    return stop


def _just_behind_the_front(base: Base) -> tuple[tuple[float, float], tuple[float, float]]:
    return base.at(TOUCH - 0.5, -TOUCH), base.at(0.5 - TOUCH, -TOUCH)


def _passes(runner: Element, other: Element) -> bool:
    is_aligned = faces(runner.base, other.base) or faces(runner.base, other.base, 180)
    return other.role is runner.role and is_aligned and passes_through(runner.troop, other.troop)


def _pivoted(base: Base, side: Edge, home: Edge, size: float) -> Base:
    """A base that has run into a side edge, turned on the corner that touches it to face its own base edge."""
    corner = min(base.front_edge, key=lambda one: (round(side.seen(one, size)[1], 3), home.seen(one, size)[1]))
    along, _ = side.seen(corner, size)
    return base_at(*side.place(along, 0.5, size), FORWARD[home] + 180, base.depth)
