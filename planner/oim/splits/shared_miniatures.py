"""Rosters for all the forces of a split at once, as they share the player's miniatures."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from planner.oim.named_constraints import Expr, NamedConstraints
from planner.oim.rosters.model import ForceVars, ListVars, keep_to_miniatures, total
from planner.oim.splits.model import SplitVars
from planner.oim.splits.options import Assignments
from planner.progress import Clock
from planner.solver import Solved, solve
from rules.answers import Status, require_legal
from rules.errors import InputError, RefereeError
from rules.oim.armies.army import Kit
from rules.oim.armies.referee import detachment_problems, miniature_problems, refit_problems, roster_problems
from rules.oim.armies.rosters import Roster
from rules.oim.splits.assignments import Assignment
from rules.oim.splits.battle_estimate import detached_ps, fielded_ps
from rules.oim.splits.outlook import Limits
from rules.oim.tables import MOST_PS, ForceKind
from rules.problems import Problem

#: Rosters get this long whatever the time limit or a Stop says, as a split is of no use without them.
ROSTER_TIME_S = 10.0
_MOST_BASES = 10**7

Measure = Callable[[Callable[[Assignment], int]], Expr]


class ForceRosters(NamedTuple):
    """A force's roster; and if it detaches, the detachment and what the division then fields."""

    roster: Roster
    detachment: Roster | None = None
    remainder: Roster | None = None


class _RosterVars(NamedTuple):
    force: ForceVars
    detachment: ForceVars
    remainder: ForceVars

    def read(self, solved: Solved, force: Assignment) -> ForceRosters:
        more = (self.detachment, self.remainder) if force.detaches else ()
        return ForceRosters(self.force.read(solved), *(each.read(solved) for each in more))


