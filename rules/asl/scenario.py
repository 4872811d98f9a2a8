"""The scenario file: boards, conditions, changes to the terrain, other units, and a question to ask."""

import re
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from rules.asl.boards.changes import Changes
from rules.asl.conditions import SEASONS, SNOW, STREAM_DEPTHS, Conditions, Weather
from rules.asl.nations import NATION_NAMES, Nation
from rules.asl.rule_sets import RULE_SETS
from rules.asl.stack_notation import needs_version_2
from rules.errors import InputError
from rules.models import ENTRIES, PHRASES, Line, StoredInTwoVersions, Typed, Words, one_of
from rules.names import fold, quote

MOST_TURNS = 200
MOST_MORALE = 10
USUAL_WIRE_ROLL = 3
MOVES = ("assault", "dash", "skulk", "overrun", "berserk", "armored-assault", "human-wave", "rout")

Turns = Annotated[int, Field(ge=1, le=MOST_TURNS)]
_MOVE_ALIASES = {"assault movement": "assault", "armoured assault": "armored-assault", "wave": "human-wave"}
MoveName = Annotated[str, one_of(MOVES, "move", **_MOVE_ALIASES)]
RulesName = Annotated[str, one_of(RULE_SETS, "rule set", aslsk="sk", **{"starter kit": "sk"})]


def _which_snow(value: Any) -> Any:
    if fold(str(value)) == "snow":
        raise InputError(f"there are two kinds of snow; write {Weather.GROUND_SNOW} or {Weather.DEEP_SNOW}")
    return value


WeatherName = Annotated[Weather, one_of(Weather, "weather"), BeforeValidator(_which_snow)]


def _commas(value: Any) -> Any:
    """A row of boards, or a stack, may be typed as a list."""
    if isinstance(value, list | tuple) and all(isinstance(item, str | int) for item in value):
        return ", ".join(map(str, value))
    return str(value) if isinstance(value, int) else value


CommaList = Annotated[Line, BeforeValidator(_commas)]


class PlacedStack(Typed):
    """Units that stay where they are."""

    at: Line
    stack: CommaList = "squad"


class CounterEntry(Typed):
    """A counter that is not infantry. `at` is a location, a hexside for a roadblock, or a row for a fire lane."""

    at: Line
    counter: Line


class WaitingStack(Typed):
    """Friends who are not on the map yet. `entry` is an edge, or a hex on one."""

    stack: CommaList
    entry: Line | None = None


def _place_and_counter(value: Any) -> Any:
    """Let `H8=foxhole` and `H8 foxhole` stand for `{at: H8, counter: foxhole}`."""
    if not isinstance(value, str):
        return value
    both = re.fullmatch(r"\s*([^=]*?)\s*=\s*(\S.*)", value) or re.fullmatch(r"\s*(\S*[0-9]):?\s+(\S.*)", value)
    if not both:
        raise InputError(f"{quote(value)} needs a place and a counter, as in H8=foxhole")
    return {"at": both[1], "counter": both[2]}


def _entry_and_units(value: Any) -> Any:
    """Let `north=4-6-7` stand for `{entry: north, stack: 4-6-7}`."""
    if not isinstance(value, str):
        return value
    entry, _, stack = value.rpartition("=")
    return {"entry": entry or None, "stack": stack}


def _hex_and_units(value: Any) -> Any:
    """Let `S2`, `S2=4-6-7` and `S2 4-6-7` stand for `{at: S2, stack: 4-6-7}`."""
    if not isinstance(value, str):
        return value
    both = re.fullmatch(r"\s*([^\s=]*[A-Za-z][0-9]+(?:@-?[0-9])?)(?:\s*=|:?\s)\s*(\S.*)", value)
    return {"at": both[1], "stack": both[2]} if both else {"at": value}


