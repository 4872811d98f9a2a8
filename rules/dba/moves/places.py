"""Into and out of camps, cities and forts, through a city's gates, and ashore from a waterway."""

from collections.abc import Sequence
from math import atan2, degrees, dist

from rules.dba.armies.troops import Family
from rules.dba.board import TOLERANCE, Point, bw
from rules.dba.deployment.limits import may_hold_camp, may_hold_walls
from rules.dba.features.kinds import Going
from rules.dba.moves.groups import connected
from rules.dba.moves.move import IllegalMoveError, Pose, warning
from rules.dba.moves.way.obstacles import check_end
from rules.dba.moves.way.tracks import Track
from rules.dba.play.bases import TOUCH, Base, base_at, point_gap, touch
from rules.dba.play.contacts import assaulters
from rules.dba.play.ground import Stronghold
from rules.dba.play.outlines import Outline, point_to_segment
from rules.dba.play.start import DENIZENS, FOLLOWERS
from rules.dba.play.state import Element, State
from rules.dba.play.threat_zones import threatened_by
from rules.dba.side import Place
from rules.problems import Problem
from rules.prose import listed

DENIZENS_RANGE, SALLY_RANGE = 3, 2
AT_THE_GATE = 1  # how near to a gate a column's head must stand to pass through
_OUTWARDS = 0.7  # the cosine of the widest angle at which an element leaves a place without turning
_STANDOFF = 2


def bearing(start: Point, end: Point) -> float:
    return degrees(atan2(end[0] - start[0], end[1] - start[1])) % 360


def against(held: Stronghold, wall: Point, depth: float) -> Base:
    """A base that has come squarely up to a point of a place's outline, as far as it can."""
    base = base_at(*wall, inwards(held.outline, wall), depth).advanced(-_STANDOFF)
    return base.advanced(min(held.outline.run_to(base, base.fx, base.fy, _STANDOFF + 1), _STANDOFF))


def inwards(outline: Outline, wall: Point) -> float:
    """The facing that is square to an outline at a point of it, looking in."""
    nearest = min(outline.sides, key=lambda side: point_to_segment(wall, side))
    facing = bearing(*nearest) + 90
    middle = (nearest[0][0] + nearest[1][0]) / 2, (nearest[0][1] + nearest[1][1]) / 2
    return (facing if outline.contains(base_at(*middle, facing, 0).at(0, TOUCH)) else facing + 180) % 360


def leaving(state: State, element: Element, end: Base, warnings: list[Problem]) -> Base:
    """Where the move of a garrison, or a sally, is measured from: the nearest point of its place's edge."""
    held = state.stronghold_of(element)
    if held is None:
        raise IllegalMoveError("garrison", f"{element.label} is not on the table", element)
    if assaulters(state, held):
        raise IllegalMoveError("close combat", f"{element.label} cannot leave {held.label} under assault", element)
    if element.id in state.sacking:
        message = f"{element.label} is sacking the city, and should not move until its side rolls 5 or 6 for PIPs"
        warnings.append(warning("sack", message, element))
    if element.troop is DENIZENS:
        sides = {one.role for one in state.standing() if held.outline.within(one.base, SALLY_RANGE + TOLERANCE)}
        if state.occupant(held) is not element or len(sides) < 2:
            rule = f"the city has no garrison, and both friends and enemies are within {SALLY_RANGE} BW of it"
            warnings.append(warning("sally", f"denizens should sally only if {rule}", element))
    wall = held.outline.nearest(end.front)
    out = base_at(*wall, inwards(held.outline, wall) + 180, end.depth)
    return base_at(*wall, end.facing, end.depth) if out.fx * end.fx + out.fy * end.fy > _OUTWARDS else out


def check_denizens(state: State, track: Track) -> None:
    city = state.ground.stronghold(Place.CITY, track.element.role)
    if track.element.troop is DENIZENS and city:
        furthest = max(dist(corner, city.outline.nearest(corner)) for corner in track.end.front_edge)
        if furthest > DENIZENS_RANGE + TOLERANCE:
            message = f"denizens may go {DENIZENS_RANGE} BW from their city at most, not {bw(furthest)}"
            raise IllegalMoveError("sally", message, track.element)


def entrance(state: State, element: Element, point: Point) -> tuple[Stronghold, Base]:
    """The place nearest to a point, and where an element stands as it is about to go in."""
    if element.place or not state.strongholds():
        raise IllegalMoveError("garrison", f"there is no camp, city or fort that {element.label} could enter", element)
    inside = [held for held in state.strongholds() if held.outline.contains(point)]
    held = min(inside or state.strongholds(), key=lambda one: dist(point, one.outline.nearest(point)))
    if reason := _why_not_in(state, element, held):
        raise IllegalMoveError("garrison", f"{element.label} cannot enter {held.label}; {reason}", element)
    base = element.base
    run = held.outline.run_to(base, base.fx, base.fy, 1 + dist(base.front, held.outline.nearest(base.front)))
    wall = held.outline.nearest(base.front)
    square = against(held, wall, base.depth)
    return held, base.advanced(run) if run <= Track(element, (base, square)).length else square


