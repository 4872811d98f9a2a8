"""Groups and columns."""

from collections.abc import Sequence
from math import dist, hypot

from rules.dba.play.bases import TOUCH, Base, touch, turn_between
from rules.dba.play.contacts import in_frontal_combat
from rules.dba.play.ground import Ground
from rules.dba.play.state import Element, State
from rules.dba.play.touching import behind, joined
from rules.dba.side import Role

_SHARPEST_BEND = 75


def groups(state: State, role: Role) -> list[list[Element]]:
    """A side's largest groups, and its lone elements, leaving out those in close combat. Allies keep to themselves."""
    enemies = state.standing(role.enemy)
    free = [one for one in state.standing(role) if not in_frontal_combat(state, one, enemies)]
    own, allies = [one for one in free if not one.ally], [one for one in free if one.ally]
    return connected(state.ground, own) + connected(state.ground, allies)


def connected(ground: Ground, elements: Sequence[Element]) -> list[list[Element]]:
    """Some elements of one side, sorted into the groups that they form among themselves."""
    found, loose = [], list(elements)
    while loose:
        group = [loose.pop(0)]
        for member in group:
            base, apart = member.base, []
            x, y, reach = base.cx, base.cy, base.radius + TOUCH
            for other in loose:
                its = other.base
                if hypot(its.cx - x, its.cy - y) <= reach + its.radius and linked(ground, base, its):
                    group.append(other)
                else:
                    apart.append(other)
            loose = apart
        found.append(sorted(group, key=lambda one: one.id))
    return found


def linked(ground: Ground, one: Base, other: Base) -> bool:
    if joined(one, other):
        return True
    return bool(ground.roads) and (follows(ground, one, other) or follows(ground, other, one))


def follows(ground: Ground, base: Base, leader: Base) -> bool:
    """Whether a base is next behind another in a column. A column on a road bends with it."""
    if behind(base, leader):
        return True
    if not ground.roads or dist(base.front, leader.at(0, -leader.depth)) > leader.width * 0.75:
        return False
    if not 0 < abs(turn_between(base.facing, leader.facing)) <= _SHARPEST_BEND or not touch(base, leader):
        return False
    return bool(ground.road_under(base) and ground.road_under(leader))


def as_column(ground: Ground, elements: Sequence[Element]) -> list[Element] | None:
    """The elements from head to tail, if they are one column. One element is a column too."""
    column, loose = [elements[0]], list(elements[1:])
    while loose:
        for one in loose:
            if follows(ground, one.base, column[-1].base):
                column.append(one)
                break
            if follows(ground, column[0].base, one.base):
                column.insert(0, one)
                break
        else:
            return None
        loose.remove(one)
    return column
