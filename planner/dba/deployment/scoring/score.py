"""The score of a set-up, as clauses over placements.

The same clauses are the optimiser's objective, over all that it may choose, and the score of twelve real elements.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple, TypeVar

from shapely import Polygon

from planner.dba.deployment.candidates.placements import Placement, Rank, SideView
from planner.dba.deployment.scoring import points
from planner.dba.deployment.scoring.ground_ahead import GroundsAhead
from planner.dba.deployment.scoring.in_command import CommandRange
from planner.dba.deployment.scoring.opposition import Opposition
from planner.dba.deployment.scoring.points import Arm, arm_of, fight_points, going_points, is_mobile, is_skirmisher
from planner.progress import Clock, in_time
from rules.dba.armies.lists import ARMY_SIZE
from rules.dba.armies.troops import FAST, Family
from rules.dba.combat.contact import Neighbours, Spot
from rules.dba.combat.factors import Fighter
from rules.dba.deployment.limits import water_behind
from rules.dba.features.kinds import Going
from rules.dba.side import Place, Weights

K = TypeVar("K")
T = TypeVar("T")
TERMS = tuple(Weights.model_fields)


class Clause(NamedTuple):
    """Points that are earned if a placement from each of `needs` is taken, and none of `unless`.

    In a clause that costs points, the placements of each of `needs` exclude one another.
    """

    term: str
    points: int
    needs: tuple[Sequence[int], ...]
    unless: Sequence[int] = ()
    run: Hashable = None  # shared by the clauses that join one kind of troops along one line


def grouped(items: Iterable[T], kind_of: Callable[[T], K]) -> dict[K, list[T]]:
    kinds = defaultdict(list)
    for item in items:
        kinds[kind_of(item)].append(item)
    return kinds


@lru_cache(4096)
def _in_going(fighter: Fighter, going: Going) -> Fighter:
    return fighter._replace(going=going)


class Scorer:
    """Scores the placements of one side against one opposition."""

    def __init__(self, view: SideView, opposition: Opposition, weights: Weights) -> None:
        self.view, self.opposition, self.weights = view, opposition, weights
        self.ground, self.command = GroundsAhead(view), CommandRange(view)
        self.own_points, self.fighting = cache(self._own_points), cache(self._fighting)
        self._can_land = water_behind(view.battle, view.edge) is None

    def terms(self, placements: Sequence[Placement], camp: Polygon | None) -> dict[str, float]:
        """The weighted points of real elements, term by term."""
        sums = dict.fromkeys(TERMS, 0) | {"camp": self.camp_points(camp) if camp else 0}
        for placement in placements:
            for term, value in self.own_points(placement).items():
                sums[term] += value
        for clause in self.clauses(placements):
            if not clause.unless:
                sums[clause.term] += clause.points
        return {term: sums[term] * self.weight(term) / 100 for term in TERMS}

    def upper_bound(self) -> float:
        """More than any set-up can score: as if each element earned the most in every term. It needs no search."""
        most = {
            "combat": 2 * points.KILL * points.GENERAL_LOST,  # a round of shooting, and one of close combat
            "ground": points.LIGHT_FOOT_IN_COVER + points.LIGHT_FOOT_PULL,
            "order": points.BEST_NEIGHBOUR + points.OFF_CENTRE_HORSE * self.view.middle,
            "flanks": points.FRONTAGE + points.FACING_ENEMY,
            "reserve": points.SECOND_LINE + points.RESERVE + points.MOBILE_RESERVE,
            "camp": points.LANDING + points.SWIFT_LANDING,  # garrisons and the camp earn less between them
        }
        return ARMY_SIZE * sum(self.weight(term) * value for term, value in most.items()) / 100

    def weight(self, term: str) -> int:
        """In hundredths."""
        return round(100 * float(getattr(self.weights, term)))

    def camp_points(self, camp: Polygon) -> int:
        along, _ = self.view.edge.seen((camp.centroid.x, camp.centroid.y), self.view.battle.size)
        off_centre = abs(along - self.view.middle)
        return round(points.CAMP + points.CAMP_AREA * camp.area + points.OFF_CENTRE_CAMP * off_centre)

    def clauses(self, placements: Sequence[Placement], clock: Clock | None = None) -> Iterator[Clause]:
        """All that depends on more than one placement."""
        friends = Neighbours(placements)
        found = [*self._reserve(placements), *self._command(placements, clock), *self._landing(placements)]
        for slot in in_time(friends.slots.values(), clock):
            found += self._joins(placements, slot, friends)
            if placements[slot[0]].rank is Rank.FRONT:
                found += self._flanks(placements, slot, friends)
                found += (clause for at in slot for clause in self._supports(at, placements[at], friends))
            else:
                found += self._screen(placements, slot, friends)
        return (clause for clause in found if clause.points and all(clause.needs))

    def fights(self, fighter: Fighter, spot: Spot) -> Iterator[tuple[Fighter, Fighter, float]]:
        """The first fights that an element may have, over the enemies and the going ahead, with their chances."""
        ours = self.ground.ahead(fighter.troop, spot, True)
        for enemy, chance in self.opposition.at(spot.along).enemies:
            for own_going, enemy_going, share in ours.beside(self.ground.ahead(enemy.troop, spot, True)):
                yield _in_going(fighter, own_going), _in_going(enemy, enemy_going), chance * share

    def exposure(self, placement: Placement, hand: int) -> int:
        """The cost of being the end of a line."""
        if self.ground.anchored(placement.spot, hand):
            return 0
        if placement.general:
            return points.EXPOSED_GENERAL
        is_clumsy = arm_of(placement.troop) is Arm.HEAVY_FOOT or placement.troop.family is Family.El
        return points.OPEN_FLANK if is_clumsy else 0

    def _own_points(self, placement: Placement) -> dict[str, int]:
        """What a placement earns whatever its friends do."""
        troop, general, spot = placement.troop, placement.general, placement.spot
        if placement.place:
            return {"camp": round(self._away(placement)), "command": points.ABSENT_GENERAL if general else 0}
        off_centre = abs(spot.along - self.view.middle)
        thin = points.THIN_PIKES if troop.family is Family.Pk else 0
        command = points.OFF_CENTRE_GENERAL * off_centre**2 if general else 0
        found = {"ground": self.ground_points(placement), "command": command}
        if placement.rank is Rank.FRONT:
            facing = points.FACING_ENEMY * self.opposition.at(spot.along).filled
            found |= {
                "combat": self.fighting(Fighter(troop, general=general), spot),
                "groups": points.GROUP + points.STRAGGLER + (points.UNWILLING if troop.family is Family.Hd else 0),
                "order": thin + points.outward(troop) * off_centre,
                "flanks": points.FRONTAGE + facing + self.exposure(placement, -1) + self.exposure(placement, 1),
            }
        elif placement.rank is Rank.SECOND:
            idle = points.IDLE if is_skirmisher(troop) or troop.shoots else 0
            reserve = points.SECOND_LINE + idle + points.UNSCREENED + points.OFF_CENTRE_RESERVE * off_centre
            found |= {"groups": points.GROUP, "reserve": reserve, "order": thin}
        elif placement.leader and troop.family in (placement.leader.family, Family.Ps):
            found["order"] = points.SECOND_RANK
        return {term: round(value) for term, value in found.items()}

    def _fighting(self, fighter: Fighter, spot: Spot) -> int:
        return round(sum(chance * fight_points(own, enemy) for own, enemy, chance in self.fights(fighter, spot)))

    def ground_points(self, placement: Placement) -> float:
        troop, spot, worth = placement.troop, placement.spot, going_points(placement.troop)
        head_of_file = placement.leader.spot if placement.leader else spot
        strip = self.ground.ahead(troop, head_of_file, placement.rank is not Rank.SECOND)
        ahead = worth[Going.BAD] * strip.bad + worth[Going.ROUGH] * strip.rough + points.BLOCKED * strip.blocked
        under = worth[self.ground.going_under(troop, spot, placement.depth)]
        value = (ahead if placement.rank is Rank.FRONT else min(0, ahead)) + points.STUCK * min(0, under)
        return value + (points.LIGHT_FOOT_PULL * self.ground.pull(spot) if arm_of(troop) is Arm.LIGHT_FOOT else 0)

    def _away(self, placement: Placement) -> float:
        troop = placement.troop
        if placement.place is Place.LANDING:
            is_swift = troop.order == FAST or arm_of(troop) is Arm.LIGHT_FOOT or is_mobile(troop)
            swift = points.SWIFT_LANDING if is_swift else 0
            return points.LANDING + swift if self._can_land else 0
        idle = points.IDLE_GUARD if troop.family is Family.Hd else 0
        if placement.place is Place.CAMP:
            use = points.MOUNTED_GUARD if troop.mounted else points.RAIDER * self.opposition.raiders
            return points.CAMP_GUARD + idle + use
        return points.CAMP_GUARD + idle + points.WALL_GUARD * troop.factors[0]

    def _joins(self, placements: Sequence[Placement], slot: Sequence[int], friends: Neighbours) -> Iterator[Clause]:
        """A friend on its right saves a group, and is better still if it is of the same kind."""
        right = friends.beside(placements[slot[0]], 1)
        line = placements[slot[0]].rank
        yield Clause("groups", -points.GROUP, (slot, right), run=line)
        kinds: tuple[tuple[int, Callable[[int], object]], ...] = (
            (points.SAME_ARM, lambda index: arm_of(placements[index].troop)),
            (points.SAME_TYPE, lambda index: placements[index].troop.family),
            (points.SAME_BASE, lambda index: placements[index].troop.code),
        )
        for worth, kind_of in kinds if right else ():
            theirs = grouped(right, kind_of)
            for kind, own in grouped(slot, kind_of).items():
                times = points.PHALANX if kind is Family.Pk and line is Rank.FRONT else 1
                yield Clause("order", worth * times, (own, theirs[kind]), run=(line, worth, kind))

    def _flanks(self, placements: Sequence[Placement], slot: Sequence[int], friends: Neighbours) -> Iterator[Clause]:
        first = placements[slot[0]]
        yield Clause("groups", -points.STRAGGLER, (slot, friends.either_side(first)))
        for hand in (-1, 1):
            costs = {index: self.exposure(placements[index], hand) for index in slot}
            for cost, exposed in grouped(slot, costs.__getitem__).items():
                yield Clause("flanks", -cost, (exposed, friends.beside(first, hand)))

    def _supports(self, index: int, placement: Placement, friends: Neighbours) -> Iterator[Clause]:
        def gain(before: Fighter, after: Fighter) -> int:
            return max(0, self.fighting(after, placement.spot) - self.fighting(before, placement.spot))

        alone = Fighter(placement.troop, general=placement.general)
        deep = alone._replace(rear=True)
        rear, psiloi = friends.behind(placement, placement.troop.family), friends.psiloi_support(placement)
        if rear:
            yield Clause("combat", gain(alone, deep), ([index], rear))
        if beside := friends.flank_support(placement):
            yield Clause("combat", gain(alone, alone._replace(beside=True)), ([index], beside))
        if psiloi:
            yield Clause("combat", gain(alone, alone._replace(psiloi=True)), ([index], psiloi), rear)
        if psiloi and rear:
            yield Clause("combat", gain(deep, deep._replace(psiloi=True)), ([index], psiloi, rear))
        if placement.troop.family is Family.Pk:
            yield Clause("order", -points.THIN_PIKES, ([index], rear))

    @staticmethod
    def _screen(placements: Sequence[Placement], slot: Sequence[int], friends: Neighbours) -> Iterator[Clause]:
        along = placements[slot[0]].spot.along
        files = (other for other in friends.slots.values() if placements[other[0]].rank is Rank.FRONT)
        ahead = [index for other in files if abs(placements[other[0]].spot.along - along) < 0.6 for index in other]
        yield Clause("reserve", -points.UNSCREENED, (slot, ahead))

    def _reserve(self, placements: Sequence[Placement]) -> Iterator[Clause]:
        near = [
            index
            for index, one in enumerate(placements)
            if one.rank is Rank.SECOND and abs(one.spot.along - self.view.middle) <= points.RESERVE_REACH
            if not (one.troop.wheeled or (is_skirmisher(one.troop) and not one.general))
        ]
        mobile = [index for index in near if is_mobile(placements[index].troop)]
        yield Clause("reserve", points.RESERVE, (near,))
        yield Clause("reserve", points.MOBILE_RESERVE, (mobile,))

    def _command(self, placements: Sequence[Placement], clock: Clock | None) -> Iterator[Clause]:
        far = self.command.out_of_command(placements, clock)
        alike = grouped(in_time(far, clock), lambda index: (placements[index].joints.front, far[index]))
        for (_, generals), rivals in alike.items():
            yield Clause("command", points.OUT_OF_COMMAND, (rivals, generals))

    @staticmethod
    def _landing(placements: Sequence[Placement]) -> Iterator[Clause]:
        """A landing party is one more group."""
        party = [index for index, one in enumerate(placements) if one.place is Place.LANDING]
        yield from (Clause("groups", points.GROUP, ([index],), party[:at]) for at, index in enumerate(party))
