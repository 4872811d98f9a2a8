"""Choosing terrain and options. Most tests put made-up results in place of the battles, which are slow."""

from collections import Counter
from statistics import fmean

import pytest

from planner import workers
from planner.dba import Box, InputError, Request, battlefield, choose, choose_terrain, find_army
from planner.dba.choices import comparing
from planner.dba.choices.options import trial_against
from planner.dba.choices.selections import selections_of
from planner.dba.choices.terrain_plans import plans_for
from planner.dba.choices.trials import Result, Trial, margin_of_mean, play_trial, record_of
from planner.progress import Progress
from rules.dba.features.kinds import Going
from rules.dba.features.topographies import Topography
from rules.dba.side import Role
from rules.dba.terrain.choice import is_choice

AUXILIA, KNIGHTS = find_army("12x3Ax. Terrain: Hilly. Aggression: 0"), find_army("12x3Kn. Terrain: Forest. Agg: 4")


@pytest.fixture
def battles(monkeypatch):
    """Give it the lead that a trial should have. It returns the list of the trials that are played."""
    monkeypatch.setattr(workers, "all_cores", lambda: 1)

    def fake(lead):
        def play(trial):
            played.append(trial)
            return Result(8 if lead(trial) > 0 else 2, 10, lead(trial))

        played = []
        monkeypatch.setattr(comparing, "play_trial", play)
        return played

    return fake


def test_a_real_trial_counts_for_the_side_that_is_asked_about():
    """Knights ride down psiloi in the open."""
    request = Request(topography="steppe", features="gentle hill, scrub, rocky", favour="nothing", seed=1)
    result = play_trial(Trial(request, find_army("12xPs").as_text(), KNIGHTS.as_text(), Role.INVADER))
    assert result.wins > result.games / 2
    assert result.lead > 0


def test_the_odds_send_auxilia_into_bad_going_and_keep_knights_out_of_it():
    def best(defender, invader):
        return max(plans_for(Request(topography="hilly"), defender, invader), key=lambda plan: plan.estimate)

    assert best(AUXILIA, KNIGHTS).name == "bad going"
    assert best(KNIGHTS, AUXILIA).favour == "nothing"


@pytest.mark.parametrize("topography", [each for each in Topography if each is not Topography.ARABLE])
def test_every_plan_is_a_legal_choice(topography):
    for plan in plans_for(Request(topography=topography), AUXILIA, KNIGHTS):
        request = Request(topography=topography, features=plan.features, favour=plan.favour)
        assert is_choice([want.kind for want in request.wanted], request.edition, topography)


def test_plans_keep_to_the_box_and_to_the_features_that_are_settled():
    box = Box(pieces=["2 difficult hills 16 x 12", "2 woods 16 x 12", "road 70 x 2"])
    for plan in plans_for(Request(topography="hilly", box=box, features="road, ..."), AUXILIA, KNIGHTS):
        kinds = Counter(want.kind for want in Request(features=plan.features).wanted)
        assert kinds <= Counter({"difficult hill": 2, "wood": 2, "road": 1})
        assert kinds["road"] == 1


def test_favoured_pieces_are_larger_and_nearer_the_middle_and_the_dice_still_place_them():
    def laid(favour):
        features = "difficult hill, wood, wood"
        table = battlefield(Request(topography="hilly", features=features, favour=favour, dice="1 2 3", seed=2))
        assert [feature.quarter for feature in table.features] == [1, 2, 3]
        woods = [feature.shape for feature in table.features[1:]]
        return fmean(wood.area for wood in woods), fmean(wood.distance(table.board.centroid) for wood in woods)

    (large, near), (small, far) = laid("wood"), laid("nothing")
    assert large > 1.5 * small
    assert near + 1 < far


def test_play_overrules_the_estimate_and_never_sees_the_defenders_dice(battles):
    played = battles(lambda trial: 3 if "river" in trial.request.features else -3)
    answer = choose_terrain(Request(seed=7, dice="1 2"), AUXILIA, KNIGHTS, trials=40)
    assert answer.tried[0].name == "a river"
    assert (answer.request.topography, answer.request.seed, answer.request.dice) == ("hilly", 7, "1 2")
    assert not any(trial.request.dice or trial.request.seed == 7 for trial in played)
    assert answer.tried[0].record.tables > answer.tried[-1].record.tables


