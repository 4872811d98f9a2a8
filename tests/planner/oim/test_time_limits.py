"""All work counts against the time limit. The clock here is a fake one, which stands still until a test moves it."""

from types import SimpleNamespace

import pytest

from planner.files import validate
from planner.oim import Holdings, Outlook, best_roster, check, kit_of, refit_force, split
from planner.oim.library import outlook_data
from planner.oim.named_constraints import NamedConstraints
from planner.oim.splits import options, search
from planner.oim.splits.shared_miniatures import ArmyBuilder
from rules.answers import Status
from rules.oim.tables import Faction
from tests.support.oim_brute_force import random_file, ranked
from tests.support.oim_lists import army, kit

LIMIT_S = 100
USUAL = outlook_data(Outlook())
SOLVER = "ortools.sat.python.cp_model.CpSolver.solve"
SEARCH = ("planner.oim.splits.search.climb", "planner.oim.splits.search.pruned", "planner.oim.splits.search.Goals")


@pytest.fixture
def time_runs_out(monkeypatch):
    """Make the limit pass as a function is entered, and from then on forbid some others."""
    now = [0.0]
    monkeypatch.setattr("planner.progress.time", SimpleNamespace(monotonic=lambda: now[0]))

    def on_entering(owner, name, forbidden=(), over_s=0.0):
        function = getattr(owner, name)

        def late(*arguments, **keywords):
            now[0] = LIMIT_S + over_s
            for path in forbidden:
                monkeypatch.setattr(path, lambda *_, path=path, **__: pytest.fail(f"{path} ran after the limit"))
            return function(*arguments, **keywords)

        monkeypatch.setattr(owner, name, late)

    return on_entering


def with_fixed(force, **more):
    return validate(USUAL | {"tasks": [task | {"fix": force} for task in USUAL["tasks"]]} | more, Outlook)


@pytest.mark.parametrize("seed", range(4))
def test_with_no_time_for_the_options_the_split_is_plain_and_its_gap_covers_the_best(seed, time_runs_out):
    file = random_file(seed, ps=24, tasks=3, plans=3, sizes={"skirmish": [2, 5], "division": [6, 11]})
    time_runs_out(options.Scorer, "options", [*SEARCH, SOLVER, "planner.oim.splits.options._outcomes"])
    answer = split(validate(file, Outlook), time_limit_s=LIMIT_S)
    assert (answer.status, answer.runners_up, answer.what_ifs) == (Status.FOUND, (), ())
    assert all(force.ps <= 24 / 3 for force in answer.forces)
    assert answer.score - 0.005 <= next(ranked(file))[0] <= answer.score + answer.gap
    assert "Not proved best" in answer.summary
    assert "The time ran out before all the runners-up were found." in answer.warnings


def test_a_plain_split_gets_its_rosters_in_the_margin(time_runs_out, monkeypatch):
    monkeypatch.setattr("planner.oim.splits.question._MARGIN_FOR_ROSTERS_S", 60)  # the solver itself keeps real time
    time_runs_out(options.Scorer, "options", SEARCH)
    answer = split(Outlook(faction="crown"), time_limit_s=LIMIT_S)
    assert (answer.optimal, [force.roster.ps for force in answer.forces]) == (False, [60 / 4] * 4)
    assert check(answer.army).legal


@pytest.mark.parametrize("stage", ["climb", "pruned", "Goals"])
def test_the_solver_is_not_started_after_the_limit(stage, time_runs_out):
    file = random_file(1, ps=60, tasks=6, plans=4, sizes={"skirmish": [4, 13], "division": [15, 40]})
    time_runs_out(search, stage, [SOLVER])
    assert split(validate(file, Outlook), brief=True, time_limit_s=LIMIT_S).status is Status.FOUND


def test_a_search_cut_short_at_its_start_does_no_worse_than_the_plain_split(time_runs_out):
    time_runs_out(search, "climb")
    answer = split(time_limit_s=LIMIT_S)
    assert [force.ps for force in answer.forces] == [60 / 4] * 4
    assert answer.score < 8.72 <= answer.score + answer.gap  # the usual split's best score


@pytest.mark.parametrize("miniatures", [None, "26 Jazda kozacka, 8 Pancerni, 24 Jazda wołoska, 8 Dragoni, 2 Husaria"])
def test_with_no_time_for_the_best_rosters_legal_ones_are_given(miniatures, time_runs_out):
    time_runs_out(ArmyBuilder, "rosters", [SOLVER], over_s=1)
    answer = split(Outlook(faction="crown", miniatures=miniatures), time_limit_s=LIMIT_S)
    assert (answer.optimal, check(answer.army).legal) == (False, True)
    assert "The rosters are legal, but not proved best." in answer.warnings


def test_with_no_time_to_size_the_lists_nothing_is_sent(time_runs_out):
    time_runs_out(ArmyBuilder, "_sizes", [*SEARCH, SOLVER], over_s=1)
    answer = split(Outlook(faction="crown"), time_limit_s=LIMIT_S)
    assert (answer.status, answer.forces) == (Status.FOUND, ())
    assert "before it was known what your lists can field" in answer.warnings[0]


def test_fixed_forces_whose_rosters_were_not_found_in_time_are_undecided(time_runs_out):
    time_runs_out(ArmyBuilder, "can_field", [SOLVER], over_s=1)
    answer = split(with_fixed("skirmish 10", faction="crown"), time_limit_s=LIMIT_S)
    assert (answer.status, answer.conflict) == (Status.UNDECIDED, ())
    assert "timed_out" not in answer.as_json()


@pytest.mark.parametrize(
    "ask",
    [
        lambda: split(with_fixed("division 16"), time_limit_s=LIMIT_S),  # 4 × 16 PS are more than 60
        lambda: best_roster(kit(), 2, time_limit_s=LIMIT_S),  # a Patrol needs 3
    ],
)
def test_an_impossible_request_goes_unexplained_after_the_limit(ask, time_runs_out):
    time_runs_out(NamedConstraints, "impasse", [SOLVER])
    answer = ask()
    assert (answer.status, answer.conflict, answer.remedy) == (Status.IMPOSSIBLE, (), "")
    assert answer.summary.endswith("The time ran out before the cause was found.")


@pytest.mark.parametrize("kind", ["skirmish", "division"])
@pytest.mark.parametrize("faction", Faction)
def test_with_no_time_to_build_the_model_the_roster_is_a_smallest_one(faction, kind, time_runs_out):
    time_runs_out(NamedConstraints, "__init__", [SOLVER])
    answer = best_roster(kit_of(Holdings(faction=faction)), 30, kind=kind, time_limit_s=LIMIT_S)
    assert (answer.status, answer.roster.kind, check(answer.army).legal) == (Status.FOUND, kind, True)
    assert "Not proved best" in answer.summary


def test_a_smallest_roster_that_ignores_a_wish_is_not_given(time_runs_out):
    time_runs_out(NamedConstraints, "__init__", [SOLVER])
    assert best_roster(kit(), 30, take=["Hussars"], time_limit_s=LIMIT_S).status is Status.UNDECIDED


def test_a_refit_keeps_to_the_limit(time_runs_out):
    time_runs_out(NamedConstraints, "__init__", [SOLVER])
    answer = refit_force(army("forces: {list: Patrol, take: Level 1}"), lost=1, time_limit_s=LIMIT_S)
    assert answer.status is Status.UNDECIDED
