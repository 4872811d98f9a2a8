"""A document as HTML, for the page and for a file to print."""

from collections.abc import Iterable, Sequence

from ui.draw.svg import FONT, Markup, joined, tag
from ui.words.document import Document, Item, Section

_PRINT_STYLE = Markup(
    f"body {{ font: 11pt/1.35 {FONT}; max-width: 60rem; margin: 1rem auto; }} h1 {{ font-size: 14pt; }}"
    "h3 { margin: 1em 0 0.3em; } p { margin: 0.1em 0; } .section { break-inside: avoid; } .aside { font-size: 9pt; }"
)


def headline(text: str) -> Markup:
    return tag("p", text, class_="headline", role="status")


def aside(text: str) -> Markup:
    return tag("p", text, class_="aside")


def notice(text: str) -> Markup:
    return tag("p", text, class_="notice")


def section(part: Section, colour: str | None = None) -> Markup:
    titles = tag("tr", (tag("th", column) for column in part.columns))
    rows = (tag("tr", (tag("td", cell) for cell in row)) for row in part.rows)
    return tag(
        "div",
        tag("h3", part.heading),
        (tag("p", line) for line in part.before),
        tag("table", titles, rows) if part.rows else "",
        tag("table", map(_item, part.items)) if part.items else "",
        (tag("p", line) for line in part.after),
        class_="section",
        style=f"border-color: {colour}" if colour else None,
    )


def details(document: Document, colours: Sequence[str] = ()) -> Markup:
    """All that stands under the headline and its lines. The first sections take the `colours` of the drawing."""
    colour_at = dict(enumerate(colours))
    return joined(
        (section(part, colour_at.get(number)) for number, part in enumerate(document.sections)),
        map(notice, [*document.remarks, *document.warnings]),
        map(aside, document.notes),
    )


def print_out(document: Document, *drawings: Markup | Iterable[Markup], language: str = "en") -> str:
    """A page of its own, which fetches nothing."""
    head = tag("head", Markup('<meta charset="utf-8">'), tag("title", document.headline), tag("style", _PRINT_STYLE))
    body = tag("body", tag("h1", document.headline), map(aside, document.lines), *drawings, details(document))
    return "<!doctype html>\n" + tag("html", head, body, lang=language)


def _item(item: Item) -> Markup:
    lead = tag("td", item.lead, style="width: 1.6rem") if item.lead else ""
    title = tag("strong", f"{item.title}. ") if item.title else ""
    return tag("tr", lead, tag("td", title, item.text, style="font-weight: 400"))
