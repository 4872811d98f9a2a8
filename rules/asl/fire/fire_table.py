"""Firepower, the columns of the Infantry Fire Table, and the modifiers."""

from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple

from rules.asl.dice import HIGHEST_ROLL
from rules.asl.map.terrain import Barrier, Material, Terrain
from rules.asl.units import Quality, Stack, Unit, UnitKind


class Gun(NamedTuple):
    """A unit's own weapons, or one that it carries. `range_hexes` is the normal range."""

    name: str
    firepower: int
    range_hexes: int


class Modifier(NamedTuple):
    """A change to the dice roll, what it is for, and the rulebook section that says so."""

    value: int
    reason: str
    rule: str


#: The counter that a unit stands for when the player names none.
USUAL_COUNTERS = {
    (UnitKind.SQUAD, None): "4-6-7",
    (UnitKind.SQUAD, Quality.GREEN): "5-3-6",
    (UnitKind.SQUAD, Quality.CONSCRIPT): "4-3-6",
    (UnitKind.HALF_SQUAD, None): "2-4-7",
    (UnitKind.HALF_SQUAD, Quality.GREEN): "2-2-6",
    (UnitKind.HALF_SQUAD, Quality.CONSCRIPT): "2-2-6",
    (UnitKind.CREW, None): "2-2-8",
    (UnitKind.HERO, None): "1-4-9",
}
WEAPONS = {"LMG": (3, 8), "MMG": (5, 12), "HMG": (7, 16)}  # firepower and normal range

POINT_BLANK_FACTOR = 2  # A7.21
LONG_RANGE_FACTOR, LONGEST_RANGE_FACTOR = 0.5, 2  # A7.22
DASH_FACTOR = 0.5  # A4.63
COLUMNS = (1, 2, 4, 6, 8, 12, 16, 20, 24, 30, 36)
FIRST_COLUMN_EFFECT_ROLL = 5  # the highest roll with any effect; one more in each column, and any in the last

FFNAM = Modifier(-1, "FFNAM", "A4.6")
FFMO = Modifier(-1, "FFMO", "A4.6")
HAZARDOUS_MOVEMENT = Modifier(-2, "Hazardous Movement", "A4.62")
HINDRANCE_RULE, SMOKE_RULE = "A6.7", "A24.2"
HEIGHT_ADVANTAGE = Modifier(1, "height advantage", "B10.31")
ARMORED_ASSAULT = Modifier(1, "behind the tank", "D9.31")
TEM: dict[Terrain | Barrier | Material, Modifier] = {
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
}
OPEN_GROUND = frozenset({Terrain.OPEN, Terrain.RUNWAY})


def counter_of(unit: Unit) -> str:
    """The unit's counter values, such as `4-6-7`. A leader who is named without any has none."""
    return unit.counter or USUAL_COUNTERS.get((unit.kind, unit.quality)) or USUAL_COUNTERS.get((unit.kind, None), "")


def guns(stack: Stack) -> tuple[Gun, ...]:
    """All that a stack can fire. A leader has no firepower of his own, and nor has a load without values."""
    found = []
    for unit in stack:
        values = counter_of(unit).split("-")
        if len(values) == 3:
            found.append(Gun(unit.name, int(values[0]), int(values[1])))
        found += [Gun(item.name, *armed) for item in unit.items if (armed := item.values or WEAPONS.get(item.name))]
    return tuple(found)


def normal_range(stack: Stack) -> int:
    """The longest normal range of anything in a stack, in hexes."""
    return max((gun.range_hexes for gun in guns(stack)), default=0)


def longest_range(stack: Stack) -> int:
    """The range in hexes beyond which a stack cannot fire. Any firepower reaches an adjacent hex."""
    return max(LONGEST_RANGE_FACTOR * normal_range(stack), 1) if guns(stack) else 0


@lru_cache(1024)
def firepower_at(fired: tuple[Gun, ...], range_hexes: int, dashing: bool = False) -> tuple[float, tuple[str, ...]]:
    """The firepower that reaches a target, and what has changed it.

    It is doubled at an adjacent target, halved beyond each gun's normal range, and nil beyond twice that.
    """
    near = sum(gun.firepower for gun in fired if range_hexes <= max(gun.range_hexes, 1))
    far = sum(gun.firepower for gun in fired if range_hexes <= max(LONGEST_RANGE_FACTOR * gun.range_hexes, 1)) - near
    total, changes = near + far * LONG_RANGE_FACTOR, []
    if far:
        changes.append("partly halved at long range" if near else "halved at long range")
    if range_hexes <= 1:
        total, changes = total * POINT_BLANK_FACTOR, ["doubled at point blank"]
    if dashing:
        total, changes = total * DASH_FACTOR, [*changes, "halved by the Dash"]
    return total, tuple(changes)


def column_for(firepower: float) -> int | None:
    """The largest column that the firepower reaches."""
    reached = bisect_right(COLUMNS, firepower)
    return COLUMNS[reached - 1] if reached else None


def highest_effect_roll(column: int, modifier: int) -> int:
    """The highest roll of the dice, before `modifier`, that gives a pin check or worse."""
    if column == COLUMNS[-1]:
        return HIGHEST_ROLL
    return min(FIRST_COLUMN_EFFECT_ROLL + COLUMNS.index(column) - modifier, HIGHEST_ROLL)
