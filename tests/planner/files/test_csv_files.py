import pytest
from hypothesis import given
from hypothesis import strategies as st

from planner.files.csv_files import MOST_ROWS, write_sheet
from planner.files.sheets import is_sheet, read_sheet
from planner.files.tables import Table
from rules.errors import InputError, collected_notes

COLUMNS = {"unit": ["jednostka"], "count": ["liczba"], "price": []}
CLEAN = 'unit,count,price\n"Żołnierze, pieszo",3,2.5\nDragoni,4,\n'
CELLS = [{"unit": "Żołnierze, pieszo", "count": "3", "price": "2.5"}, {"unit": "Dragoni", "count": "4"}]


def read(content):
    content = content.encode() if isinstance(content, str) else content
    return read_with_notes(content)[0]


def read_with_notes(content):
    with collected_notes() as notes:
        return read_sheet(content, "army.csv", COLUMNS, ["unit", "count"], numbers=["count", "price"]), notes


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.encode(codec) for codec in ("utf-8", "utf-8-sig", "utf-16", "cp1250")),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.rstrip(),
        CLEAN.replace("3,2.5", "3.00E+00,25e-1"),
        CLEAN + "Razem:,7,2.5\n",
        f"```csv\n{CLEAN}```\n",
        "unit;count;price\nŻołnierze, pieszo;3,0;2,5\nDragoni;4\n",
        "sep=;\nunit;count;price\nŻołnierze, pieszo;3;2,5\nDragoni;4;\n",
        "Price (PS)\tLICZBA\tJednostka\n2.5\t3\tŻołnierze, pieszo\n\t'4\tDragoni\n",
        'My army, 1672\n,,\n,Units , Count,price,,Notes\n\n0,"Żołnierze, pieszo" , 3,"2,5",,old\n,,,\n1,Dragoni,4,,,\n',
        CLEAN.replace("Dragoni", "unit,count,price\n# the rest\nDragoni"),
    ],
)
def test_a_sheet_as_people_save_it_equals_the_clean_one(content):
    assert [row.cells for row in read(content)] == CELLS


def test_rows_have_the_numbers_that_a_spreadsheet_shows():
    assert [row.number for row in read('Title\n\nunit,count\n"two\nlines",1\n\nb,2\n')] == [4, 6]


def test_a_number_that_could_be_a_thousand_or_one_is_not_guessed():
    assert read("unit;count\na;1,000\n")[0].cells["count"] == "1,000"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (" \n", "army.csv is empty"),
        ("unit,price\na,1\n", "army.csv needs a header row that names 'count'"),
        ("unit,count,Liczba\n", "row 1: the column 'count' is given twice"),
        ("unit,count\na,1\nb,c,2\n", "row 3: '2' stands under no column"),
        ('unit,count\na,1\n"b,2\nc,3\n', "row 3: this is not valid CSV"),
        (b"PK\x03\x04\0", "army.csv is damaged or cut short"),
        pytest.param("unit,count\n" + "a,1\n" * (MOST_ROWS + 1), "more than 5000 rows", id="long"),
        pytest.param("x" * 1_000_001, "larger than 1 MB", id="large"),
    ],
)
def test_a_fault_is_named_with_its_place(content, message):
    with pytest.raises(InputError) as refusal:
        read(content)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("unit,count,prize\na,1,2\n", "row 1: the column 'prize' is passed over; did you mean 'price'?"),
        ("painted,unit,count\nyes,a,1\n", "row 1: the column 'painted' is passed over"),
        ("b,2\nMy army\nunit,count\na,1\n", "rows 1 and 2: passed over, above the header"),
        ("unit,count\na,1\nTotal,1\n", "row 3: passed over as totals"),
        ("unit,count\n# b, c, and d\na,1\n", "row 2: passed over as a comment"),
        ("unit,count\nUnit,Count,\na,1\n", "row 2: passed over as a repeat of the header"),
        ("unit,count,notes\na,1\n,,buy more\n", "row 3: passed over as a remark, with nothing in the known columns"),
        ("unit,count\na,1\n" + "# b\n" * 10, "rows 3, 4, 5, 6, 7, 8, 9, 10 and 2 more: passed over as a comment"),
    ],
)
def test_whatever_is_passed_over_gets_a_note(text, remark):
    rows, notes = read_with_notes(text.encode())
    assert ([row.cells for row in rows], notes) == ([{"unit": "a", "count": "1"}], [f"army.csv, {remark}"])


def test_text_is_never_written_as_a_formula_and_numbers_stay_numbers():
    assert write_sheet(["unit", "count"], [["=1+1", -2], ["@a", None]]) == "\ufeffunit,count\r\n'=1+1,-2\r\n'@a,\r\n"


@given(st.lists(st.text("=+-@',;\"ał ", min_size=1).map(str.strip).filter(bool), min_size=1, max_size=4))
def test_what_is_written_is_read_back(names):
    rows = read(write_sheet(["unit", "count"], [[name, 1] for name in names]))
    assert [row.cells["unit"] for row in rows] == names


def test_a_sheet_is_known_by_its_name():
    assert [is_sheet(name) for name in ("a.CSV", "a.tsv", "a.yaml", "csv")] == [True, True, False, False]


def test_a_stored_sheet_carries_its_version():
    saved = Table("Own", ["unit"], [["Pancerni"], ["Dragoni"]]).as_csv()
    assert saved.split() == ["\ufeffunit,version", "Pancerni,1", "Dragoni,"]
    rows = read_sheet(saved.encode(), "own.csv", {"unit": []}, ["unit"])
    assert [row.cells for row in rows] == [{"unit": "Pancerni"}, {"unit": "Dragoni"}]
    with pytest.raises(InputError, match="row 2: version 2 is newer"):
        read_sheet(b"unit,colour,version\nPancerni,red,2\n", "own.csv", {"unit": []}, ["unit"])
