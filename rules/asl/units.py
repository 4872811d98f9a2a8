"""Units and stacks."""

from collections.abc import Iterable
from enum import StrEnum
from math import ceil

from rules.asl.mf import Charge, mf_text
from rules.asl.rule_sets import RuleSet
from rules.errors import InputError
from rules.models import Model

WEAPON_PP = {
    "LMG": 1, "MMG": 3, "HMG": 4, "mortar": 5, "ATR": 1, "PSK": 1, "BAZ": 1, "DC": 1, "FT": 1, "radio": 1,
}  # fmt: skip
STACKING_LIMIT_SQUADS = 3
SINGLE_MEN_PER_HALF_SQUAD = 5
OVERSTACKING = Charge(1, "overstacking", "A5.11")


class UnitKind(StrEnum):
    SQUAD = "squad"
    HALF_SQUAD = "half-squad"
    CREW = "crew"
    LEADER = "leader"
    COMMISSAR = "commissar"
    HERO = "hero"


class Quality(StrEnum):
    CONSCRIPT = "conscript"
    GREEN = "green"


SINGLE_MEN = frozenset({UnitKind.LEADER, UnitKind.COMMISSAR, UnitKind.HERO})


class Item(Model):
    """Something carried. A bare load has no name. `values` are a firepower and a range that the player gave."""

    name: str = ""
    pp: int
    values: tuple[int, int] | None = None


class Unit(Model):
    """One counter, with what it carries. `name` is unique in its stack."""

    name: str
    kind: UnitKind
    counter: str = ""
    quality: Quality | None = None
    wounded: bool = False
    items: tuple[Item, ...] = ()
    was_cx: bool = False

    @property
    def pp(self) -> int:
        return sum(item.pp for item in self.items)

    @property
    def is_single_man(self) -> bool:
        return self.kind in SINGLE_MEN

    @property
    def leads(self) -> bool:
        return self.kind in (UnitKind.LEADER, UnitKind.COMMISSAR)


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
    kinds = [unit.kind for unit in units]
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
