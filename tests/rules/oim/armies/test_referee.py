import pytest

from planner.oim import Army, check
from rules.errors import InputError, collected_notes
from rules.oim.armies.referee import detachment_problems, refit_problems
from rules.oim.armies.rosters import Roster, price
from tests.support.oim_lists import army, kit

SMALLEST = "take: Colonel, regiments: [Cavalry, Foot, Levy]"  # 1 + 4 + 3 + 2


def messages(*forces, more=""):
    verdict = check(army(f"{more}\nforces: [{', '.join('{' + force + '}' for force in forces)}]"))
    assert verdict.legal == all(problem.level == "warning" for problem in verdict.problems)
    return [problem.message.removeprefix("Force 1: ") for problem in verdict.problems]


def said(problems):
    return [problem.message for problem in problems]


def test_a_roster_adds_up_its_entries():
    card = kit().cards.card("Patrol")
    roster = price(card, Roster(list="Patrol", take="level 1, HUSSAR, 2x Officers"))
    # The core, Level 1, the hussars and two officers, in that order.
    assert (roster.ps, roster.bases, roster.cohesion) == (3 + 1 + 2 + 2 * 1, 4 + 2 + 1, 6 + 2 + 9)
    assert (roster.recon, roster.command) == (1, 2 + 2 * 1)
    assert roster.units == {"Horse": 6, "Hussars": 1}


def test_a_divisions_cohesion_is_its_ps():
    roster = check(army(f"forces: {{list: Corps, {SMALLEST}}}")).forces[0].roster
    assert roster.ps == roster.cohesion == 10


@pytest.mark.parametrize(
    ("force", "problems"),
    [
        ("list: Patrol", []),
        ("list: Patrol, take: [Core, Level 1, Level 2, Shot, Officer x2, Hussars]", []),
        ("list: Patrol, take: Level 2", ["Level 2 needs Level 1"]),
        ("list: Patrol, take: [Level 1, Pike]", ["Pike needs Level 2"]),
        ("list: Patrol, take: [Level 1, Level 2, Pike, Shot]", ["only one of Pike and Shot may be taken"]),
        ("list: Patrol, take: Officer x3", ["at most 2 of Officer may be taken, not 3"]),
        ("list: Patrol, take: [Core, Core]", ["at most 1 of Core may be taken, not 2"]),
        ("list: Patrol, take: Hussars", ["Hussars needs Level 1"]),
        ("list: Patrol, take: [Level 1, Hussars, Scouts]", ["Hussars excludes Scouts"]),
        (f"list: Corps, {SMALLEST}", []),
        ("list: Corps, regiments: [Cavalry, Foot, Levy]", ["one of Hetman or Colonel is compulsory"]),
        ("list: Corps, take: Colonel, regiments: [Cavalry, Foot]", ["it has 2 regiments, and the list takes 3 to 5"]),
        ("list: Corps, take: Hetman, regiments: [Cavalry, Cavalry, Levy]", ["one of Foot or Dragoons is compulsory"]),
        (
            "list: Corps, take: Colonel, regiments: [Cavalry, Foot, Dragoons]",
            ["only one of Foot and Dragoons may be taken"],
        ),
        ("list: Corps, take: Colonel, regiments: [Cavalry, Foot, Guard]", ["Guard needs Hetman"]),
        ("list: Corps, take: Hetman, regiments: [Cavalry, Foot, Guard, Levy]", ["Levy excludes Guard"]),
        ("list: Corps, take: [Hetman, Guns], regiments: [Cavalry, Dragoons, Levy]", ["Guns needs Foot"]),
        (
            "list: Corps, take: [Hetman, Guns x2, Mortar], regiments: [Cavalry, Foot, Levy]",
            ["at most 2 of Guns and Mortar may be taken, not 3"],
        ),
        (
            "list: Corps, take: Colonel, regiments: [Cavalry, Cavalry, Cavalry, Foot]",
            ["at most 2 of Cavalry may be taken, not 3"],
        ),
        (
            "list: Corps, take: Colonel, regiments: "
            "[{name: Cavalry, take: Level 1}, {name: Cavalry, take: Level 2}, Foot]",
            ["in Cavalry (2), Level 2 needs Level 1"],
        ),
    ],
)
def test_each_rule_of_a_list(force, problems):
    assert messages(force) == problems


def test_the_army_the_pool_and_the_fielded_roster_are_three_limits():
    assert messages(f"list: Corps, ps: 60, {SMALLEST}") == []
    assert messages(f"list: Corps, ps: 58, {SMALLEST}", "list: Patrol") == [
        "the forces have 61 PS with their reserves, and the army has only 60"
    ]
    assert messages(f"list: Corps, ps: 9, {SMALLEST}") == ["the roster costs 10 PS, and the force has only 9"]
    full = "{name: Cavalry, take: [Level 1, Level 2]}"  # 2 + 2 + 6 + 6 + 3 + 2
    assert messages(f"list: Corps, ps: 30, take: [Hetman, Guns x2], regiments: [{full}, {full}, Foot, Levy]") == [
        "it fields 21 PS, and the list fields at most 20"
    ]


