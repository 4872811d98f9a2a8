import os
import random
from collections import Counter
from itertools import chain, combinations_with_replacement, product

import pytest

from planner.oim import Holdings, InputError, best_roster, detachment, kit_of, refit
from planner.progress import Progress
from rules.errors import RefereeError
from rules.oim.armies.army import PRESETS
from rules.oim.armies.referee import miniature_problems, roster_problems
from rules.oim.armies.resolved_lists import OWN
from rules.oim.armies.rosters import Block, Roster, price, roster_of
from rules.oim.tables import Faction
from tests.support.oim_lists import kit

SEEDS = int(os.environ.get("PLANNER_TEST_SEEDS", 8))
FULL = {"name": "Cavalry", "take": "Level 1, Level 2"}
CORPS = Roster(list="Corps", take="Hetman, Guns", regiments=[FULL, FULL, "Foot", "Levy"])  # 2 + 1 + 6 + 6 + 3 + 2


def names(answer):
    return [f"{item.name} x{item.count}" if item.count > 1 else item.name for item in answer.roster.items]


@pytest.mark.parametrize(
    ("priorities", "entries"),
    [
        ("{cohesion: 1}", ["Core", "Level 1", "Hussars"]),  # 2 + 9, against 2 + 3 + 4
        ("{bases: 1, cohesion: 0.01}", ["Core", "Level 1", "Level 2", "Pike"]),  # 7 bases, as with Scouts
        ("{recon: 2, command: 1}", ["Core", "Officer x2", "Scouts"]),
        ("{units: {musketeer: 50}}", ["Core", "Level 1", "Level 2", "Shot"]),
    ],
)
def test_priorities_decide_how_6_ps_are_spent(priorities, entries):
    answer = best_roster(kit(f"priorities: {priorities}"), 6)
    assert (names(answer), answer.optimal) == (entries, True)


def test_what_a_roster_cannot_spend_is_reserve_in_a_division_and_unused_in_a_skirmish_force():
    """A Corps fields at most 20 PS. A Patrol's dearest is core 3, three levels 3, two officers 2 and hussars 2."""
    division, patrol = best_roster(kit(), 26), best_roster(kit(), 26, kind="podjazd")
    assert (division.roster.ps, division.reserve, division.unused, division.force.ps) == (20, 6, 0, 26)
    assert (patrol.roster.ps, patrol.reserve, patrol.unused, patrol.force.ps) == (10, 0, 16, 10)


def random_list(dice):
    def entries(prefix, count, **more):
        return [
            {
                "name": f"{prefix}{number}",
                "ps": dice.randint(0, 3),
                "units": {dice.choice("ABC"): dice.randint(1, 3)},
                "cohesion": dice.randint(0, 4),
                "recon": dice.randint(-1, 2),
                "choice": dice.choice([None, prefix]),
            }
            | {key: dice.choice(values) for key, values in more.items()}
            for number in range(count)
        ]

    if dice.random() < 0.5:
        extras = entries(
            "x", 3, at_most=[1, 2], needs=[None, None, "v1", "c1", "v0 or c0"], excludes=[None, "v2", "c0"]
        )
        limits = [{"at_most": dice.randint(1, 3), "of": "x0, x1, v2"}]
        return {"name": "L", "core": entries("c", 2), "levels": entries("v", 3), "extras": extras, "limits": limits}
    regiments = [
        {
            "name": name,
            "compulsory": dice.random() < 0.3,
            "choice": dice.choice([None, None, "k"]),
            "at_most": dice.randint(1, 2),
            "excludes": dice.choice([None, None, "x0"]),
            "core": entries(f"{name}c", 1),
            "extras": entries(f"{name}e", 1, needs=[None, "P", "x0"], excludes=[None, None, "Rc0"]),
            "limits": [{"at_most": 1, "of": f"{name}e0, x0"}] if dice.random() < 0.3 else [],
        }
        for name in "PQR"
    ]
    extras = entries("x", 1, needs=[None, "Q", "P or R"], at_most=[1, 2])
    return {"name": "L", "regiment_count": [2, 3], "most_ps": 9, "extras": extras, "regiments": regiments}


