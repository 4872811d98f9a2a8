"""Climbing a cliff (B11.4): who may, how many turns it takes, and the odds."""

from fractions import Fraction
from typing import NamedTuple

from rules.asl.conditions import Conditions, Weather
from rules.asl.dice import chance_at_most
from rules.asl.map.hexes import Location, OffMap
from rules.asl.map.terrain import Barrier
from rules.asl.mf import Charge
from rules.asl.movement import steps
from rules.asl.movement.allowance import excess_pp
from rules.asl.movement.prices import Price
from rules.asl.movement.steps import Barred
from rules.asl.situation import Place, Situation
from rules.asl.units import Stack

CLIMBING = Charge(0, "climbing takes all MF", "B11.43")
CLIMBS_ON, FALLS_ON = 9, 12  # two dice: the highest roll that climbs, and the lowest that falls
CLIMB_WEATHER_MODIFIER = 1
BAD_FOR_CLIMBING = frozenset({Weather.WIND, Weather.RAIN, Weather.GROUND_SNOW, Weather.DEEP_SNOW})
_TURNS_SUMMED = 400  # the chance that a climb lasts longer is far below what a float can show


class Climb(NamedTuple):
    """One turn on a cliff. `level` counts the good rolls, from 1."""

    to: Location
    level: int


class Cliff(NamedTuple):
    """`price` is that of the advance from the top of the cliff. On the way down there is none to pay for."""

    to: Location
    price: Price
    levels: int
    up: bool


class Odds(NamedTuple):
    """Of one roll, and of a whole cliff for a whole stack."""

    climbs: Fraction
    stays: Fraction
    falls: Fraction
    any_fall: Fraction
    expected_turns: float  # until the slowest unit is over, if none falls


def cliff(situation: Situation, origin: Place, to: Location) -> Cliff | Barred:
    """The cliff between two locations."""
    area = situation.map
    side = origin.hex.direction_to(to.hex) if isinstance(origin, Location) else None
    if isinstance(origin, OffMap) or side is None or area.sides[origin.hex, side].barrier is not Barrier.CLIFF:
        return Barred("a climb starts the phase at a cliff hexside (B11.4)")
    here, there = area.cells[origin.hex], area.cells[to.hex]
    step = steps.enter_level(situation, to.hex)
    if isinstance(step, Barred):
        return step
    if origin.floor != here.floors[0] or to != step.to or step.price.takes_all:
        return Barred("a climb leads from firm ground to firm ground (B11.4)")
    rise = there.ground_level(to.floor) - here.ground_level(origin.floor)
    if rise < 0 and to in situation.held:
        return Barred("it holds an enemy, so it can be entered only by an advance (A4.14)")
    return Cliff(to, step.advance or step.price, max(1, abs(rise)), rise >= 0)


def unfit_to_climb(situation: Situation, stack: Stack) -> str:
    """Why the stack cannot climb. A climber carries as if CX, and nobody can lend him a hand."""
    if not situation.rules.special_moves:
        return f"{situation.rules.title} have no climbing"
    for unit in stack:
        if unit.wounded:
            return f"{unit.name} is wounded and cannot climb (B11.4)"
        if excess := excess_pp(unit, cx=True):
            return f"{unit.name} carries {excess} PP too many to climb (B11.4)"
    return ""


def odds(conditions: Conditions, levels: int, units: int) -> Odds:
    """Each unit rolls for itself, once a turn."""
    modifier = CLIMB_WEATHER_MODIFIER if BAD_FOR_CLIMBING & conditions.weather else 0
    climbs = chance_at_most(CLIMBS_ON - modifier)
    falls = 1 - chance_at_most(FALLS_ON - 1 - modifier)
    stays = 1 - climbs - falls
    any_fall = 1 - (climbs / (climbs + falls)) ** (levels * units)
    return Odds(climbs, stays, falls, any_fall, _expected_turns(float(stays), levels, units))


def _expected_turns(stays: float, levels: int, units: int) -> float:
    """The sum, over turns, of the chance that some unit is still on the cliff when that turn begins."""
    heights, total = [1.0] + [0.0] * (levels - 1), 0.0
    for _ in range(_TURNS_SUMMED):
        total += 1 - (1 - sum(heights)) ** units
        heights = [here * stays + below * (1 - stays) for here, below in zip(heights, [0.0, *heights], strict=False)]
    return total
