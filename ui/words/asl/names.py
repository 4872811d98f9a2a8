"""Where two half hexes meet, an answer uses the first of the hex's two names. Its words use the one that was typed."""

import re
from collections.abc import Iterable
from contextlib import suppress

from planner.asl import Game, InputError, PlanScenario, Scenario
from ui.words.document import Document, Item, Section


class TypedNames:
    """The names in `places` come first, then those of the scenario's question, and then those of its stacks."""

    def __init__(self, game: Game, scenario: Scenario, *places: str | None) -> None:
        area, typed = game.situation.map, dict[str, str]()
        for text in filter(None, (*places, *_places_in(scenario))):
            for word in re.findall(r"[^\s,;/@]+", re.sub(r"(?i)\boff:", "", text)):
                with suppress(InputError):  # it is an edge or a floor
                    typed.setdefault(area.name(area.hex(word)), area.name_as_typed(word))
        self._typed = {first: name for first, name in typed.items() if name != first}

    def in_text(self, text: str) -> str:
        if not self._typed:
            return text
        first_names = "|".join(map(re.escape, self._typed))
        return re.sub(rf"(?<![\w#-])(?:{first_names})\b", lambda found: self._typed[found[0]], text)

    def in_document(self, document: Document) -> Document:
        return Document(
            self.in_text(document.headline),
            self._in_each(document.lines),
            [self._in_section(section) for section in document.sections],
            self._in_each(document.remarks),
            self._in_each(document.warnings),
            self._in_each(document.notes),
        )

    def _in_section(self, section: Section) -> Section:
        return section._replace(
            heading=self.in_text(section.heading),
            rows=[self._in_each(row) for row in section.rows],
            before=self._in_each(section.before),
            after=self._in_each(section.after),
            items=[Item(*self._in_each(item)) for item in section.items],
        )

    def _in_each(self, texts: Iterable[str]) -> list[str]:
        return [self.in_text(text) for text in texts]


def _places_in(scenario: Scenario) -> list[str | None]:
    places = [scenario.start, scenario.target]
    if isinstance(scenario, PlanScenario):
        for entries in (scenario.stacks, scenario.force, scenario.weapons):
            places += [place for entry in entries for place in (entry.at, *entry.to)]
    return places + [stack.at for stack in (*scenario.friends, *scenario.enemies)]
