import pytest

from planner.files import validate
from planner.oim import InputError, Outlook, split
from planner.oim.library import outlook_data
from planner.oim.splits.best import other_assumptions
from planner.oim.splits.search import Found, Search
from planner.progress import Progress
from rules.errors import RefereeError
from rules.oim.splits.assignments import NOTHING
from tests.support.oim_brute_force import random_file, ranked

USUAL = outlook_data(Outlook())
TASKS, PLANS = USUAL["tasks"], USUAL["enemy_plans"]
SMALL = {"skirmish": [2, 5], "division": [6, 11]}


def asked(brief=True, **changes):
    return split(validate(USUAL | changes, Outlook), brief=brief)


def with_tasks(**fields):
    return [task | fields.get(task["name"], {}) for task in TASKS]


def kinds(file, forces):
    sent = {force.task: force.kind for force in forces}
    return tuple(sent.get(task["name"]) for task in file["tasks"])


@pytest.mark.parametrize(
    ("changes", "score", "ps"),
    [
        ({}, 8.72, 32 + 13 + 15),
        ({"rivalry": 0}, 11.50, 12 + 13 + 15 + 12),
        ({"enemy_plans": PLANS[1:2]}, 9.78, 33 + 26),
        ({"enemy_plans": PLANS[3:]}, 13.44, 12 + 15 + 15 + 12),
        ({"tasks": [task | {"distance": 7, "deadline": 2} for task in TASKS]}, 4.64, 13 + 13 + 12 + 12),
    ],
)
def test_the_worked_examples(changes, score, ps):
    answer = asked(**changes)
    assert (answer.score, answer.optimal, answer.gap, answer.unused) == (score, True, 0, 60 - ps)


@pytest.mark.parametrize("seed", range(30))
def test_the_best_split_is_that_of_trying_every_one(seed):
    tasks = 2 + seed % 5
    file = random_file(seed, ps=(32, 30, 25, 19, 16)[seed % 5], tasks=tasks, plans=1 + seed % 4, sizes=SMALL)
    file["cautious"] = seed % 3 == 0
    score, spent, _ = next(ranked(file))
    answer = split(validate(file, Outlook), brief=True)
    assert (answer.score, answer.optimal) == (pytest.approx(score, abs=0.00501), True)
    assert (answer.fielded + answer.reserve, answer.unused) == (spent, file["ps"] - spent)


@pytest.mark.parametrize("seed", range(6))
def test_the_solver_alone_finds_it_too(seed, monkeypatch):
    monkeypatch.setattr("planner.oim.splits.search.climb", lambda _, tasks, start, *rest: start)
    monkeypatch.setattr("planner.oim.splits.search.pruned", lambda _, tasks, *rest: tasks)
    file = random_file(seed, ps=24, tasks=4, plans=3, sizes=SMALL) | {"cautious": seed % 2}
    score, spent, _ = next(ranked(file))
    answer = split(validate(file, Outlook), brief=True)
    assert (answer.score, answer.unused) == (pytest.approx(score, abs=0.00501), 24 - spent)


def test_runners_up_are_the_best_of_other_shapes_and_other_assumptions_are_solved_afresh():
    file = USUAL | {"ps": 24, "sizes": SMALL, "tasks": TASKS[:3]}
    meets = [{"Suceava": ["skirmish 3"], "Iasi": ["division 8"], "secret": ["skirmish 4"]}, {"Iasi": ["skirmish 5"]}]
    file["enemy_plans"] = [{"meets": each} for each in meets]
    answer = split(validate(file, Outlook))
    seen = [kinds(file, answer.forces)]
    assert len(answer.runners_up) == 3
    for other in answer.runners_up:
        score, _, _ = next(ranked(file, lambda forces: tuple(force and force[0] for force in forces) not in seen))
        assert (other.score, other.optimal) == (pytest.approx(score, abs=0.00501), True)
        seen.append(kinds(file, other.forces))
    assert len(set(seen)) == 4
    tried = {each.assumption: each.kept + each.gain for each in answer.what_ifs}
    doubled = [file["enemy_plans"][0] | {"weight": 2}, file["enemy_plans"][1]]
    for words, change in [
        ("your skill is −1", {"skill": -1}),
        ("only your own PK count", {"rivalry": 0}),
        ("the plan “plan 1” has twice the weight", {"enemy_plans": doubled}),
    ]:
        assert tried[words] == pytest.approx(next(ranked(file | change))[0], abs=0.0101)


