"""Choosing a set-up by playing it."""

import json
from itertools import combinations, islice
from pathlib import Path
from random import Random

import pytest

from planner.dba import Battle, InputError, battle_data, check, deploy_by_play, read_battle
from planner.dba.deployment.appraisal import appraise, scorer_for
from planner.dba.deployment.by_play import deploy as by_play
from planner.dba.deployment.by_play import trials
from planner.dba.deployment.by_play.alternatives import alternatives
from planner.dba.deployment.by_play.trials import Trial, best_first
from planner.dba.simulation.series import Outcome
from planner.files import validate
from planner.progress import Clock, Progress
from rules.dba.deployment.referee import side_problems
from rules.dba.side import Role

STORED = Path(__file__).parents[3] / "stored"
ARMY = "1xCv (Gen), 3x3Kn, 4x4Wb, 4xPs"
BLADES = {
    "camp": [[7, 15], [8, 15], [8, 14], [7, 14]],
    "elements": [{"type": "4Bd", "general": not at, "front": [5 + at % 6, 10.5 + at // 6]} for at in range(12)],
}


def asked(**defender):
    return validate({"defender": {"edge": "south", "army": ARMY} | defender, "invader": BLADES}, Battle)


def test_the_alternatives_are_legal_keep_the_wishes_and_differ_by_three_elements():
    scorer = scorer_for(asked(wishes="knights on the left"), Role.DEFENDER)
    found = list(islice(alternatives(scorer, [], Random(1), 0, Clock(600)), 3))
    assert len(found) == 3
    for battle in found:
        assert list(side_problems(battle)) == []
        assert all(one.front[0] < 7.5 for one in battle.defender.elements if one.type == "3Kn")
    for one, other in combinations(found, 2):
        assert len(set(other.defender.elements) - set(one.defender.elements)) >= 3


def test_the_games_overrule_the_forecast_and_keep_to_their_budget(monkeypatch):
    """Each set-up stands for the lead that it always gets. The worst has the best forecast."""

    def outcomes(leads, numbers, *_):
        return [[Outcome(None, 1, (0, lead), ()) for _ in numbers] for lead in leads]

    monkeypatch.setattr(trials, "series_of", lambda lead, _: lead)
    monkeypatch.setattr(trials, "outcomes", outcomes)
    entered = [Trial(lead, forecast=-lead / 10) for lead in range(4)]
    ranking = best_first(entered, Role.DEFENDER, 80, 1, None, Clock(600))
    # Two rounds of 40 games: 10 for each of four, and 20 more for each of two.
    assert [(trial.choice, len(trial.results)) for trial in ranking] == [(3, 30), (2, 30), (1, 10), (0, 10)]


def test_the_chance_is_measured_on_games_that_did_not_choose(monkeypatch):
    calls, real = [], trials.outcomes

    def recorded(all_series, numbers, *rest):
        calls.append((numbers, played := real(all_series, numbers, *rest)))
        return played

    for module in (trials, by_play):
        monkeypatch.setattr(module, "outcomes", recorded)
    battle = deploy_by_play(asked(), games=16, cores=1, time_limit_s=600)
    (choosing, _), (fresh, (played,)) = calls
    assert set(choosing).isdisjoint(fresh)
    told = battle.defender.by_play
    assert (told.games, told.set_ups) == (4, 2)
    assert told.chance == sum(one.winner is Role.DEFENDER for one in played) / 4
    assert any("In the trials it won" in reason for reason in told.reasons)
    assert (battle.invader.elements, battle.invader.by_play) == (asked().invader.elements, None)
    assert list(side_problems(battle)) == []
    saved = json.loads(json.dumps(battle_data(battle)))
    assert (saved["version"], validate(saved, Battle).defender.by_play) == (2, told)
    assert appraise(battle).defender.by_play is None


def test_a_stop_gives_a_legal_set_up_and_claims_no_chance():
    progress = Progress()
    progress.stop()
    battle = deploy_by_play(asked(), cores=1, progress=progress)
    assert (list(side_problems(battle)), battle.defender.by_play) == ([], None)
    assert "no time to choose by play" in battle.defender.notes[-1]


@pytest.mark.parametrize(
    ("battle", "games", "message"),
    [
        ({"edition": "2.2"}, 800, "is for 3.0"),
        ({}, 15, "from 16 to"),
        ({"defender": BLADES, "invader": BLADES}, 800, "nothing to choose"),
    ],
)
def test_bad_questions(battle, games, message):
    with pytest.raises(InputError, match=message):
        deploy_by_play(validate(battle, Battle), games=games)


def test_the_stored_battle_keeps_its_chance_and_its_landing():
    battle = read_battle(STORED / "battle-2-by-play.yaml")
    assert check(battle).legal
    assert battle.defender.by_play.games == 10
    assert all(one.lands_at for one in battle.defender.elements if one.place == "landing")
