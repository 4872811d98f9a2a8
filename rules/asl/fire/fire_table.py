"""The columns of the Infantry Fire Table, and the modifiers."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from rules.asl.dice import HIGHEST_ROLL
from rules.asl.map.terrain import Barrier, Material, Terrain
from rules.asl.map_counters import CounterKind
from rules.asl.sight.lines import SMOKE


class Modifier(NamedTuple):
    """A change to the dice roll, what it is for, and the rulebook section that says so."""

    value: int
    reason: str
    rule: str


POINT_BLANK_FACTOR, LEVELS_ABOVE_POINT_BLANK = 2, 2  # A7.21
LONGEST_RANGE_FACTOR = 2  # A7.22
HALF = 0.5  # at long range, at a Dash (A4.63), when pinned (A7.8), and for a lone leader (A9.12)
COWERING, INEXPERIENCED_COWERING = 1, 2  # columns (A7.9, A19.33)
COLUMNS = (1, 2, 4, 6, 8, 12, 16, 20, 24, 30, 36)
FIRST_COLUMN_EFFECT_ROLL = 5  # the highest roll with any effect; one more in each column, and any in the last

FFNAM = Modifier(-1, "FFNAM", "A4.6")
FFMO = Modifier(-1, "FFMO", "A4.6")
HAZARDOUS_MOVEMENT = Modifier(-2, "Hazardous Movement", "A4.62")
OVERSTACKED = Modifier(-1, "overstacked", "A5.131")  # for each squad too many
CX = Modifier(1, "CX", "A4.51")
ENCIRCLED = Modifier(1, "encircled", "A7.7")
ON_WIRE = Modifier(1, "on wire", "B26.31")
OUT_OF_SMOKE = Modifier(1, "firing out of smoke", "A24.8")
RAIN, HEXES_PER_MIST = Modifier(1, "rain", "E3.52"), 6  # for each so many hexes, or part, after the first so many
DIRECTION_RULE = "A7.531"
HINDRANCE_RULES = {SMOKE: "A24.2", CounterKind.AFV: "D9.4", CounterKind.WRECK: "D9.4"}
HEIGHT_ADVANTAGE = Modifier(1, "height advantage", "B10.31")
ARMORED_ASSAULT = Modifier(1, "behind the tank", "D9.31")
TEM: dict[str, Modifier] = {
    Terrain.WOODS: Modifier(1, "woods", "B13.3"),
    Terrain.SHELLHOLES: Modifier(1, "shellholes", "B2.3"),
    Terrain.CRAG: Modifier(1, "crag", "B17.3"),
    Terrain.GRAVEYARD: Modifier(1, "graveyard", "B18.3"),
    Barrier.HEDGE: Modifier(1, "hedge", "B9.3"),
    Material.WOODEN: Modifier(2, "wooden building", "B23.3"),
    Terrain.LUMBERYARD: Modifier(2, "lumberyard", "B23.211"),
    Barrier.WALL: Modifier(2, "wall", "B9.3"),
    Barrier.BOCAGE: Modifier(2, "bocage", "B9.5"),
    Material.STONE: Modifier(3, "stone building", "B23.3"),
    Terrain.RUBBLE: Modifier(3, "rubble", "B24.3"),
    CounterKind.WRECK: Modifier(1, "wreck", "D9.3"),
    CounterKind.AFV: Modifier(1, "AFV", "D9.3"),
    CounterKind.FOXHOLE: Modifier(2, "foxhole", "B27.3"),
    CounterKind.TRENCH: Modifier(2, "trench", "B27.5"),
    CounterKind.ROADBLOCK: Modifier(2, "roadblock", "B29.3"),
}


def total(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.value for modifier in modifiers)


def column_for(firepower: float) -> int | None:
    """The largest column that the firepower reaches."""
    reached = bisect_right(COLUMNS, firepower)
    return COLUMNS[reached - 1] if reached else None


def highest_effect_roll(column: int, modifier: int) -> int:
    """The highest roll of the dice, before `modifier`, that gives a pin check or worse."""
    if column == COLUMNS[-1]:
        return HIGHEST_ROLL
    return min(FIRST_COLUMN_EFFECT_ROLL + COLUMNS.index(column) - modifier, HIGHEST_ROLL)
