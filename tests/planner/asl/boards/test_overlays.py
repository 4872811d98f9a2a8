"""Overlays: painted ones, which run everywhere, and VASL's own."""

import io
import os
import random
import re
import struct
from functools import cache

import pytest
from PIL import Image

from planner.asl import InputError, Library, Scenario, set_up
from planner.asl.boards.vasl.colours import INK, MEANINGS
from tests.support.archives import (
    DIRT,
    GULLY,
    LEVEL_0,
    LEVEL_1,
    ORCHARD,
    STAIRWELL,
    STONE,
    WOODS,
    OverlayPainter,
    Painter,
    overlay_archive,
    zipped,
)
from tests.support.real_data import MORE_BOARDS
from tests.support.sight import look
from tests.support.tables import step_mf
from ui.words.asl.terrain import describe_hex


@cache
def board():
    """A road runs down column E, past a hut in C3 with a hedge on its south side. G2 and G3 are a hill."""
    painter = Painter()
    painter.line("E0 E1 E2 E3 E4 E5", 65)
    painter.fill("C3", 50, scale=0.5)
    painter.hexside("C3", "C4", 73)
    painter.hexside("C4", "B3", 73)
    painter.line("G2 G3", level=1, width=70)
    return painter.archive()


@cache
def archives():
    two_woods = {"a": "B2 B1", "d": "D1 D2"}
    return {
        "ovrWD": overlay_archive(
            wd1a=OverlayPainter("B2").fill("B2", WOODS, 0.7),
            **{f"wd2{way}": OverlayPainter(hexes).fill(hexes[3:], WOODS, 0.7) for way, hexes in two_woods.items()},
        ),
        "ovrO": overlay_archive(o1a=OverlayPainter("B2").line("A2 B2", ORCHARD, 8)),
        "ovrX": overlay_archive(
            x1a=OverlayPainter("B2").fill("B2", STONE, 0.5),
            x2a=OverlayPainter("B2 B1").line("B1 B2", STONE, 30).fill("B1", STONE, 0.4).fill("B2", STONE, 0.4),
            x2d=OverlayPainter("D1 D2").line("D1 D2", STONE, 30).fill("D2", STAIRWELL, 0.1),
            x3a=OverlayPainter("B2").fill("B2", (1, 2, 3), 0.9),
            x4a=OverlayPainter("B2").fill("B2", (1, 2, 3), 0.8).fill("B2", LEVEL_0, 0.7),
            x5a=OverlayPainter("B2").fill("B2", (230, 192, 16), 0.8),
        ),
        "ovrHI": overlay_archive(
            "hi1 b2;b1;c1;d1;d2;c3\nhi2 c2;b1;c1;d1;d2;c3\nhi3 b2",
            hi1a=OverlayPainter("B2 B1", LEVEL_1).fill("B1", WOODS, 0.7),
            hi1d=OverlayPainter("D1 D2", LEVEL_1).line("D1 D2", GULLY, 24).fill("D2", GULLY, 0.3),
            hi2a=OverlayPainter("C2").line("C1 C3", DIRT, 12),
            hi4a=OverlayPainter("B2"),
        ),
    }


def table(*overlays, row="7", terrain=(), **uploads):
    library = Library(uploads={"bd07": board()} | archives() | uploads)
    return set_up(Scenario(boards=[row], changes={"overlays": overlays, "terrain": terrain}), library)


def holds(game, *names):
    area = game.situation.map
    return [describe_hex(area, area.hex(name)).partition(": ")[2].partition("; bypass")[0] for name in names]


def test_an_overlay_replaces_the_terrain_and_the_hexsides_that_it_covers():
    assert holds(table(), "C3", "C4") == ["wooden building; hedge to C4", "open ground; hedge to C3, B3"]
    assert holds(table("o1 C3"), "C3", "C4") == ["orchard", "open ground; hedge to B3"]


