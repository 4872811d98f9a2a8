import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.asl.stack_notation import parse_stack, write_unit
from rules.errors import InputError


@pytest.mark.parametrize(
    ("text", "kind", "quality"),
    [
        *((text, "squad", None) for text in ("squad", "4-6-7", "467", "4–6–7", "8-3-8", "3-4-7 squad", "4-3-6 squad")),
        *((text, "half-squad", None) for text in ("half-squad", "Half Squad", "HS", "2-4-7", "3-4-7")),
        *((text, "squad", "conscript") for text in ("conscript", "4-3-6", "4-2-6", "3-3-6", "4-4-7 conscript")),
        *((text, "squad", "green") for text in ("green", "5-3-6")),
        *((text, "crew", None) for text in ("crew", "2-2-8", "2-2-7", "1-2-7", "1-2-6")),
        *((text, "leader", None) for text in ("leader", "9-1", "6+1", "10-3", "8-0", "9-0 leader")),
        *((text, "commissar", None) for text in ("commissar", "9-0", "10-0")),
        *((text, "hero", None) for text in ("hero", "1-4-9")),
        ("2-2-6 conscript", "half-squad", "conscript"),
    ],
)
def test_how_a_unit_is_read(text, kind, quality):
    (unit,) = parse_stack(text)
    assert (unit.kind, unit.quality, unit.pp) == (kind, quality, 0)


@pytest.mark.parametrize(
    ("text", "pp"),
    [
        ("squad+5pp", 5),
        ("squad + 5 PP", 5),
        ("squad + MMG", 3),
        ("squad + hmg", 4),
        ("squad + mortar", 5),
        ("squad + LMG + ATR + PSK + BAZ + DC + FT + radio", 7),
        ("squad + HMG(5)", 5),
        ("squad + 2 LMGs", 2),
        ("squad + 2xMMG", 6),
        ("squad + 81mm mortar(5)", 5),
        ("4-3-6+1pp", 1),
        ("6+1 + LMG", 1),
        ("6+1+1pp", 1),
    ],
)
def test_loads(text, pp):
    (unit,) = parse_stack(text)
    assert unit.pp == pp


def test_a_count_repeats_the_unit_with_its_load_and_numbers_the_names():
    stack = parse_stack("2 squads + LMG, 2x4-6-7, wounded leader + cx")
    assert [(unit.name, unit.pp) for unit in stack[:4]] == [
        ("squad #1", 1),
        ("squad #2", 1),
        ("4-6-7 #1", 0),
        ("4-6-7 #2", 0),
    ]
    assert (stack[4].wounded, stack[4].was_cx) == (True, True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the stack is empty"),
        ("sqaud", "did you mean 'squad'"),
        ("squad + HMGG", "did you mean 'HMG'"),
        ("squad leader", "put a comma between units"),
        ("squad + leader", "put a comma between units"),
        ("4-6-7 9-1", "need a comma"),
        ("squad LMG", "after a unit and a plus"),
        ("wounded squad", "only a leader, a commissar or a hero can be wounded"),
        ("green leader", "a leader cannot be green"),
        ("squad +", "a plus needs a load"),
        ("0 squads", "a count of 0"),
        ("13 squads", "the most is 12"),
    ],
)
def test_a_bad_stack_is_refused_with_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        parse_stack(text)


PIECES = [
    "squad",
    "hero",
    "green",
    "wounded",
    "4-6-7",
    "6+1",
    "9-1",
    "4-3-6",
    "2",
    "x",
    "+",
    "+",
    ",",
    " ",
    "cx",
    "LMG",
    "(3)",
    "5pp",
]


@given(st.one_of(st.text(max_size=30), st.lists(st.sampled_from(PIECES), max_size=8).map("".join)))
def test_any_text_is_refused_or_survives_being_written_and_read(text):
    try:
        stack = parse_stack(text)
    except InputError:
        return
    assert parse_stack(", ".join(map(write_unit, stack))) == stack
