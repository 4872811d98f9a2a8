"""The nations, and what is printed on their squads and machine guns."""

from enum import StrEnum
from typing import NamedTuple


class Nation(StrEnum):
    GERMAN = "german"
    RUSSIAN = "russian"
    AMERICAN = "american"
    BRITISH = "british"
    FINNISH = "finnish"
    JAPANESE = "japanese"
    FRENCH = "french"
    ITALIAN = "italian"
    AXIS_MINOR = "axis-minor"
    ALLIED_MINOR = "allied-minor"

    @property
    def adjective(self) -> str:
        return self.replace("-", " ").capitalize()


class UnitKind(StrEnum):
    SQUAD = "squad"
    HALF_SQUAD = "half-squad"
    CREW = "crew"
    LEADER = "leader"
    COMMISSAR = "commissar"
    HERO = "hero"


class Quality(StrEnum):
    """A unit's class (A1.25)."""

    ELITE = "elite"
    FIRST_LINE = "first-line"
    SECOND_LINE = "second-line"
    CONSCRIPT = "conscript"
    GREEN = "green"


INEXPERIENCED = frozenset({Quality.CONSCRIPT, Quality.GREEN})
AXIS = frozenset({Nation.GERMAN, Nation.FINNISH, Nation.JAPANESE, Nation.ITALIAN, Nation.AXIS_MINOR})
NATION_NAMES = {str(nation): nation for nation in Nation} | {
    "soviet": Nation.RUSSIAN,
    "USA": Nation.AMERICAN,
    "finn": Nation.FINNISH,
}
#: The letter in brackets on a foreign weapon, as in `LMG (r)`.
NATION_LETTERS = {
    "g": Nation.GERMAN, "r": Nation.RUSSIAN, "a": Nation.AMERICAN, "b": Nation.BRITISH,
    "f": Nation.FRENCH, "i": Nation.ITALIAN, "j": Nation.JAPANESE,
}  # fmt: skip


class MachineGun(NamedTuple):
    firepower: int
    range_hexes: int
    pp: int
    rof: int


def _machine_guns(
    light: tuple[int, int], medium: tuple[int, int, int], heavy: tuple[int, int, int]
) -> dict[str, MachineGun]:
    return {"LMG": MachineGun(*light, pp=1, rof=1), "MMG": MachineGun(*medium, rof=2), "HMG": MachineGun(*heavy, rof=3)}


MACHINE_GUNS = {
    Nation.GERMAN: _machine_guns((3, 8), (5, 12, 3), (7, 16, 4)),
    Nation.FINNISH: _machine_guns((3, 8), (5, 12, 3), (7, 16, 4)),
    Nation.RUSSIAN: _machine_guns((2, 6), (4, 10, 5), (6, 12, 5)),
    Nation.AMERICAN: _machine_guns((2, 6), (4, 10, 3), (6, 12, 5)),
    Nation.BRITISH: _machine_guns((2, 7), (4, 12, 4), (6, 14, 5)),
    Nation.ITALIAN: _machine_guns((2, 5), (4, 10, 4), (6, 12, 5)),
    Nation.FRENCH: _machine_guns((2, 6), (4, 11, 4), (6, 12, 5)),
    Nation.ALLIED_MINOR: _machine_guns((2, 6), (4, 11, 4), (6, 12, 5)),
    Nation.JAPANESE: _machine_guns((2, 6), (4, 11, 3), (6, 14, 5)),
    Nation.AXIS_MINOR: _machine_guns((2, 7), (4, 10, 4), (6, 12, 5)),
}


class SquadType(NamedTuple):
    squad: str
    half_squad: str
    quality: Quality
    smoke_exponent: int = 0


