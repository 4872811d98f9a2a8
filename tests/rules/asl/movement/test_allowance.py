import pytest

from rules.asl.movement.allowance import Effort, Loan, unit_allowances
from rules.asl.rule_sets import RULE_SETS
from rules.asl.stack_notation import parse_stack
from rules.asl.units import overstacking, require_possible
from rules.errors import InputError

FIRST, BOTH = frozenset({0}), frozenset({0, 1})
LOAN = (Loan(1, 0),)


def allowance(stack, rules="asl", **effort):
    return min(unit_allowances(parse_stack(stack), Effort(**effort), RULE_SETS[rules]))


@pytest.mark.parametrize(
    ("stack", "mf"),
    [
        *((unit, 4) for unit in ("squad", "half-squad", "crew")),
        *((unit, 3) for unit in ("conscript", "green", "wounded leader", "wounded commissar", "wounded hero")),
        *((unit, 6) for unit in ("leader", "commissar", "hero")),
        ("squad, commissar", 4 + 2),
        ("squad, hero", 4),
        ("conscript, leader", 3 + 2),
        ("green, leader", 4 + 2),
        ("leader + 2pp", 6 - 1),
        ("wounded leader + 1pp", 3 - 1),
    ],
)
def test_base_and_leader(stack, mf):
    assert allowance(stack) == mf


def test_the_primer_does_not_steady_green_units():
    assert allowance("green, leader", "primer") == 3 + 2


def test_primer_example_4_road_double_time_and_leader():
    assert allowance("squad", "primer", road=True) == 4 + 1
    assert allowance("squad", "primer", double_time=FIRST) == 4 + 2
    assert allowance("squad", "primer", double_time=FIRST, late=True) == 4 + 1
    assert allowance("squad, leader", "primer") == 4 + 2
    assert allowance("squad, leader", "primer", road=True) == 4 + 2 + 1
    assert allowance("squad, leader", "primer", road=True, double_time=BOTH) == 4 + 2 + 1 + 2


def test_primer_example_5_portage():
    assert allowance("squad + 5pp", "primer") == 4 - (5 - 3)
    assert allowance("squad + 5pp", "primer", double_time=FIRST) == 4 + 2 - (5 - 2)  # a CX squad carries 2 PP


def test_rulebook_a4_52_each_unit_chooses_double_time_for_itself():
    assert allowance("half-squad + 5pp") == 4 - (5 - 3)
    assert allowance("half-squad + 5pp, leader", loans=LOAN) == 4 + 2 - (5 - 3 - 1)
    assert allowance("half-squad + 5pp, leader", loans=LOAN, double_time=FIRST) == 4 + 2 + 2 - (5 - 2 - 1)
    assert allowance("half-squad + 5pp, leader", loans=LOAN, double_time=BOTH) == 4 + 2 + 2 - (5 - 2)


@pytest.mark.parametrize(
    ("rules", "unit", "most"),
    [
        ("asl", "leader", 2),
        ("asl", "wounded hero", 2),
        ("sk", "hero", 2),
        ("primer", "leader", 1),
        ("primer", "wounded leader", 0),
    ],
)
def test_the_most_that_a_single_man_carries(rules, unit, most):
    require_possible(parse_stack(f"{unit} + {most}pp"), RULE_SETS[rules])
    with pytest.raises(InputError, match=f"carries {most + 1} PP.*never carries more than {most} PP"):
        require_possible(parse_stack(f"{unit} + {most + 1}pp"), RULE_SETS[rules])


@pytest.mark.parametrize(
    ("stack", "asl", "primer"),
    [
        ("3 squads, 4 leaders", 0, 0),
        ("2 squads, half-squad, crew", 0, 0),
        ("3 squads, 5 leaders", 1, 1),
        ("3 squads, crew", 1, 1),
        ("4 squads", 1, 1),
        ("4 squads, crew", 2, 1),
    ],
)
def test_overstacking(stack, asl, primer):
    charges = [overstacking(parse_stack(stack), RULE_SETS[rules]) for rules in ("asl", "primer")]
    assert [charge.mf if charge else 0 for charge in charges] == [asl, primer]


def test_the_starter_kit_refuses_an_overstacked_stack():
    with pytest.raises(InputError, match="may never be exceeded"):
        require_possible(parse_stack("4 squads"), RULE_SETS["sk"])