class ArmyBuilder:
    """What a player's lists and miniatures can field."""

    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        self._fields: dict[Assignments, bool] = {}

    @cached_property
    def limits(self) -> Limits:
        ends = {kind: [self._extreme(kind, sign) for sign in (-1, 1)] for kind in ForceKind}
        return {kind: (least, most) for kind, (least, most) in ends.items() if least and most}

    @property
    def has_refused(self) -> bool:
        """Whether some split has proved impossible to field, so that others are likely to be."""
        return not all(self._fields.values())

    def can_field(self, split: Assignments) -> bool:
        """False too if the time for rosters runs out."""
        forces = tuple(sorted((force for force in split if force.kind), key=str))
        if self.kit.miniatures is None and len(forces) > 1:
            return all(self.can_field((force,)) for force in forces)
        if forces not in self._fields:
            self.require(model := NamedConstraints(), forces)
            self._fields[forces] = solve(model, Clock(ROSTER_TIME_S), cp_model_probing_level=0).found
        return self._fields[forces]

    def require(self, model: NamedConstraints, split: Assignments | SplitVars) -> list[_RosterVars]:
        """Bind `model` to a roster for each force of a split, whether that is given or still to be chosen."""
        if isinstance(split, SplitVars):
            measures: list[Measure] = [partial(split.measure, task) for task in range(len(split.chosen))]
        else:
            measures = [partial(lambda force, of: int(of(force)), force) for force in split]
        slots = [self._roster_vars(model, measure) for measure in measures]
        if self.kit.miniatures is not None:
            keep_to_miniatures(model, self.kit.miniatures, [_miniatures_of(model, slot) for slot in slots])
        return slots

    def rosters(self, forces: Assignments) -> tuple[list[ForceRosters], bool]:
        """The best rosters for forces that can be fielded, and whether they are proved best."""
        if self.kit.miniatures is None and len(forces) > 1:
            alone = [self.rosters((force,)) for force in forces]
            return [rosters for (rosters,), _ in alone], all(proved for _, proved in alone)
        slots = self.require(model := NamedConstraints(), forces)
        worth = total(each.worth(self.kit.priorities) for slot in slots for each in (slot.force, slot.detachment))
        solved, proved = model.best([worth], Clock(ROSTER_TIME_S))
        if not solved.found:
            raise RefereeError("no rosters were found for a split that we took to have them")
        rosters = [slot.read(solved, force) for slot, force in zip(slots, forces, strict=True)]
        require_legal(self._problems(forces, rosters), "our rosters")
        return rosters, proved

    def _extreme(self, kind: ForceKind, sign: int) -> int:
        """The least or the most PS that one force of a kind can field; 0 if it can field none."""
        model = NamedConstraints()
        force = ForceVars.of(model, (card for card in self.kit.cards if card.kind is kind))
        model.add_linear_constraint(force.ps, 1, MOST_PS)
        keep_to_miniatures(model, self.kit.miniatures, [force.units])
        solved, _ = model.best([sign * force.ps], Clock(ROSTER_TIME_S))
        if solved.status in (Status.FOUND, Status.UNDECIDED):
            raise InputError(f"the {kind} lists are too intricate to size in {ROSTER_TIME_S:g} s; leave some out")
        return solved.value(force.ps) if solved.found else 0

    def _roster_vars(self, model: NamedConstraints, measure: Measure) -> _RosterVars:
        def lists(kind: ForceKind, used: Expr) -> list[ListVars]:
            unused = isinstance(used, int) and not used
            return [] if unused else ForceVars.of(model, (c for c in self.kit.cards if c.kind is kind), used).lists

        def detached(force: Assignment) -> int:
            return detached_ps(force.ps, self.limits) if force.detaches else 0

        detaches = measure(lambda force: detached(force) > 0)
        divisions = lists(ForceKind.DIVISION, measure(lambda force: force.kind is ForceKind.DIVISION))
        slot = _RosterVars(
            ForceVars(lists(ForceKind.SKIRMISH, measure(lambda force: force.kind is ForceKind.SKIRMISH)) + divisions),
            ForceVars(lists(ForceKind.SKIRMISH, detaches)),
            ForceVars(lists(ForceKind.DIVISION, detaches)),
        )
        model.add(slot.force.ps == measure(lambda force: fielded_ps(force, self.limits)))
        model.add(slot.detachment.ps == measure(detached))
        model.add(slot.remainder.ps <= measure(lambda force: force.ps - detached(force)))
        _keep_kinds_of_unit(model, slot)
        for whole, part in zip(divisions, slot.remainder.lists, strict=False):
            part.keep_within(whole)
        return slot

    def _problems(self, forces: Assignments, rosters: Sequence[ForceRosters]) -> list[Problem]:
        problems, used = [], []
        for force, (roster, detachment, remainder) in zip(forces, rosters, strict=True):
            for each in filter(None, (roster, detachment, remainder)):
                problems += roster_problems(self.kit.cards.card(each.list_name), each)
            priced = self.kit.price(roster)
            sized = (priced.kind, priced.ps) == (force.kind, fielded_ps(force, self.limits))
            used.append(Counter(priced.units))
            if detachment and remainder:
                detached = self.kit.price(detachment)
                problems += detachment_problems(priced, detached)
                problems += refit_problems(self.kit.cards.card(roster.list_name), roster, remainder)
                sized &= detached.ps == detached_ps(force.ps, self.limits) <= force.ps - self.kit.price(remainder).ps
                used[-1] |= Counter(detached.units)
            if not sized:
                problems.append(Problem(rule="size", message=f"the rosters of the {force} have the wrong size"))
        return problems + miniature_problems(self.kit.miniatures, used)


def _keep_kinds_of_unit(model: NamedConstraints, slot: _RosterVars) -> None:
    for unit, bases in slot.detachment.units.items():
        held = model.new_bool_var("")
        model.add(slot.force.units.get(unit, 0) >= held)
        model.add(bases == 0).only_enforce_if(~held)


def _miniatures_of(model: NamedConstraints, slot: _RosterVars) -> dict[str, Expr]:
    """A detachment borrows its division's miniatures, so the two need the greater of their numbers."""
    needed = dict(slot.force.units)
    for unit, bases in slot.detachment.units.items():
        needed[unit] = model.new_int_var(0, _MOST_BASES, "")
        model.add(needed[unit] >= bases)
        model.add(needed[unit] >= slot.force.units.get(unit, 0))
    return needed
