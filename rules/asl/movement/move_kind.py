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
from rules.asl.units import Stack, State, Unit
from rules.prose import listed

_HELD_BACK = {
    State.MELEE: "is in melee and cannot move (A11.15)",
    State.BROKEN: "is broken and can only rout (A10.4)",
    State.PINNED: "is pinned and cannot move or advance in this turn (A7.8)",
    State.BERSERK: "is berserk and can only charge (A15.43)",
    State.PREP_FIRED: "has used Prep Fire and cannot move in this Movement Phase (A3.3)",
}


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
    digs_at_once: ClassVar[bool] = False  # it may enter a location and its foxhole in one step (B27.4)
    crosses_wire: ClassVar[bool] = True
    only_for: ClassVar[State | None] = None  # the state of the units that move so, and in no other way
    range_hexes: ClassVar[int] = 12  # as far as it is worth looking; no phase has this many MF

    def refusal(self, situation: Situation, stack: Stack) -> str:
        """Why this stack may not move so, wherever it goes."""
        allowed = self.in_starter_kit or situation.rules.special_moves
        return self.held_back(stack) if allowed else f"{situation.rules.title} do not have {self.title}"

    def holds_back(self, unit: Unit) -> str:
        """Why the unit's state keeps it from this move."""
        states = unit.states - {self.only_for}
        if self.only_for is State.BROKEN:  # a rout has its own phase
            states -= {State.PREP_FIRED}
        return next((why for state, why in _HELD_BACK.items() if state in states), "")

    def held_back(self, stack: Stack) -> str:
        return listed(f"{unit.name} {why}" for unit in stack if (why := self.holds_back(unit)))

    def allowance(self, unit: Unit, rules: RuleSet) -> Charge | None:
        """MF that replace the unit's base, its leader bonus and its portage."""
        return None

    def spare_mf(self, rules: RuleSet) -> float:
        """What must be left of the allowance."""
        return 0

    def begin(self, situation: Situation, start: Place) -> Hashable:
        """The memory before the first step."""
        return None

    def bars(self, price: Price) -> Barred | None:
        """Why this move cannot deal with wire or a foxhole as the step does.

        An ordinary move takes a step of its own for each. Any other gets clear within its step to the next location.
        """
        if self == ORDINARY:
            if price.leaves_at_once:
                return Barred(f"the stack must first get {price.charges[0].reason} ({price.charges[0].rule})")
            return Barred("getting into a foxhole is a step of its own (B27.4)") if price.digs_at_once else None
        if price.wire_roll and (self.dashes or not self.crosses_wire):
            return Barred(f"a unit cannot get off the wire by {self.title} (B26.4)")
        if (price.digs_at_once or price.in_place) and not self.digs_at_once:
            return self.barred("goes from location to location, and into no foxhole")
        return None

    def step(self, situation: Situation, memory: Hashable, origin: Place, to: Location, price: Price) -> Taken | Barred:
        """Allow or bar a step into a location. `price` is what the terrain asks for it."""
        return Taken(price)

    def unfinished(self, situation: Situation, memory: Hashable, at: Location) -> str:
        """Why the move may not end here."""
        return ""

    def barred(self, why: str) -> Barred:
        return Barred(f"{self.title} {why} ({self.rule})")


class _Advance(MoveKind):
    """The one step of the Advance Phase."""

    title, rule = "an advance", "A4.7"
    enters_enemy = digs_at_once = True
    crosses_wire = False


ORDINARY, ADVANCE = MoveKind(), _Advance()