def test_compulsory_regiments_count_in_each_division():
    two = "list: Corps, take: Colonel, regiments: [Cavalry, Cavalry, Foot]"
    none = "list: Corps, take: Colonel, regiments: [Foot, Levy]"
    assert "Force 2: Cavalry is compulsory" in messages(two, none)


def test_a_skirmish_force_keeps_no_reserve():
    assert messages("list: Patrol, ps: 5") == ["the roster spends 3 of 5 PS, and only a division keeps a reserve"]


def test_a_skirmish_force_cannot_have_more_ps_than_its_list_can_spend():
    """All on the Patrol's card costs 12 PS, and the Crown's border raiders field 12 at most."""
    assert check(army("forces: [{list: Patrol, ps: 12}]")).legal
    assert not check(army("forces: [{list: Patrol, ps: 13}]")).legal
    raiders = [Army(faction="crown", forces=[{"list": "Crown border raiders", "ps": ps}]) for ps in (12, 13)]
    assert [check(each).legal for each in raiders] == [True, False]


def test_forces_share_the_miniatures():
    assert messages("list: Patrol", "list: Patrol", more="miniatures: 8 horses") == []
    assert messages("list: Patrol", "list: Patrol, take: Scouts", more="miniatures: {Horse: 7}") == [
        "the rosters need 8 bases of Horse, and you own 7",
        "the rosters need 3 bases of Tatars, and you own 0",
    ]


def test_a_unit_that_no_list_has_is_passed_over_with_a_note():
    with collected_notes() as notes:
        assert messages("list: Patrol", more="miniatures: 4 Horse, 3 Elephants, 2 Husars") == []
    elephants, hussars = notes
    assert elephants.startswith("miniatures: no list has the unit 'Elephants', so it is passed over")
    assert hussars.endswith("'Husars', so it is passed over; did you mean 'Hussars'?")


def test_each_problem_names_its_rule():
    forces = "forces: [{list: Patrol, ps: 3, take: [Level 2, Officer x3]}, {list: Corps, regiments: Foot}]"
    rules = [problem.rule for problem in check(army(f"ps: 5\nminiatures: 8 Musketeers, 2 Dragoons\n{forces}")).problems]
    assert rules == ["army", "miniatures", "cost", "needs", "limit", "compulsory", "compulsory", "regiments"]


@pytest.mark.parametrize(
    ("force", "more", "message"),
    [
        ("list: Patrl", "", "Force 1: unknown list 'Patrl'; did you mean 'Patrol'?"),
        ("list: Patrol, take: Husars", "", "Force 1: unknown entry 'Husars'; did you mean 'Hussars'?"),
        ("list: Corps, regiments: Cavalery", "", "unknown regiment 'Cavalery'"),
        ("list: Patrol, regiments: Foot", "", "has no regiments"),
        ("list: Patrol, ps: -4", "", "ps: '-4' should be greater than or equal to 1"),
        ("list: Patrol", "miniatures: {Horse: 4, horses: 2}", "miniatures: 'horses' is given twice"),
        ("list: Patrol", "priorities: {units: {Camels: 2}}", "priorities: no list has the unit 'Camels'"),
        ("list: Patrol", "priorities: {bases: nan}", "priorities, bases"),
    ],
)
def test_bad_input_names_the_entry(force, more, message):
    with pytest.raises(InputError) as refusal:
        messages(force, more=more)
    assert message in str(refusal.value)


def test_a_detachment_has_only_its_divisions_kinds_of_unit():
    cards = kit().cards
    division = price(cards.card("Corps"), Roster(list="Corps", take="Colonel", regiments=["Cavalry", "Foot", "Levy"]))
    horse, mixed = (price(cards.card("Patrol"), Roster(list="Patrol", take=take)) for take in ("Level 1", "Scouts"))
    assert detachment_problems(division, horse) == []
    assert said(detachment_problems(division, mixed)) == ["the detachment has Tatars, which the division lacks"]
    assert detachment_problems(horse, horse) != []


def test_a_refit_changes_neither_type_nor_kinds_of_regiment_nor_core():
    card = kit().cards.card("Corps")
    old = Roster(list="Corps", take="Hetman", regiments=["Cavalry", "Cavalry", "Foot", "Levy"])
    assert refit_problems(card, old, Roster(list="Corps", take="Hetman", regiments=["Cavalry", "Foot", "Levy"])) == []
    assert said(refit_problems(card, old, Roster(list="Corps", take="Colonel", regiments=["Cavalry", "Dragoons"]))) == [
        "the division cannot gain a new kind of regiment, Dragoons",
        "the core cannot be changed for Colonel",
    ]
    assert said(refit_problems(card, old, Roster(list="Patrol"))) == ["a force of Corps cannot become one of Patrol"]
