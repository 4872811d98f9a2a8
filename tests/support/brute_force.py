"""Best routes by trying everything, for comparison with the search.

Only the price of a path comes from the product, through the referee's `walk`. Allowances, Double Time, loans,
minimum moves and advances are written out again here from the rules, and nothing is pruned.
"""

from collections import namedtuple
from functools import cache
from itertools import combinations, product

from rules.asl.map.hexes import Lane, Location
from rules.asl.movement.climbing import Cliff, cliff
from rules.asl.movement.move_kind import ORDINARY
from rules.asl.movement.road_bonus import RoadBonus
from rules.asl.movement.walk import ADVANCE, crowding, walk

MOST_MF = 9  # 4 + 2 leader + 2 Double Time + 1 road


OnCliff = namedtuple("OnCliff", "to levels advance_mf")


class BruteForce:
    def __init__(self, situation, stack, advance, cx, climb=False):
        self.may_climb = (
            climb and cx and all(not unit.wounded and unit.pp <= (0 if unit.is_single_man else 2) for unit in stack)
        )
        self.situation, self.stack, self.may_advance, self.may_cx = situation, stack, advance, cx
        self.rules = situation.conditions.rules_name
        self.all = frozenset(range(len(stack)))
        for name in ("legs", "phases", "allowances", "turn"):
            setattr(self, name, cache(getattr(self, name)))

    def best(self, start, turns):
        """For each location, its least (turns, CX turns, MF, advance on the last turn)."""
        states = {(start, frozenset(i for i in self.all if self.stack[i].was_cx)): (0, 0)}
        best = {start: (0, 0, 0, False)} if isinstance(start, Location) else {}
        for number in range(1, turns + 1):
            following = {}
            for (at, tired), (cx_turns, mf) in states.items():
                for to, cx, spent, advanced in self.turn(at, tired):
                    total = (cx_turns + bool(cx), mf + spent)
                    following[to, cx] = min(following.get((to, cx), total), total)
                    if isinstance(to, Location):
                        best[to] = min(best.get(to, (99,)), (number, *total, advanced))
            states = following
        return best

    def turn(self, at, tired):
        if isinstance(at, OnCliff):
            return [self.climbed(at)]
        ends = {self.climbed(foot) for foot in self.cliffs(at)}
        for to, cx, mf, pinned in self.moves(at, tired):
            ends.add((to, cx, mf, False))
            if self.may_advance and not pinned:
                ends |= {(beyond, after, mf + more, True) for beyond, after, more in self.advances(to, cx)}
        return [end for end in ends if self.may_cx or not end[1]]

    def cliffs(self, at):
        for to in self.locations_beside(at) if self.may_climb and isinstance(at, Location) else ():
            face = cliff(self.situation, at, to)
            if (
                isinstance(face, Cliff)
                and at not in self.situation.enemy_locations
                and (self.may_advance or not face.up)
            ):
                crowded = crowding(self.situation, self.stack, to)
                yield OnCliff(to, face.levels, face.up and face.step.price.plus(crowded).mf)

    def climbed(self, climber):
        mf = self.stack_mf(frozenset(), frozenset())
        if climber.levels > 1:
            return climber._replace(levels=climber.levels - 1), frozenset(), mf, False
        return climber.to, self.all, mf + climber.advance_mf, bool(climber.advance_mf)

    def moves(self, at, tired):
        moves = {(at, frozenset(), 0, False)}
        able = [i for i in self.all - tired if not self.stack[i].wounded]
        choices = [frozenset(some) for size in range(len(able) + 1) for some in combinations(able, size)]
        for runners in choices:
            mf = self.stack_mf(runners, runners)
            for to, spent, bonuses, soaked in self.phases(at):
                road = RoadBonus.EARNS in bonuses and RoadBonus.FORFEITS not in bonuses
                if spent <= road + (self.stack_mf(runners, self.all) if soaked == "before" else mf):
                    moves.add((to, self.all if soaked else runners, spent, False))
            # Marsh counts as the allowance, so nobody may run just to make that smaller.
            helps = all(self.stack_mf(fewer, fewer) < mf for fewer in choices if fewer < runners)
            for to, prices in self.legs(at):
                if prices[0].takes_all and not prices[0].from_below and len(prices) == 1 and mf >= 1 and helps:
                    moves.add((to, runners, mf, False))
        walking = self.stack_mf(frozenset(), frozenset())
        if self.rules == "primer" or (self.rules == "asl" and walking >= 1):
            for to, prices in self.legs(at):
                if len(prices) == 1:
                    mf = max(0, walking) if prices[0].takes_all else prices[0].mf
                    moves.add((to, self.all, mf, self.rules == "asl"))
        return moves

    def advances(self, at, cx):
        for to in self.locations_beside(at):
            steps, fault = walk(self.situation, self.stack, at, [to], ADVANCE)
            if fault or steps[0].price.takes_all:
                continue
            mf = steps[0].price.mf
            for allowances in self.allowances(frozenset(), cx):
                hard = frozenset(i for i in self.all if mf >= 4 or mf >= allowances[i])
                if min(allowances) >= 1 and (self.rules == "primer" or not hard & cx):
                    yield to, cx | hard, mf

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
        found, pending = set(), [(start, 0, frozenset(), None)]
        while pending:
            at, spent, bonuses, soaked = pending.pop()
            for to, prices in self.legs(at):
                total = spent + sum(price.mf for price in prices)
                wet = "before" if soaked else "last" if prices[-1].soaks else None
                end = (to, total, bonuses | {price.road_bonus for price in prices}, wet)
                if total <= MOST_MF and not prices[-1].takes_all and end not in found:
                    found.add(end)
                    pending.append(end)
        return found

    def legs(self, start):
        """Every way from one location to the next: one step, or any bypass and then a step."""
        legs, seen, pending = set(), set(), [()]
        while pending:
            path = pending.pop()
            at = path[-1] if path else start
            lanes = [Lane(hex, side) for hex in self.hexes_beside(at) for side in range(6) if self.has_lane(hex, side)]
            for place in [*self.locations_beside(at), *lanes]:
                steps, fault = walk(self.situation, self.stack, start, (*path, place), ORDINARY)
                prices = tuple(step.price for step in steps)
                if fault:
                    continue
                if isinstance(place, Location):
                    legs.add((place, prices))
                    continue
                longer, mf = (*path, place), sum(price.mf for price in prices)
                entered = max((i for i, lane in enumerate(longer) if lane.hex != place.hex), default=0)
                if mf < MOST_MF and (longer[entered:], mf) not in seen and len(longer) - entered <= 7:
                    seen.add((longer[entered:], mf))
                    pending.append(longer)
        return legs

    def has_lane(self, hex, side):
        return self.situation.map.cells[hex].lanes[side] != "blocked"

    def hexes_beside(self, place):
        near = getattr(place, "entries", None) or [place.hex, *map(place.hex.neighbour, range(6))]
        return [hex for hex in near if hex in self.situation.map.cells]

    def locations_beside(self, place):
        cells = self.situation.map.cells
        return [Location(hex, floor) for hex in self.hexes_beside(place) for floor in cells[hex].floors]
