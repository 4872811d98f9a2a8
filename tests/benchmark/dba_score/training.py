"""The games that the score is fitted to. In each matchup, varied set-ups of the defender meet those of the invader."""

from random import Random
from statistics import fmean, variance
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from shapely import Polygon

from planner.dba import Battle, battle_data
from planner.dba.deployment.appraisal import scorer_for
from planner.dba.deployment.by_play.alternatives import alternatives
from planner.dba.deployment.by_play.trials import lead
from planner.dba.deployment.candidates.placements import SideView
from planner.dba.deployment.scoring.criteria import Criterion
from planner.dba.deployment.scoring.opposition import enemy_line
from planner.dba.deployment.scoring.score import Scorer
from planner.dba.simulation.series import series_of
from planner.progress import MOST_TIME_LIMIT_S, Clock
from rules.dba.battle import changed
from rules.dba.elements import edge_of, elements_of
from rules.dba.side import Role, Side, Weights
from rules.dba.terrain.base_edges import base_edges
from tests.benchmark.dba_score.matchups import matchup
from tests.benchmark.dba_score.results import Row
from tests.benchmark.dba_score.variations import Variations

PAIRINGS, GAMES = 20, 2  # for each matchup, and for each pairing
_GUESSES = {criterion: criterion.guess for criterion in Criterion}


class Measured(NamedTuple):
    """The pairings of one matchup: how much more of each criterion the defender has, and his mean lead."""

    amounts: NDArray[np.float64]
    leads: NDArray[np.float64]
    variance: float  # that the dice give to each of those means


def played(number: int) -> Row:
    """A matchup in which an army has no set-up gets no games."""
    battle, random = matchup(number, for_proof=False), Random(number)
    edge = random.choice(base_edges(battle).legal)
    battle = changed(changed(battle, Role.INVADER, edge=edge), Role.DEFENDER, edge=edge.opposite)
    for role in Role:
        if (deployed := _set_up(battle, role, random)) is None:
            return {"number": number, "leads": []}
        battle = deployed
    sides = {}
    for role in Role:
        variations = Variations(battle, role, random)
        sides[role.value] = [battle_data(variations.another())[role] for _ in range(PAIRINGS)]
    row = {"number": number, "table": battle_data(battle), **sides}
    all_series = [series_of(pairing, number * PAIRINGS + at) for at, pairing in enumerate(_pairings(row))]
    ends = ([series.outcome(game) for game in range(1, GAMES + 1)] for series in all_series)
    return row | {"leads": [[round(lead(end, Role.DEFENDER), 3) for end in some] for some in ends]}


def measured(row: Row) -> Measured | None:
    """The criteria are measured as they are now, so a new one can be fitted to old games."""
    if not row["leads"]:
        return None
    amounts = [_amounts(battle, Role.DEFENDER) - _amounts(battle, Role.INVADER) for battle in _pairings(row)]
    of_a_mean = fmean(variance(leads) / len(leads) for leads in row["leads"])
    return Measured(np.array(amounts), np.array([fmean(leads) for leads in row["leads"]]), of_a_mean)


def _set_up(battle: Battle, role: Role, random: Random) -> Battle | None:
    """It varies round our guesses, so the games do not depend on an earlier fit."""
    scorer = scorer_for(battle, role)
    assert scorer
    return next(alternatives(scorer.with_worths(_GUESSES), [], random, 1, Clock(MOST_TIME_LIMIT_S)), None)


def _pairings(row: Row) -> list[Battle]:
    table = Battle.model_validate(row["table"])
    pairs = zip(*(map(Side.model_validate, row[role]) for role in Role), strict=True)
    return [table.model_copy(update={"defender": defender, "invader": invader}) for defender, invader in pairs]


def _amounts(battle: Battle, role: Role) -> NDArray[np.float64]:
    """Each side is measured against the line that it really meets."""
    edge, camp = edge_of(battle, role), battle.side(role).camp
    assert edge
    view = SideView(battle, role, edge)
    scorer = Scorer(view, enemy_line(view, elements_of(battle, role.enemy)), Weights())
    amounts = scorer.amounts(view.placements_of(elements_of(battle, role)), Polygon(camp) if camp else None)
    return np.array([amounts.get(criterion, 0) for criterion in Criterion])
