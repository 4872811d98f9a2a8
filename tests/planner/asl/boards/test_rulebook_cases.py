"""The rulebook's own cases of sight, fire and special moves, on the publishers' boards."""

import pytest

from planner.asl import move
from tests.support.shots import only_shot, shot_on_path
from tests.support.sight import look
from tests.support.tables import real_game

FOUR_ENEMIES = ("H5", "J4", "G4", "K4")


@pytest.mark.parametrize(
    ("board", "enemy", "path", "modifier"),
    [
        (4, "S6", "S4 S3", -2),  # shellholes at 1 MF
        (3, "Z1", "AA2 BB1", -2),  # over the crest that the shot crosses
        (3, "Z1", "BB2 BB1", -1 + 1),
        (5, "G2", "H3 I4", -2),  # a road into woods
        (5, "I5", "H3 I4", -1 + 1),
        (5, "J4", "H3 I4", -1 + 1),
        (5, "I8", "I10 I9", -1 + 2),  # a road into a building
    ],
)
def test_the_modifier_on_a_path(real_boards, board, enemy, path, modifier):
    assert shot_on_path(real_game(real_boards, str(board), enemies=[enemy]), path).modifier == modifier


@pytest.mark.parametrize(
    ("board", "enemy", "target", "more", "firepower", "modifier"),
    [
        (3, "T3", "U3", {}, 8, -2),  # wall advantage
        (12, "O7@2", "O8", {}, 8, -2),  # over the hedge
        (12, "O7@2", "P8", {}, 4, -1 + 1),
        (2, "I8", "I9", {}, 8, -1 + 2 + 1),  # a wooden building in woods
        (1, "M6", "M7@2", {}, 4, -1 + 3),
        (4, "P5=2-2-8 + HMG", "P3", {}, 7, -2),
        (4, "P5", "P3", {"smoke": "P5"}, 4, -1 + 3),
        (4, "P5=4-6-7 + cx", "P2", {}, 4, -1 + 1),  # FFNAM and CX; P2 is not open ground
        (4, "P5", "P3", {"friends": ["P3=3 squads"]}, 4, -3),
    ],
)
def test_the_shot_at_a_location(real_boards, board, enemy, target, more, firepower, modifier):
    shot = only_shot(real_game(real_boards, str(board), enemies=[enemy], **more), target)
    assert (shot.firepower, shot.modifier) == (firepower, modifier)


@pytest.mark.parametrize(("board", "viewer", "target"), [(12, "BB4", "AA5"), (12, "E8", "E9@-1"), (5, "W2", "Y3")])
def test_no_sight_between_these_gullies(real_boards, board, viewer, target):
    assert look(real_game(real_boards, str(board)), viewer, target) is None


def rout(folder, board, start, enemies, target=None, **options):
    return move(real_game(folder, str(board), enemies=enemies), "rout", "squad", start, target, **options)


def ends(answer):
    return {way.to for way in answer.ways if "crawl" not in way.remark}


def test_grain_frees_a_broken_unit(real_boards):
    answer = rout(real_boards, 4, "Y5", ["U5"])
    assert answer.must is False
    assert next(way.checks for way in answer.ways if way.plan.steps[0].to == "Y4") == ()


def test_a_cx_squad_does_not_interdict(real_boards):
    fresh, tired = (rout(real_boards, 4, "L3", [enemy]) for enemy in ("L6=4-6-7", "L6=4-6-7 + cx"))
    assert (fresh.must, tired.must) == (True, True)
    assert (any(way.checks for way in fresh.ways), any(way.checks for way in tired.ways)) == (True, False)


def test_where_a_rout_may_end(real_boards):
    assert ends(rout(real_boards, 5, "L2", ["M2", "K2", "K4"])) == {"M4", "N3", "N4"}
    assert ends(rout(real_boards, 3, "M2", ["M3"])) >= {"M2@1", "N1@1"}
    assert ends(rout(real_boards, 1, "J2", FOUR_ENEMIES)) == {"K2", "J0"}


def test_surrender_and_no_quarter(real_boards):
    answer = rout(real_boards, 1, "I4", FOUR_ENEMIES)
    assert (answer.allowed, answer.surrenders_to) == (False, "J4")
    (check,) = rout(real_boards, 1, "I4", FOUR_ENEMIES, no_quarter=True).ways[0].checks
    assert [36 * chance for _, chance in check.fate] == pytest.approx([15, 6, 14, 1])


def test_a_dash_between_hedges(real_boards):
    [way] = move(real_game(real_boards, "4", enemies=["Y9=4-4-7"]), "dash", "squad", "CC8", "AA7").ways
    assert (way.plan.steps[0].to, way.plan.steps[0].fire[0].firepower) == ("BB7", 4 / 2)


def test_a_half_squad_overruns(real_boards):
    assert move(real_game(real_boards, "4", enemies=["L4=8-0"]), "overrun", "2-4-7", "L3").allowed
