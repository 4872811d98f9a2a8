"""The table while the results of one fight are carried out, and what stands in an element's way."""

from collections.abc import Collection
from math import inf

from rules.dba.board import Edge
from rules.dba.features.kinds import FeatureKind, Going
from rules.dba.fighting.events import Cause, Destroyed, FightEvent, LinedUp, Obstacle
from rules.dba.play.bases import TOUCH, Base, corner_travel, run_to_base, run_to_table_edge
from rules.dba.play.contacts import near
from rules.dba.play.ground import Area, Stronghold
from rules.dba.play.room import has_room, solids
from rules.dba.play.state import Element, State
from rules.dba.play.touching import FACE_LOOKED_AT, Face, behind, edge_met, facing_edge
from rules.dba.side import Place

#: How far a base can go, and what stops it there.
Stop = tuple[float, Obstacle | None]
_MOST_LINING_UP = 1.5  # for a front corner: a shift of up to 1 BW, and a turn of up to half a right angle


class Aftermath:
    """A state that is replaced step by step, and the events so far."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.events: list[FightEvent] = []

    def now(self, element: Element) -> Element:
        return self.state.elements[element.id]

    def put(self, *elements: Element) -> None:
        self.state = self.state.with_elements(*elements)

    def move(self, element: Element, base: Base) -> Element:
        """Whoever is moved is no longer in the contact to which it would not conform."""
        moved = element.at(base)._replace(unconformed=False) if element.unconformed else element.at(base)
        self.put(moved)
        return moved

    def destroy(self, element: Element, cause: Cause, by: Obstacle | None = None) -> None:
        """Any in the column behind it that have an enemy front on flank or rear die too."""
        column = [] if element.place else column_behind(self.state, element)
        caught = [one for one in column if is_trapped(self.state, one)]
        self.events.append(Destroyed(element, cause, by))
        self.events += [Destroyed(one, Cause.HEAD_OF_COLUMN, element) for one in caught]
        self.put(*(one._replace(place=Place.LOST) for one in (element, *caught)))
        if element.id in self.state.sacking:
            self.state = self.state._replace(sacking=self.state.sacking - {element.id})

    def line_up(self, element: Element, other: Element, column: Collection[Element] = ()) -> bool:
        """Put an element's front against the edge of `other` that it most nearly faces, if there is room."""
        face = FACE_LOOKED_AT[round((element.base.facing - other.base.facing) % 360 / 90) % 4]
        bases = [facing_edge(other.base, face, element.base.depth)]
        for one in column:
            bases.append(facing_edge(bases[-1], Face.REAR, one.base.depth))
        movers, travel = (element, *column), corner_travel(element.base, bases[0])
        if travel <= TOUCH:
            return True
        ids = [one.id for one in movers]
        pairs = list(zip(movers, bases, strict=True))
        if travel > _MOST_LINING_UP or not all(has_room(self.state, one, base, ids) for one, base in pairs):
            return False
        for one, base in pairs:
            self.move(one, base)
        self.events.append(LinedUp(element, other))
        return True


def is_trapped(state: State, element: Element) -> bool:
    """Whether an enemy front touches its flank or rear."""
    enemies = (one for one in near(element.base, state.elements) if one.role is not element.role)
    return any(edge_met(enemy.base, element.base) not in (None, Face.FRONT) for enemy in enemies)


def column_behind(state: State, element: Element) -> list[Element]:
    """The friends that are lined up behind an element, one after another."""
    for friend in near(element.base, state.elements):
        if friend.role is element.role and behind(friend.base, element.base):
            return [friend, *column_behind(state, friend)]
    return []


def elements_met(state: State, element: Element, distance: float) -> list[tuple[float, Element]]:
    """Those that an element would run into if it went so far ahead, or back if negative, each with how soon."""
    base, most = element.base, abs(distance)
    dx, dy = (base.fx, base.fy) if distance > 0 else (-base.fx, -base.fy)
    others = (one for one in near(base, state.elements, most) if one.id != element.id)
    runs = ((run_to_base(base, dx, dy, one.base), one) for one in others)
    return sorted(((run, one) for run, one in runs if run < most - 1e-9), key=lambda met: (met[0], met[1].id))


def solid_ground_met(state: State, element: Element, distance: float) -> Stop:
    """The first waterway, camp, city or fort in the way, or bad going for those that cannot enter it."""
    walls = list(solids(state))
    if element.troop.wheeled and not state.ground.road_under(element.base.advanced(distance)):
        walls += [area for area in bad_going(state, element) if not area.outline.overlaps(element.base)]
    return first_met(element.base, distance, walls)


def first_met(base: Base, distance: float, areas: Collection[Area | Stronghold]) -> Stop:
    most = abs(distance)
    dx, dy = (base.fx, base.fy) if distance > 0 else (-base.fx, -base.fy)
    stop: Stop = most, None
    for area in areas:
        # The outline lets a base go a hair too far, and hairs must not add up over the bounds.
        if (run := area.outline.run_to(base, dx, dy, most + 2 * TOUCH)) < stop[0] - 1e-9:
            stop = run, area
    return stop


def table_edge_met(state: State, base: Base, distance: float) -> tuple[float, Edge | None]:
    size = state.ground.size
    dx, dy = (base.fx, base.fy) if distance > 0 else (-base.fx, -base.fy)
    run = run_to_table_edge(base, dx, dy, size)
    if run >= abs(distance) - 1e-9:
        return inf, None
    east_or_west = Edge.EAST if dx > 0 else Edge.WEST
    is_first = run_to_table_edge(base, dx, 0, size) <= run
    return run, east_or_west if is_first else Edge.NORTH if dy > 0 else Edge.SOUTH


def bad_going(state: State, element: Element, but: Collection[FeatureKind] = ()) -> list[Area]:
    slow = state.ground.slow_going(element.troop, state.plough_rough)
    return [area for area, going in slow if going is Going.BAD and area.kind not in but]
