"""The score and the reasons of any set-up, whoever made it."""

from collections.abc import Sequence

from shapely import Polygon

from planner.dba.deployment.candidates.grid import Grid, Squeeze
from planner.dba.deployment.candidates.placements import Placement, Rank, SideView
from planner.dba.deployment.explain import groups_of, term_texts
from planner.dba.deployment.scoring.opposition import enemy_line, enemy_list
from planner.dba.deployment.scoring.score import Scorer
from planner.dba.deployment.scoring.troop_kinds import arm_of
from planner.dba.deployment.wishes import Wish, read_wish
from rules.dba.armies.army import Army, ArmyText, read_army
from rules.dba.armies.lists import Entry, Fielded, Option
from rules.dba.battle import Battle, changed
from rules.dba.deployment.limits import on_the_wings, zone_of
from rules.dba.deployment.referee import army_of
from rules.dba.elements import edge_of, elements_of
from rules.dba.side import Role, Score, Term
from rules.errors import within

_SECOND_LINE_GAP = 2


def army_in(battle: Battle, role: Role) -> Army | None:
    """A side's list, or without one just the elements that it has."""
    elements = elements_of(battle, role)
    if battle.side(role).army or not elements or any(one.troop.edition is not battle.edition for one in elements):
        return army_of(battle, role)
    entries = (str(Entry(1, (Option(one.troop),), one.general, 1 if one.ally else 0)) for one in elements)
    return read_army(ArmyText(troops=", ".join(entries)), battle.edition)


def wishes_of(battle: Battle, role: Role) -> list[Wish]:
    with within(f"the {role}"):
        return [read_wish(text, battle.edition) for text in battle.side(role).wishes]


def scorer_for(battle: Battle, role: Role) -> Scorer | None:
    """The invader is scored against the defender's line, and the defender against the invader's list."""
    edge, enemy = edge_of(battle, role), army_in(battle, role.enemy)
    if not edge or not enemy or enemy.fault:
        return None
    view, line = SideView(battle, role, edge), elements_of(battle, role.enemy)
    opposition = enemy_line(view, line) if role is Role.INVADER and line else enemy_list(view, enemy)
    return Scorer(view, opposition, battle.side(role).weights)


def appraised(battle: Battle, scorer: Scorer, optimal: bool = False, gap: float | None = None) -> Battle:
    """`battle` with the score and the reasons of the scorer's side."""
    view = scorer.view
    side, placements = battle.side(view.role), view.placements_of(elements_of(battle, view.role))
    camp = Polygon(side.camp) if side.camp else None
    texts = term_texts(scorer, placements, bool(camp))
    terms = tuple(
        Term(name=name, weight=scorer.weight(name) / 100, points=points, text=texts[name])
        for name, points in scorer.terms(placements, camp).items()
    )
    total = round(sum(term.points for term in terms), 2)
    plain = round(sum(scorer.terms(plain_line(view, placements), camp).values()), 2)
    score = Score(total=total, plain_line=plain, optimal=optimal, gap=gap, terms=terms)
    return changed(battle, view.role, score=score, by_play=None, groups=tuple(groups_of(scorer, placements)))


def appraise(battle: Battle) -> Battle:
    """Both sides scored afresh, as after a player has moved something. Nothing is then claimed to be optimal."""
    if battle.is_under_way:
        return battle  # The score is that of a set-up.
    for role in Role:
        if battle.side(role).elements:
            scorer = scorer_for(battle, role)
            battle = appraised(battle, scorer) if scorer else changed(battle, role, score=None, by_play=None, groups=())
    return battle.model_copy(update={"optimal": False})


def plain_line(view: SideView, placements: Sequence[Placement]) -> list[Placement]:
    """The same elements side by side, like with like and the heavy ones in the middle, with no thought for the going.

    They step round only what the rules keep them out of, and those that the zone cannot hold abreast make a second
    line. Garrisons and landing parties stay as they are.
    """
    standing = sorted((one for one in placements if not one.place), key=lambda one: (arm_of(one.troop), one.troop.code))
    widths = {wings: view.battle.size - 2 * zone_of(view.battle, view.edge, wings).margin for wings in (False, True)}
    centre = [one for one in standing if not on_the_wings(one.troop)]
    light = [one for one in standing if on_the_wings(one.troop)]
    abreast = min(len(centre), max(0, int(widths[False])))
    wings = light[: max(0, int(widths[True]) - abreast)]
    front = [*wings[: len(wings) // 2], *centre[:abreast], *wings[len(wings) // 2 :]]
    grid = Grid(view, [], Squeeze.LINES)
    first, left_over = _line(view, grid, front, grid.front, Rank.FRONT, len(wings) // 2 + (abreast - 1) / 2)
    rest = [*centre[abreast:], *light[len(wings) :], *left_over]
    second, _ = _line(view, grid, rest, grid.front - _SECOND_LINE_GAP, Rank.SECOND, (len(rest) - 1) / 2)
    return [*first, *second, *(one for one in placements if one.place)]


def _line(
    view: SideView, grid: Grid, placements: Sequence[Placement], ahead: float, rank: Rank, middle: float
) -> tuple[list[Placement], list[Placement]]:
    """Each in the free place nearest to its own, from the `middle`-th outwards; and those that found none."""
    placed: list[Placement] = []
    left_over = []
    for index, placement in sorted(enumerate(placements), key=lambda one: abs(one[0] - middle)):
        places = grid.row([Fielded(placement.troop, placement.general)], ahead, rank)
        free = [place for place in places if all(abs(place.spot.along - other.spot.along) >= 1 for other in placed)]
        if free:
            placed.append(min(free, key=lambda place: abs(place.spot.along - view.middle - index + middle)))
        else:
            left_over.append(placement)
    return placed, left_over
