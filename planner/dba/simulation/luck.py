"""How much the dice of shots and combats favoured the defender.

Luck is nothing on average, whatever the set-up. So a result less its luck has the same mean as the result, and varies
far less: it is a control variate.
"""

from collections.abc import Iterable

from rules.dba.bounds.events import Event
from rules.dba.combat.dice import ROLLS
from rules.dba.combat.outcomes import CombatResult
from rules.dba.fighting.events import Fought
from rules.dba.side import Role

# What each adds to a side's final lead, in elements. Any values keep the mean, and these cut the variance most.
_KILL, _GENERAL, _PUSH = 1.05, 1.2, 0.08


def luck(events: Iterable[Event]) -> float:
    """In elements of the final victory count."""
    total = 0.0
    for event in events:
        if isinstance(event, Fought):
            fight = event.fight
            for party, result, fate in zip((fight.first, fight.second), event.results, fight.chances, strict=True):
                kill = _KILL + _GENERAL if party.element.general else _KILL
                expected = (kill * fate.destroyed + _PUSH * (fate.flees + fate.recoils)) / len(ROLLS)
                suffered = {CombatResult.DESTROYED: kill, CombatResult.STANDS: 0}.get(result, _PUSH)
                total += expected - suffered if party.element.role is Role.DEFENDER else suffered - expected
    return total
