"""Rosters for all the forces of a split at once, as they share the player's miniatures."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from planner.oim.named_constraints import FOR_ROSTERS, Expr, NamedConstraints, solve_in_time
from planner.oim.rosters.model import ForceVars, ListVars, keep_to_miniatures, total
from planner.oim.splits.model import Choice, measure, whether
from planner.progress import Clock, OutOfTimeError
from planner.solver import Solved
from rules.answers import Status, require_legal
from rules.errors import InputError
from rules.oim.armies.army import Kit
from rules.oim.armies.referee import detachment_problems, miniature_problems, refit_problems, roster_problems
from rules.oim.armies.rosters import Roster
from rules.oim.splits.assignments import Assignment, Assignments
from rules.oim.splits.battle_estimate import detached_ps, fielded_ps
from rules.oim.splits.outlook import Limits
from rules.oim.tables import MOST_PS, ForceKind
from rules.problems import Problem

_LONGEST_STEP_S = 10.0
_MOST_BASES = 10**7


class ForceRosters(NamedTuple):
    """A force's roster; and if it detaches, the detachment and what the division then fields."""

    force: Assignment
    roster: Roster
    detachment: Roster | None = None
    remainder: Roster | None = None


class _RosterVars(NamedTuple):
    force: ForceVars
    detachment: ForceVars
    remainder: ForceVars

    def read(self, solved: Solved, force: Assignment) -> ForceRosters:
        more = (self.detachment, self.remainder) if force.detaches else ()
        return ForceRosters(force, self.force.read(solved), *(each.read(solved) for each in more))


