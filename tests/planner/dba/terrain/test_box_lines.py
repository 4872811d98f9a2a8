"""The lines of a terrain box, as players type them."""

import pytest

from planner.dba import Box, InputError
from planner.dba.terrain.pieces.box import parse_box_lines
from rules.dba.editions import Scale


def read(line):
    """The count, kind, sides in cm, shape and name of a line, which must read the same when the box is saved."""
    box = parse_box_lines(line)
    readings = [
        (one.count, one.kind, [round(4 * side, 3) for side in one.lengths(Scale.SMALL, box.unit)], one.shape, one.name)
        for one in (*box.pieces, *Box(pieces=box.lines).pieces)
    ]
    assert readings[0] == readings[1]
    return readings[0]


@pytest.mark.parametrize(
    "line",
    [
        "wood 16 x 12 cm x2",
        "wood 16 x 12 cm ×2",
        "wood 16 x 12 cm x 2",
        "wood 16x12 x2",
        "wood 16 x 12 cm (x2)",
        "wood 16 x 12 cm, 2 pieces",
        "wood 16 x 12 cm - two of them",
        "wood 16 x 12, 2",
        "wood 16 x 12 cm 2x",
        "wood x2 16 x 12",
        "Woods ×2: 16 by 12",
        "two woods 16 x 12 cm",
        "TWO WOODS 16CM X 12CM.",
        "a pair of small woods, 16cmx12cm each",
        "- 2 woods (16 x 12 cm)",
        "2×wood\t16*12",
        "2 woods16x12",
        "two 16 x 12 cm woods",
        "2 woods 16 cm long and 12 cm wide",
        "2 woods 12 wide by 16 long",
    ],
)
def test_a_count_may_be_a_word_or_a_figure_before_or_after(line):
    assert read(line) == (2, "wood", [16, 12], None, "")


@pytest.mark.parametrize(
    ("line", "count", "shape"),
    [
        ("hamlet 12 cm round", 1, "oval"),
        ("round hamlet 12", 1, "oval"),
        ("3 round hamlets 12", 3, "oval"),
        ("3 round hamlets 120mm", 3, "oval"),
        ("hamlet 12 cm round x2", 2, "oval"),
        ("hamlet 12 round x 2", 2, "oval"),
        ("circular hamlet 12 cm x2", 2, "oval"),
        ("hamlet 12 cm across", 1, "oval"),
        ("hamlet, 12 cm in diameter", 1, "oval"),
        ("hamlet diameter 12 cm", 1, "oval"),
        ("two hamlets 12cm dia.", 2, "oval"),
        ("hamlet Ø12 cm", 1, "oval"),
        ("hamlet 12 x 12 round", 1, "oval"),
        ("hamlet 12cmby12cmoval", 1, "oval"),
        ("hamlet 12 cm square", 1, "rectangle"),
    ],
)
def test_a_round_or_square_piece_needs_one_length(line, count, shape):
    assert read(line) == (count, "hamlet", [12, 12], shape, "")


@pytest.mark.parametrize(
    ("size", "cm"),
    [
        ("2 ft x 1 in", [60.96, 2.54]),
        ("2' x 1\"", [60.96, 2.54]),
        ("2’x1”", [60.96, 2.54]),
        ("2 feet by 25 mm", [60.96, 2.5]),
        ("2 ft 6 in x 1 inch", [76.2, 2.54]),
        ('2\'6" x 3/4"', [76.2, 1.905]),
        ("24 x 1 1/2 ins", [60.96, 3.81]),
        ("24 x 1½''", [60.96, 3.81]),
        ("24 x .75 in.", [60.96, 1.905]),
        ("0,6 m x 2,5 cm", [60, 2.5]),
        ("60,5x2,5", [60.5, 2.5]),
        ("15 base widths x 20 millimetres", [60, 2]),
        ("60 cm x2", [60, 2]),
    ],
)
def test_each_side_may_have_its_own_unit(size, cm):
    assert read(f"river {size}") == (1, "river", cm, None, "")


@pytest.mark.parametrize(
    ("words", "kind"),
    [
        ("ploughed fields", "plough"),
        ("plowed field", "plough"),
        ("vineyards", "enclosure"),
        ("swamps", "marsh"),
        ("marshes", "marsh"),
        ("gullies", "gully"),
        ("oases", "oasis"),
        ("sand dunes", "dunes"),
        ("patches of rough ground", "rough"),
        ("large steep hills", "steep hill"),
        ("built-up areas", "bua"),
        ("villages", "hamlet"),
        ("castles", "fort"),
    ],
)
def test_a_piece_may_have_its_everyday_name(words, kind):
    assert read(f"2 {words} 16 x 10 cm") == (2, kind, [16, 10], None, "")


def test_two_sides_before_a_shape_are_not_a_diameter_and_a_count():
    assert read("wood 4 in x2 round") == (1, "wood", [10.16, 5.08], "oval", "")


def test_a_name_in_brackets_is_not_read_for_counts_or_shapes():
    assert read("wood (two round oaks, 3 x 4) 16 x 12 x2") == (2, "wood", [16, 12], None, "two round oaks, 3 x 4")
    assert read("1 x wood 16 x 12 (x2)") == (1, "wood", [16, 12], None, "x2")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("marhs 16 x 12", "did you mean 'marsh'"),
        ("hill 16 x 12", "say which hill"),
        ("wood 12 cm", "is not a piece"),
        ("2 round woods", "is not a piece"),
        ("16 x 12 cm", "does not say what"),
        ("gentle hill 16 x 12 x 2", "three sizes"),
        ("gentle hill 16x12x2 cm", "three sizes"),
        ("gentle hill 16 cm x 12 cm x 2 cm", "three sizes"),
        ("wood 2x 16x12", "three sizes"),
        ("2 woods 16 x 12 x3", "more than one count"),
        ("wood 16 x 12, marsh 12 x 10", "a line of its own"),
        ("wood 16 x 12 yards", "'yards' is not a unit"),
        ("river 24 x 11/2 in", "'11/2' is not a number"),
    ],
)
def test_a_line_that_cannot_be_read_is_named_by_its_number(line, words):
    with pytest.raises(InputError, match=f"^line 4: .*{words}"):
        parse_box_lines(f"# Mine\nwood 16 x 12\n\n{line}\nroad 60 x 2")


def test_blank_lines_are_no_box():
    assert parse_box_lines(" \n\n") is None
