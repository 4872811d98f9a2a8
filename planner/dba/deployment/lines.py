"""A side's elements as the lines in which a player lays them out."""

from collections.abc import Sequence
from typing import NamedTuple

from planner.dba.deployment.posts import Seat, Spot, joints
from rules.dba.deployment.stands import Stand, in_the_open


class Line(NamedTuple):
    """Files from left to right, each from front to back. `spot` is that of the leftmost."""

    spot: Spot
    files: list[list[Stand]]


def lines_of(seat: Seat, stands: Sequence[Stand]) -> list[Line]:
    """The foremost line first. Every element in the open is in one of them."""
    spots = {stand: seat.spot_of(stand) for stand in in_the_open(stands)}
    meets = {stand: joints(spot, stand.depth) for stand, spot in spots.items()}
    left = sorted(spots, key=lambda stand: (-round(spots[stand].ahead, 2), spots[stand].along))

    def take(joint: str, key: object) -> Stand | None:
        found = next((stand for stand in left if getattr(meets[stand], joint) == key), None)
        if found:
            left.remove(found)
        return found

    lines: list[Line] = []
    while left:
        head: Stand | None = left.pop(0)
        line = None
        while head:
            file = [head]
            while behind := take("front", meets[file[-1]].rear):
                file.append(behind)
            line = line or Line(spots[head], [])
            line.files.append(file)
            head = take("left", meets[head].right)
        lines += filter(None, [line])
    return lines
