"""With no time to search, the answer is a plain legal set-up. No test here reads the real clock."""

from itertools import count
from random import Random

import pytest

from planner import progress as clocks
from planner.dba import NoDeploymentError, Request, battlefield, deploy, find_army
from planner.dba.armies.library import samples
from planner.dba.deployment import one_side
from planner.dba.deployment.model import SideModel
from planner.files import validate
from rules.answers import Status
from rules.dba.battle import Battle
from rules.dba.deployment.referee import side_problems
from rules.dba.features.topographies import Topography
from rules.dba.side import Role

TYPES = ["Cv", "LH", "3Kn", "El", "Sp", "4Pk", "4Bd", "3Bd", "4Ax", "4Wb", "4Bw", "Ps", "Art", "WWg", "7Hd", "HCh"]
ANYTHING = f"1x{' or '.join(TYPES)} (Gen), 11x{' or '.join(TYPES)}"
# Five choices of four alternatives make 4 ** 5 = 1,024 variants.
VARIANTS = "1xCv (Gen), 1xPs" + ", 2xSp or 2x4Bd or 2xLH or 2xEl" * 5
SEA = {"kind": "waterway", "outline": [[0, 0], [15, 0], [15, 3], [0, 3]]}
CITY = {"kind": "city", "outline": [[0, 3], [6, 3], [6, 6], [0, 6]]}


@pytest.fixture
def stopped(monkeypatch):
    """A job that was stopped before it began. The margin for packing is ample, so a slow machine changes nothing."""
    monkeypatch.setattr(one_side, "_MARGIN_S", 600)
    monkeypatch.setattr(SideModel, "maximise_score", lambda *_: pytest.fail("the scored model was built"))
    progress = clocks.Progress()
    progress.stop()
    return progress


def invader(progress, features=(), **side):
    data = {"features": features, "defender": {"army": "12xCv"}, "invader": {"edge": "south"} | side}
    battle = deploy(validate(data, Battle), progress=progress)
    assert list(side_problems(battle)) == []
    return battle.invader


@pytest.mark.parametrize("seed", range(21))
def test_a_stop_gives_a_plain_legal_set_up_without_the_scored_model(seed, stopped):
    edition, topography = ("3.0", "3.0", "2.2")[seed % 3], list(Topography)[seed % 7]
    table = battlefield(Request(topography=topography, edition=edition, seed=seed))
    names = [ANYTHING, VARIANTS][seed % 2], Random(seed).choice(samples()).text.name
    battle = deploy(table, *(find_army(name, edition) for name in names), progress=stopped)
    assert [problem.message for problem in side_problems(battle) if problem.is_error] == []
    assert battle.optimal is False
    for side in map(battle.side, Role):
        assert (len(side.elements), side.score.optimal) == (12, False)
        assert any("plain legal set-up" in note for note in side.notes)


def test_a_plain_set_up_keeps_what_is_fixed_and_meets_the_wishes(stopped):
    fixed = {"type": "HCh", "front": [7.5, 4.5]}
    side = invader(stopped, army=ANYTHING, elements=[fixed], wishes="2 El on the left, general in reserve, no Ps")
    assert side.elements[0].model_dump(mode="json", exclude_defaults=True) == fixed
    assert sum(one.type == "El" and one.front[0] < 7.5 for one in side.elements) >= 2
    assert [one.front[1] for one in side.elements if one.general] == [4.5 - 2]
    assert "Ps" not in [one.type for one in side.elements]


def test_of_many_variants_a_plain_set_up_finds_the_one_that_is_asked_for(stopped):
    fixed = [{"type": "El", "front": [along, 4.5]} for along in (6, 7, 8)]
    side = invader(stopped, army=VARIANTS, elements=fixed, wishes="6 LH")
    assert sorted(one.type for one in side.elements) == ["Cv", *["El"] * 4, *["LH"] * 6, "Ps"]


def test_a_plain_set_up_has_its_allies(stopped):
    side = invader(stopped, army={"list": ANYTHING, "allies": [VARIANTS, "2x4Bw"]})
    assert sum(one.ally for one in side.elements) == 2 + 2


def test_a_stopped_job_still_packs_an_army_in_or_says_why_it_cannot(stopped):
    assert invader(stopped, [SEA, CITY], army="12xSp").score.gap is None
    with pytest.raises(NoDeploymentError, match=r"no room for \d+ elements of El") as refusal:
        invader(stopped, [SEA, CITY], army="12xEl")
    assert refusal.value.answer.status is Status.IMPOSSIBLE


def test_with_no_time_even_to_pack_it_does_not_claim_that_there_is_no_room(stopped, monkeypatch):
    monkeypatch.setattr(one_side, "_MARGIN_S", 1e-12)
    with pytest.raises(NoDeploymentError, match="one may exist") as refusal:
        invader(stopped, [SEA, CITY], army="12xSp")
    answer = refusal.value.answer
    assert (answer.summary, answer.status) == ("Time ran out before a deployment was found.", Status.UNDECIDED)
    assert answer.as_json()["timed_out"]


@pytest.mark.parametrize("looks", [3**power for power in range(1, 9)])
def test_a_stop_at_any_step_leaves_a_legal_answer(looks, monkeypatch):
    """The stop comes at so many looks at the clock: in the edges, the grid, the model or the score."""
    progress, looked = clocks.Progress(), count()
    monkeypatch.setattr(clocks.Progress, "stopped", property(lambda own: own is progress and next(looked) >= looks))
    army = find_army("1xCv (Gen), 2x3Kn, 3xSp, 4xPs, 2x4Bw or El", "2.2")
    battle = deploy(validate({"edition": "2.2"}, Battle), army, army, time_limit_s=600, progress=progress)
    assert list(side_problems(battle)) == []
    assert "There was no time to try every swap." in battle.defender.notes