def test_a_covered_road_ends_at_the_overlay_unless_that_has_its_own():
    assert step_mf(table("wd1 E3"), "E1 E2 E3") == [1, 2]
    assert holds(table("wd1 E3"), "E2") == ["open ground; dirt road to E1"]
    assert holds(table("hi2 E3"), "E3") == ["open ground; dirt road to E2, E4"]


def test_the_two_hexes_give_the_direction_on_the_unturned_board():
    assert holds(table("wd2 B3 B2"), "B2", "B4") == ["woods", "open ground"]
    assert holds(table("WD2 b3-b4", row="7:A-D:flip"), "B2", "B4") == ["open ground", "woods"]


def test_a_later_overlay_covers_an_earlier_one_and_changes_act_on_both():
    assert holds(table("wd1 B2", "o1 B2", "wd1 B5", terrain=["woods to brush"]), "B2", "B5") == ["orchard", "brush"]


def test_lines_of_sight_see_the_overlay():
    lines = [("C1", "C5"), ("B1", "B5"), ("D1", "D5")]
    assert [look(table(), *ends) for ends in lines] == [None, 0, 0]
    # Only the west of the orchard has trees, but it fills its hex (B.6).
    assert [look(table("o1 C3", "wd1 B2", "hi1 D3 D2"), *ends) for ends in lines] == [1, None, None]


def test_levels_come_from_the_colours():
    assert holds(table("hi1 B3 B2"), "B2") == ["woods, level 1"]
    assert holds(table("hi1 B1 B2"), "B2")[0].startswith("gully; ground at level 1")  # a level below its banks
    assert holds(table("wd1 G2"), "G2")[0].partition(";")[0] == "woods"
    assert holds(table("wd1 G2 keep levels"), "G2") == ["woods, level 1"]


def test_the_floors_of_a_building_follow_from_its_size_and_its_stairwell():
    assert holds(table("x1 H5", "x2 B2 B1", "x2 F4 F5"), "H5", "B1", "F4", "F5") == [
        "stone building",
        "stone building (1 upper floor, stairs)",
        "stone building (2 upper floors, no stairs)",
        "stone building (2 upper floors, stairs)",
    ]


def test_what_is_not_modelled_is_named_with_its_hexes_if_they_are_in_play():
    overlays = "x5 B2", "x3 B4", "x4 D5", "x5 H5"
    area = table(*overlays, row="7:A-F").situation.map
    assert area.warnings == (
        "On board 7, overlay x5 has sand, which is not modelled: B2.",
        "On board 7, overlay x3 has unknown terrain, which is not modelled: B4.",
        "On board 7, overlay x4 has colours that are not known, so check what is read in these hexes: D5.",
    )


def test_the_picture_shows_the_overlay_and_the_changes():
    def colours(game):
        image = Image.open(io.BytesIO(game.boards[0].artwork[1])).convert("RGB")
        return image.getpixel((56, 129)), image.getpixel((56, 101))  # the centre of B2, and near its rim

    assert colours(table("wd1 B2")) == (WOODS, LEVEL_0)
    assert colours(table("wd1 B2", terrain=["woods to grain", "level 0 to level 1"])) == ((255, 240, 111), LEVEL_1)


def huge_gif():
    gif = OverlayPainter("B2").gif()
    return gif[:6] + struct.pack("<2H", 60_000, 60_000) + gif[10:]