def test_a_force_that_does_nothing_makes_no_runner_up():
    answer = asked(brief=False, ps=20, tasks=TASKS[:3], enemy_plans=[{"ally_takes": ["Suceava", "Iasi"]}])
    assert [[force.task for force in each.forces] for each in (answer, *answer.runners_up)] == [["secret"]] * 2 + [[]]


def test_each_other_assumption_changes_one_figure():
    others = {words: outlook.assumptions for words, outlook in other_assumptions(Outlook())}
    assert dict(others["greater strength counts a third more"].edge) == {"skirmish": 3 * 4 / 3, "division": 6 * 4 / 3}
    # 70, 55, 40, 30, 20, 15 and 10, each times 1.25, with halves rounded up.
    assert others["losses are a quarter heavier"].shares == (88, 69, 50, 38, 25, 19, 13)
    assert others["luck plays no part"].luck == 0
    assert "luck plays no part" not in dict(other_assumptions(Outlook(assumptions={"luck": 0})))


def test_one_battle_explained():
    """Skirmishers of 10 against 10, with luck: 2 PK for 2 PS lost, a draw for 3, or 2 PK to him for 6.

    He loses 6, 3 and 2, always light. We came no later, so the draw holds the town.
    """
    tasks = with_tasks(Suceava={"fix": "podjazd 10"}, Iasi={"fix": "nic"})[:2]
    answer = asked(tasks=tasks, enemy_plans=[{"meets": {"Suczawa": "podjazd 10"}, "ally_takes": "Jassy"}])
    assert [(each.own, each.enemy) for each in answer.sources] == [(3.33, 0), (0, 0), (0.67, 0.67), (3, 0), (0, 3)]
    assert (answer.score, answer.own_pk, answer.enemy_pk, answer.both_towns) == (3.33, 7, 3.67, 0.6667)
    assert (answer.forces[0].holds, answer.forces[0].lost) == (0.6667, 3.67)
    assert [(each.least, each.most, each.chance) for each in answer.loss_bands[:3]] == [
        (0, 0, 0),
        (1, 6, 1),
        (7, 15, 0),
    ]


def test_ps_above_a_divisions_most_are_its_reserve():
    answer = asked(tasks=with_tasks(Iasi={"fix": "division 47"}))
    assert [(force.ps, force.reserve) for force in answer.forces if force.task == "Iasi"] == [(47, 7)]
    assert answer.fielded + answer.reserve + answer.unused == 60


def test_fixed_and_forbidden_forces():
    file = random_file(3, ps=26, tasks=3, plans=3, sizes=SMALL)
    wishes = [{"fix": "division 7-9 whole"}, {"forbid": "nothing, skirmish 4-5"}, {"forbid": ["division"]}]
    file["tasks"] = [task | {"deadline": 3} for task in file["tasks"]]

    def allowed(forces):
        first, second, third = forces
        fixed = first in [("division", ps, False) for ps in (7, 8, 9)]
        return fixed and second and second[1] not in (4, 5) and not (third and third[0] == "division")

    answer = split(validate(file | {"tasks": list(map(dict.__or__, file["tasks"], wishes))}, Outlook), brief=True)
    assert next(ranked(file))[0] > answer.score == pytest.approx(next(ranked(file, allowed))[0], abs=0.00501)


def test_the_players_own_split_is_scored_beside_the_best():
    own = {"Suceava": {"own": "32 dywizja, wydziela"}, "Iasi": {"own": "skirmish 13"}, "secret": {"own": "division 15"}}
    assert asked(tasks=with_tasks(**own)).own_split.score == 8.72
    illegal = asked(tasks=with_tasks(**own, patrol={"own": "skirmish 14"})).own_split
    assert (illegal.score, *illegal.problems) == (
        None,
        "skirmish 14 at patrol: a skirmish force has at most 13 PS",
        "the forces have 74 PS, and the army has only 60",  # 32 + 13 + 15 + 14
    )


