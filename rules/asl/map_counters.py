"""Counters on the map that are not infantry, and their notation: `foxhole 2`, `enemy AFV T-34`, `smoke +3`."""

import re
from enum import StrEnum
from typing import NamedTuple

from rules.asl.loads import WEAPON_NAMES
from rules.asl.map.hexes import DIRECTIONS, Hex, Lane, Location
from rules.asl.map.map import Map
from rules.asl.nations import NATION_NAMES, Nation
from rules.errors import InputError
from rules.names import find, hint, quote
from rules.prose import listed


class CounterKind(StrEnum):
    FOXHOLE = "foxhole"
    TRENCH = "trench"
    WIRE = "wire"
    MINES = "mines"
    ROADBLOCK = "roadblock"
    WRECK = "wreck"
    BURNING_WRECK = "burning wreck"
    AFV = "AFV"
    VEHICLE = "vehicle"  # one without armor
    GUN = "gun"
    WEAPON = "weapon"  # on the ground
    BLAZE = "blaze"
    SMOKE = "smoke"
    WP = "WP"
    RESIDUAL = "residual"
    FIRE_LANE = "fire lane"
    OTHER = "other"  # whatever has no rules here


ENTRENCHMENTS = (CounterKind.FOXHOLE, CounterKind.TRENCH)
VEHICLES = (CounterKind.AFV, CounterKind.VEHICLE)
TRENCH_SQUADS = 3
#: The numbers that a kind may have. The first is taken when none is given.
STRENGTHS = {
    CounterKind.FOXHOLE: (3, 1, 2),
    CounterKind.MINES: (6, 8, 12),
    CounterKind.SMOKE: (2, 3, 1),
    CounterKind.WP: (2, 1),
    CounterKind.RESIDUAL: (4, 1, 2, 6, 8, 12),
    CounterKind.FIRE_LANE: (2, 1, 4, 6, 8, 12),
}
_NAMED = (
    *VEHICLES,
    CounterKind.WRECK,
    CounterKind.BURNING_WRECK,
    CounterKind.GUN,
    CounterKind.WEAPON,
    CounterKind.OTHER,
)
_KINDS = {str(kind): kind for kind in CounterKind} | {
    "minefield": CounterKind.MINES,
    "tank": CounterKind.AFV,
    "residual FP": CounterKind.RESIDUAL,
    "residual fire": CounterKind.RESIDUAL,
    "smoke grenade": CounterKind.SMOKE,
}
_UNMODELLED = re.compile(r"\b(pillbox|bunker|fortified|crest|skis?|cave|sangar|panji|ditch)\b", re.IGNORECASE)
_FLAGS = ("enemy", "friendly", "moving", "abandoned")
_PREFIXES: dict[str, str] = {flag: flag for flag in _FLAGS} | {"friend": "friendly"} | NATION_NAMES
_NUMBER = re.compile(r"\+? ?([0-9]{1,2}) ?(?:s|fp|squads?)?(?![\w+])", re.IGNORECASE)


class MapCounter(NamedTuple):
    """What a counter is. `strength` is the squads that it holds, its firepower, or its hindrance."""

    kind: CounterKind
    strength: int = 0
    name: str = ""
    nation: Nation | None = None
    enemy: bool = False
    moving: bool = False
    abandoned: bool = False

    @property
    def holds_location(self) -> bool:
        """Whether it is an enemy vehicle, whose location infantry enters only by an advance (A4.14)."""
        return self.kind in VEHICLES and self.enemy and not self.abandoned


class PlacedCounter(NamedTuple):
    """A counter on the map. A roadblock has a `side` of its hex, and a fire lane a `row` that starts at its gun."""

    counter: MapCounter
    at: Location
    side: int | None = None
    row: tuple[Hex, ...] = ()


def parse_counter(text: str) -> MapCounter:
    """Read `[enemy] [moving] [abandoned] [nation] kind [number or name]`."""
    words, prefixes = re.sub(r"(?i)\b(axis|allied) minor", r"\1-minor", text).split(), []
    while len(words) > 1 and (prefix := find(words[0], _PREFIXES)):
        prefixes.append(prefix)
        del words[0]
    kind, rest = _kind(" ".join(words))
    nation = next((prefix for prefix in prefixes if isinstance(prefix, Nation)), None)
    counter = MapCounter(
        kind, nation=nation, enemy="enemy" in prefixes, moving="moving" in prefixes, abandoned="abandoned" in prefixes
    )
    if kind in _NAMED:
        if not rest and kind in (CounterKind.WEAPON, CounterKind.OTHER):
            raise InputError(f"{quote(text)} needs a name after it")
        return counter._replace(name=rest)
    if kind in STRENGTHS:
        return counter._replace(strength=_strength(kind, rest))
    if rest:
        raise InputError(f"{quote(text)}: nothing follows the word {kind}")
    return counter._replace(strength=TRENCH_SQUADS) if kind is CounterKind.TRENCH else counter


