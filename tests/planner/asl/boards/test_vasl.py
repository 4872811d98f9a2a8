"""The VASL reader, on archives painted for the test."""

import gzip
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from planner.asl import InputError, Library, Scenario, set_up
from planner.asl.boards.vasl.reader import read_board
from tests.support.archives import Painter, farm, java_stream, zipped
from tests.support.tables import refusal, step_mf


@pytest.fixture(scope="module")
def board():
    return read_board(farm().archive(children='<slopes><slope hex="A1" hexsides="2"/></slopes>')).board


def test_terrain_levels_and_hexsides(board):
    assert board.terrain == {
        "woods": ("B1", "B3", "B4"),
        "grain": ("D1",),
        "gully": ("D3", "E4", "F4"),
        "bridge": ("E4",),
    }
    assert board.levels == {-1: ("D3", "F4"), 0: ("E4",), 1: ("H1", "H2")}
    assert board.hexsides == {"wall": ("F1/F2",), "cliff": ("G1/H1",)}
    assert board.roads == {"dirt": (("E0", "E1", "E2", "E3", "E4", "E5"),)}
    assert (board.slopes, board.source) == (("A1",), "VASL board, version 1.5")


def test_buildings_and_lanes(board):
    (building,) = board.buildings
    assert (building.material, building.hexes, building.floors, building.stairs) == ("stone", ("H4", "H5"), 2, ("H4",))
    assert len(board.bypass["B1"]) == 6
    assert set(board.bypass["H4"]) == {"H3", "I4", "I5", "G5", "G4"}


def test_an_unknown_code_is_never_open_ground(board):
    assert board.unmodelled == {"scrub": ("C6",)}
    painter = Painter()
    painter.fill("C3", 250)
    assert read_board(painter.archive()).board.unmodelled == {"VASL terrain 250": ("C3",)}


def test_dips_rowhouses_paths_and_end_roads():
    painter = Painter()
    painter.fill("C1", level=1, scale=0.5)
    painter.fill("C2", level=1, scale=0.5)
    painter.line("E1 E2", 41, width=30)
    painter.hexside("E1", "E2", 77)
    painter.fill("G2", 60)
    painter.line("G1 G2", 70, width=3)
    painter.line("B3 C4", 66)
    painter.codes.paste(66, (0, 188, 57, 200))  # along the hexside A3/A4, into B3
    for name in ("A3", "A4"):
        painter.fill(name, 25, scale=0.7)
    table = set_up(Scenario(boards=["7"]), Library(uploads={"bd07": painter.archive()}))
    assert step_mf(table, "C1 C2") == [1 + 2]
    assert step_mf(table, "E1 E2") == [3]
    assert "only on the ground" in refusal(table, "E1@1 E2@1")
    assert step_mf(table, "G1 G2") == [1]
    assert step_mf(table, "B3 A3 A4 B3 A4") == [1, 2, 1, 1]


def test_a_negative_centre_shifts_the_names():
    assert read_board(Painter().archive('A1CenterX="-900" A1CenterY="-612.75"')).board.first_hex == "Q11"


def test_ill_formed_metadata_still_gives_its_first_tag():
    assert read_board(Painter().archive(children="<unclosed>")).board.name == "07"


def header(*sizes):
    return zipped({"LOSData": java_stream(struct.pack(">4i", *sizes))})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: farm().archive()[:-200], "cut short or damaged"),
        (lambda: b"7z\xbc\xaf\x27\x1c", "7-Zip"),
        (lambda: b"", "not a zip archive"),
        (lambda: zipped({"bd07.gif": b"GIF8"}), "no terrain data"),
        (lambda: zipped({"LOSData": b"plain"}), "damaged"),
        (lambda: zipped({"LOSData": gzip.compress(b"not Java")}), "not in VASL's format"),
        (lambda: zipped({"LOSData": gzip.compress(b"\xac\xed\x00\x05\x73")}), "unknown kind"),
        (lambda: zipped({"LOSData": java_stream(farm().terrain_data()[:-9])}), "cut short"),
        (lambda: header(33, 10, 2**30, 2**30), "claims a size"),
        (lambda: header(2**30, 10, 1800, 645), "claims a size"),
        (lambda: header(33, 10, -1800, -645), "claims a size"),
        (lambda: zipped({"LOSData": bytes(33_000_000)}), "claims a size"),
        (lambda: Painter().archive('hexWidth="wide"'), "hexWidth as 'wide'"),
        (lambda: Painter().archive('hexWidth="500"'), "do not fit"),
        (lambda: Painter().archive('altHexGrain="true"'), "geomorphic"),
    ],
)
def test_an_unusable_archive_is_refused_with_its_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read_board(content())


TINY = Painter(3, 1)


@given(st.lists(st.tuples(st.integers(0, 10**6), st.integers(0, 255)), min_size=1, max_size=5), st.booleans())
def test_damage_gives_a_board_or_our_own_error(damage, inside):
    content = bytearray(TINY.terrain_data() if inside else TINY.archive())
    for place, value in damage:
        content[place % (32 if inside and value % 2 else len(content))] = value
    try:
        board = read_board(zipped({"LOSData": java_stream(bytes(content))}) if inside else bytes(content)).board
    except InputError:
        return
    assert board.columns * board.rows <= 3
