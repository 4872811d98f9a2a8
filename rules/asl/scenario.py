"""The scenario file: boards, conditions, changes to the terrain, other units, and a question to ask."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from rules.asl.board import Floors, Level
from rules.asl.conditions import SEASONS, SNOW, STREAM_DEPTHS, Conditions
from rules.asl.tables import RULE_SETS, Weather
from rules.asl.terrain import TERRAIN_NAMES, Barrier, Material, Road
from rules.errors import InputError
from rules.models import ENTRIES, PHRASES, Line, Stored, Typed, Words, one_of

MOST_TURNS = 200
NONE = "none"
BUILDINGS = {f"{material} building": material for material in Material}

Turns = Annotated[int, Field(ge=1, le=MOST_TURNS)]
GroundName = Annotated[str, one_of([*TERRAIN_NAMES, *BUILDINGS], "terrain")]
RulesName = Annotated[str, one_of(RULE_SETS, "rule set", **{"starter kit": "sk"})]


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


class Bystanders(Typed):
    """Units that stay where they are."""

    at: Line
    stack: CommaList = "squad"


BystandersList = Annotated[tuple[Annotated[Bystanders, _shorthand("at")], ...], ENTRIES]


class Scenario(Stored):
    """A game as it stands, and optionally the move that the player is asking about."""

    name: Line = ""
    boards: Annotated[tuple[CommaList, ...], ENTRIES] = ()
    rules: RulesName = "asl"
    weather: Annotated[tuple[Annotated[Weather, one_of(Weather, "weather")], ...], PHRASES] = ()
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

    @property
    def conditions(self) -> Conditions:
        return Conditions(self.rules, frozenset(self.weather), self.season, self.streams)

    @property
    def units(self) -> str:
        return "squad" if self.stack is None else self.stack

    @property
    def limits(self) -> dict[str, Any]:
        """The question's limits, as keyword arguments of `route` and `reach`."""
        return {"advance": self.advance, "cx": self.cx} | ({"turns": self.turns} if self.turns else {})

    @model_validator(mode="after")
    def _check_weather(self) -> Self:
        wet = [kind for kind in self.weather if kind in (Weather.MUD, Weather.RAIN)]
        if wet and not SNOW.isdisjoint(self.weather):
            raise InputError(f"the weather cannot be both {wet[0]} and snow; only rain and mud combine")
        return self
