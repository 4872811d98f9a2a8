"""Battle files and terrain boxes."""

import json
from pathlib import Path

import pytest

from planner.dba import (
    Box,
    InputError,
    NoBattlefieldError,
    Request,
    battle_data,
    battlefield,
    check,
    check_box,
    read_battle,
    read_box,
)
from planner.dba.battles import parse_battle
from planner.files import to_yaml, validate
from rules.dba.terrain.sizes import size_of

STORED = Path(__file__).parents[2] / "stored"


def read(features):
    return parse_battle(f"features: [{features}]".encode(), "battle.yaml")


def report(*pieces, **asked):
    return check_box(validate({"box": {"pieces": pieces}} | asked, Request))


def test_a_stored_battle_opens():
    battle = read_battle(STORED / "battle-1.yaml")
    assert (battle.name, battle.seed, battle.rolls[0].die) == ("The ford", 7, 3)
    assert check(battle).problems == ()
    assert check(battle).base_edges == ("east", "south", "west")


def test_an_oval_turns_clockwise_and_is_written_as_an_outline_with_its_quarter():
    [feature] = battle_data(read("{kind: Gentle Hills, centre: [11, 4], size: [4, 2], angle: 30}"))["features"]
    assert (feature.keys(), feature["quarter"]) == ({"kind", "quarter", "outline"}, 3)
    assert feature["outline"][0] == pytest.approx([11 + 3**0.5, 3], abs=1e-4)


@pytest.mark.parametrize("write", [json.dumps, to_yaml])
def test_what_we_write_reads_back(write):
    battle = battlefield(Request(topography="littoral", features="waterway, river, city, road", wish="open", seed=1))
    assert parse_battle(write(battle_data(battle)).encode(), "file") == battle


def test_a_changed_table_loses_its_claim_to_be_the_best():
    data = battle_data(battlefield(Request(topography="forest", features="3 woods", wish="fair", seed=1)))
    del data["features"][0]
    battle = parse_battle(json.dumps(data).encode(), "file")
    assert (battle.measure, battle.optimal) == (None, None)


def test_a_measure_in_other_words_is_kept():
    table = battlefield(Request(topography="forest", features="3 woods", wish="fair", seed=1))
    data = battle_data(table)
    data["measure"]["text"] = "As another version put it."
    battle = parse_battle(json.dumps(data).encode(), "file")
    assert (battle.measure, battle.optimal) == (table.measure, table.optimal)


@pytest.mark.parametrize(
    ("features", "words"),
    [
        ("{kind: wood, outline: [[1, 1], [4, 4], [4, 1], [1, 4]]}", "the wood's outline crosses itself at [2.5, 2.5]"),
        ("{kind: wood, outline: [[1, 1], [2, 2], [3, 3]]}", "the wood's outline encloses no ground"),
        ("{kind: wood, outline: [[1, 1], [2, .inf], [3, 1]]}", "the wood's outline has the point [2, inf]"),
        ("{kind: wood, outline: [[1, 1], [2], [3, 1]]}", "outline, entry 2: two numbers"),
        ("{kind: wood, centre: [30, 4], size: [4, 3]}", "the wood is off the board"),
        ("{kind: marsh, centre: [4, 4], size: [0, 3]}", "the marsh's size"),
        ("{kind: marsh, centre: [4, 4], size: [.nan, 3]}", "the marsh's size"),
        ("{kind: marsh, centre: [4, 4], size: [4, 3], angle: NaN}", "the marsh's angle"),
        ("{kind: marsh, centre: [4, 4]}", "the marsh needs an outline, or else a centre and a size"),
        ("{kind: marsh, centre: [4, 4], size: [4, 3], gates: [[1, 1]]}", "the marsh cannot have 'gates'"),
        (
            "{kind: wod, centre: [4, 4], size: [4, 3]}",
            "entry 1, kind: unknown kind of feature 'wod'; did you mean 'wood'",
        ),
        ("{kind: road, line: [[7, 0], [7, 15]], width: 0}", "the road's width"),
        ("{kind: road, line: [[7, 0], [7, 0]]}", "the road's line needs two different points"),
        ("{kind: river, line: [[1, 1], [4, 4], [4, 1], [1, 4]]}", "the river's line crosses itself"),
        ("{kind: road, line: [" + "[7, 1], " * 501 + "]}", "the road's line has 501 points; the most is 500"),
        ("{kind: wood, outline: [" + "[7, 1.5], " * 50_000 + "]}", "line 1: an outline or line has 50000 points"),
        ("{kind: road, line: [[7, 0], [7, 15]]}, " * 21, "21 entries; the most is 20"),
    ],
    ids=lambda text: text[:40],
)
def test_a_bad_feature_is_named(features, words):
    with pytest.raises(InputError) as refusal:
        read(features)
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("size: 0", "it cannot be 0"),
        ("size: .nan", "it cannot be nan"),
        ("version: 3", "version 3 is newer"),
        ("feature: []\ncolour: red", "unknown key 'colour'"),
        ('{"version": 1}\n{"version": 1}\n', "holds 2 battlefields"),
    ],
)
def test_a_bad_file_is_refused(text, words):
    with pytest.raises(InputError, match=words):
        parse_battle(text.encode(), "file")


