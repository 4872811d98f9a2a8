"""The rule set, weather and season of a game, and what they make of the terrain."""

from enum import StrEnum
from typing import NamedTuple

from rules.asl.map.terrain import STREAMS, Terrain
from rules.asl.rule_sets import RULE_SETS, RuleSet


class Weather(StrEnum):
    MUD = "mud"
    RAIN = "rain"
    GROUND_SNOW = "ground-snow"
    DEEP_SNOW = "deep-snow"
    WIND = "wind"


SEASONS = ("spring", "summer", "autumn", "winter")
STREAM_DEPTHS = {"dry": Terrain.DRY_STREAM, "shallow": Terrain.STREAM, "deep": Terrain.DEEP_STREAM}
SNOW = frozenset({Weather.GROUND_SNOW, Weather.DEEP_SNOW})
OPEN_IN_SNOW = frozenset({Terrain.MARSH, Terrain.GRAIN})
OPEN_IN_DEEP_SNOW = OPEN_IN_SNOW | {Terrain.BRUSH}
_CLEARS_SMOKE = frozenset({Weather.RAIN, Weather.MUD, Weather.DEEP_SNOW, Weather.WIND})
_GRAIN_SEASON = "summer"


class Conditions(NamedTuple):
    rules_name: str = "asl"
    weather: frozenset[Weather] = frozenset()
    season: str = _GRAIN_SEASON
    streams: str | None = None  # one depth for every stream, or each as its board has it

    @property
    def rules(self) -> RuleSet:
        return RULE_SETS[self.rules_name]

    @property
    def snow(self) -> bool:
        return not SNOW.isdisjoint(self.weather)

    @property
    def clears_smoke(self) -> bool:
        """Whether smoke can exist only indoors and over a fire (A24.6)."""
        return self.rules.weather_clears_smoke and not _CLEARS_SMOKE.isdisjoint(self.weather)

    def acts_as(self, terrain: Terrain) -> tuple[Terrain, str]:
        """What `terrain` counts as today, and the reason where that is not plain from the board."""
        if self.snow and self.rules.snow_covers_terrain:
            deep = Weather.DEEP_SNOW in self.weather
            if terrain in (OPEN_IN_DEEP_SNOW if deep else OPEN_IN_SNOW):
                return Terrain.OPEN, f"{terrain} under snow"
            if terrain in STREAMS:
                return Terrain.DRY_STREAM, "frozen stream"
        if terrain is Terrain.GRAIN and self.season != _GRAIN_SEASON:
            return Terrain.OPEN, "grain out of season"
        if terrain in STREAMS and self.streams:
            return STREAM_DEPTHS[self.streams], ""
        return terrain, ""
