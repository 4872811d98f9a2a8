"""The CP-SAT model of one side: a Boolean for each type, place and rank."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import pairwise
from typing import TypeVar

import shapely
from ortools.sat.python import cp_model

from planner.dba.deployment.candidates.grid import STEP, Squeeze
from planner.dba.deployment.candidates.placements import Placement, Rank
from planner.dba.deployment.choices import Choices, Chosen
from planner.dba.deployment.scoring.score import Scorer
from planner.dba.deployment.scoring.together import Clause, grouped
from planner.dba.deployment.wishes import Wish
from planner.progress import Clock, in_time
from planner.solver import Solved
from rules.dba.armies.lists import Entry, Variant
from rules.dba.armies.troops import Family, Troop
from rules.dba.board import TOLERANCE
from rules.dba.deployment import limits
from rules.dba.editions import Edition
from rules.dba.features.kinds import FeatureKind
from rules.dba.side import WALLS, Place

K = TypeVar("K")
Indices = tuple[int, ...]
Sum = cp_model.LinearExpr
_total = cp_model.LinearExpr.sum


class SideModel:
    """With `shortfall`, elements may be left without a place, which shows what does not fit.

    Building it raises `OutOfTimeError` when the clock runs out.
    """

    def __init__(self, choices: Choices, wishes: Sequence[Wish], clock: Clock, shortfall: bool = False) -> None:
        self.model, self._clock = cp_model.CpModel(), clock
        self._choices, self._view, self._placements = choices, choices.view, choices.placements
        self._taken = [self.model.new_bool_var("") for _ in in_time(choices.placements, clock)]
        #: The placements in the open that are ours to choose.
        self._free = [at for at in self._where(lambda one: not one.place) if at >= choices.fixed]
        self._camps = [self.model.new_bool_var("") for _ in choices.camps]
        #: How many of a type are picked, by whether it is the general and by the ally that sends it.
        self._picked: dict[tuple[Troop, bool, int], list[Sum]] = defaultdict(list)
        self.model.add_bool_and(self._taken[: choices.fixed])
        self._pick_the_twelve()
        self._place_each_pick(shortfall)
        self._keep_bases_apart()
        self._stand_behind_leaders()
        self._pitch_camp()
        self._detach()
        for wish in wishes:
            self._grant(wish, general_apart=any(other.of_general for other in wishes))

    def maximise_score(self, scorer: Scorer) -> None:
        worth = [scorer.own_hundredths(one) for one in in_time(self._placements, self._clock)]
        terms = [*self._taken, *self._camps]
        worth += [scorer.camp_hundredths(camp) for camp in self._choices.camps]
        flags: dict[tuple[Indices, ...], cp_model.IntVar] = {}
        runs: dict[Hashable, list[tuple[Clause, cp_model.IntVar]]] = defaultdict(list)
        for clause in in_time(scorer.clauses(self._placements, self._clock), self._clock):
            if earned := scorer.hundredths(clause.criterion, clause.amount):
                key = (*sorted(map(tuple, clause.needs)), tuple(clause.unless), (earned > 0,))
                if key not in flags:
                    flags[key] = self._flag(clause, earns=earned > 0)
                terms.append(flags[key])
                worth.append(earned)
                runs[clause.run].append((clause, flags[key]))
        runs.pop(None, None)
        distinct = {tuple(flag.index for _, flag in joins): joins for joins in runs.values()}
        for joins in in_time(distinct.values(), self._clock):
            self._count_joins(joins)
        self.model.maximize(cp_model.LinearExpr.weighted_sum(terms, worth))

    def maximise(self, worth: Sequence[int]) -> None:
        """The worth of each placement counts, and a camp is pitched only if it is needed."""
        self.model.maximize(2 * cp_model.LinearExpr.weighted_sum(self._taken, worth) - _total(self._camps))

    def differ_from(self, other: Sequence[Placement], elements: int) -> None:
        """At least so many `elements` have no twin in `other`, of their type and rank and within a step of them."""
        theirs = grouped(other, lambda one: (one.troop.family, one.general, one.rank, one.place))

        def has_twin(one: Placement) -> bool:
            alike = theirs[one.troop.family, one.general, one.rank, one.place]
            return any(abs(one.spot.along - twin.spot.along) <= STEP + TOLERANCE for twin in alike)

        self.model.add(self._sum(self._where(has_twin)) <= len(other) - elements)

    def chosen(self, solved: Solved) -> Chosen:
        """The placements taken. Allies are named last, as the score does not care which of a type they are."""
        placements = [one for one, taken in zip(self._placements, self._taken, strict=True) if solved.value(taken)]
        unnamed = self._count(solved, allied=True) - Counter(one.troop for one in placements if one.ally)
        for index, placement in enumerate(placements[self._choices.fixed :], self._choices.fixed):
            if unnamed[placement.troop] and not (placement.general or placement.ally or placement.place):
                placements[index] = placement._replace(ally=1)
                unnamed[placement.troop] -= 1
        camps = (camp for camp, taken in zip(self._choices.camps, self._camps, strict=True) if solved.value(taken))
        return Chosen(placements, next(camps, None))

    def left_out(self, solved: Solved) -> Counter[Troop]:
        return self._count(solved, allied=False) - Counter(one.troop for one in self.chosen(solved).placements)

    def _count(self, solved: Solved, allied: bool) -> Counter[Troop]:
        """The elements picked: only the `allied` ones, or else all."""
        picked: Counter[Troop] = Counter()
        for (troop, _, ally), picks in self._picked.items():
            if ally or not allied:
                picked[troop] += sum(map(solved.value, picks))
        return picked

    def _sum(self, indices: Iterable[int]) -> Sum:
        return _total([self._taken[index] for index in indices])

    def _where(self, test: Callable[[Placement], object]) -> list[int]:
        return [at for at, one in enumerate(in_time(self._placements, self._clock)) if test(one)]

    def _at(self, place: Place) -> list[int]:
        return [at for at, one in enumerate(self._placements) if one.place is place]

    def _grouped(self, indices: Iterable[int], kind_of: Callable[[Placement], K]) -> dict[K, list[int]]:
        return grouped(in_time(indices, self._clock), lambda index: kind_of(self._placements[index]))

    def _pick_the_twelve(self) -> None:
        army, (own, *contingents) = self._choices.army, self._choices.ways
        self.model.add(self._pick(own, whole=not army.allies) == army.own_size)
        for ways in contingents:
            self._pick(ways, whole=True)

    def _pick(self, ways: Sequence[Variant], whole: bool) -> Sum:
        """One of `ways`, and a mix for each of its entries. Unless `whole`, any but the general may stay at home."""
        used = [self.model.new_bool_var("") for _ in ways]
        self.model.add_exactly_one(used)
        offered: dict[Entry, Counter[int]] = defaultdict(Counter)  # how many of an entry each way has
        for index, way in enumerate(in_time(ways, self._clock)):
            for entry in way:
                offered[entry._replace(number=1)][index] += entry.number
        everyone = []
        for entry, numbers in offered.items():
            mix = {troop: self.model.new_int_var(0, max(numbers.values()), "") for troop in entry.deployable}
            allowed = cp_model.LinearExpr.weighted_sum([used[index] for index in numbers], list(numbers.values()))
            fielded = _total(list(mix.values()))
            self.model.add(fielded == allowed if whole or entry.general else fielded <= allowed)
            for troop, number in mix.items():
                self._picked[troop, entry.general, entry.ally].append(number)
            everyone.append(fielded)
        return _total(everyone)

    def _place_each_pick(self, shortfall: bool) -> None:
        kinds = self._grouped(range(len(self._placements)), lambda one: (one.troop, one.general))
        for troop, general in dict.fromkeys([*kinds, *((troop, general) for troop, general, _ in self._picked)]):
            sources = {ally: picks for (*kind, ally), picks in self._picked.items() if kind == [troop, general]}
            indices = kinds.get((troop, general), [])
            placed, picked = self._sum(indices), _total([pick for picks in sources.values() for pick in picks])
            self.model.add(placed <= picked if shortfall else placed == picked)
            # Where it matters whose an element is, its placement says so. Any ally may be the sender of a fixed one.
            settled = [at for at in indices if at < self._choices.fixed or self._placements[at].place]
            senders = grouped(settled, lambda index: self._placements[index].ally)
            for ally, picks in sources.items():
                own = [at for at in senders[ally] if not ally or at >= self._choices.fixed]
                self.model.add(self._sum(own) <= _total(picks))
            allied = [pick for ally, picks in sources.items() if ally for pick in picks]
            self.model.add(self._sum(at for at in settled if self._placements[at].ally) <= _total(allied))

    def _keep_bases_apart(self) -> None:
        """At most one base covers any point just behind a front edge. A second line does not even touch the first."""
        files: dict[int, list[int]] = defaultdict(list)
        for index in self._free:
            left = round(self._placements[index].spot.along / STEP + 0.013)  # The nudge keeps `round` off exact halves.
            files[left].append(index)
            files[left + 1].append(index)
        for file in files.values():
            placements = [self._placements[index] for index in file]
            for ahead, rank in in_time(dict.fromkeys((one.spot.ahead, one.rank) for one in placements), self._clock):
                self.model.add_at_most_one(
                    self._taken[index]
                    for index, one in zip(file, placements, strict=True)
                    if -TOLERANCE < one.spot.ahead - ahead < one.depth + self._clearance(rank, one.rank)
                )

    def _clearance(self, row: Rank, other: Rank) -> float:
        is_apart = row is Rank.SECOND and other is not Rank.SECOND and self._choices.grid.squeeze is not Squeeze.PACKED
        return TOLERANCE if is_apart else -TOLERANCE

    def _stand_behind_leaders(self) -> None:
        front, behind = self._where(lambda one: one.rank is Rank.FRONT), self._where(lambda one: one.leader)
        leaders = self._grouped(front, lambda one: (one.joints.rear, one.troop.family))
        followers = self._grouped(behind, lambda one: (one.joints.front, one.leader.family if one.leader else None))
        for key, indices in followers.items():
            free = [index for index in indices if index >= self._choices.fixed]
            self.model.add(self._sum(free) <= self._sum(leaders[key]))

    def _pitch_camp(self) -> None:
        battle, role = self._view.battle, self._view.role
        free = (self._placements[index] for index in in_time(self._free, self._clock))
        bases = shapely.STRtree([self._view.base(one.spot, one.depth) for one in free])
        for camp, taken in zip(self._choices.camps, self._camps, strict=True):
            under = bases.query(camp.buffer(-TOLERANCE / 4, join_style="mitre"), "intersects")
            self.model.add_bool_and(~self._taken[self._free[at]] for at in under).only_enforce_if(taken)
        camps = _total(self._camps)
        self.model.add(camps == 1 if battle.side(role).camp else camps <= 1)
        self.model.add(self._sum(self._at(Place.CAMP)) <= camps)
        excused = self.model.new_bool_var("")
        wagons = self._sum(self._where(lambda one: one.troop.family is Family.WWg))
        if limits.holds(battle, role, limits.WALLS_FOR_CAMP[battle.edition]):
            self.model.add(excused == 1)
        else:
            self.model.add(wagons >= limits.WAGONS_FOR_CAMP[battle.edition]).only_enforce_if(excused)
            self.model.add(wagons < limits.WAGONS_FOR_CAMP[battle.edition]).only_enforce_if(~excused)
        self.model.add(camps + excused == 1 if battle.edition is Edition.V2 else camps + excused >= 1)

    def _detach(self) -> None:
        battle = self._view.battle
        for place in WALLS:
            is_needed = place is Place.FORT and limits.holds(battle, self._view.role, FeatureKind.FORT)
            self.model.add_linear_constraint(self._sum(self._at(place)), 1 if is_needed else 0, 1)
        party = self._at(Place.LANDING)
        sizes = cp_model.Domain.from_intervals([[0, 0], list(limits.LANDING_SIZES[battle.edition])])
        self.model.add_linear_expression_in_domain(self._sum(party), sizes)
        for twins in self._grouped(party, lambda one: one).values():
            for first, second in pairwise(twins):
                self.model.add_implication(self._taken[second], self._taken[first])

    def _grant(self, wish: Wish, general_apart: bool) -> None:
        """A wish about the general, and a place that the player has fixed, come before a wish about a type."""
        granted = self._where(lambda one: wish.granted(one, self._view.middle))
        self.model.add(self._sum(granted) == 0 if wish.none else self._sum(granted) >= wish.number)
        if wish.every:
            for index in sorted(set(self._where(wish.about)) - set(granted)):
                placement = self._placements[index]
                is_excused = general_apart and not wish.of_general if placement.general else placement.place
                if index >= self._choices.fixed and not is_excused:
                    self.model.add(self._taken[index] == 0)

    def _flag(self, clause: Clause, earns: bool) -> cp_model.IntVar:
        """True only if a clause that earns points holds, and true whenever one that costs them does."""
        flag = self.model.new_bool_var("")
        if earns:
            for need in clause.needs:
                self.model.add(flag <= self._sum(need))
            if clause.unless:
                self.model.add_at_most_one(flag, *(self._taken[index] for index in clause.unless))
        else:
            needs = self._sum(index for need in clause.needs for index in need)
            self.model.add(flag >= needs - (len(clause.needs) - 1) - self._sum(clause.unless))
        return flag

    def _count_joins(self, joins: Sequence[tuple[Clause, cp_model.IntVar]]) -> None:
        """`n` elements make at most `n - 1` joins. The solver would be slow to find that out for itself."""
        members = sorted({index for clause, _ in joins for need in clause.needs for index in need})
        most = self._choices.army.most_of({self._placements[index].troop for index in members})
        present = self.model.new_bool_var("")
        self.model.add(self._sum(members) <= most * present)
        self.model.add(_total([flag for _, flag in joins]) <= self._sum(members) - present)
