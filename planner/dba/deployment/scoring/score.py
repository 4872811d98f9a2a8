"""The score of a set-up, as clauses over posts.

The same clauses are the optimiser's objective, over every post that it may choose, and the score of twelve real ones.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from shapely import Polygon

from planner.dba.deployment.candidates.placements import Placement, Rank, SideView, Spot
from planner.dba.deployment.scoring import points
from planner.dba.deployment.scoring.ground_ahead import GroundsAhead
from planner.dba.deployment.scoring.in_command import Reach
from planner.dba.deployment.scoring.opposition import Opposition
from planner.dba.deployment.scoring.points import arm_of, fight_points, is_mobile, is_skirmisher
from planner.dba.deployment.scoring.support import Neighbours, grouped
from rules.dba.armies.troops import FAST
from rules.dba.combat.factors import Fighter
from rules.dba.deployment.limits import water_behind
from rules.dba.features.kinds import Going
from rules.dba.side import Place, Weights

TERMS = tuple(Weights.model_fields)


class Clause(NamedTuple):
    """Points that are earned if a post from each of `needs` is taken, and none of `unless`.

    In a clause that costs points, the posts of each of `needs` exclude one another.
    """

    term: str
    points: int
    needs: tuple[Sequence[int], ...]
    unless: Sequence[int] = ()
    run: str = ""  # shared by the clauses that join one kind of troops along one line


class Scorer:
    """Scores the posts of one side against one opposition."""

    def __init__(self, seat: SideView, opposition: Opposition, weights: Weights) -> None:
        self.seat, self.opposition, self.weights = seat, opposition, weights
        self.lanes, self.reach = GroundsAhead(seat), Reach(seat)
        self.own_points, self.fighting = cache(self._own_points), cache(self._fighting)
        self._can_land = water_behind(seat.battle, seat.edge) is None

    def terms(self, posts: Sequence[Placement], camp: Polygon | None) -> dict[str, float]:
        """The weighted points of real elements, term by term."""
        sums = dict.fromkeys(TERMS, 0) | {"camp": self.camp_points(camp) if camp else 0}
        for post in posts:
            for term, value in self.own_points(post).items():
                sums[term] += value
        for clause in self.clauses(posts):
            sums[clause.term] += clause.points * (not clause.unless)
        return {term: sums[term] * self.weight(term) / 100 for term in TERMS}

    def weight(self, term: str) -> int:
        """In hundredths."""
        return round(100 * float(getattr(self.weights, term)))

    def camp_points(self, camp: Polygon) -> int:
        along, _ = self.seat.edge.seen((camp.centroid.x, camp.centroid.y), self.seat.battle.size)
        return round(
            points.CAMP + points.CAMP_AREA * camp.area + points.OFF_CENTRE_CAMP * abs(along - self.seat.middle)
        )

    def clauses(self, posts: Sequence[Placement]) -> Iterator[Clause]:
        """All that depends on more than one post."""
        friends = Neighbours(posts)
        found = [*self._reserve(posts), *self._command(posts), *self._landing(posts)]
        for slot in friends.slots.values():
            found += self._joins(posts, slot, friends)
            if posts[slot[0]].rank is Rank.FRONT:
                found += [*self._flanks(posts, slot, friends), *self._supports(posts, slot, friends)]
            else:
                found += self._screen(posts, slot, friends)
        return (clause for clause in found if clause.points and all(clause.needs))

    def fights(self, fighter: Fighter, spot: Spot) -> Iterator[tuple[Fighter, Fighter, float]]:
        """The first fights that an element may have, over the enemies and the going of its lane, with their chances."""
        ours = self.lanes.lane(fighter.troop, spot, True)
        for enemy, chance in self.opposition.at(spot.along).enemies:
            for own_going, enemy_going, share in ours.beside(self.lanes.lane(enemy.troop, spot, True)):
                yield fighter._replace(going=own_going), enemy._replace(going=enemy_going), chance * share

    def exposure(self, post: Placement, hand: int) -> int:
        """The cost of being the end of a line."""
        if self.lanes.anchored(post.spot, hand):
            return 0
        is_clumsy = arm_of(post.troop).name == points.HEAVY_FOOT.name or post.troop.family == "El"
        return points.EXPOSED_GENERAL if post.general else points.OPEN_FLANK * is_clumsy

    def _own_points(self, post: Placement) -> dict[str, int]:
        """What a post earns whatever its friends do."""
        if post.place:
            return {"camp": round(self._away(post)), "command": points.ABSENT_GENERAL * post.general}
        troop, off_centre = post.troop, abs(post.spot.along - self.seat.middle)
        found = {"ground": self._ground(post), "command": points.OFF_CENTRE_GENERAL * off_centre**2 * post.general}
        if post.rank is Rank.FRONT:
            facing = points.FACING_ENEMY * self.opposition.at(post.spot.along).filled
            found |= {
                "combat": self.fighting(Fighter(troop, general=post.general), post.spot),
                "groups": points.GROUP + points.STRAGGLER + points.UNWILLING * (troop.family == "Hd"),
                "order": points.THIN_PIKES * (troop.family == "Pk") + points.outward(troop) * off_centre,
                "flanks": points.FRONTAGE + facing + self.exposure(post, -1) + self.exposure(post, 1),
            }
        elif post.rank is Rank.SECOND:
            idle = points.IDLE * (is_skirmisher(troop) or troop.shoots)
            reserve = points.SECOND_LINE + idle + points.UNSCREENED + points.OFF_CENTRE_RESERVE * off_centre
            found |= {"groups": points.GROUP, "reserve": reserve, "order": points.THIN_PIKES * (troop.family == "Pk")}
        elif post.leader and troop.family in (post.leader.family, "Ps"):
            found["order"] = points.SECOND_RANK
        return {term: round(value) for term, value in found.items()}

    def _fighting(self, fighter: Fighter, spot: Spot) -> int:
        return round(sum(chance * fight_points(own, enemy) for own, enemy, chance in self.fights(fighter, spot)))

    def _ground(self, post: Placement) -> float:
        arm = arm_of(post.troop)
        lane = self.lanes.lane(post.troop, post.leader.spot if post.leader else post.spot, post.rank is not Rank.SECOND)
        ahead = arm.bad * lane.bad + arm.rough * lane.rough + points.BLOCKED * lane.blocked
        going = self.lanes.going_under(post.troop, post.spot, post.depth)
        under = {Going.BAD: arm.bad, Going.ROUGH: arm.rough}.get(going, 0)
        value = (ahead if post.rank is Rank.FRONT else min(0, ahead)) + points.STUCK * min(0, under)
        return value + (points.LIGHT_FOOT_PULL * self.lanes.pull(post.spot) if arm is points.LIGHT_FOOT else 0)

    def _away(self, post: Placement) -> float:
        troop = post.troop
        if post.place is Place.LANDING:
            is_swift = troop.order == FAST or arm_of(troop) is points.LIGHT_FOOT or is_mobile(troop)
            return (points.LANDING + points.SWIFT_LANDING * is_swift) * self._can_land
        idle = points.IDLE_GUARD * (troop.family == "Hd")
        if post.place is Place.CAMP:
            use = points.MOUNTED_GUARD if troop.mounted else points.RAIDER * self.opposition.raiders
            return points.CAMP_GUARD + idle + use
        return points.CAMP_GUARD + idle + points.WALL_GUARD * troop.factors[0]

    def _joins(self, posts: Sequence[Placement], slot: Sequence[int], friends: Neighbours) -> Iterator[Clause]:
        """A friend on its right saves a group, and is better still if it is of the same kind."""
        right = friends.beside(posts[slot[0]], 1)
        line = posts[slot[0]].rank.name
        yield Clause("groups", -points.GROUP, (slot, right), run=line)
        kinds: tuple[tuple[int, Callable[[int], str]], ...] = (
            (points.SAME_ARM, lambda index: arm_of(posts[index].troop).name),
            (points.SAME_TYPE, lambda index: posts[index].troop.family),
            (points.SAME_BASE, lambda index: posts[index].troop.code),
        )
        for worth, kind_of in kinds if right else ():
            theirs = grouped(right, kind_of)
            for kind, own in grouped(slot, kind_of).items():
                yield Clause(
                    "order",
                    worth * (points.PHALANX if (kind, line) == ("Pk", Rank.FRONT.name) else 1),
                    (own, theirs[kind]),
                    run=f"{line} {worth} {kind}",
                )

    def _flanks(self, posts: Sequence[Placement], slot: Sequence[int], friends: Neighbours) -> Iterator[Clause]:
        first = posts[slot[0]]
        yield Clause("groups", -points.STRAGGLER, (slot, friends.beside(first, -1) + friends.beside(first, 1)))
        for hand in (-1, 1):
            costs = {index: self.exposure(posts[index], hand) for index in slot}
            for cost, exposed in grouped(slot, costs.__getitem__).items():
                yield Clause("flanks", -cost, (exposed, friends.beside(first, hand)))

    def _supports(self, posts: Sequence[Placement], slot: Sequence[int], friends: Neighbours) -> Iterator[Clause]:
        for index in slot:
            post = posts[index]
            alone = Fighter(post.troop, general=post.general)
            rear, psiloi = friends.behind(post, post.troop.family), friends.psiloi_support(post)
            helps = [(alone._replace(rear=True), rear), (alone._replace(beside=True), friends.flank_support(post))]
            for helped, helpers in helps:
                if helpers:
                    yield Clause("combat", self._gain(alone, helped, post.spot), ([index], helpers))
            if psiloi:
                yield Clause(
                    "combat", self._gain(alone, alone._replace(psiloi=True), post.spot), ([index], psiloi), rear
                )
            if psiloi and rear:
                deep = alone._replace(rear=True)
                yield Clause("combat", self._gain(deep, deep._replace(psiloi=True), post.spot), ([index], psiloi, rear))
            if post.troop.family == "Pk":
                yield Clause("order", -points.THIN_PIKES, ([index], rear))

    def _gain(self, before: Fighter, after: Fighter, spot: Spot) -> int:
        return max(0, self.fighting(after, spot) - self.fighting(before, spot))

    @staticmethod
    def _screen(posts: Sequence[Placement], slot: Sequence[int], friends: Neighbours) -> Iterator[Clause]:
        along = posts[slot[0]].spot.along
        files = (other for other in friends.slots.values() if posts[other[0]].rank is Rank.FRONT)
        ahead = [index for other in files if abs(posts[other[0]].spot.along - along) < 0.6 for index in other]
        yield Clause("reserve", -points.UNSCREENED, (slot, ahead))

    def _reserve(self, posts: Sequence[Placement]) -> Iterator[Clause]:
        near = [
            index
            for index, post in enumerate(posts)
            if post.rank is Rank.SECOND and abs(post.spot.along - self.seat.middle) <= points.RESERVE_REACH
            if not (post.troop.wheeled or (is_skirmisher(post.troop) and not post.general))
        ]
        yield Clause("reserve", points.RESERVE, (near,))
        yield Clause("reserve", points.MOBILE_RESERVE, ([index for index in near if is_mobile(posts[index].troop)],))

    def _command(self, posts: Sequence[Placement]) -> Iterator[Clause]:
        far = self.reach.out_of_command(posts).items()
        for (_, generals), rivals in grouped(far, lambda one: (posts[one[0]].joints.front, one[1])).items():
            yield Clause("command", points.OUT_OF_COMMAND, ([index for index, _ in rivals], generals))

    @staticmethod
    def _landing(posts: Sequence[Placement]) -> Iterator[Clause]:
        """A landing party is one more group."""
        party = [index for index, post in enumerate(posts) if post.place is Place.LANDING]
        yield from (Clause("groups", points.GROUP, ([index],), party[:at]) for at, index in enumerate(party))
