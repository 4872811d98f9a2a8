"""An army, as a file gives it and as it is read: its list, its home, its aggression and its allies."""

import re
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import product
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, model_validator

from rules.dba.armies.lists import ARMY_SIZE, Entry, Series, Variant, entries, generals, size, variants
from rules.dba.armies.notation.grammar import parse_list
from rules.dba.armies.troops import Troop
from rules.dba.editions import AnEdition, Edition
from rules.dba.features.topographies import Topography
from rules.errors import InputError, within
from rules.models import ENTRIES, Line, Typed
from rules.names import choose, quote
from rules.prose import counted, listed

MOST_AGGRESSION = 4
DIE = range(1, 7)
MOST_ALLIES = 2
#: How many elements each ally sends, by the number of allies.
_SENT_BY_EACH = {0: 0, 1: 3, 2: 2}


def _lines(value: Any) -> Any:
    """A list may be typed with an entry on each line of a YAML list."""
    return ", ".join(map(str, filter(None, value))) if isinstance(value, list | tuple) else value


class ArmyText(Typed):
    """An army as a file gives it. The list may itself state the name, the topography and the aggression."""

    name: Line = ""
    edition: AnEdition | None = None
    topography: Line = ""
    aggression: Line = ""
    troops: Annotated[str, BeforeValidator(_lines), Field(alias="list")]
    allies: Annotated[tuple["ArmyText", ...], ENTRIES, Field(max_length=MOST_ALLIES)] = ()

    @model_validator(mode="before")
    @classmethod
    def _list_alone(cls, data: Any) -> Any:
        return {"list": data} if isinstance(data, str) else data


@dataclass(frozen=True, eq=False)
class Army:
    """An army that has been read. `notes` state each assumption, and every word that was passed over."""

    name: str
    edition: Edition
    series: Series
    topography: Topography | None
    aggression: int | None
    allies: tuple["Army", ...]
    notes: tuple[str, ...]

    def __str__(self) -> str:
        return ", ".join(map(str, self.series))

    @cached_property
    def variants(self) -> list[Variant]:
        """The ways to make the list's choices that give twelve elements, one of them the general."""
        return _twelves(self.series)

    @property
    def own_size(self) -> int:
        """How many of the twelve come from this army's own list."""
        return ARMY_SIZE - len(self.allies) * _SENT_BY_EACH[len(self.allies)]

    @cached_property
    def contingents(self) -> list[list[Variant]]:
        """For each ally, the sets of elements that it may send."""
        number = len(self.allies)
        return [_contingents(ally.sendable, index, number) for index, ally in enumerate(self.allies, 1)]

    @property
    def ways(self) -> list[list[Variant]]:
        """The twelve come from one variant of each of these: its own, and then each ally's."""
        return [self.variants, *self.contingents]

    @property
    def sendable(self) -> list[Variant]:
        """What it can send as an ally: its whole list, or just the contingent if that is all that was typed."""
        return self.variants or variants(self.series)

    @cached_property
    def fault(self) -> str:
        """Why no choice from the list is a legal army; empty if one is."""
        if not self.variants:
            return _why_not_twelve(variants(self.series))
        has_allies = self.allies or any(entry.ally for entry in entries(self.series))
        return self._allied_fault() if has_allies else ""

    def most_of(self, types: Set[Troop]) -> int:
        """No choice from the list has more elements of these types than this."""
        return sum(
            max(sum(entry.number for entry in way if not types.isdisjoint(entry.deployable)) for way in ways)
            for ways in self.ways
        )

    def home_of(self, entry: Entry) -> Topography | None:
        """The home topography of an entry's troops."""
        if entry.ally:
            return self.allies[entry.ally - 1].topography if self.allies else None
        return self.topography

    def as_text(self) -> ArmyText:
        return ArmyText(
            name=self.name,
            topography=self.topography or "",
            aggression="" if self.aggression is None else str(self.aggression),
            troops=str(self),
            allies=tuple(ally.as_text() for ally in self.allies),
        )

    def _allied_fault(self) -> str:
        if self.edition is Edition.V2:
            return "DBA 2.2 has no allies in an army of twelve"
        marked = {sum(entry.number for entry in way if entry.ally) for way in self.variants} - {0}
        if self.allies and marked:
            return "the list has allied elements of its own, so it cannot take another ally"
        if wrong := [why for number in sorted(marked) if (why := why_not_allies(number))]:
            return f"the list has {wrong[0]}"
        for ally, choices in zip(self.allies, self.contingents, strict=True):
            if not choices:
                sent = _SENT_BY_EACH[len(self.allies)]
                return f"the ally {quote(ally.name or ally)} needs a list of twelve, or just the {sent} that it sends"
        return ""