def through_gates(state: State, column: Sequence[Element]) -> list[Track]:
    """The column stands outside the far gate, with its tail at the gate. Each track is only that last place."""
    head = column[0]
    city = state.ground.stronghold(Place.CITY, head.role)
    if not city or state.city_holder is not head.role or len(city.gates) < 2 or assaulters(state, city):
        rule = "only through a city of its own side that has two gates and is not under assault"
        raise IllegalMoveError("gates", f"{head.label} may go from gate to gate {rule}", head)
    for one in column:
        if one.moves:
            raise IllegalMoveError("further moves", f"{one.label} has already moved in this bound", one)
        if threats := threatened_by(state, one):
            message = f"{one.label} is in the threat zone of {threats[0].label}, and cannot leave by the gate"
            raise IllegalMoveError("threat zone", message, one, threats[0])
    gate, *_, far = sorted(city.gates, key=lambda one: point_gap(head.base, one))
    if (distance := point_gap(head.base, gate)) > AT_THE_GATE + TOLERANCE:
        message = f"{head.label} is {bw(distance)} BW from the nearest gate, and must be within {AT_THE_GATE} BW"
        raise IllegalMoveError("gates", message, head)
    wall = city.outline.nearest(far)
    base = against(city, wall, column[-1].base.depth).turned_about()
    tracks = [Track(column[-1], (base,), dist(gate, far))]
    for one in reversed(column[:-1]):
        base = base_at(*base.at(0, one.base.depth), base.facing, one.base.depth)
        tracks.insert(0, Track(one, (base,), dist(gate, far)))
    return tracks


def landed(state: State, party: Sequence[Element], poses: Sequence[Pose]) -> State:
    waiting = state.landing_party()
    if {one.id for one in party} != {one.id for one in waiting} or len(poses) != len(party):
        names = listed(one.label for one in waiting) or "nobody"
        raise IllegalMoveError("landing", f"the whole landing party, which is {names}, must be placed at once", *party)
    ashore: list[Element] = []
    for one, pose in zip(party, poses, strict=True):
        base = base_at(*pose, one.base.depth)
        check_end(state, one, base, state.standing() + ashore)
        check_wheels(state, one, base)
        if enemy := next((other for other in state.standing(one.role.enemy) if touch(base, other.base)), None):
            raise IllegalMoveError("landing", f"{one.label} cannot land in contact with {enemy.label}", one, enemy)
        ashore.append(one._replace(base=base, place=None))
    if len(connected(state.ground, ashore)) > 1:
        raise IllegalMoveError("landing", "a landing party must arrive as one group", *party)
    if not any(water.outline.within(one.base, TOUCH) for water in state.ground.waterways for one in ashore):
        raise IllegalMoveError("landing", "at least one element of a landing party must touch the waterway", *party)
    return state.with_elements(*ashore)


def check_wheels(state: State, element: Element, end: Base) -> None:
    """For a landing or a move through gates, which have no way on which the going would be tested."""
    is_in_bad_going = state.going(element._replace(base=end, place=None)) is Going.BAD
    if element.troop.wheeled and is_in_bad_going and not state.ground.road_under(end):
        raise IllegalMoveError("bad going", f"{element.label} cannot end in bad going, except on a road", element)


def _why_not_in(state: State, element: Element, held: Stronghold) -> str:
    troop, occupant = element.troop, state.occupant(held)
    if troop is FOLLOWERS:
        return "camp followers who have left their camp never go back"
    if occupant and occupant.role is not element.role:
        return "it is defended, and must be assaulted"
    if troop is DENIZENS:
        own = held.place is Place.CITY and state.city_holder is element.role
        return "" if own else "denizens go back only to their own city"
    if occupant and occupant.troop is not DENIZENS:
        return f"it holds one element, and has {occupant.label}"
    if state.holder(held) is not element.role:
        if troop.family is Family.El and held.place is not Place.CAMP:
            return "elephants never enter a city or fort"
        barred = troop.family in (Family.SCh, Family.WWg)
        return "scythed chariots and war wagons do not enter an enemy's place" if barred else ""
    if element.ally:
        return "allies are never a garrison"
    if held.place is Place.CAMP:
        return "" if may_hold_camp(troop) else "its garrison cannot be El or SCh"
    return "" if may_hold_walls(troop) else "its garrison must be foot other than WWg"
