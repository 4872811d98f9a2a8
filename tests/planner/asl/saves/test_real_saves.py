"""Facts about real saves, which another decoder has read from them."""

from collections import Counter
from functools import cache

import pytest

from planner.asl import Library, set_up
from planner.asl.saves.boards import read_boards
from planner.asl.saves.opening import nations_in, open_save
from planner.asl.saves.vassal.container import game_text
from planner.asl.saves.vassal.replay import replay
from planner.asl.saves.vassal.splitting import commands, nested_items, split
from tests.support.saves import SAVES_BOARDS, at, packed, real_save, warned

HAZMO, STALINGRAD = "hazmo-52-midgame.vsav", "streets-of-stalingrad.vsav"
LIBRARY = Library(boards_dir=SAVES_BOARDS)


@cache
def table(name):
    return replay(game_text(real_save(name).read_bytes()))


@cache
def imported(name, side):
    """Only the game in progress is given its boards. The others show that an import can do without."""
    return open_save(real_save(name).read_bytes(), name, side, LIBRARY if name == HAZMO else None)


def names_at(replayed, x, y):
    return [face.name for pile in replayed.piles if (pile.x, pile.y) == (x, y) for face in pile.faces]


def waiting(name, side):
    return Counter(each.name for each in imported(name, side).waiting)


@pytest.mark.parametrize(
    ("name", "rows", "in_window", "on_boards"),
    [
        (HAZMO, ["69:A-P:flip", "57:A-P:flip"], 130, 77),
        (STALINGRAD, ["1"], 342, 121),
        ("hill-621.vsav", ["2", "4", "3"], 163, 0),
        ("hill-621-legacy.vsav", ["2", "4", "3"], 161, 0),
        ("labels.vsav", ["0"], 10, 4),
        ("hip-concealed.vsav", [], 4, 0),
        ("basic.vsav", [], 23, 0),
        ("extensions-bfp.vsav", [], 4, 0),
        ("empty.vsav", [], 0, 0),
        ("full.vlog", [], 1, 0),
        ("custom-labels.vlog", [], 1, 0),
    ],
)
def test_boards_and_counters_of_every_file(name, rows, in_window, on_boards):
    piles, layout = table(name).piles, read_boards(table(name).boards, Library())
    assert sum(len(pile.faces) for pile in piles) == in_window
    assert sum(len(pile.faces) for pile in piles if layout.spot(pile.x, pile.y)) == on_boards
    answer = imported(name, "russian").as_json()
    assert answer["boards"] == rows
    assert "secret-" not in str(answer)


def test_hexes_have_the_names_that_vasl_gave_them():
    """Each counter remembers the pixel that it came from, and VASL's name for that place."""
    layout, pairs = read_boards(table(HAZMO).boards, LIBRARY), []
    for command in commands(game_text(real_save(HAZMO).read_bytes())):
        if "OldLocationName" in command:
            words = split(nested_items(split(command, "/")[3])[-1], ";")[5:]
            old = dict(zip(words[::2], words[1::2], strict=False))
            if old.get("OldMap") == "Main Map" and old["OldLocationName"]:
                pairs.append((layout.spot(int(old["OldX"]), int(old["OldY"])), old["OldLocationName"]))
    boards = {board.label: board for board in layout.placements}
    assert len(pairs) == 107
    for spot, name in pairs:
        if name == "offboard":
            assert spot is None
        else:
            board = boards[name[:2]]
            theirs = {board.to_map(board.grid.locate(each)) for each in name[2:].split("/")}
            assert {spot.hex, spot.beyond} - {None} == set(filter(layout.in_play, theirs))


@pytest.mark.parametrize(
    ("side", "place", "stack"),
    [
        ("russian", "57E8", ["friend half-squad 3-2-8 broken DM + LMG"]),
        ("russian", "57G2", ["friend squad 4-4-7 concealed"] * 2),
        ("finnish", "57G2", ["enemy unknown ? concealed"]),
        ("russian", "57G3", ["friend squad 4-4-7 + MMG", "friend leader 7-0", "friend squad 4-4-7 + LMG"]),
        (
            "russian",
            "57G9",
            [
                "none weapon MMG",
                "friend half-squad 2-3-7 in-melee",
                "friend commissar 10-0 in-melee",
                "enemy half-squad 2-4-8 in-melee",
            ],
        ),
        (
            "russian",
            "57H8",
            ["friend squad 4-4-7 entrenched", "friend leader 8-0 entrenched", "none foxhole 1S Foxhole"],
        ),
        (
            "russian",
            "57H9",
            ["none weapon 50* MTR", "enemy squad 6-4-8 entrenched + LMG (r)", "none foxhole 1S Foxhole"],
        ),
        ("finnish", "57H10", ["friend squad 6-4-8 broken", "friend leader 9-1 broken + DC", "friend squad 8-3-8"]),
        ("russian", "57I2", ["none foxhole 1S Foxhole"]),
        ("russian", "57K3", ["friend gun 37L AT PTP obr. 30", "friend crew 2-2-8"]),
        ("finnish", "69F1", ["enemy vehicle T-26 M33 buttoned-up"]),
        ("russian", "69H1", ["enemy squad 6-4-8 pinned"]),
        ("finnish", "69J1", ["friend squad 6-4-8 concealed + LMG"]),
        ("russian", "69J1", ["enemy unknown ? concealed"]),
        ("finnish", "69K7", ["friend crew 2-2-8 concealed", "friend leader 9-0 + DC"]),
        ("russian", "69K7", ["enemy unknown ? concealed", "enemy leader 9-0 + DC"]),
    ],
)
def test_stacks_of_the_game_in_progress(side, place, stack):
    assert at(imported(HAZMO, side), place) == stack


