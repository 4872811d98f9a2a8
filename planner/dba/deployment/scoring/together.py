"""The criteria that depend on more than one placement, as clauses over them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from planner.dba.deployment.candidates.placements import Placement, Rank
from planner.dba.deployment.scoring.alone import Alone, is_unwieldy
from planner.dba.deployment.scoring.criteria import Criterion
from planner.dba.deployment.scoring.in_command import CommandRange
from planner.dba.deployment.scoring.troop_kinds import arm_of, is_mobile, is_skirmisher, is_slowed
from planner.progress import Clock, in_time
from rules.dba.armies.troops import Family
from rules.dba.combat.contact import Neighbours
from rules.dba.combat.factors import Fighter
from rules.dba.features.kinds import Going
from rules.dba.side import Place

K = TypeVar("K")
T = TypeVar("T")
_RESERVE_REACH = 2.5  # BW from the middle


class Clause(NamedTuple):
    """An amount of a criterion that a set-up has if it takes a placement from each of `needs`, and none of `unless`.

    In a clause that costs points, the placements of each of `needs` exclude one another.
    """

    criterion: Criterion
    amount: float
    needs: tuple[Sequence[int], ...]
    unless: Sequence[int] = ()
    run: Hashable = None  # shared by the clauses that join one kind of troops along one line


def grouped(items: Iterable[T], kind_of: Callable[[T], K]) -> dict[K, list[T]]:
    kinds = defaultdict(list)
    for item in items:
        kinds[kind_of(item)].append(item)
    return kinds


class Together:
    """The clauses over some placements, which are known by their indices."""

    def __init__(self, alone: Alone, command: CommandRange, placements: Sequence[Placement]) -> None:
        self._alone, self._command, self._placements = alone, command, placements
        self._friends = Neighbours(placements)

    def clauses(self, clock: Clock | None) -> list[Clause]:
        found = [*self._reserve(), *self._out_of_command(clock), *self._landing(), *self._banks()]
        for slot in in_time(self._friends.slots.values(), clock):
            if right := self._friends.beside(self._placements[slot[0]], 1):
                found += self._moving_as_one(slot, right)
                found += self._like_with_like(slot, right)
            if self._placements[slot[0]].rank is Rank.FRONT:
                found += self._flanks(slot)
                found += (clause for index in slot for clause in self._supports(index))
            else:
                found += self._screen(slot)
        return [clause for clause in found if clause.amount and all(clause.needs)]

    def _those(self, indices: Iterable[int], test: Callable[[Placement], object]) -> list[int]:
        return [index for index in indices if test(self._placements[index])]

    def _going(self, placement: Placement) -> Going:
        return self._alone.ground.going_at_the_start(placement.troop, placement.spot, placement.depth)

    def _crawls(self, placement: Placement) -> bool:
        return is_slowed(placement.troop) and self._going(placement) is not Going.GOOD

    def _pace(self, placement: Placement) -> int:
        good, other = placement.troop.moves
        return other if self._crawls(placement) else good

    def _moving_as_one(self, slot: Sequence[int], right: Sequence[int]) -> Iterator[Clause]:
        """A friend on its right saves a group. But in bad going only psiloi move abreast, and the slowest sets the
        pace, so those that rough going slows to a crawl make a group of their own."""
        line = self._placements[slot[0]].rank
        ours, theirs = (self._those(some, lambda one: self._going(one) is not Going.BAD) for some in (slot, right))
        own_crawlers, their_crawlers = self._those(ours, self._crawls), self._those(theirs, self._crawls)
        own_brisk, their_brisk = (self._those(some, lambda one: not self._crawls(one)) for some in (ours, theirs))
        yield Clause(Criterion.GROUP, -1, (own_brisk, their_brisk), run=line)
        yield Clause(Criterion.GROUP, -1, (own_crawlers, their_crawlers), run=line)
        psiloi = tuple(self._those(some, lambda one: one.troop.family is Family.Ps) for some in (slot, right))
        if any(self._going(self._placements[index]) is Going.BAD for some in psiloi for index in some):
            yield Clause(Criterion.GROUP, -1, psiloi, run=line)
        for crawlers, others in ((own_crawlers, right), (their_crawlers, slot)):
            foot = self._those(crawlers, lambda one: not one.troop.mounted)
            horse = self._those(others, lambda one: one.troop.mounted)
            yield Clause(Criterion.HORSE_BESIDE_CRAWLING_FOOT, 1, (foot, horse))
        yield from self._alike(Criterion.SAME_PACE, ours, theirs, self._pace)
        unwieldy = tuple(self._those(some, lambda one: is_unwieldy(one.troop)) for some in (ours, theirs))
        yield Clause(Criterion.UNWIELDY_GROUP, -1, unwieldy, run=(line, Criterion.UNWIELDY_GROUP))

    def _like_with_like(self, slot: Sequence[int], right: Sequence[int]) -> Iterator[Clause]:
        yield from self._alike(Criterion.SAME_ARM, slot, right, lambda one: arm_of(one.troop))
        yield from self._alike(Criterion.SAME_TYPE, slot, right, lambda one: one.troop.family)
        if self._placements[slot[0]].rank is Rank.FRONT:
            ours, theirs = (self._those(some, lambda one: one.troop.family is Family.Pk) for some in (slot, right))
            yield Clause(Criterion.PHALANX, 1, (ours, theirs), run=Criterion.PHALANX)

    def _alike(
        self, criterion: Criterion, slot: Sequence[int], right: Sequence[int], kind_of: Callable[[Placement], Hashable]
    ) -> Iterator[Clause]:
        ours, theirs = (grouped(some, lambda index: kind_of(self._placements[index])) for some in (slot, right))
        for kind, own in ours.items():
            yield Clause(criterion, 1, (own, theirs[kind]), run=(self._placements[own[0]].rank, criterion, kind))

    def _flanks(self, slot: Sequence[int]) -> Iterator[Clause]:
        """Artillery may stand alone, since it does not advance with the line."""
        first = self._placements[slot[0]]
        marching = self._those(slot, lambda one: one.troop.family is not Family.Art)
        yield Clause(Criterion.STRAGGLER, -1, (marching, self._friends.either_side(first)))
        for hand in (-1, 1):
            exposures = {index: self._alone.exposure(self._placements[index], hand) for index in slot}
            for exposure, exposed in grouped(slot, exposures.__getitem__).items():
                if exposure:
                    yield Clause(exposure, -1, (exposed, self._friends.beside(first, hand)))

    def _supports(self, index: int) -> Iterator[Clause]:
        placement, friends = self._placements[index], self._friends

        def gain(before: Fighter, after: Fighter) -> float:
            without, supported = (self._alone.first_round(one, placement.spot) for one in (before, after))
            return max(0, supported.advantage - without.advantage)

        alone = Fighter(placement.troop, general=placement.general)
        deep = alone._replace(rear=True)
        rear, psiloi = friends.behind(placement, placement.troop.family), friends.psiloi_support(placement)
        if rear:
            yield Clause(Criterion.REAR_SUPPORT, gain(alone, deep), ([index], rear))
        if beside := friends.flank_support(placement):
            yield Clause(Criterion.FLANK_SUPPORT, gain(alone, alone._replace(beside=True)), ([index], beside))
            if placement.troop.family is Family.Bw:
                yield Clause(Criterion.BOWS_BESIDE_BLADES, 1, ([index], beside))
        if psiloi:
            yield Clause(Criterion.REAR_SUPPORT, gain(alone, alone._replace(psiloi=True)), ([index], psiloi), rear)
        if psiloi and rear:
            yield Clause(Criterion.REAR_SUPPORT, gain(deep, deep._replace(psiloi=True)), ([index], psiloi, rear))
        if placement.troop.family is Family.Pk:
            yield Clause(Criterion.THIN_PIKES, -1, ([index], rear))

    def _screen(self, slot: Sequence[int]) -> Iterator[Clause]:
        along = self._placements[slot[0]].spot.along
        files = ((self._placements[other[0]], other) for other in self._friends.slots.values())
        ahead = (other for one, other in files if one.rank is Rank.FRONT and abs(one.spot.along - along) < 0.6)
        yield Clause(Criterion.UNSCREENED, -1, (slot, [index for other in ahead for index in other]))

    def _reserve(self) -> Iterator[Clause]:
        near = [
            index
            for index, one in enumerate(self._placements)
            if one.rank is Rank.SECOND and abs(one.spot.along - self._alone.view.middle) <= _RESERVE_REACH
            if not (one.troop.wheeled or (is_skirmisher(one.troop) and not one.general))
        ]
        yield Clause(Criterion.A_RESERVE, 1, (near,))
        yield Clause(Criterion.A_MOBILE_RESERVE, 1, (self._those(near, lambda one: is_mobile(one.troop)),))

    def _out_of_command(self, clock: Clock | None) -> Iterator[Clause]:
        far = self._command.out_of_command(self._placements, clock)
        alike = grouped(in_time(far, clock), lambda index: (self._placements[index].joints.front, far[index]))
        for (_, generals), rivals in alike.items():
            yield Clause(Criterion.OUT_OF_COMMAND, 1, (rivals, generals))

    def _banks(self) -> Iterator[Clause]:
        """Each file that has a river between itself and the general."""
        bank_of = self._alone.ground.bank
        generals = self._those(range(len(self._placements)), lambda one: one.general and not one.place)
        by_bank = grouped(generals, lambda index: bank_of(self._placements[index].spot))
        for slot in self._friends.slots.values():
            own = bank_of(self._placements[slot[0]].spot)
            across = [index for bank, there in by_bank.items() if bank != own for index in there]
            yield Clause(Criterion.PARTED_BY_A_RIVER, 1, (self._those(slot, lambda one: not one.general), across))

    def _landing(self) -> Iterator[Clause]:
        """A landing party is one more group."""
        party = self._those(range(len(self._placements)), lambda one: one.place is Place.LANDING)
        yield from (Clause(Criterion.GROUP, 1, ([index],), party[:at]) for at, index in enumerate(party))
