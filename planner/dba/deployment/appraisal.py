"""The score and the reasons of any set-up, whoever made it."""

from shapely import Polygon

from planner.dba.deployment.opposition import enemy_line, enemy_list
from planner.dba.deployment.plain import plain_line
from planner.dba.deployment.posts import Seat
from planner.dba.deployment.reasons import groups_of, term_texts
from planner.dba.deployment.score import Scorer
from rules.dba.armies.army import Army, read_army
from rules.dba.armies.army_text import ArmyText
from rules.dba.battle import Battle
from rules.dba.deployment.referee import army_of
from rules.dba.deployment.side import Role, Score, Side, Term
from rules.dba.deployment.stands import edge_of, stands_of


def army_in(battle: Battle, role: Role) -> Army | None:
    """A side's list, or without one just the elements that it has."""
    stands = stands_of(battle, role)
    if battle.side(role).army or not stands or any(stand.troop.edition is not battle.edition for stand in stands):
        return army_of(battle, role)
    entries = (f"1x{stand.troop}{' (Gen)' * stand.general}{' (ally)' * stand.ally}" for stand in stands)
    return read_army(ArmyText(troops=", ".join(entries)), battle.edition)


def scorer_for(battle: Battle, role: Role) -> Scorer | None:
    """The invader is scored against the defender's line, and the defender against the invader's list."""
    edge, enemy = edge_of(battle, role), army_in(battle, role.enemy)
    if not edge or not enemy or enemy.fault:
        return None
    seat, line = Seat(battle, role, edge), stands_of(battle, role.enemy)
    opposition = enemy_line(seat, line) if role is Role.INVADER and line else enemy_list(seat, enemy)
    return Scorer(seat, opposition, battle.side(role).weights)


def appraised(battle: Battle, scorer: Scorer, optimal: bool = False, gap: float | None = None) -> Side:
    """The scorer's side of `battle`, with its score and reasons."""
    seat = scorer.seat
    side, posts = battle.side(seat.role), seat.posts_of(stands_of(battle, seat.role))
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
