"""Moving an element or a camp by hand, and choosing what the optimiser must leave alone."""

import math
from collections.abc import Collection, Sequence

from shapely import Polygon, contains_xy

from planner.dba.deployment.appraisal import army_in
from rules.dba.armies.lists import ARMY_SIZE
from rules.dba.battle import Battle, changed
from rules.dba.board import Edge, Point
from rules.dba.deployment.legal_army import list_problems
from rules.dba.deployment.limits import zone_of
from rules.dba.elements import FORWARD, PlacedElement, edge_of, elements_of, in_the_open
from rules.dba.features.feature import carried, rounded
from rules.dba.side import Role, Side
from rules.errors import InputError

#: What is dropped this near to a friend, the front of its zone or the base edge is lined up with it.
_SNAP = 0.3
_DIGITS = 4


def owner_of(part: str) -> Role | None:
    """Whose `defender-3` or `invader-camp` is. A feature is nobody's."""
    return next((role for role in Role if part.startswith(f"{role}-")), None)


def moved_by_hand(battle: Battle, role: Role, part: str, by: Point, degrees: float) -> Battle:
    """`battle` with one part shifted, and turned about its middle. An element dropped on a friend changes places
    with it. A small nudge is never lined up, so that every place can be reached."""
    side, edge = battle.side(role), edge_of(battle, role)
    elements = in_the_open(elements_of(battle, role))
    element = next((element for element in elements if element.part == part), None)
    if not edge or not all(map(math.isfinite, (*by, degrees))) or part not in parts_of(battle, role):
        raise InputError("that is no longer on the table")
    snaps = math.hypot(*by) > _SNAP
    if not element:
        return changed(battle, role, camp=_camp(battle, edge, side.camp, by, degrees, snaps))
    changes = _moves(battle, edge, element, [one for one in elements if one is not element], by, degrees, snaps)
    moved = (one.model_copy(update=changes.get(number, {})) for number, one in enumerate(side.elements, 1))
    side = side.model_copy(update={"elements": tuple(moved), "swaps": (), "notes": ()})
    return battle.model_copy(update={role.value: side})


def keeping(battle: Battle, parts: Collection[str]) -> Battle:
    """`battle` with only these elements and camps left on it. Each side keeps its army and its wishes, and the base
    edges stay if anything does."""
    sides: dict[str, object] = {}
    for role in Role:
        side = battle.side(role)
        kept = {
            "elements": tuple(one for number, one in enumerate(side.elements, 1) if f"{role}-{number}" in parts),
            "camp": side.camp if f"{role}-camp" in parts else (),
            "edge": edge_of(battle, role) if parts else None,
        }
        left = Side.model_validate(kept | {"army": side.army, "wishes": side.wishes, "weights": side.weights})
        sides[role.value] = None if left == Side() else left
    if not parts:
        sides["play"] = None
    return battle.model_copy(update=sides | ({"optimal": None} if battle.has_armies else {}))


def parts_of(battle: Battle, role: Role) -> list[str]:
    camp = [f"{role}-camp"] if battle.side(role).camp else []
    return [element.part for element in elements_of(battle, role)] + camp


def same_parts(battle: Battle, parts: Collection[str], other: Battle) -> list[str]:
    """What these parts of `battle` are called in `other`, a deployment that has kept them and numbered them anew."""
    found = []
    for role in Role:
        side, new = battle.side(role), other.side(role)
        wanted = [one for number, one in enumerate(side.elements, 1) if f"{role}-{number}" in parts]
        for number, one in enumerate(new.elements, 1):
            if one in wanted:
                wanted.remove(one)
                found.append(f"{role}-{number}")
        if f"{role}-camp" in parts and new.camp == side.camp:
            found.append(f"{role}-camp")
    return found


def is_complete(battle: Battle) -> bool:
    return all(len(battle.side(role).elements) >= ARMY_SIZE for role in Role)


def with_lists(battle: Battle) -> Battle:
    """A side that is known only by its twelve elements gets them as its list, so that it can deploy again."""
    for role in Role:
        side = battle.side(role)
        if not side.army and len(side.elements) >= ARMY_SIZE and (army := army_in(battle, role)):
            battle = changed(battle, role, army=army.as_text())
    return battle


def are_in_list(battle: Battle, role: Role, parts: Collection[str]) -> bool:
    """Whether the side's list has a place for each of these elements."""
    army, elements = army_in(battle, role), [one for one in elements_of(battle, role) if one.part in parts]
    return not army or not any(problem.is_error for problem in list_problems(role, elements, army))


def _moves(
    battle: Battle,
    edge: Edge,
    element: PlacedElement,
    friends: Sequence[PlacedElement],
    by: Point,
    degrees: float,
    snaps: bool,
) -> dict[int, dict[str, object]]:
    x, y = element.shape.centroid.coords[0]
    if snaps and (under := next((one for one in friends if contains_xy(one.shape, x + by[0], y + by[1])), None)):
        return {a.number: {"front": b.front, "facing": b.facing} for a, b in ((element, under), (under, element))}
    (front,) = carried([element.front], degrees, (x + by[0], y + by[1]), (x, y))
    facing = round(element.facing + degrees, 1) % 360
    if snaps:
        beside = ((-1, 0), (1, 0), (0, element.depth))
        places = [
            place
            for friend in friends
            if friend.facing == facing
            for place in carried((*beside, (0, -friend.depth)), facing, friend.front)
        ]
        zone = zone_of(battle, edge, wings=True)
        limit = [edge.place(edge.seen(front, battle.size)[0], zone.ahead, battle.size)]
        near = [place for place in places if math.dist(place, front) <= _SNAP]
        near = near or [place for place in limit if facing == FORWARD[edge] and math.dist(place, front) <= _SNAP]
        front = min(near, key=lambda place: math.dist(place, front), default=front)
    return {element.number: {"front": rounded([front], _DIGITS)[0], "facing": facing}}


def _camp(
    battle: Battle, edge: Edge, camp: Sequence[Point], by: Point, degrees: float, snaps: bool
) -> tuple[Point, ...]:
    x, y = Polygon(camp).centroid.coords[0]
    outline = carried(camp, degrees, (x + by[0], y + by[1]), (x, y))
    gap = edge.reach(Polygon(outline), battle.size)[0]
    if snaps and abs(gap) <= _SNAP:
        seen = (edge.seen(corner, battle.size) for corner in outline)
        outline = tuple(edge.place(along, ahead - gap, battle.size) for along, ahead in seen)
    return rounded(outline, _DIGITS)
