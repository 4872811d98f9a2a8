"""A part of an answer as HTML."""

from ui.draw.svg import Markup, tag
from ui.words.document import Section


def section(part: Section, colour: str | None = None) -> Markup:
    table = tag(
        "table",
        tag("tr", (tag("th", column) for column in part.columns)),
        (tag("tr", (tag("td", cell) for cell in row)) for row in part.rows),
    )
    before, after = ([tag("p", line) for line in lines] for lines in (part.before, part.after))
    style = f"border-color: {colour}" if colour else None
    return tag("div", tag("h3", part.heading), before, table if part.rows else "", after, class_="section", style=style)
