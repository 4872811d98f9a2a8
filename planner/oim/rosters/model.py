"""A roster as CP-SAT variables, bound by the rules of its list."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ortools.sat.python import cp_model

from planner.oim.named_constraints import Constraint, Expr, Family, NamedConstraints
from planner.solver import Solved
from rules.oim.armies.army import Priorities
from rules.oim.armies.resolved_lists import OWN, Card, Key
from rules.oim.armies.rosters import Block, Roster, cohesion_of, roster_of
from rules.oim.tables import ForceKind
from rules.prose import counted, listed

_HUNDREDTHS = 100
_NO_CAP = 10_000  # a regiment's limit binds nothing while the regiment is absent


def total(terms: Iterable[Expr]) -> Expr:
    return cp_model.LinearExpr.sum(list(terms))


class BlockVars(NamedTuple):
    """A place for one regiment, or the part outside the regiments, with how often it takes each entry."""

    regiment: str
    present: cp_model.IntVar
    counts: dict[str, cp_model.IntVar]


class ListVars:
    """A roster from one list. It is empty unless `used`."""

    def __init__(self, model: NamedConstraints, card: Card, regiments: Sequence[str] | None = None) -> None:
        """`regiments` are the places to offer; by default, as many of each kind as the list allows."""
        self._model, self.card = model, card
        places = [name for name, each in card.regiments.items() for _ in range(each.at_most)]
        self.blocks = [self._new_block(name) for name in (OWN, *(places if regiments is None else regiments))]
        self.used = self.blocks[0].present
        self.ps = total(card.entries[key].ps * count for key, count in self.entries())
        self._keep_size()
        self._keep_improvement_points()
        self._keep_swaps()
        for block in self.blocks:
            self._keep_choices(block)
            self._keep_ties(block)
            self._keep_caps(block)

    def entries(self) -> Iterator[tuple[Key, cp_model.IntVar]]:
        return ((Key(block.regiment, name), count) for block in self.blocks for name, count in block.counts.items())

    def count(self, keys: Iterable[Key], seen_from: BlockVars | None = None) -> Expr:
        """How many of `keys` the roster holds. A regiment sees its own entries only in itself."""
        return total(
            block.counts[key.entry] if key.entry else block.present
            for key in keys
            for block in ([seen_from] if seen_from and key.is_in(seen_from.regiment) else self.blocks)
            if block.regiment == key.regiment
        )

    def bases(self, unit: str, blocks: Iterable[BlockVars] | None = None) -> Expr:
        """The bases of a unit after the swaps, in some blocks or in all."""
        return total(
            brought * count
            for block in (self.blocks if blocks is None else blocks)
            for name, count in block.counts.items()
            if (brought := self.card.entries[Key(block.regiment, name)].units.get(unit))
        )

    def keep_within(self, whole: "ListVars") -> None:
        """Hold nothing that another roster of the same list does not."""
        for mine, its in zip(self.blocks, whole.blocks, strict=True):
            self._model.add_implication(mine.present, its.present)
            for name, count in mine.counts.items():
                self._model.add(count <= its.counts[name])

    def read(self, solved: Solved) -> Roster:
        blocks = [
            Block(block.regiment, Counter({name: solved.value(count) for name, count in block.counts.items()}))
            for block in self.blocks
            if solved.value(block.present)
        ]
        return roster_of(self.card, blocks)

    def _new_block(self, regiment: str) -> BlockVars:
        model = self._model
        model.clock.check()
        block = BlockVars(regiment, model.new_bool_var(""), {})
        for entry in self.card.parts[regiment].entries:
            block.counts[entry.name] = model.new_int_var(0, entry.at_most, "")
            model.add(block.counts[entry.name] <= entry.at_most * block.present)
        return block

    def _any(self, keys: Sequence[Key], block: BlockVars) -> Expr:
        """A flag that is set if the roster holds any of `keys`, and only then."""
        count = self.count(keys, block)
        if len(keys) == 1 and self._is_flag(keys[0], block):
            return count
        flag = self._model.new_bool_var("")
        self._model.add(count >= flag)
        self._model.add(count == 0).only_enforce_if(~flag)
        return flag

    def _is_flag(self, key: Key, block: BlockVars) -> bool:
        if key.entry and self.card.entries[key].at_most > 1:
            return False
        return key.is_in(block.regiment) or sum(each.regiment == key.regiment for each in self.blocks) <= 1

    def _keep_size(self) -> None:
        least, most = self.card.list.regiment_count
        regiments = total(block.present for block in self.blocks[1:])
        for block in self.blocks[1:]:
            self._model.add_implication(block.present, self.used)
        if self.card.kind is ForceKind.DIVISION:
            self._rule(regiments >= least * self.used, f"at least {counted(least, 'regiment')}")
            self._rule(regiments <= most, f"at most {counted(most, 'regiment')}")
        if self.card.list.most_ps:
            self._rule(self.ps <= self.card.list.most_ps, f"at most {self.card.list.most_ps} PS")
        if self.card.lowers_cost:
            self._rule(self.ps >= 0, "no roster costs less than nothing")

    def _keep_improvement_points(self) -> None:
        if spent := [pu * count for key, count in self.entries() if (pu := self.card.entries[key].pu)]:
            self._rule(total(spent) <= self.card.list.pu, f"there are {self.card.list.pu} PU to spend")

    def _keep_swaps(self) -> None:
        for unit in self.card.swapped:
            for blocks in (self.blocks, *([block] for block in self.blocks[1:])):
                self._rule(self.bases(unit, blocks) >= 0, f"a swap needs the {unit} that it takes away")

    def _keep_choices(self, block: BlockVars) -> None:
        for keys, compulsory in self.card.rules[block.regiment].choices:
            if len(keys) > 1:
                self._rule(total(self._any([key], block) for key in keys) <= 1, f"only one of {listed(map(str, keys))}")
            if compulsory:
                self._rule(self.count(keys, block) >= block.present, f"{_either(keys)} is compulsory")

    def _keep_ties(self, block: BlockVars) -> None:
        rules = self.card.rules[block.regiment]
        for key, others in rules.needs:
            self._rule(self._any([key], block) <= self.count(others, block), f"{key} needs {_either(others)}")
        for key, target in rules.upgrades:
            self._rule(self.count([key], block) <= self.count(target, block), f"{key} needs {_either(target)}")
        for key, others in rules.excludes:
            for other in others:
                self._rule(self._any([key], block) + self._any([other], block) <= 1, f"{key} excludes {other}")

    def _keep_caps(self, block: BlockVars) -> None:
        for keys, most in self.card.rules[block.regiment].caps:
            if len(keys) == 1 and keys[0].is_in(block.regiment) and self.card.entries[keys[0]].at_most <= most:
                continue  # the variable's own bound
            unbound = 0 if block.regiment == OWN else _NO_CAP * (1 - block.present)
            self._rule(self.count(keys, block) <= most + unbound, f"at most {most} of {listed(map(str, keys))}")

    def _rule(self, constraint: Constraint, words: str) -> None:
        self._model.rule(constraint, f"{words} in {self.card.name}")


class ForceVars:
    """A roster from any one of several lists, or none."""

    def __init__(self, lists: Iterable[ListVars]) -> None:
        self.lists = list(lists)
        self.ps = total(each.ps for each in self.lists)
        bases: dict[str, list[Expr]] = defaultdict(list)
        for each in self.lists:
            for key, count in each.entries():
                for unit, brought in each.card.entries[key].units.items():
                    bases[unit].append(brought * count)
        self.units = {unit: total(terms) for unit, terms in bases.items()}

    @classmethod
    def of(cls, model: NamedConstraints, cards: Iterable[Card], used: Expr = 1) -> "ForceVars":
        force = cls(ListVars(model, card) for card in cards)
        for each in force.lists:  # places for one kind of regiment are alike, so they are filled in order
            for before, block in pairwise(each.blocks):
                if before.regiment == block.regiment:
                    model.add_implication(block.present, before.present)
        model.add(total(each.used for each in force.lists) == used)
        return force

    def worth(self, priorities: Priorities) -> Expr:
        """In hundredths of the player's own points."""
        return total(
            round(_HUNDREDTHS * _worth(each.card, key, priorities)) * count
            for each in self.lists
            for key, count in each.entries()
        )

    def read(self, solved: Solved) -> Roster:
        return next(each.read(solved) for each in self.lists if solved.value(each.used))


def keep_to_miniatures(
    model: NamedConstraints, owned: Mapping[str, int] | None, used: Sequence[Mapping[str, Expr]]
) -> None:
    if owned is None:
        return
    for unit in dict.fromkeys(unit for units in used for unit in units):
        bases = owned.get(unit, 0)
        model.limit(
            total(units.get(unit, 0) for units in used) - bases,
            f"you have {counted(bases, 'base')} of {unit}",
            Family.MINIATURES,
            lambda more, unit=unit: f"find {counted(more, 'more base')} of {unit}",  # type: ignore[misc]
        )


def _either(keys: Iterable[Key]) -> str:
    return listed(map(str, keys), "or")


def _worth(card: Card, key: Key, priorities: Priorities) -> float:
    entry = card.entries[key]
    bases = sum((priorities.bases + priorities.units.get(unit, 0)) * count for unit, count in entry.units.items())
    points = (
        priorities.recon * entry.recon + priorities.command * entry.command + priorities.quality * entry.counted_quality
    )
    return bases + points + priorities.cohesion * cohesion_of(card, key)
