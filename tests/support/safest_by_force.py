"""Safest routes by trying everything, with exact fractions, for comparison with the search.

The product gives only the shots at one target, and the referee's word on a path. Which shots a plan draws is
written out again here from the rules.
"""

from fractions import Fraction
from functools import cache
from itertools import combinations, groupby
from math import prod

from rules.asl.fire.attacks import no_effect, shots_at
from rules.asl.fire.targets import Stance, Target, bypassing, dashing, entering
from rules.asl.map.hexes import Lane, Location
from rules.asl.movement.allowance import Loan
from rules.asl.movement.move_kind import ORDINARY
from rules.asl.movement.orders import Orders
from rules.asl.movement.referee import play_turn
from rules.asl.movement.walk import Walker, walk
from rules.asl.posts import InCover, is_inside, plain
from rules.asl.special_moves.assault_dash import ASSAULT, DASH
from tests.support.brute_force import MOST_MF, BruteForce, kinds_of

SURE = Fraction(1)


def keep_safest(table, key, chance):
    """Whether `chance` is the best yet for `key`."""
    better = chance > table.get(key, -1)
    if better:
        table[key] = chance
    return better


class SafestByForce(BruteForce):
    def __init__(self, situation, stack, advance, cx):
        super().__init__(situation, stack, advance, cx)
        self.spared = cache(lambda target: no_effect(shots_at(situation, target)))
        remembered = "exposed_legs exposed_leg_sums exposed_phases exposed_turn stops_beside wary_paths"
        for name in remembered.split():
            setattr(self, name, cache(getattr(self, name)))

    def safest(self, start, turns):
        """For each location and each limit on turns, its least (−chance, turns, CX turns, MF, final advance)."""
        states = {(start, frozenset(i for i in self.all if self.stack[i].was_cx)): (-SURE, 0, 0)}
        best = [dict.fromkeys(self.goals_met(start), (-SURE, 0, 0, 0, False))]
        for number in range(1, turns + 1):
            following = {}
            best.append(dict(best[-1]))
            for (at, tired), (odds, cx_turns, mf) in states.items():
                waiting = SURE
                if number > 1 and isinstance(plain(at), Location):
                    waiting = self.spared(Target(plain(at), Stance.STANDING, dug_in=is_inside(at)))
                for (to, cx, spent, advanced), chance in self.exposed_turn(at, tired).items():
                    total = (odds * waiting * chance, cx_turns + bool(cx), mf + spent)
                    following[to, cx] = min(following.get((to, cx), total), total)
                    for goal in self.goals_met(to):
                        best[-1][goal] = min(best[-1].get(goal, (1,)), (total[0], number, *total[1:], advanced))
            states = following
        return best

    def exposed_turn(self, at, tired):
        ends = {}
        for to, cx, mf, pinned, chance in [*self.plain_moves(at, tired), *self.wary_moves(at, tired)]:
            keep_safest(ends, (to, cx, mf, False), chance)
            for beyond, after, more, _ in self.advances(to, cx) if self.may_advance and not pinned else ():
                keep_safest(ends, (beyond, after, mf + more, True), chance)
        return {end: chance for end, chance in ends.items() if self.may_cx or not end[1]}

    def runners(self, tired):
        able = [i for i in self.all - tired if not self.stack[i].wounded]
        return [frozenset(some) for size in range(len(able) + 1) for some in combinations(able, size)]

    def plain_moves(self, at, tired):
        yield at, frozenset(), 0, False, SURE
        steps = [(to, prices[0], chance) for (to, prices), chance in self.exposed_legs(at).items() if len(prices) == 1]
        for runners in self.runners(tired):
            mf = self.stack_mf(runners, runners)
            for (to, spent, bonuses, soaked), chance in self.exposed_phases(at).items():
                if self.allows(runners, spent, bonuses, soaked):
                    yield to, self.all if soaked else runners, spent, False, chance
            helps = all(self.stack_mf(fewer, fewer) < mf for fewer in self.runners(tired) if fewer < runners)
            for to, price, chance in steps:
                if price.takes_all and not price.from_below and mf >= 1 and helps:
                    yield to, runners, mf, False, chance
        walking = self.stack_mf(frozenset(), frozenset())
        if self.rules == "primer" or (self.rules == "asl" and walking >= 1):
            for to, price, chance in steps:
                if plain(to) != plain(at):
                    yield to, self.all, max(0, walking) if price.takes_all else price.mf, self.rules == "asl", chance

    def wary_moves(self, at, tired):
        """The stacks that are tried have one man at most, who lends to the first unit or to nobody."""
        for path, move_kind in self.wary_paths(at):
            for orders in self.ways(Orders(path, move_kind=move_kind), tired):
                turn = play_turn(self.situation, self.stack, at, tired, orders)
                if not turn.problems:
                    yield turn.stands, turn.cx, turn.mf, False, self.chance(at, turn.steps, move_kind)

    def wary_paths(self, at):
        """Each assault movement and Dash of which the referee allows every step."""

        def allowed(path, move_kind):
            return len(walk(self.situation, self.stack, at, path, move_kind).steps) == len(path)

        paths = [((first,), ASSAULT) for first in self.stops_beside(at)]
        for first in self.stops_beside(at):
            if allowed((first,), DASH):
                paths += [((first, second), DASH) for second in self.stops_beside(first)]
        return [each for each in paths if allowed(*each)]

    def stops_beside(self, place):
        cells = self.situation.map.cells
        paid = [at for at in self.locations_beside(place) if cells[at.hex].cover != "open" or cells[at.hex].house]
        return [*self.stands_beside(place), *(InCover(*at) for at in paid)]

    def ways(self, orders, tired):
        for runners in self.runners(tired):
            for loans in ((), (Loan(len(self.stack) - 1, 0),)):
                yield orders._replace(double_time=runners, loans=loans)

    def chance(self, start, steps, move_kind=ORDINARY):
        """A bypass of one hex is one location entered, however many hexsides it follows."""
        start = plain(start)
        targets, origin = [], start
        for (kind, _), group in groupby(steps, key=lambda step: (type(step.to), step.to.hex)):
            run = list(group)
            if kind is Lane:
                targets.append(bypassing(self.situation, [step.to for step in run], run[0].price))
            for to, price in run:
                if kind is Location:
                    targets.append(entering(self.situation, origin, to, price, move_kind))
                origin = to
        if move_kind == DASH:
            targets[0] = dashing(self.situation, start, *targets)
        return prod(map(self.spared, targets), start=SURE)

    def exposed_phases(self, start):
        found, pending = {}, [((start, 0, frozenset(), None), SURE)]
        for (at, spent, bonuses, soaked), chance in pending:
            if chance < found.get((at, spent, bonuses, soaked), 0):  # a safer way to the same end has come since
                continue
            for (to, mf, kinds, soaks), further in self.exposed_leg_sums(at).items():
                if spent + mf <= MOST_MF:
                    wet = "before" if soaked else "last" if soaks else None
                    if keep_safest(found, end := (to, spent + mf, bonuses | kinds, wet), chance * further):
                        pending.append((end, found[end]))
        return found

    def exposed_leg_sums(self, at):
        sums = {}
        for (to, prices), chance in self.exposed_legs(at).items():
            if not prices[-1].takes_all:
                keep_safest(sums, (to, sum(price.mf for price in prices), kinds_of(prices), prices[-1].soaks), chance)
        return sums

    def exposed_legs(self, start):
        legs, seen, pending = {}, {}, [((), (), Walker(start))]
        for path, taken, walker in pending:
            for place, further, step in self.onward(walker):
                longer, steps = (*path, place), (*taken, step)
                prices = tuple(step.price for step in steps)
                if not isinstance(place, Lane):
                    keep_safest(legs, (further.position, prices), self.chance(start, steps))
                    continue
                mf = sum(price.mf for price in prices)
                entered = max((i for i, lane in enumerate(longer) if lane.hex != place.hex), default=-1)
                key = longer[max(entered, 0) :], mf
                if (
                    mf < MOST_MF
                    and len(longer) - entered <= 7
                    and keep_safest(seen, key, self.chance(start, steps[: entered + 1]))
                ):
                    pending.append((longer, steps, further))
        return legs