def test_details_of_the_game_in_progress():
    answer = imported(HAZMO, "finnish")
    lowest = {each.at: each for each in reversed(answer.counters)}
    assert (lowest["57E8"].broken_morale, lowest["57H10"].broken_morale) == (7, 8)
    assert [(lowest[at].facing, lowest[at].turret_facing) for at in ("57K3", "69F1", "69G2")] == [
        (1, None),
        (4, 4),
        (5, 4),
    ]
    assert warned(answer, "not modelled", "Skis in", "57E8", "57G9", "57H10", "69K7", "FI Sniper in 69K7", "57I2")
    assert warned(answer, "weather", "Ground Snow")
    assert answer.turn == "Allied Turn 3 - CCPh"
    assert answer.scenario.changes.boards["57"].overlays == ("o5 H4 G4", "wd3 D4 C4", "o1 F4")
    situation = set_up(answer.scenario, LIBRARY).situation
    [finn] = situation.friends_at[situation.map.location("69J1")]
    assert finn.items[0].fires_as[:2] == (2, 6)  # the Russian LMG, and not the Finnish 3-8
    assert nations_in(real_save(HAZMO).read_bytes(), HAZMO, LIBRARY) == ("finnish", "russian")


def test_set_up_files_have_their_units_waiting():
    german, russian = waiting(STALINGRAD, "german"), waiting(STALINGRAD, "russian")
    assert [german["4-6-7"], german["8-3-8"]] == [26, 6]
    assert [russian["5-2-7"], russian["4-4-7"], russian["6-2-8"]] == [26, 21, 12]
    marks = Counter(face.nation_code for pile in table(STALINGRAD).piles for face in pile.faces if face.name == "?")
    assert marks == {"ge": 12, "ru": 18}
    assert warned(imported(STALINGRAD, "german"), "perimeter", "E5/F5")
    assert warned(imported(STALINGRAD, "german"), "perimeter", "H5/I6")
    for name in ("hill-621.vsav", "hill-621-legacy.vsav"):
        assert [waiting(name, "russian")[unit] for unit in ("4-4-7", "5-2-7", "T-34 M43")] == [24, 24, 6]
        assert names_at(table(name), 148, 2230) == ["9-1"]
    assert waiting("hill-621.vsav", "german")["4-6-7"] == 8


def test_the_small_saves():
    labels = imported("labels.vsav", None)
    assert [at(labels, place) for place in ("B1", "C2", "D1", "E2")] == [
        ["friend squad 8-3-8"],
        ["none weapon HMG"],
        ["friend gun 81* MTR GrW 34"],
        ["friend vehicle PzKw VG buttoned-up"],
    ]
    pixels = (125, 199), (182, 199), (478, 91), (480, 194)
    assert [names_at(table("basic.vsav"), *pixel) for pixel in pixels] == [
        ["2-2-6 Chs"],
        ["6+1"],
        ["Wire"],
        ["Roadblock ca4"],
    ]
    assert [
        (each.nation, each.name)
        for each in imported("extensions-bfp.vsav", "japanese").waiting
        if each.kind == "vehicle"
    ] == [("japanese", "NC-27M Otsu(f)")]


def test_each_side_sees_only_its_own_concealed_and_hidden_tank():
    german, russian = imported("hip-concealed.vsav", "german"), imported("hip-concealed.vsav", "russian")
    assert [(each.name, each.states) for each in german.waiting] == [("PzKw VIE", ("concealed", "buttoned-up"))]
    assert [(each.name, each.states) for each in russian.waiting] == [
        ("SU-152", ("concealed", "buttoned-up", "hidden"))
    ]
    assert "SU-152" not in repr(german)
    assert "VIE" not in repr(russian)


def test_logs_are_played_to_their_end():
    def at_start(name):
        return replay(game_text(packed(game_text(real_save(name).read_bytes()).partition("end_save")[0] + "end_save")))

    assert names_at(at_start("full.vlog"), 187, 160) == ["Axis Turn 1 - RPh"]
    assert names_at(table("full.vlog"), 187, 160) == ["Axis Turn 1 - DFPh"]
    assert [pile[:2] for pile in at_start("custom-labels.vlog").piles] == [(165, 118)]
    assert [pile[:2] for pile in table("custom-labels.vlog").piles] == [(168, 115)]
