"""Best routes by trying everything, for comparison with the search.

Only the price of a path comes from the product, through the referee's walk. Allowances, Double Time, loans,
minimum moves and advances are written out again here from the rules, and nothing is pruned.
"""

from collections import namedtuple
from functools import cache
from itertools import combinations, product

from rules.asl.map.hexes import Lane, Location, OffMap
from rules.asl.movement.climbing import Cliff, cliff
from rules.asl.movement.move_kind import ADVANCE, ORDINARY
from rules.asl.movement.road_bonus import RoadBonus
from rules.asl.movement.steps import Barred
from rules.asl.movement.walk import Walker, crowding, step_on, walk
from rules.asl.posts import Post, inside, past_wire, plain

MOST_MF = 9  # 4 + 2 leader + 2 Double Time + 1 road


OnCliff = namedtuple("OnCliff", "to levels advance_mf mines")


OFF_WIRE = "off the wire"


def minefields(prices):
    return sum(bool(price.enters_mines) for price in prices)


def kinds_of(prices):
    """What these steps do to the road bonus, and whether one gets off wire."""
    return frozenset([*(price.road_bonus for price in prices), *(OFF_WIRE for price in prices if price.wire_roll)])


class BruteForce:
    def __init__(self, situation, stack, advance, cx, climb=False, exits=()):
        self.exits = exits
        self.may_climb = (
            climb and cx and all(not unit.wounded and unit.pp <= (0 if unit.is_single_man else 2) for unit in stack)
        )
        self.situation, self.stack, self.may_advance, self.may_cx = situation, stack, advance, cx
        self.rules = situation.conditions.rules_name
        self.all = frozenset(range(len(stack)))
        remembered = "legs leg_sums onward phases walks advances advance_steps allowances stack_mf turn stands_beside"
        for name in remembered.split():
            setattr(self, name, cache(getattr(self, name)))

    def best(self, start, turns):
        """For each place, its least (turns, CX turns, MF, final advance) among the routes with fewest minefields."""
        states = {(start, frozenset(i for i in self.all if self.stack[i].was_cx)): (0, 0, 0)}
        best = dict.fromkeys(self.goals_met(start), (0, 0, 0, 0, False))
        for number in range(1, turns + 1):
            following = {}
            for (at, tired), (mines, cx_turns, mf) in states.items():
                for to, cx, spent, advanced, entered in self.turn(at, tired):
                    total = (mines + entered, cx_turns + bool(cx), mf + spent, advanced)
                    if total < following.setdefault((to, cx), total):
                        following[to, cx] = total
            for (to, _), (mines, *score) in following.items():
                for goal in self.goals_met(to):
                    best[goal] = min(best.get(goal, (99,)), (mines, number, *score))
            states = {state: total[:3] for state, total in following.items()}
        self.minefields = {goal: score[0] for goal, score in best.items()}
        return {goal: score[1:] for goal, score in best.items()}

    def goals_met(self, at):
        return {at, plain(at)} if isinstance(at, Location | Post) or at in self.exits else ()

    def turn(self, at, tired):
        if isinstance(at, OnCliff):
            return [self.climbed(at)]
        ends = {self.climbed(foot) for foot in self.cliffs(at)}
        for to, cx, mf, pinned, mines in self.moves(at, tired):
            ends.add((to, cx, mf, False, mines))
            for beyond, after, more, entered in self.advances(to, cx) if self.may_advance and not pinned else ():
                ends.add((beyond, after, mf + more, True, mines + entered))
        return [end for end in ends if self.may_cx or not end[1]]

    def cliffs(self, at):
        foot = plain(at)
        free = isinstance(foot, Location) and at == (past_wire(foot) if foot in self.situation.wire else foot)
        for to in self.locations_beside(at) if self.may_climb and free else ():
            face = cliff(self.situation, foot, to)
            if isinstance(face, Cliff) and foot not in self.situation.held and (self.may_advance or not face.up):
                crowded = crowding(self.situation, self.stack, to)
                yield OnCliff(to, face.levels, face.up and face.price.plus(crowded).mf, int(to in self.situation.mines))

    def climbed(self, climber):
        mf = self.stack_mf(frozenset(), frozenset())
        if climber.levels > 1:
            return climber._replace(levels=climber.levels - 1), frozenset(), mf, False, 0
        return climber.to, self.all, mf + climber.advance_mf, bool(climber.advance_mf), climber.mines

    def moves(self, at, tired):
        moves = {(at, frozenset(), 0, False, 0)}
        able = [i for i in self.all - tired if not self.stack[i].wounded]
        choices = [frozenset(some) for size in range(len(able) + 1) for some in combinations(able, size)]
        for runners in choices:
            mf = self.stack_mf(runners, runners)
            moves |= self.walks(at, runners)
            # Marsh counts as the allowance, so nobody may run just to make that smaller.
            helps = all(self.stack_mf(fewer, fewer) < mf for fewer in choices if fewer < runners)
            for to, prices in self.legs(at):
                if prices[0].takes_all and not prices[0].from_below and len(prices) == 1 and mf >= 1 and helps:
                    moves.add((to, runners, mf, False, minefields(prices)))
        walking = self.stack_mf(frozenset(), frozenset())
        if self.rules == "primer" or (self.rules == "asl" and walking >= 1):
            for to, prices in self.legs(at):
                if len(prices) == 1 and plain(to) != plain(at):
                    mf = max(0, walking) if prices[0].takes_all else prices[0].mf
                    moves.add((to, self.all, mf, self.rules == "asl", minefields(prices)))
        return moves

    def walks(self, at, runners):
        return {
            (to, self.all if soaked else runners, spent, False, mines)
            for to, spent, bonuses, soaked, mines in self.phases(at)
            if self.allows(runners, spent, bonuses, soaked)
        }

    def allows(self, runners, spent, bonuses, soaked):
        road = RoadBonus.EARNS in bonuses and RoadBonus.FORFEITS not in bonuses
        mf = self.stack_mf(runners, self.all if soaked == "before" else runners)
        return spent <= road + mf and not (runners and OFF_WIRE in bonuses)

    def advances(self, at, cx):
        found = set()
        for to, price in self.advance_steps(at):
            for allowances in self.allowances(frozenset(), cx):
                hard = frozenset(i for i in self.all if price.mf >= 4 or price.mf >= allowances[i])
                if min(allowances) >= 1 and (self.rules == "primer" or not hard & cx):
                    found.add((to, cx | hard, price.mf, minefields([price])))
        return found

    def advance_steps(self, at):
        walks = ((to, walk(self.situation, self.stack, at, [to], ADVANCE)) for to in self.stands_beside(at))
        return [(to, steps[0].price) for to, (steps, fault, _) in walks if not (fault or steps[0].price.takes_all)]

    def stack_mf(self, runners, cx):
        return max(map(min, self.allowances(runners, cx)))

    def allowances(self, runners, cx):
        """Every unit's MF, once for each way to make the loans."""
        led = any(unit.kind in ("leader", "commissar") for unit in self.stack)
        bases, spare = [], []
        for i, unit in enumerate(self.stack):
            if unit.kind in ("leader", "commissar", "hero"):
                base, capacity = (3, 0) if unit.wounded else (6, 1)
            else:
                slow = unit.quality == "conscript" or (unit.quality == "green" and (not led or self.rules == "primer"))
                base, capacity = (3 if slow else 4) + 2 * led, 3
            bases.append(base + 2 if i in runners else base)
            spare.append(max(0, capacity - (i in cx)) - unit.pp)
        lenders = [i for i in self.all if spare[i] > 0 and self.stack[i].kind in ("leader", "commissar", "hero")]
        results = set()
        for borrowers in product([None, *self.all], repeat=len(lenders)):
            loans = [(to, spare[lender]) for lender, to in zip(lenders, borrowers, strict=True) if to is not None]
            if len(dict(loans)) == len(loans):
                results.add(tuple(bases[i] + min(0, spare[i] + dict(loans).get(i, 0)) for i in sorted(self.all)))
        return results

    def phases(self, start):
        """Every way to end a Movement Phase: where, for how much, by what kind of steps, and how wet."""
        found, pending = set(), [(start, 0, frozenset(), None, 0)]
        while pending:
            at, spent, bonuses, soaked, mines = pending.pop()
            for to, mf, kinds, soaks, entered in self.leg_sums(at):
                if spent + mf <= MOST_MF:
                    wet = "before" if soaked else "last" if soaks else None
                    if (end := (to, spent + mf, bonuses | kinds, wet, mines + entered)) not in found:
                        found.add(end)
                        pending.append(end)
        return found

    def leg_sums(self, at):
        """The legs that a longer walk can have, each with its prices summed up."""
        return {
            (to, sum(price.mf for price in prices), kinds_of(prices), prices[-1].soaks, minefields(prices))
            for to, prices in self.legs(at)
            if not prices[-1].takes_all
        }

    def legs(self, start):
        """Every way from one location to the next: one step, or any bypass and then a step."""
        legs, seen, pending = set(), set(), [((), (), Walker(start))]
        while pending:
            path, paid, walker = pending.pop()
            for place, further, step in self.onward(walker):
                prices = (*paid, step.price)
                if not isinstance(place, Lane):
                    legs.add((further.position, prices))
                    continue
                longer, mf = (*path, place), sum(price.mf for price in prices)
                entered = max((i for i, lane in enumerate(longer) if lane.hex != place.hex), default=0)
                if (
                    mf < MOST_MF
                    and (longer[entered:], mf, minefields(prices)) not in seen
                    and len(longer) - entered <= 7
                ):
                    seen.add((longer[entered:], mf, minefields(prices)))
                    pending.append((longer, prices, further))
        return legs

    def onward(self, walker):
        """Every step that the referee allows next, of all the places and hexsides nearby."""
        at = walker.position
        lanes = [Lane(hex, side) for hex in self.hexes_beside(at) for side in range(6) if self.has_lane(hex, side)]
        tried = (
            (to, step_on(self.situation, self.stack, walker, to, ORDINARY)) for to in self.stops_beside(at) + lanes
        )
        return [(to, *taken) for to, taken in tried if not isinstance(taken, Barred)]

    def stops_beside(self, place):
        return self.stands_beside(place)

    def has_lane(self, hex, side):
        return self.situation.map.cells[hex].lanes[side] != "blocked"

    def hexes_beside(self, place):
        near = place.entries if isinstance(place, OffMap) else [place.hex, *map(place.hex.neighbour, range(6))]
        return [hex for hex in near if hex in self.situation.map.cells]

    def stands_beside(self, place):
        locations = self.locations_beside(place)
        dug = [inside(at) for at in locations if at in self.situation.entrenchments]
        return [*locations, *dug, *(past_wire(at) for at in locations if at in self.situation.wire), *self.exits]

    def locations_beside(self, place):
        cells = self.situation.map.cells
        return [Location(hex, floor) for hex in self.hexes_beside(place) for floor in cells[hex].floors]