@pytest.mark.parametrize(
    ("wishes", "conflict", "remedy"),
    [
        (
            {"Suceava": {"fix": "division 35"}, "Iasi": {"fix": "division 30"}},
            {"the army has 60 PS", "you fixed division 35 at Suceava", "you fixed division 30 at Iasi"},
            "give the army 65 PS, or leave ",
        ),
        (
            {"Iasi": {"fix": "division", "deadline": 1}},
            {"you fixed division at Iasi", "a division marches 3 hexes in 1 turn, and Iasi is 5 away"},
            "give Iasi a deadline of 2 turns",
        ),
        (
            {"Iasi": {"fix": "skirmish 14"}},
            {"you fixed skirmish 14 at Iasi", "a skirmish force has at most 13 PS"},
            "fix skirmish 13",
        ),
        (
            {"Iasi": {"fix": "division 18 detaches"}},
            {"you fixed division 18 detaches at Iasi", "a division needs 19 PS to detach"},
            "fix division 19 detaches",
        ),
        ({"Iasi": {"fix": "division 61"}}, {"the army has 60 PS", "you fixed division 61 at Iasi"}, "give the army 61"),
        (
            {"Iasi": {"fix": "division", "forbid": "division"}},
            {"you fixed division and forbade division at Iasi"},
            "forbid less at Iasi",
        ),
    ],
)
def test_an_impossible_split_names_the_conflict_and_the_smallest_change(wishes, conflict, remedy):
    answer = asked(tasks=with_tasks(**wishes))
    assert (answer.found, set(answer.conflict)) == (False, conflict)
    assert answer.remedy.startswith(remedy)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"ps": -60}, "ps: '-60' should be greater than or equal to 1"),
        ({"enemy_plans": [{"name": "x", "meets": {"Isai": "division 9"}}]}, "plan 'x': there is no task 'Isai'; did"),
        ({"enemy_plans": [{"meets": {"Iasi": "division -9"}}]}, "the PS of 'division -9' must be from 1 to 300"),
        ({"enemy_plans": [{"meets": {"Iasi": "division 9.5"}}]}, "'division 9.5' is not one force"),
        ({"enemy_plans": [{"meets": {"Iasi": "division"}}]}, "'division' needs one size"),
        ({"enemy_plans": [{"meets": {"Iasi": "divison 9"}}]}, "did you mean 'division'?"),
        ({"enemy_plans": [{"meets": {"Iasi": [], "Jassy": []}}]}, "'Jassy' is given twice"),
        ({"enemy_plans": [{"ally_takes": "secret"}]}, "the ally takes only towns"),
        ({"enemy_plans": [{"weight": 0}]}, "some enemy plan must have a weight above 0"),
        ({"enemy_plans": [{"weight": "inf"}]}, "weight"),
        ({"tasks": TASKS[1:]}, "exactly 2 towns, not 1"),
        ({"tasks": TASKS * 2}, "at most 6"),
        ({"tasks": [*TASKS, TASKS[2] | {"name": "Jassy"}]}, "two tasks are named 'Jassy'"),
        ({"tasks": with_tasks(Iasi={"fix": "skirmish 9 detaches"})}, "only a division detaches"),
        ({"sizes": {"podjazd": [13, 4]}}, "the least, 13, is more than the most, 4"),
        ({"assumptions": {"shares": "70%, 50%"}}, "this needs 7 percentages"),
        ({"miniatures": "3 Horse"}, "miniatures need a faction or lists"),
    ],
)
def test_bad_input_names_the_entry(changes, message):
    with pytest.raises(InputError) as refusal:
        asked(**changes)
    assert message in str(refusal.value)


def test_a_stopped_search_gives_its_best_so_far_with_a_gap_that_covers_the_best():
    progress = Progress()
    progress.stop()
    answer = split(Outlook(faction="crown"), progress=progress)
    assert (answer.found, answer.optimal) == (True, False)
    assert answer.score < 8.72 <= answer.score + answer.gap
    assert "Not proved best" in answer.summary
    assert all(force.roster for force in answer.forces)


def test_a_runner_up_that_beats_an_unproved_answer_takes_its_place(monkeypatch):
    best = Search.best

    def cut_short(search, clock, barred=(), near=()):
        return (
            best(search, clock, barred, near) if near else Found(idle := (NOTHING,) * 4, False, search.score(idle), 20)
        )

    monkeypatch.setattr(Search, "best", cut_short)
    monkeypatch.setattr("planner.oim.splits.best.other_assumptions", lambda _: ())
    answer = split()
    assert (answer.score, answer.optimal, answer.runners_up[-1].forces) == (8.72, False, ())


def test_a_split_that_the_referee_scores_otherwise_is_never_shown(monkeypatch):
    monkeypatch.setattr("planner.oim.splits.options.SECRET_PK", 6)
    with pytest.raises(RefereeError, match="the referee rejected our split"):
        asked()
