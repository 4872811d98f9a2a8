from collections import Counter

import pytest

from planner.files import parse, validate
from planner.oim import Holdings, Outlook, check, split
from rules.errors import RefereeError
from rules.oim.tables import Faction
from tests.support.oim_brute_force import random_file, ranked
from tests.support.oim_lists import LISTS

SMALL_LISTS = parse(LISTS.encode(), Holdings, "lists").lists
TOWNS = [{"name": name, "role": "town", "distance": 1, "enemy_distance": 1, "deadline": 1} for name in "AB"]
#: Every PS is one base of Horse, but skirmish forces come only in even sizes and a division needs the one gun.
BY_THE_BASE = [
    {"name": "S", "core": {"ps": 2, "units": "2 Horse"}, "extras": {"ps": 2, "units": "2 Horse", "at_most": 2}},
    {
        "name": "D",
        "regiment_count": 1,
        "core": {"ps": 0, "units": "Gun"},
        "regiments": {"name": "R", "core": {"ps": 7, "units": "7 Horse"}, "extras": {"units": "Horse", "at_most": 4}},
    },
]


def fixed(first, second="nothing", **more):
    tasks = [task | {"fix": fix} for task, fix in zip(TOWNS, (first, second), strict=True)]
    return split(validate({"lists": SMALL_LISTS, "tasks": tasks, "enemy_plans": [{}]} | more, Outlook), brief=True)


@pytest.mark.parametrize("faction", Faction)
def test_a_faction_is_all_that_a_split_with_rosters_needs(faction):
    answer = split(Outlook(faction=faction), brief=True)
    assert (answer.optimal, check(answer.army).problems) == (True, ())
    assert sum(force.roster.ps for force in answer.forces) + answer.reserve + answer.unused == 60
    detaching = [force for force in answer.forces if force.detaches]
    assert detaching
    for force in detaching:
        assert force.detachment.ps == force.detachment_ps
        assert force.detachment.units.keys() <= force.roster.units.keys()


@pytest.mark.parametrize("seed", range(6))
def test_the_split_is_the_best_of_those_that_the_lists_and_miniatures_can_field(seed):
    file = random_file(seed, ps=26, tasks=3, plans=3, sizes={"skirmish": [2, 6], "division": [7, 11]})

    def can_field(forces):
        forces = list(filter(None, forces))
        small = [ps if kind == "skirmish" else detaches and min(6, ps - 7) for kind, ps, detaches in forces]
        even = all(ps % 2 == 0 or ps < 2 for ps in small)
        return (
            even and sum(kind == "division" for kind, *_ in forces) <= 1 >= sum(min(ps, 11) for _, ps, _ in forces) / 15
        )

    answer = split(validate(file | {"lists": BY_THE_BASE, "miniatures": "15 Horse, 1 Gun"}, Outlook), brief=True)
    score, spent, _ = next(ranked(file, can_field))
    assert (answer.score, answer.unused, answer.optimal) == (pytest.approx(score, abs=0.00501), 26 - spent, True)


def test_forces_share_the_miniatures():
    """Alone, each would buy the hussars, for 9 cohesion."""
    owned = "12 Horse, 1 Hussars, 2 Dragoons, 2 Musketeers"
    answer = fixed("skirmish 6", "skirmish 6", miniatures=owned, priorities={"cohesion": 1})
    assert sorted(force.roster.cohesion for force in answer.forces) == [6 + 2 + 3 + 4, 6 + 2 + 9]


def test_a_division_that_is_to_detach_takes_the_regiment_that_its_detachment_needs():
    """Without dragoons or hussars a patrol ends at 6 PS, and hussars are not to be had."""
    more = {"miniatures": "30 Horse, 8 Musketeers, 4 Dragoons, 9 Levy, 3 Guns", "priorities": {"bases": 1}}
    whole, detaching = (fixed(f"division 17 {policy}", **more).forces[0] for policy in ("whole", "detaches"))
    assert ("Dragoons" in whole.roster.units, whole.detachment) == (False, None)
    assert Counter(detaching.detachment.units) == {"Horse": 6, "Dragoons": 2}
    assert detaching.roster.units["Dragoons"] == 4


def test_what_stays_behind_a_detachment_must_be_a_legal_division():
    """The detachment leaves 10 PS, and a division under the Hetman cannot be cut below 11."""
    forces = [fixed(f"division 14 {policy}", priorities={"command": 1}).forces[0] for policy in ("whole", "detaches")]
    assert [force.roster.items[0].name for force in forces] == ["Hetman", "Colonel"]


def test_too_few_miniatures_for_the_fixed_forces():
    answer = fixed("skirmish", "skirmish", miniatures="7 Horse")
    assert {"you have 7 bases of Horse", "you fixed skirmish at A", "you fixed skirmish at B"} <= set(answer.conflict)
    assert answer.remedy.startswith("find 1 more base of Horse, or leave ")
    assert fixed("division", miniatures="12 Horse, 3 Dragoons").remedy == "find 1 more base of Dragoons"
    assert fixed("nothing", miniatures="3 Horse").summary == "You can field no force at all."


def test_the_lists_give_the_sizes_and_say_so():
    answer = fixed("division 25", sizes={"division": [5, 30]})
    assert (answer.forces[0].roster.ps, answer.reserve) == (20, 5)
    assert "a skirmish force fields 3 to 10 PS and a division fields 10 to 20 PS" in answer.warnings[0]


def test_a_detachment_of_the_wrong_units_is_never_shown(monkeypatch):
    monkeypatch.setattr("planner.oim.splits.shared_miniatures._keep_kinds_of_unit", lambda *_: None)
    with pytest.raises(RefereeError, match="the detachment has Tatars"):
        fixed("division 14 detaches", priorities={"recon": 1})