def legal_rosters(card):
    def blocks(regiment):
        entries = card.parts[regiment].entries
        ranges = [range(entry.at_most + 1) for entry in entries]
        ranges[:1] = [[1]] if regiment else ranges[:1]
        return [
            Block(regiment, Counter(dict(zip((e.name for e in entries), n, strict=True)))) for n in product(*ranges)
        ]

    regiments = [block for name in card.regiments for block in blocks(name)]
    sets = chain.from_iterable(combinations_with_replacement(regiments, size) for size in (0, 2, 3))
    rosters = [roster_of(card, [own, *chosen]) for chosen in sets for own in blocks(OWN)]
    return [price(card, roster) for roster in rosters if not roster_problems(card, roster)]


def random_real_card(dice):
    """With improvement points, an upgrade, swaps, ranks and entries that lower the cost."""

    def entry(name, **more):
        return {
            "name": name,
            "ps": dice.randint(-2, 4),
            "pu": dice.choice([-1, 0, 0, 1, 3]),
            "units": dict(zip(dice.sample("AB", 2), (dice.randint(-2, 0), dice.randint(1, 2)), strict=True)),
            "rank": dice.choice([None, "bronze", "silver", "gold"]),
        } | more

    def part(extras):
        core = entry("c", ps=dice.randint(1, 3), pu=0, units="2 A, 1 B", improvement_cost=dice.randint(0, 3))
        upgrade = {"name": "u", "pu": dice.choice(["normal", "double", -1, 2]), "at_most": dice.choice([None, 1])}
        return {"core": core, "extras": extras, "upgrades": upgrade}

    heading = {"name": "L", "pu": dice.randint(0, 6)}
    if dice.random() < 0.6:
        return heading | part([entry("x", at_most=2, improvement_cost=1), entry("y"), entry("z", needs="u")])
    regiments = {"name": "P", "at_most": 3} | part(entry("e"))
    return heading | {"regiment_count": [2, 3], "extras": entry("x"), "regiments": regiments}


@pytest.mark.parametrize(
    ("make", "seed"),
    [*product([random_list], range(16)), *product([random_real_card], range(SEEDS))],
)
def test_the_solver_agrees_with_trying_every_roster(make, seed):
    dice = random.Random(seed)
    army_list = make(dice)
    units = kit_of(Holdings(lists=[army_list])).cards.units
    owned = dice.choice([None, {unit: dice.randint(2, 7) for unit in units}])
    own = kit_of(Holdings(lists=[army_list], miniatures=owned, priorities={"bases": 1.5, "cohesion": 1, "recon": 3}))
    legal = [each for each in legal_rosters(own.cards.card("L")) if not miniature_problems(owned, [each.units])]
    for ps in (2, 5, 8, 14):
        best = max(((each.ps, own.priorities.worth(each)) for each in legal if each.ps <= ps), default=None)
        answer = best_roster(own, ps)
        assert ((answer.roster.ps, answer.worth) if answer.found else None) == best


@pytest.mark.parametrize("faction", Faction)
def test_the_illustrative_lists_hold_real_trade_offs(faction):
    answers = [best_roster(kit_of(Holdings(faction=faction, priorities=preset)), 10) for preset in PRESETS]
    assert {(answer.roster.ps, answer.roster.illustrative) for answer in answers} == {(10, True)}
    assert len({answer.roster.list_name for answer in answers}) == 2
    assert len({answer.force for answer in answers}) >= 4


@pytest.mark.parametrize(
    ("more", "ps", "options", "conflict", "remedy"),
    [
        ("", 2, {"kind": "skirmish"}, ["the force has 2 PS", "Core is compulsory in Patrol"], "give it 3 PS"),
        (
            "miniatures: 3 Horse, 9 Tatars",
            5,
            {"kind": "skirmish"},
            ["you have 3 bases of Horse", "Core is compulsory in Patrol"],
            "find 1 more base of Horse",
        ),
        (
            "",
            5,
            {"list_name": "Patrol", "take": ["Hussars"]},
            [
                "you want Hussars",
                "the force has 5 PS",
                "Core is compulsory in Patrol",
                "Hussars needs Level 1 in Patrol",
            ],
            "give it 6 PS, or do without Hussars",
        ),
        (
            "",
            20,
            {"list_name": "Corps", "avoid": ["Horse"]},
            ["you want no Horse", "Cavalry is compulsory in Corps", "Cavalry / Core is compulsory in Corps"],
            "allow Horse",
        ),
    ],
)
def test_an_impossible_request_names_the_conflict_and_the_smallest_change(more, ps, options, conflict, remedy):
    answer = best_roster(kit(more), ps, **options)
    assert (answer.found, list(answer.conflict), answer.remedy) == (False, conflict, remedy)


