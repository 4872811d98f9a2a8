"""The road bonus (B3.4): one more MF for a phase in which every hexside is crossed by road."""

from collections.abc import Collection
from enum import Enum, auto

from rules.asl.conditions import Conditions, Weather
from rules.asl.map.terrain import Road
from rules.asl.mf import Charge

ROAD_BONUS = Charge(1, "road", "B3.4")


class RoadBonus(Enum):
    """What a step does to the road bonus of its phase."""

    EARNS = auto()
    KEEPS = auto()  # stairs, which cross no hexside
    FORFEITS = auto()


def road_bonus_of_step(road: Road | None, hindered: bool, conditions: Conditions) -> RoadBonus:
    """A path earns no bonus, and nor does a road in snow, of dirt in mud, or in smoke, wire or mines."""
    firm = road is Road.PAVED or (road is Road.DIRT and Weather.MUD not in conditions.weather)
    return RoadBonus.EARNS if firm and not (hindered or conditions.snow) else RoadBonus.FORFEITS


def earns_road_bonus(steps: Collection[RoadBonus]) -> bool:
    return RoadBonus.EARNS in steps and RoadBonus.FORFEITS not in steps
