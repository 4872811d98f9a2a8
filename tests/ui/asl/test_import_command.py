import json
from pathlib import Path

import pytest

from tests.support.saves import Save, SavedBoard, foxhole, leader, question_mark, squad, weapon


@pytest.fixture
def game(tmp_path):
    save = Save(SavedBoard("village", crop=(0, 0, 563, -1)))
    save.put("C5", squad("ru", "4-4-7"), weapon("ru", "MMG"), leader("ru", "7-0"))
    save.put("J9", squad("fi", "6-4-8").concealed("theirs"), question_mark("fi", "theirs"), foxhole())
    save.put((100, 100), squad("ru", "5-2-7"), squad("ru", "5-2-7"))
    return save.write(tmp_path / "game.vsav")


def test_import_as_json(planner, game):
    code, out, _ = planner("asl import --side allied --json", game)
    answer = json.loads(out)
    assert (code, answer["boards"]) == (0, ["village:A-K"])
    assert answer["counters"][0] == {
        "at": "C5",
        "side": "friend",
        "nation": "russian",
        "kind": "squad",
        "name": "4-4-7",
        "states": [],
        "carries": ["MMG"],
    }
    assert [(each["at"], each["side"], each["kind"], each["name"]) for each in answer["counters"][2:]] == [
        ("J9", "enemy", "unknown", "?"),
        ("J9", "none", "foxhole", "1S Foxhole"),
    ]


def test_import_reads_as_a_player_would_say_it(planner, game):
    _, out, _ = planner("asl import --side russian --entry north", game)
    for words in ("The Russian side has 2 units on 1 board", "4-4-7 + MMG, 7-0", "entrenched ?", "north  2 × 5-2-7"):
        assert words in out


def test_the_written_position_answers_as_the_save_does(planner, game, tmp_path):
    position = tmp_path / "position.yaml"
    assert planner("asl import --side russian --out", position, game)[0] == 0
    question = "asl route --from C5 --to E4 --json --scenario"
    code, out, _ = planner(question, game, "--side", "russian")
    assert (code, out) == planner(question, position)[:2]
    assert json.loads(out)["mf"] == 1 + 1  # D4 and E4, along the road
    assert "MMG (5 PP)" in out


def test_waiting_units_enter_by_their_edge(planner, game, tmp_path):
    position = tmp_path / "position.yaml"
    planner("asl import --side russian --entry west --out", position, game)
    code, out, _ = planner("asl route --from west --to B5 --scenario", position)
    assert code == 0
    assert "5-2-7 #2" in out


@pytest.mark.parametrize("command", ["import", "route --from C5 --to E4 --scenario"])
def test_without_a_side_the_nations_are_named(planner, game, command):
    code, out, error = planner(f"asl {command}", game)
    assert (code, out) == (2, "")
    assert "has finnish and russian units; say which side you play" in error


def test_the_save_is_never_overwritten(planner, game):
    before = game.read_bytes()
    assert planner("asl import --side russian --out", game, game)[0] == 2
    assert game.read_bytes() == before


def test_a_save_without_boards_can_be_listed_but_not_played_on(planner, tmp_path):
    empty = Save().write(tmp_path / "empty.vsav")
    assert json.loads(planner("asl import --json", empty)[1])["boards"] == []
    assert "has no boards" in planner("asl route --from C5 --to E4 --scenario", empty)[2]


def test_a_stored_log_opens_whole(planner):
    _, out, _ = planner("asl import --side russian --json", Path(__file__).parents[2] / "stored" / "game-1.vlog")
    read = [(each["at"], each["name"], each["carries"]) for each in json.loads(out)["counters"]]
    assert read == [("I5", "4-4-7", ["LMG"]), ("M5", "?", []), ("M5", "1S Foxhole", [])]
