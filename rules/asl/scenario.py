"""The scenario file: boards, conditions, changes to the terrain, other units, and a question to ask."""

import re
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from rules.asl.conditions import SEASONS, SNOW, STREAM_DEPTHS, Conditions, Weather
from rules.asl.map.board_file import Floors, Level
from rules.asl.map.terrain import TERRAIN_NAMES, Barrier, Material, Road
from rules.asl.rule_sets import RULE_SETS
from rules.errors import InputError
from rules.models import ENTRIES, PHRASES, Line, Stored, Typed, Words, one_of
from rules.names import fold

MOST_TURNS = 200
MOST_MORALE = 10
NONE = "none"
MOVES = ("assault", "dash", "skulk", "overrun", "berserk", "armored-assault", "human-wave", "rout")
BUILDINGS = {f"{material} building": material for material in Material}

Turns = Annotated[int, Field(ge=1, le=MOST_TURNS)]
GroundName = Annotated[str, one_of([*TERRAIN_NAMES, *BUILDINGS], "terrain")]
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
    plain = isinstance(value, list | tuple) and all(isinstance(item, str | int) for item in value)
    return ", ".join(map(str, value)) if plain else str(value) if isinstance(value, int) else value


def _shorthand(key: str) -> BeforeValidator:
    """Let `G8: woods` stand for `G8: {terrain: woods}`."""
    return BeforeValidator(lambda value: {key: value} if isinstance(value, str | list) else value)


CommaList = Annotated[Line, BeforeValidator(_commas)]


class HexChange(Typed):
    """What is different in one hex. `terrain` replaces all that the hex held."""

    terrain: Annotated[tuple[GroundName, ...], PHRASES] | None = None
    level: Level | None = None
    floors: Floors | None = None
    stairs: bool | None = None
    bypass: Words | None = None


class HexsideChange(Typed):
    """What is different on one hexside. `none` takes a feature away."""

    barrier: Annotated[str, one_of([*Barrier, NONE], "hexside")] | None = None
    road: Annotated[str, one_of([*Road, NONE], "road")] | None = None
    one_building: bool | None = None
    level: Level | None = None


class Changes(Typed):
    hexes: dict[str, Annotated[HexChange, _shorthand("terrain")]] = {}
    hexsides: dict[str, Annotated[HexsideChange, _shorthand("barrier")]] = {}


class PlacedStack(Typed):
    """Units that stay where they are."""

    at: Line
    stack: CommaList = "squad"


def _hex_and_units(value: Any) -> Any:
    """Let `S2`, `S2=4-6-7` and `S2 4-6-7` stand for `{at: S2, stack: 4-6-7}`."""
    if not isinstance(value, str):
        return value
    both = re.fullmatch(r"\s*([^\s=]*[A-Za-z][0-9]+(?:@-?[0-9])?)(?:\s*=|:?\s)\s*(\S.*)", value)
    return {"at": both[1], "stack": both[2]} if both else {"at": value}


BystandersList = Annotated[tuple[Annotated[PlacedStack, BeforeValidator(_hex_and_units)], ...], ENTRIES]


class Scenario(Stored):
    """A game as it stands, and optionally the move that the player is asking about."""

    name: Line = ""
    boards: Annotated[tuple[CommaList, ...], ENTRIES] = ()
    rules: RulesName = "asl"
    weather: Annotated[tuple[WeatherName, ...], PHRASES] = ()
    season: Annotated[str, one_of(SEASONS, "season", fall="autumn")] = Conditions().season
    streams: Annotated[str, one_of(STREAM_DEPTHS, "stream depth")] | None = None
    changes: Changes = Field(default_factory=Changes)
    enemies: BystandersList = ()
    friends: BystandersList = ()
    smoke: Words = ()

    stack: CommaList | None = None
    start: Line | None = Field(default=None, alias="from")
    target: Line | None = Field(default=None, alias="to")
    turns: Turns | None = None
    advance: bool = True
    cx: bool = True
    climb: bool = False
    safest: bool = False
    sight: bool = False  # the page shows the line of sight, not a route
    move: MoveName | None = None
    morale: Annotated[int, Field(ge=1, le=MOST_MORALE)] | None = None
    dm: bool = True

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

    @model_validator(mode="after")
    def _check_weather(self) -> Self:
        wet = [kind for kind in self.weather if kind in (Weather.MUD, Weather.RAIN)]
        if wet and not SNOW.isdisjoint(self.weather):
            raise InputError(f"the weather cannot be both {wet[0]} and snow; only rain and mud combine")
        return self