class ArmyBuilder:
    """What a player's lists and miniatures can field. A stop does not end its `clock`, as a split needs rosters."""

    def __init__(self, kit: Kit, clock: Clock) -> None:
        self.kit, self._clock = kit, clock
        self._statuses: dict[Assignments, Status] = {}
        self._legal: dict[Assignments, list[ForceRosters]] = {}
        self._best: dict[Assignments, tuple[list[ForceRosters], bool]] = {}

    @cached_property
    def limits(self) -> Limits:
        try:
            return {kind: sizes for kind in ForceKind if (sizes := self._sizes(kind))}
        except OutOfTimeError:
            if self._clock.out_of_time:
                raise
            raise InputError(f"the lists are too intricate to size in {_LONGEST_STEP_S:g} s; leave some out") from None

    @property
    def has_refused(self) -> bool:
        """Whether some split has proved impossible to field, so that others are likely to be."""
        return not all(status.found for status in self._statuses.values())

    def can_field(self, split: Assignments) -> Status:
        """Whether there are rosters for all the forces of a split. A try takes at most half of the time left."""
        for forces in map(_in_order, self._sharing(split)):
            if forces not in self._statuses:
                self._statuses[forces] = Status.UNDECIDED
                with suppress(OutOfTimeError):
                    variables = self.require(model := self._model(0.5), [{force: 1} for force in forces])
                    solved = solve_in_time(model, model.clock, cp_model_probing_level=0)
                    self._statuses[forces] = solved.status
                    if solved.found:
                        self.remember(forces, variables, solved)
            if not self._statuses[forces].found:
                return self._statuses[forces]
        return Status.PROVED

    def require(self, model: NamedConstraints, split: Sequence[Choice]) -> list[_RosterVars]:
        """Bind `model` to a roster for each force of a split, whether that is given or still to be chosen."""
        variables = [self._roster_vars(model, choice) for choice in split]
        if self.kit.miniatures is not None:
            keep_to_miniatures(model, self.kit.miniatures, [_miniatures_of(model, each) for each in variables])
        return variables

    def remember(self, split: Assignments, variables: Sequence[_RosterVars], solved: Solved) -> None:
        """Keep legal rosters for a split, in case there is no time to look for the best."""
        read = [each.read(solved, force) for each, force in zip(variables, split, strict=True) if force.kind]
        for forces in map(_in_order, self._sharing(split)):
            self._statuses[forces], self._legal[forces] = Status.PROVED, read

    def rosters(self, split: Assignments) -> tuple[list[ForceRosters], bool]:
        """The best rosters for the forces of a split that can be fielded, and whether they are proved best."""
        groups = self._sharing(split)
        self._best |= {forces: self._best_rosters(forces) for forces in groups if forces not in self._best}
        found = [self._best[forces] for forces in groups]
        rosters = [each for group, _ in found for each in group]
        require_legal(self._problems(rosters), "our rosters")
        return rosters, all(proved for _, proved in found)

    def _sharing(self, split: Assignments) -> list[Assignments]:
        """The groups of forces whose rosters depend on each other."""
        forces = tuple(force for force in split if force.kind)
        return [forces] if forces and self.kit.miniatures is not None else [(force,) for force in forces]

    def _model(self, share: float = 1) -> NamedConstraints:
        return NamedConstraints(Clock(usual_s=min(_LONGEST_STEP_S, share * self._clock.left_s)))

    def _best_rosters(self, forces: Assignments) -> tuple[list[ForceRosters], bool]:
        with suppress(OutOfTimeError):
            variables = self.require(model := self._model(), [{force: 1} for force in forces])
            worths = (each.worth(self.kit.priorities) for one in variables for each in (one.force, one.detachment))
            if (solved := model.best([total(worths)])).found:
                return [each.read(solved, force) for each, force in zip(variables, forces, strict=True)], solved.optimal
        spare = list(self._legal[_in_order(forces)])
        return [spare.pop([each.force for each in spare].index(force)) for force in forces], False

    def _sizes(self, kind: ForceKind) -> tuple[int, int] | None:
        """The least and the most PS that one force of a kind can field, if it can field any."""
        force = ForceVars.of(model := self._model(), (card for card in self.kit.cards if card.kind is kind))
        model.add_linear_constraint(force.ps, 1, MOST_PS)
        keep_to_miniatures(model, self.kit.miniatures, [force.units])
        ends = []
        for goal in (-force.ps, force.ps):
            model.maximize(goal)
            solved = solve_in_time(model, model.clock, **FOR_ROSTERS)
            if solved.status is Status.IMPOSSIBLE:
                return None
            if not solved.optimal:
                raise OutOfTimeError
            ends.append(solved.value(force.ps))
        return min(ends), max(ends)

    def _roster_vars(self, model: NamedConstraints, choice: Choice) -> _RosterVars:
        def lists(kind: ForceKind, used: Expr) -> list[ListVars]:
            unused = isinstance(used, int) and not used
            return [] if unused else ForceVars.of(model, (c for c in self.kit.cards if c.kind is kind), used).lists

        def detached(force: Assignment) -> int:
            return detached_ps(force.ps, self.limits) if force.detaches else 0

        detaches = whether(choice, lambda force: detached(force) > 0)
        divisions = lists(ForceKind.DIVISION, whether(choice, lambda force: force.kind is ForceKind.DIVISION))
        skirmishers = lists(ForceKind.SKIRMISH, whether(choice, lambda force: force.kind is ForceKind.SKIRMISH))
        rosters = _RosterVars(
            ForceVars(skirmishers + divisions),
            ForceVars(lists(ForceKind.SKIRMISH, detaches)),
            ForceVars(lists(ForceKind.DIVISION, detaches)),
        )
        model.add(rosters.force.ps == measure(choice, lambda force: fielded_ps(force, self.limits)))
        model.add(rosters.detachment.ps == measure(choice, detached))
        model.add(rosters.remainder.ps <= measure(choice, lambda force: force.ps - detached(force)))
        _keep_kinds_of_unit(model, rosters)
        for whole, part in zip(divisions, rosters.remainder.lists, strict=False):
            part.keep_within(whole)
        return rosters

    def _problems(self, rosters: Sequence[ForceRosters]) -> list[Problem]:
        problems, used = [], []
        for force, roster, detachment, remainder in rosters:
            for each in filter(None, (roster, detachment, remainder)):
                problems += roster_problems(self.kit.cards.card(each.list_name), each)
            priced = self.kit.price(roster)
            sized = (priced.kind, priced.ps) == (force.kind, fielded_ps(force, self.limits))
            used.append(Counter(priced.units))
            if detachment and remainder:
                detached = self.kit.price(detachment)
                problems += detachment_problems(priced, detached)
                problems += refit_problems(self.kit.cards.card(roster.list_name), roster, remainder)
                left = self.kit.price(remainder)
                if detached.ps != detached_ps(force.ps, self.limits) or detached.ps + left.ps > force.ps:
                    sized = False
                used[-1] |= Counter(detached.units) | Counter(left.units)
            if not sized:
                problems.append(Problem(rule="size", message=f"the rosters of the {force} have the wrong size"))
        return problems + miniature_problems(self.kit.miniatures, used)


def _in_order(forces: Assignments) -> Assignments:
    return tuple(sorted(forces, key=str))


def _keep_kinds_of_unit(model: NamedConstraints, rosters: _RosterVars) -> None:
    for unit, bases in rosters.detachment.units.items():
        held = model.new_bool_var("")
        model.add(rosters.force.units.get(unit, 0) >= held)
        model.add(bases == 0).only_enforce_if(~held)


def _miniatures_of(model: NamedConstraints, rosters: _RosterVars) -> dict[str, Expr]:
    """A detachment borrows its division's miniatures, so the two need the greater of their numbers.

    What stays behind may have given up a swap, and then needs the bases that it had swapped away.
    """
    needed = dict(rosters.force.units)
    swapped = [unit for each in rosters.remainder.lists for unit in each.card.swapped]
    swapped_back = [(unit, rosters.remainder.units[unit]) for unit in swapped]
    for unit, bases in [*rosters.detachment.units.items(), *swapped_back]:
        greater = model.new_int_var(0, _MOST_BASES, "")
        model.add(greater >= bases)
        model.add(greater >= needed.get(unit, 0))
        needed[unit] = greater
    return needed
