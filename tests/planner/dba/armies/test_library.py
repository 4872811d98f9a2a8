"""Armies by name, in files and in sheets."""

from pathlib import Path

import pytest

from planner.dba.armies.library import find_army, own_armies, samples
from planner.dba.armies.report import listing, report_on
from rules.dba.editions import Edition
from rules.dba.features.topographies import Topography
from rules.errors import InputError, collected_notes

STORED = Path(__file__).parents[3] / "stored"
SHEET = """My armies;;;;
No;Army;Home terrain;Ag;Troops;Notes
II/1;Early Gauls;Arable or Forest;3;1xLCh (Gen), 2xCv, 8x4Wb, 1xPs;painted
II/2;Late Gauls;Hilly;0;1xCv (Gen), 2xCv, 8x4Wb, 1xPs
II/3;Saracens;Dry;1;"1xLH (Gen)
11xLH"
II/4;Slips;Dry;1;1xCvor LH (Gen), 11xLH
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mine.csv").write_bytes(SHEET.encode("utf-16"))
    (tmp_path / "pasted.txt").write_text(
        "My Vikings\r\n1 x General (4Bd)\r\n11 x hird (4Bd)\r\nTerrain: Littoral", "utf-8"
    )
    (tmp_path / "picts.yaml").write_text(
        "aggression: 2\nlist:\n  - 1xLCh (Gen)\n  - 11x3Pk\nallies: germans\n", "utf-8"
    )
    return tmp_path


@pytest.mark.parametrize("edition", Edition)
def test_every_sample_is_a_legal_army_that_needs_no_assumption(edition):
    for text, _ in samples():
        report = report_on(find_army(text.name, edition))
        assert (report.legal, report.sample, report.notes) == (True, True, ())
        assert "our sample" in report.summary
        assert report.topography in set(Topography)


def test_a_name_is_forgiving():
    assert {find_army(name).name for name in ("anglo saxon", "ANGLO-SAXONS", "saxons")} == {"Anglo-Saxons"}


def test_a_players_armies_come_before_the_samples(folder):
    own = own_armies(folder)
    assert [str(find_army(name, own=own)) for name in ("Saracens", "my vikings")] == [
        "1xLH (Gen), 11xLH",
        "1x4Bd (Gen), 11x4Bd",
    ]
    gauls = find_army("II/1", own=own)
    assert (gauls.name, gauls.topography, gauls.aggression) == ("II/1 Early Gauls", "arable", 3)
    assert "'Arable or Forest' is taken as arable" in gauls.notes[0]
    assert not report_on(find_army("Saracens", own=own)).sample


def test_the_environment_may_name_the_folder(folder, monkeypatch):
    monkeypatch.setenv("PLANNER_ARMIES", str(folder))
    assert len(own_armies()) == 6


def test_files(folder):
    assert find_army("mine.csv:late gauls", folder=folder).aggression == 0
    assert find_army("pasted.txt", folder=folder).topography == "littoral"
    picts = find_army("picts.yaml", folder=folder)
    assert (picts.name, picts.allies[0].name, picts.own_size) == ("picts", "Germans", 9)


def test_one_bad_row_spoils_only_itself(folder):
    problems = [row.problem for row in listing(own_armies(folder / "mine.csv"), None)]
    assert problems[:3] == [""] * 3
    assert "row 6: column 3: 'Cvor'" in problems[3]


def test_an_address_can_name_no_file(folder):
    with pytest.raises(InputError, match="no such file"):
        find_army(str(folder / "picts.yaml"), folder=None)


def test_stored_files_still_open():
    army = find_army(str(STORED / "dba-army-1.yaml"))
    assert (army.name, army.edition, army.aggression, army.allies[0].topography) == ("Hill tribes", "3.0", 1, "steppe")
    assert str(army) == "1xCv//4Bd (Gen), 6x3Ax or Ps, 5x3Wb or (3x4Bd + 2x3Bw)"
    rows = listing(own_armies(STORED / "dba-armies-1.csv"), None)
    assert [(row.name, row.problem) for row in rows] == [("Hill tribes", ""), ("Horse tribes", "")]
    assert find_army("dba-armies-1.csv:hill", folder=STORED).allies[0].name == "Horse tribes"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("Cartaginians", "did you mean 'Carthaginians'"),
        ("romans", "could be 'Republican Romans' or 'Imperial Romans'"),
        ("gone.yaml", "no such file"),
        ("mine.csv", "holds 4 armies; name one, as in 'mine.csv:II/1 Early Gauls'"),
        ("mine.csv:Slips", "mine.csv, row 6: column 3"),
        ("", "unknown army"),
    ],
)
def test_an_army_that_cannot_be_found(folder, source, message):
    with pytest.raises(InputError) as refusal:
        find_army(source, folder=folder)
    assert message in str(refusal.value)


def test_rows_that_look_like_a_comment_or_a_total_are_armies(tmp_path):
    (sheet := tmp_path / "a.csv").write_text("name,list\n# 2 host,12xCv\nTotal,12xBd\n")
    with collected_notes() as notes:
        assert [army.text.name for army in own_armies(sheet)] == ["# 2 host", "Total"]
    assert notes == [f"{sheet}, row 2: read in spite of the #, as the columns are filled"]


def test_a_folder_is_read_in_one_order_whatever_the_case_and_without_hidden_files(tmp_path):
    (tmp_path / "B.CSV").write_text("name,list\nSecond,12xSp\n")
    (tmp_path / "a.Yaml").write_text("name: First\nlist: 12xSp\n")
    (tmp_path / "._B.CSV").write_bytes(b"\0\5\26\7")  # macOS leaves these on memory sticks
    (tmp_path / "~$B.CSV").write_bytes(b"\0")  # Office leaves these while a file is open
    (tmp_path / "old.csv").mkdir()
    assert [army.text.name for army in own_armies(tmp_path)] == ["First", "Second"]


def test_a_row_may_have_a_colon_in_its_name(tmp_path):
    (tmp_path / "A.CSV").write_text('name,list\nRome: late,"1xCv (Gen), 11xBd"\nGauls,12xWb\n')
    assert find_army("A.CSV:Rome: late", folder=tmp_path).name == "Rome: late"