def test_a_stored_box_opens_and_is_judged():
    box = read_box(STORED / "box-1.yaml")
    judged = check_box(Request(box=box))
    sizes = [(4, 3), (4.445, 3.175), (4, 2.5), (3, 2.5), (7.5, 4), (15, 0.5), (17.5, 0.75)]
    assert [piece.size for piece in judged.pieces] == sizes
    assert [piece.piece for piece in judged.pieces if not piece.legal] == ["marsh, 30 x 16 cm"]
    assert judged.topographies == ("arable", "forest", "steppe", "tropical")
    assert check_box(Request(box=Box(pieces=box.lines))).pieces[1] == judged.pieces[1]


@pytest.mark.parametrize(
    ("piece", "asked", "legal"),
    [
        ("wood 20 x 16 cm", {}, True),
        ("wood 20.1 x 16 cm", {}, False),
        ("wood 30 x 24 cm", {"scale": "25mm"}, True),
        ("gully 180x60mm", {}, True),
        ("gully 180x60mm", {"edition": "2.2"}, False),
        ("river 60 x 4 cm", {}, True),
        ("river 60 x 4.1 cm", {}, False),
        ("river 60 x 4 cm", {"size": "16"}, False),
        ("road 60 x 3.9 cm", {}, True),
        ("road 60 x 4 cm", {}, False),
        ("waterway 60 x 12 cm", {}, True),
        ("waterway 60 x 12.1 cm", {}, False),
        ("waterway 60 x 3.9 cm", {}, False),
    ],
)
def test_which_owned_pieces_are_legal(piece, asked, legal):
    assert report(piece, **asked).legal == legal


@pytest.mark.parametrize(
    "piece", ["2 Woods 16x12cm", "2x wood: 160 × 120 mm", "2 x wood, 12 by 16", "2 woods 16,0 cm x 3 BW oval (pines)"]
)
def test_a_piece_is_read_as_people_type_it(piece):
    [read_piece] = report(piece).pieces
    assert (read_piece.count, read_piece.size) == (2, (4, 3))


@pytest.mark.parametrize(
    "piece", ["wood", "wood 16", "wood 0 x 3", "wood 16 x 12 yards", "tree 16 x 12", "0 woods 4 x 3"]
)
def test_a_bad_piece_is_refused(piece):
    with pytest.raises(InputError, match="entry 1"):
        report(piece)


@pytest.mark.parametrize("seed", range(4))
def test_battlefields_use_the_box_alone(seed):
    battle = battlefield(Request(box=read_box(STORED / "box-1.yaml"), seed=seed))
    owned = {"wood": (4, 3), "gentle hill": (4.445, 3.175), "plough": (4, 2.5), "hamlet": (3, 2.5)}
    for feature in battle.features:
        if feature.line:
            longest, width = {"road": (15, 0.5), "river": (17.5, 0.75)}[feature.kind]
            assert feature.width == width
            assert feature.shape.area <= longest * width + 0.01
        else:
            assert size_of(feature.shape).rectangle == pytest.approx(owned[feature.kind], abs=0.05)
    assert sum(feature.kind == "gentle hill" for feature in battle.features) <= 1


def test_a_box_gives_one_small_piece_and_says_when_it_is_short():
    small = Box(pieces=["3 woods 8 x 8 cm", "2 marshes 16 x 12 cm"])
    battle = battlefield(Request(topography="forest", box=small, place_all=True, seed=1))
    assert sorted(feature.kind for feature in battle.features) == ["marsh", "marsh", "wood"]
    with pytest.raises(NoBattlefieldError, match="the box cannot supply a legal choice: hilly terrain takes"):
        battlefield(Request(topography="hilly", box=small))
