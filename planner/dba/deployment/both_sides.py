"""Deploying both armies, in the order of the rules: base edges, the defender, the invader, and in 2.2 the swap."""

from collections.abc import Mapping

from shapely import Polygon

from planner.dba.deployment.appraisal import appraised, scorer_for
from planner.dba.deployment.candidates.grid import Grid, Squeeze
from planner.dba.deployment.candidates.placements import SideView
from planner.dba.deployment.choices import Chosen
from planner.dba.deployment.edges import edges_to_try
from planner.dba.deployment.one_side import deploy_side
from planner.dba.deployment.scoring.score import Scorer
from planner.dba.deployment.swap import with_best_swap
from planner.dba.deployment.wishes import Wish
from planner.dba.refusals import NoDeploymentError, NoDeploymentInTimeError, refuse_faults
from planner.progress import Clock, OutOfTimeError
from rules.answers import require_legal
from rules.dba.armies.army import Army
from rules.dba.armies.lists import ARMY_SIZE
from rules.dba.battle import Battle, changed
from rules.dba.deployment.camps import missing_camp_problems
from rules.dba.deployment.referee import side_problems
from rules.dba.editions import Edition
from rules.dba.elements import elements_of
from rules.dba.features.feature import rounded
from rules.dba.side import Place, Role
from rules.dba.terrain.base_edges import base_edges

Wishes = Mapping[Role, list[Wish]]
# Each step's share of the time that is left. In 2.2 the invader leaves some to the swap.
_EDGES_SHARE, _DEFENDER_SHARE, _INVADER_SHARE = 0.5, 0.5, {Edition.V3: 1.0, Edition.V2: 0.9}
_PLAIN = "There was no time to search, so this is a plain legal set-up. A longer time limit gives a better one."


def deploy_both(battle: Battle, armies: Mapping[Role, Army], wishes: Wishes, clock: Clock, late: Clock) -> Battle:
    """The first base edge on which both sides have room is taken. A search with no answer may go on until `late`."""
    clock.progress.begin("Choosing the base edges")
    failures = []
    for edge, note in edges_to_try(battle, armies, clock.share(_EDGES_SHARE)):
        with_edges = changed(changed(battle, Role.DEFENDER, edge=edge.opposite), Role.INVADER, note, edge=edge)
        try:
            return _in_turn(with_edges, armies, wishes, clock, late)
        except NoDeploymentError as failure:
            failures.append(failure)
        except OutOfTimeError:
            raise NoDeploymentInTimeError("none was found in the time, although one may exist") from None
    raise failures[0] if failures else NoDeploymentError(f"The invader {base_edges(battle).rule}")


def _in_turn(battle: Battle, armies: Mapping[Role, Army], wishes: Wishes, clock: Clock, late: Clock) -> Battle:
    fixed = {role: len(battle.side(role).elements) for role in Role}
    proofs = []
    for role in Role:
        clock.progress.begin(f"Deploying the {role}")
        scorer = scorer_for(battle, role)
        assert scorer
        if fixed[role] >= ARMY_SIZE:
            battle = _with_its_camp(battle, scorer)
            refuse_faults(side_problems(battle.model_copy(update={role.enemy.value: None})))
            battle = appraised(battle, scorer)
        else:
            share = _DEFENDER_SHARE if role is Role.DEFENDER else _INVADER_SHARE[battle.edition]
            chosen, optimal, gap, is_plain = deploy_side(scorer, armies[role], wishes[role], clock.share(share), late)
            battle = changed(placed(scorer.view, chosen, fixed[role]), role, _PLAIN if is_plain else "")
            battle = appraised(battle, scorer, optimal, gap)
            proofs.append(optimal)
    if battle.edition is Edition.V2 and (proofs or not battle.side(Role.DEFENDER).swaps):
        clock.progress.begin("Choosing the defender's swap")
        # A defender who has placed all twelve himself is still advised of a swap.
        kept = 0 if fixed[Role.DEFENDER] >= ARMY_SIZE else fixed[Role.DEFENDER]
        battle = with_best_swap(battle, kept, wishes[Role.DEFENDER], clock)
    _referee(battle, fixed)
    return battle.model_copy(update={"optimal": bool(proofs) and all(proofs), "measure": None})


def placed(view: SideView, chosen: Chosen, fixed: int) -> Battle:
    """The view's battle with what was chosen. The first `fixed` placements are in it already."""
    battle, side = view.battle, view.battle.side(view.role)
    new = sorted(chosen.placements[fixed:], key=lambda one: (one.rank.value, one.spot.along, -one.spot.ahead))
    elements = (*side.elements, *map(view.element, new))
    return changed(battle, view.role, elements=elements, camp=side.camp or _outline(chosen.camp))


def _with_its_camp(battle: Battle, scorer: Scorer) -> Battle:
    """A side whose twelve are all fixed may still lack a camp."""
    role, elements = scorer.view.role, elements_of(battle, scorer.view.role)
    is_needed = any(missing_camp_problems(battle, role, elements)) or any(one.place is Place.CAMP for one in elements)
    if battle.side(role).camp or not is_needed:
        return battle
    camps = Grid(scorer.view, elements, Squeeze.FILES).camps()
    return changed(battle, role, camp=_outline(max(camps, key=scorer.camp_hundredths, default=None)))


def _outline(camp: Polygon | None) -> tuple[tuple[float, float], ...]:
    return rounded(camp.exterior.coords[:-1], 4) if camp else ()


def _referee(battle: Battle, fixed: Mapping[Role, int]) -> None:
    """A fault in elements that the player has fixed is his. Any other is ours."""
    problems = list(side_problems(battle))
    his = {element.part for role in Role for element in elements_of(battle, role)[: fixed[role]]}
    refuse_faults(one for one in problems if one.rule in ("landing", "swap") and his.intersection(one.parts))
    require_legal(problems, "the deployment")
