"""Units and stacks."""

import re
from collections.abc import Iterable
from enum import StrEnum
from math import ceil

from rules.asl.mf import Charge, mf_text
from rules.asl.nations import (
    INEXPERIENCED,
    MACHINE_GUNS,
    MachineGun,
    Nation,
    Quality,
    UnitKind,
    squad_type,
    usual_values,
)
from rules.asl.rule_sets import RuleSet
from rules.errors import InputError
from rules.models import Model

WEAPON_PP = {
    "LMG": 1, "MMG": 3, "HMG": 4, "mortar": 5, "ATR": 1, "PSK": 1, "BAZ": 1, "DC": 1, "FT": 1, "radio": 1,
    "PIAT": 1,
}  # fmt: skip
STACKING_LIMIT_SQUADS = 3
SINGLE_MEN_PER_HALF_SQUAD = 5
OVERSTACKING = Charge(1, "overstacking", "A5.11")
_WOUNDED_HERO = "1-3-8"  # the wound is already in these values
BERSERK_MORALE = 10
SINGLE_MEN = frozenset({UnitKind.LEADER, UnitKind.COMMISSAR, UnitKind.HERO})


class State(StrEnum):
    """What a marker on a unit says, or the side of it that is up."""

    BROKEN = "broken"
    DM = "DM"
    DISRUPTED = "disrupted"
    PINNED = "pinned"
    CONCEALED = "concealed"
    PREP_FIRED = "prep-fired"
    FIRST_FIRED = "first-fired"
    FINAL_FIRED = "final-fired"
    BERSERK = "berserk"
    FANATIC = "fanatic"
    ENCIRCLED = "encircled"
    MELEE = "in-melee"
    WALL_ADVANTAGE = "wall-advantage"
    ENTRENCHED = "entrenched"  # in the foxhole or trench of its hex
    OUTSIDE = "outside"  # of that foxhole or trench
    ON_WIRE = "on-wire"
    PAST_WIRE = "past-wire"


class Item(Model):
    """Something carried. A bare load has no name. `values` are a firepower and a range that the player gave."""

    name: str = ""
    pp: int
    values: tuple[int, int] | None = None
    nation: Nation = Nation.GERMAN
    dismantled: bool = False
    malfunctioned: bool = False

    @property
    def fires_as(self) -> MachineGun | None:
        """Its firepower, range and ROF today. Of dismantled guns only the German ones fire, as an LMG (A9.8)."""
        usual = MACHINE_GUNS[self.nation].get(self.name)
        if self.malfunctioned:
            return None
        if self.dismantled:
            return MACHINE_GUNS[self.nation]["LMG"] if usual and self.nation is Nation.GERMAN else None
        return MachineGun(*self.values, self.pp, usual.rof if usual else 0) if self.values else usual


def usual_pp(weapon: str, nation: Nation, dismantled: bool = False) -> int | None:
    """What a weapon of this name weighs. Dismantled it weighs half, rounded up (A9.8)."""
    gun = MACHINE_GUNS[nation].get(weapon)
    pp = gun.pp if gun else WEAPON_PP.get(weapon)
    return ceil(pp / 2) if pp and dismantled else pp


