"""The elements that an allied army sends, in DBA 3.0."""

from collections.abc import Iterable, Iterator

from rules.dba.armies.lists import ARMY_SIZE, Entry, Variant, size
from rules.prose import counted

MOST_ALLIES = 2
#: How many elements each ally sends, by the number of allies.
SENT_BY_EACH = {0: 0, 1: 3, 2: 2}


def why_not_allies(allied: int) -> str:
    """What is wrong with so many allied elements in one army. It is empty if the number is a legal one."""
    if allied in (allies * sent for allies, sent in SENT_BY_EACH.items()):
        return ""
    return f"{counted(allied, 'allied element')}; one ally sends {SENT_BY_EACH[1]}, and two {2 * SENT_BY_EACH[2]}"


def contingents(ways: Iterable[Variant], ally: int, allies: int) -> list[Variant]:
    """What the `ally`-th of so many `allies` may send. A list of just the right size is sent whole."""
    sent = SENT_BY_EACH[allies]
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
