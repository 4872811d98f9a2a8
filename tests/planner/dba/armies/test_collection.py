"""A player's collection in its layouts, and an army by its number."""

import json

import pytest

from planner.dba import InputError, find_army, own_armies
from planner.files.tables import Table
from rules.errors import collected_notes
from tests.support.real_data import DATA

HEADER = ["Book", "Army", "Var", "Army Name", "Topography", "Agg", "General", "1", "2", "3", "Enemies", "Allies"]
ROWS = [
    [3, 95, "a", "Marsh Folk", "Littoral", 0, "LH or Cv", "8x3Ax", None, "3xPs or 3Bw", "III/96", "III/96"],
    [3, 96, None, "Horse Lords", "Steppe", 4, "1xCv (Gen)", "11xLH", None, None, None, None],
]
LINES = [
    ("3.0", "II/3", "Threes", "12xSp"),
    ("2.2", "II/33", "Old Romans", "12x4Bd"),
    ("3.0", "II/33", "New Romans", "11x4Bd, 1xPs"),
    ("3.0", "II/5a", "Spartans", "12xSp"),
    ("3.0", "II/5b", "Athenians", "12xSp"),
    ("3.0", "I/7c", "Libyans", "12xPs"),
    ("3.0", "II/58", "Alans 50-400AD", "12xLH"),
    ("3.0", "II/58", "Alans 401-1500AD", "12x3Kn"),
]


@pytest.fixture
def own(tmp_path):
    rows = (json.dumps(dict(zip(("edition", "id", "title", "list"), line, strict=True))) for line in LINES)
    (path := tmp_path / "mine.jsonl").write_text(
        "\r\n".join(["# My armies", *rows, "", ""]), encoding="utf-8-sig", newline=""
    )
    return own_armies(path)


@pytest.mark.parametrize("name", ["mine.csv", "mine.xlsx"])
def test_a_sheet_with_an_entry_in_each_column(tmp_path, name):
    content = Table("Armies", HEADER, ROWS).as_file(name)
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    first, second = (find_army(number, own=own_armies(tmp_path / name)) for number in ("III/95a", "3/96"))
    assert (first.name, first.topography, first.aggression) == ("III/95a Marsh Folk", "littoral", 0)
    assert (str(first), first.allies) == ("1xLH or Cv (Gen), 8x3Ax, 3xPs or 3Bw", ())
    assert str(second) == "1xCv (Gen), 11xLH"


@pytest.mark.parametrize(
    ("typed", "edition", "name"),
    [
        *((typed, None, "II/33 New Romans") for typed in ("II/33", "ii/33", "II 33", "2/33", "Book II-33", "II / 33 ")),
        ("II/33", "2.2", "II/33 Old Romans"),
        ("II/3", None, "II/3 Threes"),
        ("II/5 B", None, "II/5b Athenians"),
        ("I/7", None, "I/7c Libyans"),
        ("II/58 401", None, "II/58 Alans 401-1500AD"),
        ("II/33 Mine: 1xCv (Gen), 11xSp", None, "II/33 Mine"),
    ],
)
def test_an_army_by_its_number(own, typed, edition, name):
    assert find_army(typed, edition, own=own).name == name


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("II/5", "could be 'II/5a Spartans' or 'II/5b Athenians'"),
        ("II/5z", "no army II/5z; it has II/5a and II/5b"),
        ("IV/33", "no army IV/33$"),
    ],
)
def test_a_number_that_names_no_one_army(own, typed, message):
    with pytest.raises(InputError, match=message):
        find_army(typed, own=own)


def test_a_number_needs_a_collection():
    with pytest.raises(InputError, match="open your own collection"):
        find_army("II/33")


@pytest.mark.parametrize(
    ("line", "message"), [('{"title": "Cut', "this is not one army"), ('{"title": "A"}', "an army needs a name and")]
)
def test_a_damaged_line_is_named(tmp_path, line, message):
    (path := tmp_path / "mine.jsonl").write_text(f'{{"title": "Whole", "list": "12xSp"}}\n{line}\n')
    with pytest.raises(InputError, match=f"mine.jsonl, line 2: {message}"):
        own_armies(path)


@pytest.mark.parametrize("name", ["mine.json", "mine.jsonl"])
@pytest.mark.parametrize("indent", [None, 2])
def test_one_json_list_is_a_collection_too(tmp_path, own, name, indent):
    armies = [dict(zip(("edition", "id", "title", "list"), line, strict=True)) for line in LINES]
    (path := tmp_path / name).write_text(json.dumps(armies, indent=indent))
    assert [army.text for army in own_armies(path)] == [army.text for army in own]
    path.write_text(json.dumps([*armies[:1], {"title": "A"}], indent=indent))
    with pytest.raises(InputError, match=f"{name}, entry 2: an army needs a name and a list"):
        own_armies(path)


@pytest.mark.parametrize(("name", "text"), [("mine.jsonl", ""), ("mine.csv", "name,list\n")])
def test_a_collection_without_armies_gets_a_note(tmp_path, name, text):
    (path := tmp_path / name).write_text(text)
    with collected_notes() as notes:
        assert own_armies(path) == []
    assert notes == [f"{path} holds no armies"]


@pytest.mark.skipif(not (DATA / "dba/armies.jsonl").is_file(), reason="the real army lists are not at hand")
def test_the_real_collection():
    own = own_armies(DATA / "dba/armies.jsonl")
    assert len(own) == 1199
    assert [find_army("II/33", edition, own=own).aggression for edition in ("3.0", "2.2")] == [3, 1]