def test_a_list_that_contradicts_itself_is_explained():
    core = [{"name": "A", "excludes": "B"}, {"name": "B"}]
    answer = best_roster(kit_of(Holdings(lists=[{"name": "L", "core": core}])), 9)
    assert answer.conflict == ("A is compulsory in L", "B is compulsory in L", "A excludes B in L")


@pytest.mark.parametrize(
    ("ps", "options", "message"),
    [
        (-1, {}, "PS must be from 1 to 300, not -1"),
        (9, {"take": ["Husars"]}, "named 'Husars'; did you mean 'Hussars'"),
        (9, {"kind": "division", "list_name": "Patrol"}, "'Patrol' is not a division list"),
        (9, {"time_limit_s": float("nan")}, "the time limit"),
    ],
)
def test_a_bad_request_is_refused(ps, options, message):
    with pytest.raises(InputError, match=message):
        best_roster(kit(), ps, **options)


def test_a_stopped_search_claims_nothing():
    progress = Progress()
    progress.stop()
    answer = best_roster(kit(), 15, progress=progress)
    assert (answer.found, answer.optimal, answer.conflict) == (False, False, ())


def test_a_roster_that_breaks_a_rule_is_never_shown(monkeypatch):
    monkeypatch.setattr("planner.oim.rosters.model.ListVars._keep_ties", lambda *_: None)
    with pytest.raises(RefereeError, match="Hussars needs Level 1"):
        best_roster(kit("priorities: {cohesion: 1}"), 5)


@pytest.mark.parametrize(
    ("ps", "fielded", "changes"),
    [
        (25, 20, []),
        (20, 20, []),
        (18, 18, ["Drop the whole of Levy."]),  # one entry, where levels and guns would be two
        (14, 14, ["Drop the whole of Cavalry (2)."]),
    ],
)
def test_a_refit_changes_as_little_as_it_can(ps, fielded, changes):
    answer = refit(kit(), CORPS, ps)
    assert (answer.roster.ps, answer.reserve, list(answer.changes)) == (fielded, ps - fielded, changes)


def test_a_refit_keeps_the_commander_though_a_cheaper_one_would_fit():
    """Hetman 2, Cavalry 4, Foot 3 and Levy 2 are the least; with a Colonel they would be 10."""
    assert refit(kit(), CORPS, 11).roster.ps == 11
    answer = refit(kit(), CORPS, 10)
    assert (answer.found, answer.remedy) == (False, "give it 11 PS")


def test_a_skirmish_force_is_cut_and_refilled():
    patrol = Roster(list="Patrol", take="Level 1, Hussars")
    assert refit(kit(), patrol, 5).changes == ("Drop Hussars.",)
    assert refit(kit("priorities: {cohesion: 1}"), patrol, 7).changes == ("Add Level 2.",)
    short = kit("priorities: {cohesion: 1}\nminiatures: 12 Horse, 1 Hussars, 2 Dragoons")
    other = Roster(list="Patrol", take="Level 1, Level 2")
    assert refit(short, patrol, 7, beside=[other]).changes == ("Add Officer.",)


def test_a_detachment_takes_only_kinds_of_unit_that_its_division_has():
    """With no dragoons the levels end at the first, and there are no hussars and no Tatars."""
    assert names(detachment(kit(), CORPS, 9)) == ["Core", "Level 1", "Officer x2"]
    with pytest.raises(InputError, match="only a division can detach"):
        detachment(kit(), Roster(list="Patrol"), 4)
