"""Which nations are the player's. The counters say only what nation they are of, and any two may be enemies."""

import re
from collections.abc import Iterable

from rules.asl.nations import AXIS, NATION_NAMES, Nation
from rules.errors import InputError
from rules.names import choose
from rules.prose import listed

CHINESE, PARTISAN, NAMELESS = "chinese", "partisan", "unnamed"
_CODES: dict[str, str] = {
    "ge": Nation.GERMAN, "ss": Nation.GERMAN, "ru": Nation.RUSSIAN, "am": Nation.AMERICAN, "us": Nation.AMERICAN,
    "br": Nation.BRITISH, "fi": Nation.FINNISH, "ja": Nation.JAPANESE, "fr": Nation.FRENCH, "it": Nation.ITALIAN,
    "ax": Nation.AXIS_MINOR, "hu": Nation.AXIS_MINOR, "al": Nation.ALLIED_MINOR, "ch": CHINESE, "pa": PARTISAN,
}  # fmt: skip
_ALLIED = frozenset({*Nation, CHINESE, PARTISAN}) - AXIS
_ALLIANCES = {"axis": frozenset(map(str, AXIS)), "allied": _ALLIED, "allies": _ALLIED}


class SideNeededError(InputError):
    """The save cannot be opened until the player says which side he plays. `nations` are those that both can see."""

    def __init__(self, message: str, nations: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.nations = tuple(nations)


def side_needed(file_name: str, nations: tuple[str, ...]) -> SideNeededError:
    found = f"has {listed(nations)} units" if nations else "has units that are concealed or hidden"
    example = nations[0] if nations else Nation.GERMAN
    return SideNeededError(f"{file_name} {found}; say which side you play, as in --side {example}", nations)


def nation_of(code: str) -> str:
    """A nation that has no name here goes by VASL's letters for it."""
    return str(_CODES.get(code, code if re.fullmatch(r"[a-z]{2,3}", code) else ""))


def rules_nation(nation: str) -> Nation:
    """The nation by whose tables its units and weapons are read."""
    return Nation(nation) if nation in set(Nation) else Nation.ALLIED_MINOR


def adjective(nation: str) -> str:
    return nation.replace("-", " ").capitalize()


def parse_side(text: str, present: Iterable[str]) -> frozenset[str]:
    """A nation, several between commas, `axis` or `allied`. `present` may add nations that have no name here."""
    names = {nation: nation for nation in (*map(str, Nation), CHINESE, PARTISAN, *present)} | NATION_NAMES
    options = _ALLIANCES | {name: frozenset([str(nation)]) for name, nation in names.items()}
    words = [word.strip() for word in re.split(r"[,;+]| and ", text) if word.strip()]
    if not words:
        raise InputError("the side is empty; name a nation, several between commas, axis or allied")
    return frozenset().union(*(choose(word, options, "side") for word in words))


def are_allies(first: str, second: str) -> bool:
    """Whether two nations usually fight on one side."""
    return any({first, second} <= alliance for alliance in _ALLIANCES.values())
