"""The ways in which two bases touch, and the places where one lines up with another."""

from enum import StrEnum

from rules.dba.play.bases import TOUCH, Base, base_at, faces, meet
from rules.dba.play.outlines import segment_gap


class Face(StrEnum):
    """An edge of a base, in the order of `Base.edges`."""

    FRONT = "front"
    RIGHT = "right flank"
    REAR = "rear"
    LEFT = "left flank"


FLANKS = (Face.LEFT, Face.RIGHT)
#: The edge of a target that a base looks at, by the right angles clockwise from the target's facing to its own.
FACE_LOOKED_AT = (Face.REAR, Face.LEFT, Face.FRONT, Face.RIGHT)


def facing_edge(target: Base, face: Face, depth: float) -> Base:
    """Where a base of this depth is in full contact with an edge. On a flank, the front corners meet."""
    if face is Face.FRONT:
        return base_at(target.x, target.y, target.facing + 180, depth)
    if face is Face.REAR:
        return base_at(*target.at(0, -target.depth), target.facing, depth)
    if face is Face.RIGHT:
        return base_at(*target.at(0.5, -0.5), target.facing - 90, depth)
    return base_at(*target.at(-0.5, -0.5), target.facing + 90, depth)


def edge_met(base: Base, target: Base) -> Face | None:
    """The edge of `target` that the front edge of `base` lies along, for more than a corner."""
    quarters = round((base.facing - target.facing) % 360 / 90) % 4
    if not faces(target, base, 90 * quarters):
        return None
    right, ahead = base.seen((target.cx, target.cy))
    across, deep = (target.depth, target.width) if quarters % 2 else (target.width, target.depth)
    if abs(ahead - deep / 2) > TOUCH or abs(right) >= (across + base.width) / 2 - TOUCH:
        return None
    return FACE_LOOKED_AT[quarters]


def fronts_touch(base: Base, other: Base) -> bool:
    """Whether two front edges touch at all, even at an angle. Corner to corner, as in an overlap, is not enough."""
    if base.fx * other.fx + base.fy * other.fy > -0.01 or corner_to_corner(base, other):
        return False
    return segment_gap(base.front_edge, other.front_edge) <= TOUCH


def in_full_contact(base: Base, target: Base, face: Face) -> bool:
    """Whether a front edge that lies along this edge of `target` also has its corners where the rules want them."""
    if face is Face.FRONT:
        return meet(base.front, target.front)
    if face is Face.REAR:
        return meet(base.front, target.at(0, -target.depth))
    if face is Face.RIGHT:
        return meet(base.corners[1], target.corners[1])
    return meet(base.corners[0], target.corners[0])


def beside(base: Base, other: Base) -> Face | None:
    """The flank of `base` on which `other` stands in line: facing the same way, with the front corners together."""
    if faces(base, other):
        if meet(base.corners[1], other.corners[0]):
            return Face.RIGHT
        if meet(base.corners[0], other.corners[1]):
            return Face.LEFT
    return None


def behind(base: Base, leader: Base) -> bool:
    """Whether `base` is lined up directly behind `leader`, and touches it."""
    return faces(base, leader) and meet(base.corners[0], leader.corners[3])


def joined(one: Base, other: Base) -> bool:
    """Whether two bases face the same way and touch both edge to edge and corner to corner, as in a group."""
    if not faces(one, other):
        return False
    right, ahead = one.seen((other.x, other.y))
    if abs(right) <= TOUCH:
        return abs(ahead + one.depth) <= TOUCH or abs(ahead - other.depth) <= TOUCH
    return abs(abs(right) - 1) <= TOUCH and (abs(ahead) <= TOUCH or abs(ahead - other.depth + one.depth) <= TOUCH)


def flank_to_flank(base: Base, other: Base) -> Face | None:
    """The flank of `base` that a flank edge of `other` lies along, whether they face the same way or opposite ways."""
    if not (faces(base, other) or faces(base, other, 180)):
        return None
    right, ahead = base.seen((other.cx, other.cy))
    if abs(abs(right) - 1) > TOUCH or abs(ahead + base.depth / 2) >= (base.depth + other.depth) / 2 - TOUCH:
        return None
    return Face.RIGHT if right > 0 else Face.LEFT


def corner_to_corner(base: Base, other: Base) -> Face | None:
    """The flank of `base` on which the two front corners of that hand meet: left to left, or right to right."""
    if meet(base.corners[0], other.corners[0]):
        return Face.LEFT
    return Face.RIGHT if meet(base.corners[1], other.corners[1]) else None
