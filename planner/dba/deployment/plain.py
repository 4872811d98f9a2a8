"""A plain centred line, which a score is shown beside."""

from collections.abc import Sequence

from planner.dba.deployment.grid import Grid, Recruit, Squeeze
from planner.dba.deployment.points import arm_of
from planner.dba.deployment.posts import Post, Rank, Seat
from rules.dba.deployment.limits import on_the_wings, zone_of

_SECOND_LINE_GAP = 2


def plain_line(seat: Seat, posts: Sequence[Post]) -> list[Post]:
    """The same elements side by side, like with like and the heavy ones in the middle, with no thought for the going.

    They step round only what the rules keep them out of, and those that the zone cannot hold abreast make a second
    line. Garrisons and landing parties stay as they are.
    """
    standing = sorted(
        (post for post in posts if not post.place), key=lambda post: (arm_of(post.troop).name, post.troop.code)
    )
    widths = {wings: seat.battle.size - 2 * zone_of(seat.battle, seat.edge, wings).margin for wings in (False, True)}
    centre = [post for post in standing if not on_the_wings(post.troop)]
    light = [post for post in standing if on_the_wings(post.troop)]
    abreast = min(len(centre), max(0, int(widths[False])))
    wings = light[: max(0, int(widths[True]) - abreast)]
    front = [*wings[: len(wings) // 2], *centre[:abreast], *wings[len(wings) // 2 :]]
    grid = Grid(seat, [], Squeeze.LINES)
    first, left_over = _line(seat, grid, front, grid.front, Rank.FRONT, len(wings) // 2 + (abreast - 1) / 2)
    rest = [*centre[abreast:], *light[len(wings) :], *left_over]
    second, _ = _line(seat, grid, rest, grid.front - _SECOND_LINE_GAP, Rank.SECOND, (len(rest) - 1) / 2)
    return [*first, *second, *(post for post in posts if post.place)]


def _line(
    seat: Seat, grid: Grid, posts: Sequence[Post], ahead: float, rank: Rank, middle: float
) -> tuple[list[Post], list[Post]]:
    """Each in the free place nearest to its own, from the `middle`-th outwards; and those that found none."""
    placed: list[Post] = []
    left_over = []
    for index, post in sorted(enumerate(posts), key=lambda one: abs(one[0] - middle)):
        places = grid.row([Recruit(post.troop, post.general)], ahead, rank)
        free = [place for place in places if all(abs(place.spot.along - other.spot.along) >= 1 for other in placed)]
        if free:
            placed.append(min(free, key=lambda place: abs(place.spot.along - seat.middle - index + middle)))
        else:
            left_over.append(post)
    return placed, left_over