_ELITE, _FIRST, _SECOND, _CONSCRIPT, _GREEN = Quality
#: Each nation's squads. The first is its usual one, for which a unit without values stands.
SQUAD_TYPES = {
    Nation.GERMAN: (
        SquadType("4-6-7", "2-4-7", _FIRST, 1), SquadType("8-3-8", "3-3-8", _ELITE, 3),
        SquadType("6-5-8", "3-4-8", _ELITE, 2), SquadType("5-4-8", "2-3-8", _ELITE, 2),
        SquadType("4-6-8", "2-4-8", _ELITE, 2), SquadType("4-4-7", "2-3-7", _SECOND, 1),
        SquadType("4-3-6", "2-3-6", _CONSCRIPT),
    ),
    Nation.RUSSIAN: (
        SquadType("4-4-7", "2-3-7", _FIRST), SquadType("6-2-8", "3-2-8", _ELITE), SquadType("4-5-8", "2-4-8", _ELITE),
        SquadType("5-2-7", "2-2-7", _FIRST), SquadType("4-2-6", "2-2-6", _CONSCRIPT),
    ),
    Nation.AMERICAN: (
        SquadType("6-6-6", "3-4-6", _FIRST, 3), SquadType("7-4-7", "3-3-7", _ELITE, 3),
        SquadType("6-6-7", "3-4-7", _ELITE, 3), SquadType("5-4-6", "2-3-6", _SECOND, 2),
        SquadType("5-3-6", "2-2-6", _GREEN, 1),
    ),
    Nation.BRITISH: (
        SquadType("4-5-7", "2-4-7", _FIRST, 1), SquadType("6-4-8", "3-3-8", _ELITE, 2),
        SquadType("4-5-8", "2-4-8", _ELITE, 2), SquadType("4-4-7", "2-3-7", _SECOND, 1),
        SquadType("4-3-6", "2-2-6", _GREEN),
    ),
    Nation.FINNISH: (
        SquadType("6-4-8", "2-4-8", _FIRST, 1), SquadType("8-3-8", "3-3-8", _ELITE, 2),
        SquadType("5-3-8", "2-3-8", _GREEN), SquadType("4-3-7", "2-2-7", _CONSCRIPT),
    ),
    Nation.JAPANESE: (
        SquadType("4-4-7", "2-3-7", _FIRST, 1), SquadType("4-4-8", "2-3-8", _ELITE, 2),
        SquadType("3-4-7", "1-3-7", _SECOND), SquadType("3-3-6", "1-2-6", _CONSCRIPT),
    ),
    Nation.FRENCH: (
        SquadType("4-5-7", "2-3-7", _FIRST, 1), SquadType("4-5-8", "2-4-8", _ELITE, 1),
        SquadType("4-3-7", "2-2-7", _GREEN),
    ),
    Nation.ITALIAN: (
        SquadType("3-4-6", "1-3-6", _FIRST), SquadType("4-4-7", "2-4-7", _ELITE, 1),
        SquadType("3-4-7", "1-3-7", _FIRST), SquadType("3-3-6", "1-2-6", _CONSCRIPT),
    ),
    Nation.AXIS_MINOR: (
        SquadType("3-4-7", "1-3-7", _FIRST), SquadType("4-4-7", "2-4-7", _ELITE, 1),
        SquadType("3-3-6", "1-2-6", _CONSCRIPT),
    ),
    Nation.ALLIED_MINOR: (
        SquadType("4-5-7", "2-3-7", _FIRST), SquadType("4-5-8", "2-4-8", _ELITE, 1),
        SquadType("4-3-7", "2-2-7", _GREEN),
    ),
}  # fmt: skip

#: How values are read that are not among the nation's own squads and half-squads.
_KNOWN_COUNTERS: dict[str, tuple[UnitKind, Quality | None]] = {
    **dict.fromkeys(("4-3-6", "4-2-6", "3-3-6"), (UnitKind.SQUAD, Quality.CONSCRIPT)),
    "5-3-6": (UnitKind.SQUAD, Quality.GREEN),
    **dict.fromkeys(("2-2-8", "2-2-7", "1-2-7", "1-2-6"), (UnitKind.CREW, None)),
    "1-4-9": (UnitKind.HERO, None),
}
_COMMISSARS = ("9-0", "10-0")
_WITHOUT_COMMISSARS = frozenset({Nation.FINNISH, Nation.JAPANESE})  # their leaders have those values (A25.71, G1.4)
_SQUAD_FIREPOWER = 4
_USUAL_VALUES = {UnitKind.CREW: "2-2-8", UnitKind.HERO: "1-4-9", UnitKind.LEADER: "8-0", UnitKind.COMMISSAR: "9-0"}
_INEXPERIENCED_VALUES = {Quality.GREEN: ("5-3-6", "2-2-6"), Quality.CONSCRIPT: ("4-3-6", "2-2-6")}


def squad_type(counter: str, nation: Nation) -> SquadType | None:
    """The nation's squad that has these values, or whose half-squad has."""
    return next((each for each in SQUAD_TYPES[nation] if counter in (each.squad, each.half_squad)), None)


def usual_reading(counter: str, nation: Nation) -> tuple[UnitKind, Quality | None]:
    """What values such as `3-4-7` stand for, and the class if it is an inexperienced one."""
    if own := squad_type(counter, nation):
        kind = UnitKind.SQUAD if counter == own.squad else UnitKind.HALF_SQUAD
        return kind, own.quality if own.quality in INEXPERIENCED else None
    if counter in _KNOWN_COUNTERS:
        return _KNOWN_COUNTERS[counter]
    if counter in _COMMISSARS and nation not in _WITHOUT_COMMISSARS:
        return UnitKind.COMMISSAR, None
    if counter.count("-") < 2:
        return UnitKind.LEADER, None
    return UnitKind.SQUAD if int(counter[0]) >= _SQUAD_FIREPOWER else UnitKind.HALF_SQUAD, None


def usual_values(kind: UnitKind, quality: Quality | None, nation: Nation) -> str:
    """The counter that a unit stands for when the player gives no values."""
    if kind in _USUAL_VALUES:
        return _USUAL_VALUES[kind]
    own = next((each for each in SQUAD_TYPES[nation] if each.quality is quality), None)
    if own is None and quality in _INEXPERIENCED_VALUES:
        squad, half_squad = _INEXPERIENCED_VALUES[quality]
    else:
        squad, half_squad, *_ = own or SQUAD_TYPES[nation][0]
    return squad if kind is UnitKind.SQUAD else half_squad
