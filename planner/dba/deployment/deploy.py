"""Deploying both armies, in the order of the rules: base edges, the defender, the invader, and in 2.2 the swap."""

from collections.abc import Iterable, Iterator, Mapping
from textwrap import shorten
from typing import Any

from shapely import Polygon

from planner.dba.deployment.appraisal import appraised, army_in, scorer_for
from planner.dba.deployment.candidates.choices import Chosen
from planner.dba.deployment.candidates.grid import Grid, Squeeze
from planner.dba.deployment.scoring.opposition import enemy_line
from planner.dba.deployment.scoring.score import Scorer
from planner.dba.deployment.swap import best_swap
from planner.dba.deployment.wishes import Wish, read_wish
from planner.dba.refusals import NoDeploymentError
from planner.progress import Clock, Progress
from rules.dba.armies.army import Army
from rules.dba.armies.lists import ARMY_SIZE
from rules.dba.battle import Battle
from rules.dba.board import Edge
from rules.dba.deployment.camps import missing_camp_problems
from rules.dba.deployment.garrisons_landings import garrison_problems
from rules.dba.deployment.referee import army_of, partial_side_problems, side_problems
from rules.dba.editions import Edition
from rules.dba.elements import edge_of, elements_of
from rules.dba.features.feature import rounded
from rules.dba.side import Role
from rules.dba.terrain.base_edges import base_edges
from rules.errors import InputError, RefereeError, within
from rules.problems import Problem
from rules.prose import listed

MOST_SIZE = 30
_LONGEST_NOTE = 900


def deploy(
    battle: Battle,
    defender: Army | None = None,
    invader: Army | None = None,
    *,
    time_limit_s: float | None = None,
    progress: Progress | None = None,
) -> Battle:
    """`battle` with both sides deployed, scored and explained.

    An army that is not given here comes from the battle's own side. Whatever that side already has is kept: its
    edge, camp and elements. Its `wishes` and `weights` steer the rest. Without `time_limit_s` the usual limit holds.

    Raises
    ------
    NoDeploymentError
        If what is fixed is illegal, or the rest has no room.
    """
    clock = Clock(time_limit_s, progress)
    if battle.size > MOST_SIZE:
        raise InputError(f"the board is {battle.size:g} BW square; we deploy on boards of up to {MOST_SIZE}")
    for role, given in zip(Role, (defender, invader), strict=True):
        army = given or army_of(battle, role)
        notes = tuple(shorten(note, _LONGEST_NOTE) for note in _army_notes(battle, role, army)) if army else ()
        battle = changed(battle, role, army=army and army.as_text(), score=None, groups=(), notes=notes)
    armies = {role: _army(battle, role) for role in Role}
    wishes = {role: _wishes(battle, role) for role in Role}
    garrisons = (
        fault for role in Role for fault in garrison_problems(_with_camp(battle, role), role, elements_of(battle, role))
    )
    _refuse([*partial_side_problems(battle), *garrisons])
    clock.progress.begin("Choosing the base edges")
    failures = []
    for edge, note in _edges(battle, armies):
        with_edges = changed(changed(battle, Role.DEFENDER, edge=edge.opposite), Role.INVADER, note, edge=edge)
        try:
            return _both_sides(with_edges, armies, wishes, clock)
        except NoDeploymentError as failure:
            failures.append(failure)
    raise failures[0] if failures else NoDeploymentError(f"The invader {base_edges(battle).rule}")


def changed(battle: Battle, role: Role, *notes: str, **fields: Any) -> Battle:
    """`battle` with some fields of one side replaced, and `notes` added to its own."""
    side = battle.side(role).model_copy(update=fields)
    return battle.model_copy(
        update={role.value: side.model_copy(update={"notes": (*side.notes, *filter(None, notes))})}
    )


def _army_notes(battle: Battle, role: Role, army: Army) -> Iterator[str]:
    yield from army.notes
    yield from (f"In the ally's list: {note}" for ally in army.allies for note in ally.notes)
    if role is Role.DEFENDER and army.topography and battle.topography not in (None, army.topography):
        yield f"The table is {battle.topography}; by the rules it would be {army.topography}, the defender's home."


def _army(battle: Battle, role: Role) -> Army:
    side, army = battle.side(role), army_in(battle, role)
    if not army or not (side.army or len(side.elements) >= ARMY_SIZE):
        raise InputError(
            f"the {role} has no army; name one, or give all {ARMY_SIZE} of his elements in the battle file"
        )
    if army.fault:
        raise NoDeploymentError(f"in the {role}'s army, {army.fault}")
    return army


def _wishes(battle: Battle, role: Role) -> list[Wish]:
    with within(f"the {role}"):
        return [read_wish(text, battle.edition) for text in battle.side(role).wishes]


def _with_camp(battle: Battle, role: Role) -> Battle:
    """A fixed garrison may wait for a camp that has yet to be pitched."""
    return changed(battle, role, camp=battle.side(role).camp or ((0, 0),))


def _refuse(problems: Iterable[Problem]) -> None:
    if errors := [problem.message for problem in problems if problem.level == "error"]:
        raise NoDeploymentError(*errors)


