"""`planner dba battlefield`, `check` and `box`, and what they draw."""

import json
import re
from pathlib import Path

from defusedxml.ElementTree import fromstring

from rules.dba.editions import LengthUnit, Scale
from tests.support.dba_terrain import block, line, oval, table
from ui.draw.dba.sheet import draw_sheet
from ui.draw.sheet import to_pdf
from ui.words.dba.battlefields import Tape, terrain_section

STORED = Path(__file__).parents[2] / "stored"
CROWDED = """
topography: forest
features:
  - {kind: wood, outline: [[1, 1], [4, 1], [4, 4], [1, 4]]}
  - {kind: marsh, outline: [[4.6, 1], [7, 1], [7, 4], [4.6, 4]]}
  - {kind: gentle hill, centre: [11, 11], size: [4, 3]}
"""


def set_up(*features, unit=LengthUnit.CM, scale=Scale.SMALL):
    battle = table(*features)
    return [item.text.replace("\u00a0", " ") for item in terrain_section(battle, Tape(unit, scale)).items]


def classes(svg):
    return [element.get("class") for element in fromstring(svg).iter() if element.get("class")]


def test_a_battlefield_is_a_battle_file_that_check_accepts(planner, tmp_path):
    code, out, _ = planner("dba battlefield --topography Arable --seed 7 --features 'bua, wood, road' --json")
    battle = json.loads(out)
    assert (code, battle["version"], battle["edition"], battle["size"], len(battle["rolls"])) == (0, 1, "3.0", 15, 3)
    assert all(each["quarter"] and ("outline" in each or "line" in each) for each in battle["features"])
    (tmp_path / "battle.json").write_text(out)
    code, out, _ = planner("dba check --json", tmp_path / "battle.json")
    assert (code, json.loads(out)["legal"], json.loads(out)["problems"]) == (0, True, [])


def test_a_tournament_has_a_line_a_file_and_a_page_for_each_table(planner, tmp_path):
    files = "--svg", tmp_path / "t.svg", "--pdf", tmp_path / "t.pdf", "--out", tmp_path / "t.yaml"
    code, out, _ = planner("dba battlefield --edition 2.2 --seed 1 --count 2 --json", *files)
    assert (code, [json.loads(each)["name"] for each in out.splitlines()]) == (0, ["Table 1", "Table 2"])
    assert sorted(path.name for path in tmp_path.iterdir()) == ["t-1.svg", "t-1.yaml", "t-2.svg", "t-2.yaml", "t.pdf"]
    assert re.search(rb"/Count (\d+)", (tmp_path / "t.pdf").read_bytes())[1] == b"2"
    assert planner("dba check", tmp_path / "t-2.yaml")[0] == 0


def test_the_answer_for_a_person(planner):
    code, out, _ = planner("dba battlefield --topography forest --features '3 woods' --wish fair --seed 2 --unit in")
    assert code == 0
    assert out.startswith("Forest battlefield: wood ×3.\nLegal in DBA 3.0. The board is 15 BW (23.6 in) square")
    assert "The best base edge has" in out


def test_an_illegal_choice_is_no_answer_and_a_misspelt_one_is_bad_input(planner):
    code, out, _ = planner("dba battlefield --features 'city, oasis, road' --json")
    assert (code, json.loads(out)["legal"]) == (1, False)
    assert "has no oasis" in json.loads(out)["problems"][0]["message"]
    assert "has no oasis" in planner("dba battlefield --features 'city, oasis, road'")[1]
    assert planner("dba battlefield --topography hily")[::2] == (
        2,
        "Error: topography: unknown topography 'hily'; did you mean 'hilly'?\n",
    )
    assert planner("dba battlefield --count 0")[0] == planner("dba battlefield --unit yards")[0] == 2


def test_keep_takes_its_table_from_the_file(planner, tmp_path):
    (tmp_path / "keep.yaml").write_text(
        "{topography: dry, size: 18, features: [{kind: oasis, centre: [4, 4], size: [4, 3]}]}"
    )
    battle = json.loads(planner("dba battlefield --seed 1 --json --keep", tmp_path / "keep.yaml")[1])
    assert (battle["topography"], battle["size"], battle["features"][0]["outline"][0]) == ("dry", 18, [6, 4])


