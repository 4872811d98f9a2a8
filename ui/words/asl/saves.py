"""An imported game in words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from planner.asl.saves.answers import Imported, SeenCounter
from planner.asl.saves.stacks import ENEMY, FRIEND, NOBODY
from ui.words.document import Document, Section, filled, present

_HEADINGS = {FRIEND: "Yours", ENEMY: "The enemy's", NOBODY: "Other counters"}


def import_document(answer: Imported) -> Document:
    boards = answer.boards and f"The boards, from the north, are {'; '.join(answer.boards)}."
    turn = answer.turn and f"The phase wheel says {answer.turn}."
    sections = [
        Section(heading, ("Where", "What"), _rows([each for each in answer.counters if each.side == side]))
        for side, heading in _HEADINGS.items()
    ]
    waiting = Section("Yours off the boards", ("Entry", "What"), _rows(answer.waiting))
    return Document(answer.summary, present(boards or None, turn), filled(*sections, waiting), warnings=answer.warnings)


def _rows(counters: Sequence[SeenCounter]) -> list[tuple[str, str]]:
    return [(at or "not given", _stack(stack)) for at, stack in groupby(counters, key=lambda each: each.at)]


def _stack(counters: Iterable[SeenCounter]) -> str:
    alike = Counter(map(_counter, counters))
    return ", ".join(text if count == 1 else f"{count} × {text}" for text, count in alike.items())


def _counter(counter: SeenCounter) -> str:
    states = [state for state in counter.states if counter.name != "?" or state != "concealed"]
    return " + ".join([" ".join([*states, counter.name]), *counter.carries])
