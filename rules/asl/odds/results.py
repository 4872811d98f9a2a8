"""The results of the Infantry Fire Table (A7.3), and the chance that a stack comes through one attack."""

from functools import cache
from math import prod
from typing import NamedTuple

from rules.asl.dice import FACES, HIGHEST_ROLL, ROLLS, chance_at_most
from rules.asl.fire.fire_table import COLUMNS
from rules.asl.units import Stack, State

_ONE_ROLL = 1 / len(ROLLS)
CASUALTIES, PIN_CHECK = "K", "P"
#: Each column from a final roll of 0 up to the last with any effect. A digit is a morale check with that modifier.
#: Every result that kills or reduces a unit is `CASUALTIES`, for after any of them the stack is no longer whole.
RESULTS = {
    1: "KK110P",
    2: "KKK110P",
    4: "KKK2110P",
    6: "KKKK2110P",
    8: "KKKK22110P",
    12: "KKKK322110P",
    16: "KKKKK322110P",
    20: "KKKKK4322110P",
    24: "KKKKKK4322110P",
    30: "KKKKKKK4322110P",
    36: "KKKKKKKK4322110P",
}


class Morale(NamedTuple):
    """All that a stack's checks depend on. `leader` is the morale of its best leader, who checks first."""

    others: tuple[int, ...]
    leader: int | None = None
    leadership: int = 0
    minds_pins: bool = True

    @property
    def ignoring_pins(self) -> "Morale":
        return self._replace(minds_pins=False)


def morale_of(stack: Stack) -> Morale:
    """Dummies take no checks, and berserk units are never pinned (A15.42)."""
    units = [unit for unit in stack if not unit.unknown] or list(stack)
    minds_pins = not all(State.BERSERK in unit.states for unit in units)
    leaders = [unit for unit in units if unit.leads]
    best = min(leaders, key=lambda unit: (unit.leadership, -unit.morale), default=None)
    others = tuple(sorted(unit.morale for unit in units if unit is not best))
    if best is None:
        return Morale(others, minds_pins=minds_pins)
    return Morale(others, best.morale, best.leadership, minds_pins)


def result_of(column: int, final_roll: int, columns_left: int = 0) -> str | None:
    """None is no effect, as is any roll to the left of the first column."""
    index = COLUMNS.index(column) - columns_left
    if index < 0:
        return None
    results = RESULTS[COLUMNS[index]]
    if final_roll >= len(results):
        return results[-1] if COLUMNS[index] == COLUMNS[-1] else None
    return results[max(final_roll, 0)]


@cache
def passes(morale: Morale, result: str | None) -> float:
    """The chance that every unit comes through a result (A7.8, A10.2, A10.3)."""
    if result == CASUALTIES:
        return 0.0
    if result is None or (result == PIN_CHECK and not morale.minds_pins):
        return 1.0

    def unharmed(level: int) -> float:
        return float(chance_at_most(level)) if result == PIN_CHECK else _morale_check(level - int(result) - 1)

    def goes_on(level: int) -> float:
        return unharmed(level) if morale.minds_pins else _morale_check(level - int(result))

    alone = prod(map(goes_on, morale.others))
    if morale.leader is None:
        return alone
    led = prod(goes_on(level - morale.leadership) for level in morale.others)
    leads = unharmed(morale.leader)
    return leads * led + (goes_on(morale.leader) - leads) * alone  # a pinned leader helps nobody


@cache
def comes_through(morale: Morale, column: int, modifier: int) -> float:
    """The chance for one attack that cannot cower."""
    return sum(passes(morale, result_of(column, roll + modifier)) for roll in ROLLS) / len(ROLLS)


class Roll(NamedTuple):
    """Rolls of an attack that are alike for the firer, and the chance of rolling one and the stack coming through."""

    coloured_die: int
    cowers: bool
    has_effect: bool
    chance: float


@cache
def rolls_of(morale: Morale, column: int, modifier: int, cowering: int) -> tuple[Roll, ...]:
    """Every way to come through an attack whose doubles move it `cowering` columns to the left (A7.9)."""
    chances: dict[tuple[int, bool, bool], float] = {}
    for coloured in FACES:
        for white in FACES:
            cowers = cowering > 0 and coloured == white
            result = result_of(column, coloured + white + modifier, cowering if cowers else 0)
            alike = coloured, cowers, result is not None
            chances[alike] = chances.get(alike, 0) + _ONE_ROLL * passes(morale, result)
    return tuple(Roll(*alike, chance) for alike, chance in chances.items() if chance)


def _morale_check(highest_roll: int) -> float:
    """A natural 12 never passes (A10.31)."""
    return float(chance_at_most(min(highest_roll, HIGHEST_ROLL - 1)))
