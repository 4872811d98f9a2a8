"""The score and the reasons of any set-up, whoever made it."""

from collections.abc import Sequence

from shapely import Polygon

from planner.dba.deployment.candidates.grid import Grid, Recruit, Squeeze
from planner.dba.deployment.candidates.placements import Placement, Rank, SideView
from planner.dba.deployment.explain import groups_of, term_texts
from planner.dba.deployment.scoring.opposition import enemy_line, enemy_list
from planner.dba.deployment.scoring.points import arm_of
from planner.dba.deployment.scoring.score import Scorer
from rules.dba.armies.army import Army, read_army
from rules.dba.armies.army_text import ArmyText
from rules.dba.battle import Battle
from rules.dba.deployment.limits import on_the_wings, zone_of
from rules.dba.deployment.referee import army_of
from rules.dba.elements import edge_of, elements_of
from rules.dba.side import Role, Score, Side, Term


def army_in(battle: Battle, role: Role) -> Army | None:
    """A side's list, or without one just the elements that it has."""
    stands = elements_of(battle, role)
    if battle.side(role).army or not stands or any(stand.troop.edition is not battle.edition for stand in stands):
        return army_of(battle, role)
    entries = (f"1x{stand.troop}{' (Gen)' * stand.general}{' (ally)' * stand.ally}" for stand in stands)
    return read_army(ArmyText(troops=", ".join(entries)), battle.edition)


def scorer_for(battle: Battle, role: Role) -> Scorer | None:
    """The invader is scored against the defender's line, and the defender against the invader's list."""
    edge, enemy = edge_of(battle, role), army_in(battle, role.enemy)
    if not edge or not enemy or enemy.fault:
        return None
    seat, line = SideView(battle, role, edge), elements_of(battle, role.enemy)
    opposition = enemy_line(seat, line) if role is Role.INVADER and line else enemy_list(seat, enemy)
    return Scorer(seat, opposition, battle.side(role).weights)


def appraised(battle: Battle, scorer: Scorer, optimal: bool = False, gap: float | None = None) -> Side:
    """The scorer's side of `battle`, with its score and reasons."""
    seat = scorer.seat
    side, posts = battle.side(seat.role), seat.posts_of(elements_of(battle, seat.role))
    camp = Polygon(side.camp) if side.camp else None
    texts = term_texts(scorer, posts, bool(camp))
    terms = tuple(
        Term(name=name, weight=scorer.weight(name) / 100, points=points, text=texts[name])
        for name, points in scorer.terms(posts, camp).items()
    )
    total = round(sum(term.points for term in terms), 2)
    plain = round(sum(scorer.terms(plain_line(seat, posts), camp).values()), 2)
    score = Score(total=total, plain_line=plain, optimal=optimal, gap=gap, terms=terms)
    return side.model_copy(update={"score": score, "groups": tuple(groups_of(scorer, posts))})


def appraise(battle: Battle) -> Battle:
    """Both sides scored afresh, as after a player has moved something. Nothing is then claimed to be optimal."""
    sides: dict[str, object] = {"optimal": False}
    for role in Role:
        if battle.side(role).elements:
            scorer = scorer_for(battle, role)
            unscored = battle.side(role).model_copy(update={"score": None, "groups": ()})
            sides[role.value] = appraised(battle, scorer) if scorer else unscored
    return battle.model_copy(update=sides)


_SECOND_LINE_GAP = 2


def plain_line(seat: SideView, posts: Sequence[Placement]) -> list[Placement]:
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
    seat: SideView, grid: Grid, posts: Sequence[Placement], ahead: float, rank: Rank, middle: float
) -> tuple[list[Placement], list[Placement]]:
    """Each in the free place nearest to its own, from the `middle`-th outwards; and those that found none."""
    placed: list[Placement] = []
    left_over = []
    for index, post in sorted(enumerate(posts), key=lambda one: abs(one[0] - middle)):
        places = grid.row([Recruit(post.troop, post.general)], ahead, rank)
        free = [place for place in places if all(abs(place.spot.along - other.spot.along) >= 1 for other in placed)]
        if free:
            placed.append(min(free, key=lambda place: abs(place.spot.along - seat.middle - index + middle)))
        else:
            left_over.append(post)
    return placed, left_over
