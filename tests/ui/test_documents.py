"""One document, shown in the terminal, as HTML and round a drawing."""

from html import unescape
from xml.etree import ElementTree

from ui.cli.terminal import print_document
from ui.draw.html import print_out
from ui.draw.sheet import sheet
from ui.draw.svg import Markup
from ui.words.document import Document, Item, Section

WORDS = "headline line heading column cell after before text title remark warning note"
PARTS = [f"<b>{word}&" for word in WORDS.split()]
HEADLINE, LINE, HEADING, COLUMN, CELL, AFTER, BEFORE, TEXT, TITLE, REMARK, WARNING, NOTE = PARTS
SECTION = Section(HEADING, [COLUMN], [[CELL]], [AFTER], [BEFORE], [Item(TEXT, TITLE, "A")])
DOCUMENT = Document(HEADLINE, [LINE], [SECTION], [REMARK], [WARNING], [NOTE])


def missing_from(text):
    return [part for part in PARTS if part not in text]


def test_the_terminal_shows_every_part(capsys):
    print_document(DOCUMENT)
    assert missing_from(capsys.readouterr().out) == []


def test_html_shows_every_part_as_text():
    page = print_out(DOCUMENT)
    assert "<b>" not in page
    assert missing_from(unescape(page)) == []


def test_a_sheet_shows_every_part_as_text():
    assert missing_from(" ".join(ElementTree.fromstring(sheet(DOCUMENT, Markup(), 600, 600)).itertext())) == []


def test_a_long_caption_makes_the_sheet_taller_and_not_wider():
    short, long = (sheet(Document("word " * words), Markup(), 600, 600) for words in (1, 100))
    (*_, width, height), (*_, long_width, long_height) = (
        map(float, ElementTree.fromstring(each).get("viewBox").split()) for each in (short, long)
    )
    assert (long_width, long_height > height) == (width, True)