def _edges(battle: Battle, armies: Mapping[Role, Army]) -> list[tuple[Edge, str]]:
    """The invader's edges in the order to try them, each with its reason."""
    from planner.dba.deployment.edges import edge_margins  # loads the solver

    allowed = base_edges(battle)
    if edge := edge_of(battle, Role.INVADER):
        return [(edge, "")]
    if len(allowed.preferred) == 1:
        return [(allowed.preferred[0], allowed.text)]
    margins = edge_margins(battle, armies)
    figures = listed(f"{edge} {margin:+d}".replace("-", "−") for edge, margin in margins.items())
    verb = "takes" if battle.edition is Edition.V3 else "prefers"
    dice = " This set-up assumes that the die gives it to him." * (battle.edition is Edition.V2)
    why = f"By an estimate of how much better the ground suits him than the defender, the edges score {figures}."
    return [(edge, f"{allowed.text} He {verb} the {edge}.{dice} {why}") for edge in margins]


def _both_sides(battle: Battle, armies: Mapping[Role, Army], wishes: Mapping[Role, list[Wish]], clock: Clock) -> Battle:
    from planner.dba.deployment.one_side import deploy_side  # loads the solver

    fixed = {role: len(battle.side(role).elements) for role in Role}
    proofs = []
    for role in Role:
        clock.progress.begin(f"Deploying the {role}")
        scorer = scorer_for(battle, role)
        assert scorer
        if fixed[role] >= ARMY_SIZE:
            battle = _with_its_camp(battle, scorer)
            _refuse(side_problems(battle.model_copy(update={role.enemy.value: None})))
            side = appraised(battle, scorer)
        else:
            # The defender leaves half of the time to the invader.
            until = clock if role is Role.INVADER else clock.share(0.5)
            chosen, optimal, gap = deploy_side(scorer, armies[role], wishes[role], until)
            battle = _placed(battle, scorer, chosen, fixed[role])
            side = appraised(battle, scorer, optimal, gap)
            proofs.append(optimal)
        battle = battle.model_copy(update={role.value: side})
    if battle.edition is Edition.V2 and (proofs or not battle.side(Role.DEFENDER).swaps):
        clock.progress.begin("Choosing the defender's swap")
        battle = _swapped(battle, fixed[Role.DEFENDER] % ARMY_SIZE, wishes[Role.DEFENDER])
    _referee(battle, fixed)
    return battle.model_copy(update={"optimal": bool(proofs) and all(proofs), "measure": None})


def _placed(battle: Battle, scorer: Scorer, chosen: Chosen, fixed: int) -> Battle:
    view, side = scorer.view, battle.side(scorer.view.role)
    new = sorted(chosen.placements[fixed:], key=lambda one: (one.rank.value, one.spot.along, -one.spot.ahead))
    return changed(
        battle, view.role, elements=(*side.elements, *map(view.element, new)), camp=side.camp or _outline(chosen.camp)
    )


def _with_its_camp(battle: Battle, scorer: Scorer) -> Battle:
    """A side whose twelve are all fixed may still lack a camp."""
    role, elements = scorer.view.role, elements_of(battle, scorer.view.role)
    is_needed = any(missing_camp_problems(battle, role, elements)) or any(one.place == "camp" for one in elements)
    if battle.side(role).camp or not is_needed:
        return battle
    camps = Grid(scorer.view, elements, Squeeze.FILES).camps()
    return changed(battle, role, camp=_outline(max(camps, key=scorer.camp_points, default=None)))


def _outline(camp: Polygon | None) -> tuple[tuple[float, float], ...]:
    return rounded(camp.exterior.coords[:-1], 4) if camp else ()


def _swapped(battle: Battle, fixed: int, wishes: list[Wish]) -> Battle:
    """The defender answers the invader's line. Elements that he has fixed or wished for stay where they are."""
    before = scorer_for(battle, Role.DEFENDER)
    assert before
    view, elements = before.view, elements_of(battle, Role.DEFENDER)
    scorer = Scorer(view, enemy_line(view, elements_of(battle, Role.INVADER)), before.weights)
    placements = enumerate(view.placements_of(elements), 1)
    kept = [
        number
        for number, one in placements
        if number <= fixed or any(wish.where and wish.about(one) for wish in wishes)
    ]
    pairs, gain = best_swap(scorer, elements, kept)
    changes = listed(" with ".join(f"no. {number} ({elements[number - 1].troop})" for number in pair) for pair in pairs)
    note = f"Once the invader has deployed, swap {changes}: against his real line that gains {gain:.0f} points."
    return changed(
        battle, Role.DEFENDER, note if pairs else "No swap gains anything against the invader's line.", swaps=pairs
    )


def _referee(battle: Battle, fixed: Mapping[Role, int]) -> None:
    """A fault in elements that the player has fixed is his. Any other is ours."""
    errors = [problem for problem in side_problems(battle) if problem.level == "error"]
    his = {element.part for role in Role for element in elements_of(battle, role)[: fixed[role]]}
    _refuse(error for error in errors if error.rule in ("landing", "swap") and his.intersection(error.parts))
    if errors:
        raise RefereeError("; ".join(error.message for error in errors))
