"""The kind of a move: the limits that it sets on the steps and on the allowance.

The referee and the search know only this class. Each special move in `special_moves` changes some of its limits.
"""

from collections.abc import Hashable
from typing import ClassVar, NamedTuple

from rules.asl.map.hexes import Location
from rules.asl.mf import Charge
from rules.asl.movement.prices import Price
from rules.asl.movement.steps import Barred
from rules.asl.rule_sets import RuleSet
from rules.asl.situation import Place, Situation
from rules.asl.units import Stack, Unit


class Taken(NamedTuple):
    """A step that a kind of move allows: its price in that move, and all that later steps depend on."""

    price: Price
    memory: Hashable = None


class MoveKind:
    """An ordinary move."""

    title: ClassVar[str] = "an ordinary move"
    rule: ClassVar[str] = "A4.1"
    in_starter_kit: ClassVar[bool] = True
    double_time: ClassVar[bool] = True
    bypass: ClassVar[bool] = True
    advance: ClassVar[bool] = True
    enters_enemy: ClassVar[bool] = False
    draws_fire: ClassVar[bool] = True
    spares_ffnam: ClassVar[bool] = False
    dashes: ClassVar[bool] = False  # fire at its first step is halved
    behind_armor: ClassVar[bool] = False
    range_hexes: ClassVar[int] = 12  # as far as it is worth looking; no phase has this many MF

    def refusal(self, situation: Situation, stack: Stack) -> str:
        """Why this stack may not move so, wherever it goes."""
        allowed = self.in_starter_kit or situation.rules.special_moves
        return "" if allowed else f"{situation.rules.title} do not have {self.title}"

    def allowance(self, unit: Unit, rules: RuleSet) -> Charge | None:
        """MF that replace the unit's base, its leader bonus and its portage."""
        return None

    def spare_mf(self, rules: RuleSet) -> float:
        """What must be left of the allowance."""
        return 0

    def begin(self, situation: Situation, start: Place) -> Hashable:
        """The memory before the first step."""
        return None

    def step(self, situation: Situation, memory: Hashable, origin: Place, to: Location, price: Price) -> Taken | Barred:
        """Allow or bar a step into a location. `price` is what the terrain asks for it."""
        return Taken(price)

    def unfinished(self, situation: Situation, memory: Hashable, at: Location) -> str:
        """Why the move may not end here."""
        return ""

    def barred(self, why: str) -> Barred:
        return Barred(f"{self.title} {why} ({self.rule})")


ORDINARY = MoveKind()
