import io
import zipfile
from datetime import date
from pathlib import Path

import pytest
from openpyxl import Workbook, load_workbook

from planner.dba.armies.library import parse_armies
from planner.files.csv_files import MOST_ROWS
from planner.files.sheets import read_sheet
from planner.files.tables import Table
from planner.files.workbooks import MOST_UNPACKED_BYTES
from planner.oim.library import open_lists, open_miniatures
from rules.errors import InputError, collected_notes

STORED = Path(__file__).parents[2] / "stored"
HEADER = ["unit", "count"]
SHEET = "xl/worksheets/sheet1.xml"


def workbook(*rows, change=lambda sheet: None):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def with_part(content, name, change):
    with zipfile.ZipFile(io.BytesIO(content)) as old:
        parts = {each: old.read(each) for each in old.namelist()}
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new:
        for each, part in (parts | {name: change(parts.get(name, b""))}).items():
            new.writestr(each, part)
    return saved.getvalue()


def read(content):
    return [row.cells for row in read_sheet(content, "a.xlsx", {"unit": [], "count": []}, HEADER, numbers=["count"])]


def refusal(content, reader=lambda content, _: read(content)):
    with pytest.raises(InputError) as refused:
        reader(content, "a.xlsx")
    return str(refused.value)


@pytest.mark.parametrize(
    ("name", "reader"),
    [
        ("oim-lists-2", open_lists),
        ("oim-miniatures-1", open_miniatures),
        ("dba-armies-1", lambda *file: [army.text for army in parse_armies(*file)]),
    ],
)
def test_a_workbook_that_libreoffice_saved_equals_its_csv(name, reader):
    """The lists have a title, merged cells, a formula, a total, a filter, a comment, a chart and two more sheets."""
    book, plain = (reader((STORED / file).read_bytes(), file) for file in (f"{name}.xlsx", f"{name}.csv"))
    assert book == plain


def test_whatever_is_passed_over_gets_a_note():
    with collected_notes() as notes:
        open_lists((STORED / "oim-lists-2.xlsx").read_bytes(), "a.xlsx")
    assert notes == [
        "a.xlsx, sheet 'Notatki': passed over, as it has other columns",
        "a.xlsx, sheet 'Stare': passed over, as it is hidden",
        "a.xlsx, sheet 'Karty', row 1: passed over, above the header",
        "a.xlsx, sheet 'Karty', row 5: what stands under no column is passed over",
        "a.xlsx, sheet 'Karty', row 15: passed over as totals",
    ]


@pytest.mark.parametrize("count", [3, 3.0, 0.1 * 3 * 10, "3", " 3,0\u00a0"])
def test_a_number_is_read_as_the_spreadsheet_shows_it(count):
    assert read(workbook(HEADER, ["Dragoni", count])) == [{"unit": "Dragoni", "count": "3"}]


def test_sheets_with_the_same_header_are_one_table():
    def add_sheet(sheet):
        other = sheet.parent.create_sheet("Foot")
        other.append(HEADER[::-1])
        other.append([2, "b"])

    assert [each["unit"] for each in read(workbook(HEADER, ["a", 1], change=add_sheet))] == ["a", "b"]


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (date(2024, 5, 3), "the spreadsheet has turned it into the date 2024-05-03; format the cell as Text"),
        ("=1+2", "its formula has no saved result"),
        ("#NAME?", "it shows the error '#NAME?'"),
    ],
)
def test_a_cell_that_is_not_what_was_typed_is_named(cell, cause):
    assert f"a.xlsx, sheet 'Sheet', cell B2: {cause}" in refusal(workbook(HEADER, ["a", cell]))
    assert read(workbook([*HEADER, "notes"], ["a", 1, cell])) == [{"unit": "a", "count": "1"}]


@pytest.mark.parametrize(
    ("reader", "rows"),
    [
        (open_lists, [["list", "type", "ps"], ["A", "core", "many"]]),
        (open_miniatures, [["notes", "unit", "bases"], [None, "Horse", -1]]),
        (parse_armies, [["name", "list", "edition"], ["Huns", "12xLH", 7]]),
    ],
)
def test_each_reader_names_the_cell_at_fault(reader, rows):
    assert "sheet 'Sheet', cell C2: " in refusal(workbook(*rows), reader)


def test_a_workbook_that_unpacks_past_the_limit_is_refused():
    padded = with_part(workbook(HEADER), "xl/media/photo.bmp", lambda _: bytes(MOST_UNPACKED_BYTES))
    assert "a.xlsx unpacks to more than 10 MB" in refusal(padded)


def test_a_long_sheet_is_refused():
    rows = b'<row><c t="n"><v>1</v></c></row>' * (2 * MOST_ROWS) + b"</sheetData>"
    long = with_part(workbook(HEADER), SHEET, lambda xml: xml.replace(b"</sheetData>", rows))
    assert "more than 5000 rows" in refusal(long)


def test_a_range_as_large_as_a_sheet_can_be_costs_nothing():
    merged = b'</sheetData><mergeCells><mergeCell ref="D9:XFD1048576"/></mergeCells>'
    content = with_part(workbook(HEADER, ["a", 1]), SHEET, lambda xml: xml.replace(b"</sheetData>", merged))
    assert read(content) == [{"unit": "a", "count": "1"}]


def test_a_file_that_is_no_sound_workbook_is_refused_with_the_way_out():
    whole, old = workbook(HEADER, ["a", 1]), b"\xd0\xcf\x11\xe0"
    with zipfile.ZipFile(ods := io.BytesIO(), "w") as archive:
        archive.writestr("content.xml", "")
    assert "damaged or cut short" in refusal(whole[:-200])
    assert "damaged" in refusal(with_part(whole, SHEET, lambda xml: b'<!DOCTYPE x [<!ENTITY a "a">]>' + xml))
    assert "is an OpenDocument (.ods) file; save it as .xlsx" in refusal(ods.getvalue())
    assert "the old .xls format" in refusal(old)
    assert "protected by a password" in refusal(old + "EncryptedPackage".encode("utf-16-le"))


def test_what_we_write_is_no_formula_and_is_read_back():
    names = ["=1+1", "-3 Pancerni", "@a", "'=a", "# a", "#NAME?", "3-5", "Total"]
    saved = Table("Own", HEADER, [[name, 1] for name in names]).as_workbook()
    assert {cell.data_type for cell in load_workbook(io.BytesIO(saved)).active["A"]} == {"s"}
    assert [each["unit"] for each in read(saved)] == names
