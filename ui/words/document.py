"""An answer in words, in the one form that the terminal, the page and a drawing's caption all show."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.prose import sentence


class Item(NamedTuple):
    """An entry of a list. Its `lead` is a letter or a number, as on the drawing."""

    text: str
    title: str = ""
    lead: str = ""


class Section(NamedTuple):
    """A heading, a table if it has `rows`, lines `before` and `after` the table, and a list of `items`."""

    heading: str
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    after: Sequence[str] = ()
    before: Sequence[str] = ()
    items: Sequence[Item] = ()


class Document(NamedTuple):
    """One sentence, the `lines` that go with it, the steps or reasons, and then what else there is to know.

    `remarks` stand beside the answer, and `notes` are the small print.
    """

    headline: str
    lines: Sequence[str] = ()
    sections: Sequence[Section] = ()
    remarks: Sequence[str] = ()
    warnings: Sequence[str] = ()
    notes: Sequence[str] = ()


def prose(heading: str, lines: Iterable[str]) -> Section:
    return Section(heading, items=[Item(sentence(line)) for line in lines])


def filled(*sections: Section) -> list[Section]:
    """The sections that have more than a heading."""
    return [each for each in sections if each.rows or each.before or each.after or each.items]


def present(*texts: str | None) -> list[str]:
    return [text for text in texts if text]
