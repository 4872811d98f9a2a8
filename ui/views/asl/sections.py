"""Turns, ways and impulses as HTML, each in the colour that it has on the map."""

from collections.abc import Iterable, Iterator, Sequence

from ui.draw.asl.overlay import turn_colour
from ui.draw.svg import Markup, tag
from ui.words.asl import STEP_COLUMNS, Section

GREY = "#888"


def sections(parts: Iterable[Section], colours: Sequence[str] = ()) -> Iterator[Markup]:
    """Without `colours`, each part that has steps takes the colour of a turn."""
    for number, (heading, before, rows, after) in enumerate(parts, 1):
        table = tag(
            "table",
            tag("tr", (tag("th", column) for column in STEP_COLUMNS)),
            (tag("tr", (tag("td", cell) for cell in row)) for row in rows),
        )
        yield tag(
            "div",
            tag("h3", heading),
            (tag("p", line) for line in before),
            table if rows else "",
            (tag("p", line) for line in after),
            class_="section",
            style=f"border-color: {colours[number - 1] if colours else turn_colour(number) if rows else GREY}",
        )