PlacedStackList = Annotated[tuple[Annotated[PlacedStack, BeforeValidator(_hex_and_units)], ...], ENTRIES]
CounterList = Annotated[tuple[Annotated[CounterEntry, BeforeValidator(_place_and_counter)], ...], ENTRIES]
WaitingList = Annotated[tuple[Annotated[WaitingStack, BeforeValidator(_entry_and_units)], ...], ENTRIES]
NationName = Annotated[Nation, one_of(Nation, "nation", **NATION_NAMES)]
_VERSION_1_FIELDS = frozenset({
    "version", "name", "boards", "rules", "weather", "season", "streams", "changes", "enemies", "friends", "smoke",
    "stack", "start", "target", "turns", "advance", "cx", "climb", "safest", "sight", "move", "morale", "dm",
    "force", "weapons",
})  # fmt: skip
_CROP = re.compile(r":\s*(?:[a-z]+|[0-9]+)\s*[-–—]\s*\w+\s*(?:[:,]|$)", re.IGNORECASE)
_GAP = re.compile(r"(?:^|,)\s*(?:gap\s*:|(?:bd)?NULV?\s*(?:[:,]|$))", re.IGNORECASE)
_VERSION_2_PLACE = re.compile(r"@\s*[a-z]", re.IGNORECASE)  # such as H8@foxhole
_VERSION_1_TARGET = re.compile(r"[^,]*[0-9]\s*")  # one location


class Scenario(StoredInTwoVersions):
    """A game as it stands, and optionally the move that the player is asking about."""

    name: Line = ""
    boards: Annotated[tuple[CommaList, ...], ENTRIES] = ()
    rules: RulesName = "asl"
    weather: Annotated[tuple[WeatherName, ...], PHRASES] = ()
    season: Annotated[str, one_of(SEASONS, "season", fall="autumn")] = Conditions().season
    streams: Annotated[str, one_of(STREAM_DEPTHS, "stream depth")] | None = None
    changes: Changes = Field(default_factory=Changes)
    nation: NationName = Nation.GERMAN
    enemy_nation: NationName = Nation.GERMAN
    enemies: PlacedStackList = ()
    friends: PlacedStackList = ()
    waiting: WaitingList = ()
    smoke: Words = ()
    counters: CounterList = ()
    wire_roll: Annotated[int, Field(ge=1, le=6)] = USUAL_WIRE_ROLL
    warnings: Annotated[tuple[Line, ...], ENTRIES] = ()  # what an import could not take over

    stack: CommaList | None = None
    start: Line | None = Field(default=None, alias="from")
    target: Line | None = Field(default=None, alias="to")
    turns: Turns | None = None
    advance: bool = True
    cx: bool = True
    climb: bool = False
    safest: bool = False
    best_odds: bool = False
    sight: bool = False  # the page shows the line of sight, not a route
    move: MoveName | None = None
    morale: Annotated[int, Field(ge=1, le=MOST_MORALE)] | None = None
    dm: bool = True
    no_quarter: bool = False

    @property
    def conditions(self) -> Conditions:
        return Conditions(self.rules, frozenset(self.weather), self.season, self.streams)

    @property
    def units(self) -> str:
        return "squad" if self.stack is None else self.stack

    @property
    def limits(self) -> dict[str, Any]:
        """The question's limits, as keyword arguments of `route` and `reach`."""
        asked = {key: value for key, value in (("turns", self.turns), ("climb", self.climb)) if value}
        return {"advance": self.advance, "cx": self.cx} | asked

    @property
    def needs_version_2(self) -> bool:
        fields = type(self).model_fields
        return bool(
            any(getattr(self, name) != fields[name].default for name in fields.keys() - _VERSION_1_FIELDS)
            or self.changes.model_dump(exclude_defaults=True).keys() - {"hexes", "hexsides"}
            or any(map(needs_version_2, self._stack_texts()))
            or any(_CROP.search(row) or _GAP.search(row) for row in self.boards)
            or _VERSION_2_PLACE.search(f"{self.start} {self.target}")
            or (self.target and not _VERSION_1_TARGET.fullmatch(self.target))
        )

    def _stack_texts(self) -> list[str]:
        return [self.units, *(entry.stack for entry in (*self.enemies, *self.friends))]

    @model_validator(mode="after")
    def _check_weather(self) -> Self:
        wet = [kind for kind in self.weather if kind in (Weather.MUD, Weather.RAIN)]
        if wet and not SNOW.isdisjoint(self.weather):
            raise InputError(f"the weather cannot be both {wet[0]} and snow; only rain and mud combine")
        return self
