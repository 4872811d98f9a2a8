"""The chance that a Human Wave arrives: the product over its stacks, each taken alone."""

from collections import defaultdict
from collections.abc import Sequence
from math import prod
from typing import Any

from planner.asl.answers import Odds
from planner.asl.odds.explain import LEFT_OUT, assumed
from rules.asl.map.hexes import Location
from rules.asl.movement.allowance import Effort
from rules.asl.movement.orders import Orders, Turn
from rules.asl.movement.walk import Walked
from rules.asl.odds.arrives import chance_of
from rules.asl.odds.defence import Defence
from rules.asl.situation import Situation
from rules.asl.special_moves.human_wave import WAVE_MORALE_BONUS, HumanWave, Impulse, Member
from rules.asl.units import NOBODY, Unit
from rules.prose import counted, percent


def wave_odds(
    situation: Situation, wave: HumanWave, members: Sequence[Member], impulses: Sequence[Impulse]
) -> dict[str, Any]:
    """A stack is the units that go the same way. An enemy fires at it once an impulse, whatever that costs (A25.23)."""
    stacks: dict[tuple[Location, tuple[Walked, ...]], list[Unit]] = defaultdict(list)
    for index, (unit, start) in enumerate(members):
        taken = ((impulse.places[index], impulse.prices[index]) for impulse in impulses)
        stacks[start, tuple(Walked(to, price._replace(mf=1)) for to, price in taken if price)].append(unit)
    chances = []
    for (start, steps), units in stacks.items():
        end = steps[-1].to if steps else start
        assert isinstance(end, Location)
        turn = Turn(start, Orders(move_kind=wave), Effort(), steps, None, end, NOBODY, ())
        chances.append(chance_of(Defence(situation, tuple(units), WAVE_MORALE_BONUS, minds_pins=False), [turn]))
    chance, each = prod(chances), " to ".join(dict.fromkeys(map(percent, (min(chances), max(chances)))))
    summary = (
        f"Each of the wave's {counted(len(chances), 'stack')} comes through unbroken with a chance of {each}, if all "
        f"the fire is at that stack. The product of these is {percent(chance)}."
    )
    units_once = tuple(dict.fromkeys(member.unit for member in members))
    return {"arrives": chance, "odds": Odds(summary=summary, assumed=assumed(situation, units_once), left_out=LEFT_OUT)}
