"""Turns, ways and impulses as HTML, each in the colour that it has on the map."""

from collections.abc import Iterable, Iterator, Sequence

from ui.draw.asl.answers import turn_colour
from ui.draw.html import section
from ui.draw.svg import Markup
from ui.words.document import Section

GREY = "#888"


def sections(parts: Iterable[Section], colours: Sequence[str] = ()) -> Iterator[Markup]:
    """Without `colours`, each part that has steps takes the colour of a turn."""
    for number, part in enumerate(parts, 1):
        yield section(part, colours[number - 1] if colours else turn_colour(number) if part.rows else GREY)