def test_check_names_a_fault_and_marks_it(planner, tmp_path):
    (tmp_path / "battle.yaml").write_text(CROWDED)
    code, out, _ = planner("dba check", tmp_path / "battle.yaml", "--svg", tmp_path / "battle.svg")
    assert code == 1
    assert "1  Fault (gaps): The wood is 0.6 BW from the marsh; it needs 1." in out
    assert classes((tmp_path / "battle.svg").read_text("utf-8")).count("problem error") == 1


def test_check_under_the_other_edition(planner):
    code, out, _ = planner("dba check --edition 2.2 --json", STORED / "battle-1.yaml")
    verdict = json.loads(out)
    assert (code, verdict["edition"]) == (1, "2.2")
    assert any(
        each.startswith("a fault only in 2.2: the steep hill 'Beacon' overlaps") for each in verdict["differences"]
    )


def test_box(planner):
    code, out, _ = planner("dba box", STORED / "box-1.yaml")
    assert code == 1
    assert out.startswith("Legal in DBA 3.0: 8 of 9 pieces.")
    assert planner("dba battlefield --topography forest --box", STORED / "box-1.yaml")[0] == 0


def test_the_sheet_gives_distances_from_the_two_nearest_edges():
    wood = block("wood", 10, 2, 14, 5)
    assert set_up(wood) == [
        "Its outline is 8 cm from the south edge and 4 cm from the east edge. Size 16 × 12 cm, lying east–west."
    ]
    assert (
        "4.7 in from the south edge and 2.4 in from the east"
        in set_up(wood, unit=LengthUnit.INCH, scale=Scale.LARGE)[0]
    )
    assert "lying NW–SE" in set_up(oval("wood", 4, 4, 4, 2, angle=45))[0]


def test_the_sheet_measures_lines_and_shores_at_their_ends_and_bends():
    sea = {"kind": "waterway", "outline": [[0, 0], [15, 0], [15, 1], [0, 3]]}
    bent = line("road", [13, 0], [12.5, 2], [10, 4], [9.5, 9.5], [9, 15])
    lines = bent, line("river", [0, 5], [15, 5]), line("road", [0, 9], [6, 9])
    straight = "runs straight from point to point, in mm from the"
    assert set_up(sea, *lines, unit=LengthUnit.MM) == [
        f"Along the south edge. Its shore {straight} west and south edges: (0, 120), (600, 40).",
        f"20 mm wide. Its middle {straight} north and east edges: (0, 240), (440, 200), (520, 100), (600, 80).",
        "20 mm wide. Its middle is 200 mm from the south edge, all the way from west to east.",
        f"20 mm wide. Its middle {straight} west and north edges: (0, 240), (240, 240).",
    ]
    assert "in inches from the north and east edges: (0, 9.4)," in set_up(bent, unit=LengthUnit.INCH)[0]
    assert classes(draw_sheet(table(bent), LengthUnit.MM)).count("measured") == 4


def test_a_piece_s_title_is_its_name():
    battle = table(
        block("wood", 1, 1, 4, 4), block("wood", 9, 9, 12, 12, name="the Mt."), line("road", [7, 0], [7, 15])
    )
    titles = [item.title for item in terrain_section(battle, Tape(LengthUnit.CM, Scale.SMALL)).items]
    assert titles == ["First wood (bad going)", "Second wood 'the Mt.' (bad going)", "Road"]


def test_going_shows_as_a_pattern():
    legend = classes(draw_sheet(table(), LengthUnit.CM))
    for kind, pattern in [("wood", ["hatching"]), ("scrub", ["dots"]), ("gentle hill", [])]:
        drawn = classes(draw_sheet(table(oval(kind, 4, 4, 4, 3)), LengthUnit.CM))
        assert [each for each in ("hatching", "dots") if drawn.count(each) > legend.count(each)] == pattern


def test_a_name_stays_text_and_odd_shapes_can_be_drawn():
    name = '<script>#read("x")</script> Łąka'
    odd = oval("wood", 4, 4, 900, 0.01, name=name), block("city", -5, -5, 1, 1), line("river", [-9, 3], [1, 3], [1, 40])
    svg = draw_sheet(table(*odd, block("waterway", -1, -1, 16, 16), name=name), LengthUnit.BW)
    assert "<script" not in svg
    assert name in fromstring(svg)[0].text
    assert to_pdf([svg]).startswith(b"%PDF")
