import pytest

from planner.files import decode
from rules.errors import collected_notes


def read(text, code_page):
    with collected_notes() as notes:
        return decode(text.encode(code_page), "a.csv"), notes


@pytest.mark.parametrize(
    ("text", "code_page"),
    [
        *((text, "cp1250") for text in ("Jazda wołoska", "Łąka", "ŻOŁNIERZE", "„Pułk” – część", "Přemysl Šťastný")),
        *((text, "cp1252") for text in ("Mañana à côté", "Nuño", "Cœur de Lion", "Åland", "Schützen 3×Sp")),
    ],
)
def test_the_code_page_that_spells_real_words_is_chosen_in_silence(text, code_page):
    assert read(text, code_page) == (text, [])


@pytest.mark.parametrize(("text", "code_page"), [("Węgrzy", "cp1250"), ("Liège", "cp1252"), ("Søren", "cp1252")])
def test_a_guess_is_told(text, code_page):
    """The other readings, Wêgrzy, Ličge and Sřren, could be words too."""
    remark = f"a.csv is not UTF-8, so its accents are a guess: '{text}'; if wrong, save it as UTF-8"
    assert read(text, code_page) == (text, [remark])


@pytest.mark.parametrize(("text", "code_page"), [("Стрельцы", "cp1251"), ("côté", "mac-roman"), ("Łąka", "iso8859-2")])
def test_a_code_page_that_we_do_not_read_gets_a_note(text, code_page):
    assert len(read(text, code_page)[1]) == 1
