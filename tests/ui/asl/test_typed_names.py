"""Where two half hexes meet, the words of an answer use the name that the player typed."""

import json

import pytest


@pytest.fixture
def two_boards(tmp_path):
    """Board 8 lies south of board 7, so 7B3 and 8B0 are the halves of one hex."""
    options = []
    for name in ("7", "8"):
        (path := tmp_path / f"{name}.yaml").write_text("columns: 5\nrows: 3\n")
        options += ["--board", path]
    return options


@pytest.mark.parametrize(("typed", "other"), [("7B3", "8B0"), ("8B0", "7B3")])
@pytest.mark.parametrize(
    "question",
    [
        "los --from {}",
        "los --from 7B1 --to {}",
        "route --from {} --to 8B2",
        "route --from 8B2 --to {}",
        "reach --from {}",
        "cost 8B1 {} 7B2",
        "fire --enemy 8B2 --to {}",
        "fire --enemy {} --to 8B2",
        "move assault --from {}",
        "plan --friend {0} --send {0}=8B1",
    ],
)
def test_a_hex_on_a_seam_is_called_as_it_was_typed(planner, two_boards, question, typed, other):
    code, output, _ = planner(f"asl {question.format(typed)}", *two_boards)
    assert (code, typed in output, other in output) == (0, True, False)


def test_a_drawing_is_headed_by_the_typed_name_and_a_script_gets_the_first(planner, two_boards, tmp_path):
    drawing = tmp_path / "sight.svg"
    answer = json.loads(planner("asl los --from 8b0 --to 8B2 --json --svg", drawing, *two_boards)[1])
    assert answer["start"] == "7B3"
    assert "8B0 sees 8B2" in drawing.read_text("utf-8")
