"""What the score knows of the ground, and how its worths are fitted."""

from random import Random

import numpy as np
import pytest

from planner.dba.deployment.appraisal import scorer_for
from planner.dba.deployment.scoring.criteria import Criterion, fitted_worths, varied
from planner.files import validate
from rules.dba.battle import Battle
from rules.dba.elements import elements_of
from rules.dba.side import Role
from tests.benchmark.dba_score import fitting
from tests.benchmark.dba_score.training import Measured


def amounts(own, enemy, *features):
    """Of one invader in the south, with one defender straight ahead."""
    sides = {
        "invader": {"edge": "south", "elements": [{"type": own, "front": [7.5, 4.5]}]},
        "defender": {"army": f"12x{enemy}", "elements": [{"type": enemy, "front": [7.5, 10.5]}]},
    }
    battle = validate({"features": features} | sides, Battle)
    scorer = scorer_for(battle, Role.INVADER)
    return scorer.amounts(scorer.view.placements_of(elements_of(battle, Role.INVADER)), None)


def across(kind, y):
    return {"kind": kind, "outline": [[5, y - 1], [10, y - 1], [10, y + 1], [5, y + 1]]}


@pytest.mark.parametrize(("y", "kills", "losses"), [(5, (2 + 4) / 2, (2 + 0) / 2), (10, (2 + 0) / 2, (2 + 4) / 2)])
def test_a_hill_changes_the_odds_half_of_the_time(y, kills, losses):
    """At 3 against 3 each doubles the other on 2 rolls, and at 4 against 3 on 4 and on none."""
    level, sloping = amounts("4Ax", "4Ax"), amounts("4Ax", "4Ax", across("gentle hill", y))
    assert (36 * level[Criterion.KILLS], 36 * level[Criterion.LOSSES]) == pytest.approx((2, 2))
    assert (36 * sloping[Criterion.KILLS], 36 * sloping[Criterion.LOSSES]) == pytest.approx((kills, losses))


@pytest.mark.parametrize(("y", "height"), [(5.5, 0.7), (9.5, -0.7)])
def test_the_nearer_side_holds_a_bank_unless_the_river_is_paltry(y, height):
    assert amounts("Sp", "Sp", {"kind": "river", "line": [[0, y], [15, y]]})[Criterion.HIGHER_GROUND] == height


@pytest.mark.parametrize("feature", [across("wood", 6), across("marsh", 4)], ids=["beyond a wood", "from a marsh"])
def test_bows_get_nothing_for_shots_that_the_terrain_forbids(feature):
    assert amounts("4Bw", "3Kn")[Criterion.SHOTS] > 0
    assert amounts("4Bw", "3Kn", feature)[Criterion.SHOTS] == 0


def test_every_worth_keeps_within_its_limits():
    for worths in (fitted_worths(), varied(fitted_worths(), Random(1), boldness=5)):
        assert [one for one in Criterion if not one.least <= worths[one] <= one.most] == []


def test_the_fit_finds_worths_that_were_planted_and_keeps_its_limits(monkeypatch, tmp_path):
    """The planted worth of a straggler is above its limit, and nothing is learnt of criteria that never vary."""
    planted = {Criterion.FRONTAGE: 60, Criterion.KNIGHTS: -20, Criterion.STRAGGLER: 0}
    random, matchups = np.random.default_rng(1), []
    for _ in range(40):
        table = np.zeros((9, len(Criterion)))
        table[:, [one.value for one in planted]] = random.normal(0, 5, (9, 3))
        matchups.append(Measured(table, table[:, [one.value for one in planted]] @ list(planted.values()) / 100, 1))
    monkeypatch.setattr(fitting, "WORTHS_FILE", file := tmp_path / "worths.csv")
    fitting.fit(matchups)
    worths = {name: float(points) for name, points, *_ in (line.split(",") for line in file.read_text().split()[1:])}
    assert (worths["frontage"], worths["knights"]) == pytest.approx((60, -20), abs=3)
    assert (worths["straggler"], worths["landing"]) == (Criterion.STRAGGLER.most, Criterion.LANDING.guess)
    assert worths["kills"] == Criterion.KILLS.guess - Criterion.LOSSES.guess  # Our kill is also his loss.