@lru_cache(256)
def read_army(text: ArmyText, edition: Edition | None = None) -> Army:
    """Read an army under `edition`; without one, under the army's own, or else 3.0."""
    edition = edition or text.edition or Edition.V3
    reading = parse_list(text.troops, edition)
    notes = list(reading.notes)
    if text.edition not in (None, edition):
        notes.append(f"The list was written for DBA {text.edition}, and is read under {edition}.")
    with within("ally"):
        allies = tuple(read_army(ally, edition) for ally in text.allies)
        if any(ally.allies for ally in allies):
            raise InputError("an ally cannot bring allies of its own")
    topography = _topography(text.topography or reading.topography, notes)
    aggression = _aggression(text.aggression or reading.aggression, notes)
    notes += _never_taken(reading.series)
    return Army(text.name or reading.title, edition, reading.series, topography, aggression, allies, tuple(notes))


def chance_of_defending(aggression: int, enemy_aggression: int) -> Fraction:
    """Each adds a die to his aggression, the lower total defends, and a tie is rolled again."""
    margins = [enemy_aggression + theirs - aggression - ours for ours, theirs in product(DIE, DIE)]
    return Fraction(sum(margin > 0 for margin in margins), sum(margin != 0 for margin in margins))


def _topography(text: str, notes: list[str]) -> Topography | None:
    if not text:
        return None
    first, *more = re.findall(r"\w+", text) or [text]
    topography = choose(first, {one.value: one for one in Topography}, "topography")
    if more:
        notes.append(f"The home topography {quote(text)} is taken as {topography}.")
    return topography


def _aggression(text: str, notes: list[str]) -> int | None:
    if not text:
        return None
    match = re.fullmatch(rf"([0-{MOST_AGGRESSION}])(?:\.0)?(\s.*)?", text)
    if not match:
        raise InputError(f"aggression is from 0 to {MOST_AGGRESSION}, not {quote(text)}")
    if match[2]:
        notes.append(f"The aggression {quote(text)} is taken as {match[1]}.")
    return int(match[1])


def _twelves(series: Series) -> list[Variant]:
    return [way for way in variants(series) if size(way) == ARMY_SIZE and generals(way) == 1]


def _never_taken(series: Series) -> Iterator[str]:
    usable = {entry for way in _twelves(series) for entry in way}
    if usable and (idle := [str(entry) for entry in dict.fromkeys(entries(series)) if entry not in usable]):
        yield f"No army of twelve with one general can include {listed(idle, 'or')}: check the counts."


def _why_not_twelve(ways: list[Variant]) -> str:
    sizes = sorted({size(way) for way in ways})
    if ARMY_SIZE not in sizes:
        elements = "1 element" if sizes == [1] else f"{listed(map(str, sizes), 'or')} elements"
        return f"the list makes {elements}, and an army has {ARMY_SIZE}"
    leaders = listed(map(str, sorted({generals(way) for way in ways if size(way) == ARMY_SIZE})), "or")
    return f"the list has {leaders} generals, and an army has one"


def why_not_allies(allied: int) -> str:
    """What is wrong with so many allied elements in one army. It is empty if the number is a legal one."""
    if allied in (allies * sent for allies, sent in _SENT_BY_EACH.items()):
        return ""
    return f"{counted(allied, 'allied element')}; one ally sends {_SENT_BY_EACH[1]}, and two {2 * _SENT_BY_EACH[2]}"


def _contingents(ways: Iterable[Variant], ally: int, allies: int) -> list[Variant]:
    """What the `ally`-th of so many `allies` may send. A list of just the right size is sent whole."""
    sent = _SENT_BY_EACH[allies]
    found: list[Variant] = []
    for way in ways:
        if size(way) == sent:
            found.append(way)
        elif size(way) == ARMY_SIZE:
            found += _drawn(way, sent)
    return list(dict.fromkeys(as_allied(way, ally) for way in found))


def as_allied(way: Variant, ally: int) -> Variant:
    """An ally's general is no general in his friend's army."""
    return tuple(entry._replace(general=False, ally=ally) for entry in way)


def _drawn(way: Variant, sent: int) -> Iterator[Variant]:
    """Its general's element, one from its largest entry and, from a lone ally, one free choice."""
    leaders = [entry for entry in way if entry.general]
    others = [entry for entry in way if not entry.general]
    most = max(entry.number for entry in others)
    for index, largest in enumerate(others):
        if largest.number == most:
            left = others if most > 1 else others[:index] + others[index + 1 :]
            free = Entry(1, tuple(dict.fromkeys(option for entry in left for option in entry.options)))
            yield (*leaders, largest._replace(number=1), free)[:sent]