def write_counter(counter: MapCounter) -> str:
    """A counter in the notation that `parse_counter` reads."""
    flags = {"enemy": counter.enemy, "moving": counter.moving, "abandoned": counter.abandoned}
    sign = "+" if counter.kind in (CounterKind.SMOKE, CounterKind.WP) else ""
    number = f"{sign}{counter.strength}" if counter.kind in STRENGTHS else ""
    words = [*(flag for flag, holds in flags.items() if holds), counter.nation, counter.kind, number, counter.name]
    return " ".join(filter(None, words))


def place_counter(area: Map, at: str, counter: MapCounter) -> PlacedCounter:
    """Put a counter in a location, a roadblock on a hexside (`G8/H8`), or a fire lane on a row (`K2-K9`)."""
    if counter.kind is CounterKind.ROADBLOCK:
        hex, side, _ = area.lane(at)
        return PlacedCounter(counter, Location(hex), side)
    if counter.kind is CounterKind.FIRE_LANE:
        gun, end = _ends(at)
        start = area.location(gun)
        return PlacedCounter(counter, start, row=_row(area, start.hex, area.location(end).hex))
    location = area.location(at)
    if location.floor > 0 and counter.kind in (*ENTRENCHMENTS, *VEHICLES, CounterKind.WIRE, CounterKind.MINES):
        raise InputError(f"{counter.kind} belongs on the ground, not in {area.name(location)}")
    return PlacedCounter(counter, location)


def place_name(area: Map, placed: PlacedCounter) -> str:
    """Where a counter lies, as `place_counter` reads it."""
    if placed.side is not None:
        return area.name(Lane(placed.at.hex, placed.side))
    return f"{area.name(placed.at)}-{area.name(placed.row[-1])}" if placed.row else area.name(placed.at)


def _kind(text: str) -> tuple[CounterKind, str]:
    """The kind that the text names, and what is left of the text."""
    leading = _NUMBER.match(text)  # as on the counters: 2S foxhole, 6 FP minefield, +3 smoke
    words = re.sub(r"(?i)^(smoke|wp)\+", r"\1 +", text[leading.end() :] if leading else text).split()
    for length in (2, 1):
        if kind := find(" ".join(words[:length]), _KINDS):
            return kind, " ".join([leading[0], *words[length:]] if leading else words[length:])
    if _UNMODELLED.search(text):
        return CounterKind.OTHER, text
    if any(find(word, WEAPON_NAMES) for word in words):
        return CounterKind.WEAPON, text
    nearest = hint(" ".join(words[:1]), map(str, CounterKind))
    raise InputError(f"unknown counter {quote(text)} (write {quote(f'other {text}')} to have it only drawn){nearest}")


def _strength(kind: CounterKind, text: str) -> int:
    allowed = STRENGTHS[kind]
    if not text:
        return allowed[0]
    number = _NUMBER.fullmatch(text)
    if not number or int(number[1]) not in allowed:
        raise InputError(f"the number after {kind} is {listed(map(str, sorted(allowed)), 'or')}, not {quote(text)}")
    return int(number[1])


def _ends(text: str) -> tuple[str, str]:
    ends = re.fullmatch(r"(.*?[A-Za-z][0-9]+(?:@-?[0-9])?) ?[-\u2013] ?(.+)", text)
    if not ends:
        raise InputError(f"{quote(text)} is not a row of hexes; write the gun's hex and the last one, as in K2-K9")
    return ends[1], ends[2]


def _row(area: Map, start: Hex, end: Hex) -> tuple[Hex, ...]:
    for direction in DIRECTIONS:
        row = [start]
        for _ in range(start.distance_to(end)):
            row.append(row[-1].neighbour(direction))
        if row[-1] == end != start:
            return tuple(hex for hex in row if hex in area.cells)
    raise InputError(f"{area.name(start)} and {area.name(end)} are not the two ends of a straight row of hexes (A9.22)")
