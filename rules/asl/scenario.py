"""The scenario file: boards, conditions, changes to the terrain, other units, and a question to ask."""

import re
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from rules.asl.conditions import SEASONS, SNOW, STREAM_DEPTHS, Conditions, Weather
from rules.asl.map.changes import Changes
from rules.asl.rule_sets import RULE_SETS
from rules.errors import InputError
from rules.models import ENTRIES, PHRASES, Line, Stored, Typed, Words, one_of
from rules.names import fold

MOST_TURNS = 200
MOST_MORALE = 10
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


def _hex_and_units(value: Any) -> Any:
    """Let `S2`, `S2=4-6-7` and `S2 4-6-7` stand for `{at: S2, stack: 4-6-7}`."""
    if not isinstance(value, str):
        return value
    both = re.fullmatch(r"\s*([^\s=]*[A-Za-z][0-9]+(?:@-?[0-9])?)(?:\s*=|:?\s)\s*(\S.*)", value)
    return {"at": both[1], "stack": both[2]} if both else {"at": value}


PlacedStackList = Annotated[tuple[Annotated[PlacedStack, BeforeValidator(_hex_and_units)], ...], ENTRIES]


class Scenario(Stored):
    """A game as it stands, and optionally the move that the player is asking about."""

    name: Line = ""
    boards: Annotated[tuple[CommaList, ...], ENTRIES] = ()
    rules: RulesName = "asl"
    weather: Annotated[tuple[WeatherName, ...], PHRASES] = ()
    season: Annotated[str, one_of(SEASONS, "season", fall="autumn")] = Conditions().season
    streams: Annotated[str, one_of(STREAM_DEPTHS, "stream depth")] | None = None
    changes: Changes = Field(default_factory=Changes)
    enemies: PlacedStackList = ()
    friends: PlacedStackList = ()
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