class Unit(Model):
    """One counter, with what it carries. `name` is unique in its stack.

    `counter`, `quality`, `broken_morale` and `smoke` are as the player gave them; the properties fill in the rest.
    """

    name: str
    kind: UnitKind
    counter: str = ""
    quality: Quality | None = None
    wounded: bool = False
    items: tuple[Item, ...] = ()
    was_cx: bool = False  # it is under a CX counter
    nation: Nation = Nation.GERMAN
    states: frozenset[State] = frozenset()
    broken_morale: int | None = None
    smoke: int | None = None
    unknown: bool = False  # a `?`. The enemy's stands for one usual squad, and the player's own is a dummy

    @property
    def pp(self) -> int:
        return sum(item.pp for item in self.items)

    @property
    def is_single_man(self) -> bool:
        return self.kind in SINGLE_MEN

    @property
    def leads(self) -> bool:
        return self.kind in (UnitKind.LEADER, UnitKind.COMMISSAR)

    @property
    def broken(self) -> bool:
        return State.BROKEN in self.states

    @property
    def good_order(self) -> bool:
        return self.states.isdisjoint((State.BROKEN, State.BERSERK, State.MELEE))

    @property
    def values(self) -> str:
        """What is printed on the counter, such as `4-6-7` or `9-1`: as given, or else the usual for its nation."""
        return self.counter or usual_values(self.kind, self.quality, self.nation)

    @property
    def firepower(self) -> int:
        return self._printed[0]

    @property
    def range_hexes(self) -> int:
        return self._printed[1]

    @property
    def morale(self) -> int:
        """Its morale as it stands: broken, berserk (A15.42), fanatic (A10.8) or wounded (A17.3)."""
        if State.BERSERK in self.states:
            return BERSERK_MORALE
        morale = self.broken_morale if self.broken and self.broken_morale else self._printed[2]
        if self.wounded and self.values != _WOUNDED_HERO:
            morale -= 1
        return min(morale + 1, BERSERK_MORALE) if State.FANATIC in self.states else morale

    @property
    def leadership(self) -> int:
        """A leader's modifier, such as -1. A wound makes it one worse (A17.3)."""
        modifier = self._printed[3]
        return modifier + 1 if self.wounded and self.leads else modifier

    @property
    def troop_class(self) -> Quality | None:
        """Its class as given, or as its nation's counter of these values has it. A single man has none."""
        if self.quality or self.is_single_man:
            return self.quality
        if self.kind is UnitKind.CREW:
            return Quality.ELITE
        own = squad_type(self.values, self.nation)
        return own.quality if own and own.quality not in INEXPERIENCED else Quality.FIRST_LINE

    @property
    def inexperienced(self) -> bool:
        return self.quality in INEXPERIENCED

    @property
    def smoke_exponent(self) -> int:
        if self.smoke is not None:
            return self.smoke
        own = squad_type(self.values, self.nation)
        return own.smoke_exponent if own and self.kind is UnitKind.SQUAD else 0

    @property
    def _printed(self) -> tuple[int, int, int, int]:
        """Firepower, range, morale and leadership."""
        first, *rest = re.split(r"(?=[-+])", self.values)
        if len(rest) == 1:
            return 0, 0, int(first), int(rest[0])
        return int(first), abs(int(rest[0])), abs(int(rest[1])), 0

    def marked(self, *states: State) -> "Unit":
        return self.model_copy(update={"states": self.states.union(states)})


Stack = tuple[Unit, ...]
#: Some of a stack's units, by their places in it.
Members = frozenset[int]
NOBODY: Members = frozenset()


def everybody(stack: Stack) -> Members:
    return frozenset(range(len(stack)))


def member_names(stack: Stack, members: Members) -> tuple[str, ...]:
    return tuple(stack[index].name for index in sorted(members))


def last_turn_cx(stack: Stack) -> Members:
    return frozenset(index for index, unit in enumerate(stack) if unit.was_cx)


def squad_equivalents(units: Iterable[Unit]) -> float:
    """How much of a location's room these units take (A5.1)."""
    kinds = [unit.kind for unit in units if not unit.unknown]
    single_men = sum(kind in SINGLE_MEN for kind in kinds)
    squads = kinds.count(UnitKind.SQUAD)
    halves = len(kinds) - squads - single_men + single_men // SINGLE_MEN_PER_HALF_SQUAD
    return squads + halves / 2


def overstacking(units: Iterable[Unit], rules: RuleSet) -> Charge | None:
    """The extra price of a step that puts all these units in one location, if they are too many."""
    excess = ceil(squad_equivalents(units) - STACKING_LIMIT_SQUADS)
    if excess <= 0:
        return None
    times = excess if rules.overstacking_per_squad else 1
    return OVERSTACKING._replace(mf=OVERSTACKING.mf * times)


def require_possible(stack: Stack, rules: RuleSet) -> None:
    """Refuse a stack that cannot exist under `rules`."""
    for unit in stack:
        most = rules.wounded_most_pp if unit.wounded else rules.single_man_most_pp
        if unit.is_single_man and unit.pp > most:
            who = "a wounded man" if unit.wounded else "a single man"
            raise InputError(
                f"{unit.name} carries {unit.pp} PP, but under {rules.title} {who} "
                f"never carries more than {most} PP (A4.42)"
            )
    if not rules.overstacking and overstacking(stack, rules):
        raise InputError(
            f"the stack counts as {mf_text(squad_equivalents(stack))} squads, but under {rules.title} "
            f"the stacking limit of {STACKING_LIMIT_SQUADS} may never be exceeded"
        )