@pytest.mark.parametrize(
    ("overlay", "archive", "message"),
    [
        ("wd9 B2", None, "board 7: overlay wd9 B2: its archive has no such overlay"),
        ("wd2 B2", None, "name the two on which its hexes 1 and 2 lie"),
        ("wd2 B2 B4", None, "not adjacent"),
        ("wd2 B2 C2", None, "only with its hex 2 to the north or south"),
        ("wd1 Z9", None, "lies off the board"),
        ("hi4 B2", None, "does not say where"),
        ("wd1", None, "is not an overlay"),
        ("wd1 B2", lambda: b"<html>", "not a zip archive of overlays"),
        ("wd1 B2", lambda: archives()["ovrWD"][:200], "cut short or damaged"),
        ("wd1 B2", lambda: zipped({"data": ""}), "no picture of an overlay"),
        ("wd1 B2", lambda: zipped({"ovrwd1a.gif": "text"}), "ovrwd1a.gif is not a picture"),
        ("wd1 B2", lambda: zipped({"ovrwd1a.gif": OverlayPainter("B2").gif()[:300]}), "ovrwd1a.gif is damaged"),
        ("wd1 B2", lambda: zipped({"ovrwd1a.gif": huge_gif()}), "60000 × 60000 pixels; the most is 4,000,000"),
        ("wd1 B2", lambda: zipped({"ovrwd1a.gif": bytes(9_000_000)}), "9,000,000 bytes; the most is 8,000,000"),
    ],
)
def test_an_overlay_that_cannot_be_laid(overlay, archive, message):
    with pytest.raises(ValueError, match=message):
        table(overlay, **({"ovrWD": archive()} if archive else {}))


def test_an_overlay_needs_a_vasl_board():
    with pytest.raises(InputError, match="only on a VASL board"):
        table("wd1 B2", row="village")


@pytest.mark.parametrize("seed", range(int(os.environ.get("PLANNER_TEST_SEEDS", "3"))))
def test_a_damaged_picture_gives_a_map_or_our_own_error(seed):
    dice, gif = random.Random(seed), bytearray(OverlayPainter("B2").fill("B2", WOODS, 0.7).gif())
    for _ in range(3):
        gif[dice.randrange(dice.choice([60, len(gif)]))] = dice.randrange(256)
    try:
        cells, refusal = table("wd1 B2", ovrWD=zipped({"ovrwd1a.gif": bytes(gif)})).situation.map.cells, ""
    except InputError as error:
        cells, refusal = {}, str(error)
    assert len(cells) == 5 * 6 + 4 * 7 or refusal.startswith("board 7: overlay wd1 B2: it")


def test_three_real_overlays_on_board_57(real_boards):
    def covers(*overlays):
        scenario = Scenario(boards=["57:A-P:flip"], changes={"overlays": overlays})
        area = set_up(scenario, Library(boards_dir=MORE_BOARDS)).situation.map
        return {area.name(hex): "building" if cell.house else cell.cover for hex, cell in area.cells.items()}

    changed = dict(covers("o5 h4 g4", "wd3 d4 c4", "o1 f4 f4").items() - covers().items())
    orchards, woods = ["G4", "H3", "H4", "I3", "I4", "F4"], ["C4", "D3", "D4"]
    assert changed == dict.fromkeys(orchards, "orchard") | dict.fromkeys(woods, "woods")


def test_our_colours_mean_what_they_do_in_vasl(real_boards):
    text = (real_boards / "SharedBoardMetadata.xml").read_text("utf-8")
    names = {int(code): name for name, code in re.findall(r'<terrainType name="([^"]+)"\s+typeCode="(\d+)"', text)}
    names |= {int(code): name for code, name in re.findall(r'<terrainType typeCode="(\d+)"\s+name="([^"]+)"', text)}
    pattern = r'red="(\d+)"\s+green="(\d+)"\s+blue="(\d+)"\s+terrain="([^"]+)"\s+elevation="([^"]+)"'
    theirs = {(tuple(map(int, found[:3])), *found[3:]) for found in re.findall(pattern, text)}
    slip = (83, 98, 51)  # VASL gives its orchard of level 5 as level 4
    for colour, (code, level) in MEANINGS.items():
        levels = {said for other, terrain, said in theirs if (other, terrain) == (colour, names[code])}
        assert levels, colour
        assert level is None or str(level) in levels or colour == slip, colour
    assert {(colour, "UNKNOWN", "UNKNOWN") for colour in INK} <= theirs