def test_a_stop_before_any_battle_gives_the_best_by_the_odds(battles):
    played, progress = battles(lambda trial: 0), Progress()
    progress.stop()
    answer = choose_terrain(Request(), AUXILIA, KNIGHTS, progress=progress)
    assert (played, answer.complete) == ([], False)
    assert all(kind.going is Going.BAD for kind in answer.request.favoured)


def test_selections_keep_to_the_list():
    army = find_army("1xCv (Gen), 3xSp or 3x3Ax, 2x3Kn//4Bd or LH, 6x4Pk")
    found = [{str(one.options[0]): one.number for one in way.entries} for way in selections_of(army, [KNIGHTS])]
    for numbers in found:
        assert sum(numbers.values()) == 12
        assert (numbers.get("Sp"), numbers.get("3Ax")) in [(3, None), (None, 3)]
    assert len(found) == 6  # Sp or 3Ax, and 0, 1 or 2 LH
    assert "Sp" in found[0]  # Knights destroy auxilia more easily than spears.


def test_the_options_are_measured_on_tables_that_did_not_choose_them(battles):
    played = battles(
        lambda trial: 3 if "3Ax" in (trial.defender, trial.invader)[trial.role is Role.INVADER].troops else -3
    )
    answer = choose(find_army("1xCv (Gen), 3xSp or 3x3Ax, 8x4Pk"), [KNIGHTS, AUXILIA], trials=24)
    assert answer.list == "1xCv (Gen), 3x3Ax, 8x4Pk"
    assert not answer.optimal
    assert [one.record.tables for one in answer.against] == [3, 3]
    choosing, fresh = ({trial.request.seed for trial in part} for part in (played[:-6], played[-6:]))
    assert choosing.isdisjoint(fresh)


def test_an_army_defends_at_home_as_often_as_the_aggressions_make_it():
    """With 0 against 4, only a 6 against a 1 invades, and two rolls are ties: 33 in 34 defend."""
    trials = [trial_against(AUXILIA.as_text(), [KNIGHTS], table, 1) for table in range(68)]
    homes = Counter((trial.role, trial.request.topography) for trial in trials)
    assert homes == {(Role.DEFENDER, "hilly"): 66, (Role.INVADER, "forest"): 2}


def test_the_margin_allows_for_the_luck_of_the_tables():
    """Student's t for 5 degrees of freedom is 2.571."""
    assert margin_of_mean([0, 0, 0, 1, 1, 1]) == pytest.approx(2.571 * 0.3**0.5 / 6**0.5, rel=0.002)
    alike, unlike = (record_of([Result(wins, 10, 0) for wins in tables]) for tables in ([5] * 6, [0, 10] * 3))
    assert alike.margin < 0.15 < 0.5 < unlike.margin


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: choose_terrain(Request(edition="2.2"), AUXILIA, KNIGHTS), "only for DBA 3.0"),
        (lambda: choose(find_army("12x4Bd", "2.2"), [KNIGHTS]), "only for DBA 3.0"),
        (lambda: choose_terrain(Request(wish="fair"), AUXILIA, KNIGHTS), "placed by the dice"),
        (lambda: choose(AUXILIA, [find_army("11xSp")]), "opponent 1 cannot be played, as the list makes 11"),
        (lambda: choose(AUXILIA, []), "from 1 to 16 opponents"),
        (lambda: choose(AUXILIA, [KNIGHTS], trials=0), "trials is from 1"),
    ],
)
def test_what_cannot_be_played_is_refused(ask, message):
    with pytest.raises(InputError, match=message):
        ask()


def test_a_piece_is_favoured_by_the_other_editions_word_and_by_an_everyday_one():
    assert Request(favour="steep hill, swamp").favoured == Request(favour="difficult hill, marsh").favoured
