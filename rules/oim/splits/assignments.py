"""A force sent to a task, and the words for one: `division 32 detaches`, `skirmish 8-10`, `nothing`."""

import re
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import AfterValidator

from rules.errors import InputError
from rules.models import Line
from rules.names import choose, fold, quote
from rules.oim.fields import require_within
from rules.oim.tables import KINDS, MOST_PS, ForceKind

_NOTHING = ("nothing", "none", "nic", "brak")
_POLICIES = {"detaches": True, "detach": True, "wydziela": True, "whole": False, "cała": False}
_FILLERS = {fold(word) for word in ("PS", "force", "of", "a")}
_SIZE = r"(-?[0-9]{1,9})(?: ?[-–] ?([0-9]{1,9}))?"


class Assignment(NamedTuple):
    """What goes to one task. `ps` includes a division's reserve."""

    kind: ForceKind | None = None
    ps: int = 0
    detaches: bool = False

    def __str__(self) -> str:
        policy = ", detaches" if self.detaches else ""
        return f"{self.kind} {self.ps}{policy}" if self.kind else "nothing"


NOTHING = Assignment()
#: One for each task: a split, or the plan of an enemy who thinks.
Assignments = tuple[Assignment, ...]


class Pattern(NamedTuple):
    """The assignments of one kind, perhaps within a range of sizes and with one policy."""

    kind: ForceKind | None
    sizes: range | None
    detaches: bool | None

    def matches(self, force: Assignment) -> bool:
        sized = self.sizes is None or force.ps in self.sizes
        return force.kind is self.kind and sized and self.detaches in (None, force.detaches)


@lru_cache(1024)
def parse_pattern(text: str) -> Pattern:
    sizes = re.findall(_SIZE, text)
    words = [word for word in re.split(r"[\s,:()]+", re.sub(_SIZE, " ", text)) if fold(word) not in {"", *_FILLERS}]
    vocabulary: dict[str, object] = {**KINDS, **dict.fromkeys(_NOTHING, NOTHING), **_POLICIES}
    meanings = [choose(word, vocabulary, "word") for word in words]
    kinds = [each for each in meanings if isinstance(each, ForceKind)]
    policies = [each for each in meanings if isinstance(each, bool)]
    if not sizes and meanings in ([], [NOTHING]):
        return Pattern(None, None, None)
    if len(kinds) != 1 or len(sizes) > 1 or len(policies) > 1 or NOTHING in meanings:
        raise InputError(f"{quote(text)} is not one force; write such as 'skirmish 10' or 'division 30 detaches'")
    if policies and kinds[0] is ForceKind.SKIRMISH:
        raise InputError(f"{quote(text)}: only a division detaches")
    return Pattern(kinds[0], _sizes(text, *sizes[0]) if sizes else None, policies[0] if policies else None)


def parse_assignment(text: str) -> Assignment:
    """One force of one size. A division detaches only if the text says so."""
    kind, sizes, detaches = parse_pattern(text)
    if kind and (sizes is None or len(sizes) > 1):
        raise InputError(f"{quote(text)} needs one size, such as '{kind} 12'")
    return Assignment(kind, sizes[0] if sizes else 0, bool(detaches))


def _sizes(text: str, least: str, most: str) -> range:
    require_within(f"the PS of {quote(text)}", int(least), 1, MOST_PS)
    require_within(f"the greater PS of {quote(text)}", int(most or least), int(least), MOST_PS)
    return range(int(least), int(most or least) + 1)


def _as_pattern(text: str) -> str:
    kind, sizes, detaches = parse_pattern(text)
    ends = "-".join(map(str, dict.fromkeys([sizes[0], sizes[-1]]))) if sizes else ""
    return " ".join(filter(None, [kind or "nothing", ends, {None: "", True: "detaches", False: "whole"}[detaches]]))


def _as_assignment(text: str) -> str:
    parse_assignment(text)
    return _as_pattern(text)


#: Text that is known to parse, in its usual spelling.
PatternText = Annotated[Line, AfterValidator(_as_pattern)]
AssignmentText = Annotated[Line, AfterValidator(_as_assignment)]
