"""The best odds by trying every route, for comparison with the search.

The product gives only the referee's word on a turn, and the chance of one replayed turn. No path is pruned for being
worse than another. Turns multiply, so it is enough to keep the best chance of each state between them.
"""

from functools import cache
from itertools import combinations

from rules.asl.map.hexes import Lane
from rules.asl.movement.allowance import Loan
from rules.asl.movement.climbing import Climb
from rules.asl.movement.move_kind import ORDINARY
from rules.asl.movement.orders import Orders
from rules.asl.movement.phases import play_advance
from rules.asl.movement.referee import play_turn
from rules.asl.movement.road_bonus import RoadBonus
from rules.asl.movement.walk import walk
from rules.asl.odds.arrives import turn_odds
from rules.asl.odds.defence import Defence
from rules.asl.special_moves.assault_dash import ASSAULT, DASH
from rules.asl.units import last_turn_cx
from tests.support.safest_by_force import SafestByForce, keep_safest


class OddsByForce(SafestByForce):
    """The stacks that are tried have one single man at most, who comes last and lends to the first unit or to nobody.

    Cliffs are one level high.
    """

    def __init__(self, situation, stack, limits):
        super().__init__(situation, stack, limits.advance, limits.cx)
        self.limits, self.defence = limits, Defence(situation, stack)
        self.loans = [(), (Loan(len(stack) - 1, 0),)] if stack[-1].is_single_man and stack[0].pp else [()]
        self.outcomes, self.turns_from = cache(self.outcomes), cache(self.turns_from)

    def best_odds(self, start):
        """For each limit on turns from 0, the best chance of arriving in each place."""
        states = {(start, last_turn_cx(self.stack), self.defence.concealed): 1.0}
        best = [dict.fromkeys(self.goals_met(start), 1.0)]
        for number in range(1, self.limits.turns + 1):
            following = {}
            best.append(dict(best[-1]))
            for state, so_far in states.items():
                ending, going_on = self.outcomes(*state, number == 1)
                for to, chance in ending.items():
                    for goal in self.goals_met(to):
                        keep_safest(best[-1], goal, so_far * chance)
                for to, chance in going_on.items():
                    keep_safest(following, to, so_far * chance)
            states = following
        return best

    def outcomes(self, at, tired, concealed, first):
        ending, going_on = {}, {}
        for turn in self.turns_from(at, tired):
            keep_safest(ending, turn.stands, turn_odds(self.defence, turn, first, True, concealed).arrives)
            odds = turn_odds(self.defence, turn, first, False, concealed)
            keep_safest(going_on, (turn.stands, turn.cx, odds.still_concealed), odds.arrives)
        return ending, going_on

    def turns_from(self, at, tired):
        moved = [play_turn(self.situation, self.stack, at, tired, orders) for orders in self.all_orders(at, tired)]
        turns = [turn for turn in moved if not turn.problems]
        for turn in turns[:] if self.limits.advance else ():
            for to in self.stands_beside(turn.stands):
                for loans in self.loans:
                    lending = turn._replace(orders=turn.orders._replace(advance=to, advance_loans=loans))
                    turns.append(play_advance(self.situation, self.stack, lending, to))
        for to in self.locations_beside(at) if self.limits.climb else ():
            climbed = play_turn(self.situation, self.stack, at, tired, Orders(climb=Climb(to, 1)))
            turns += [climbed] if climbed.stands == to and (self.limits.advance or not climbed.advance) else []
        return [turn for turn in turns if not turn.problems and (self.limits.cx or not turn.cx)]

    def all_orders(self, at, tired):
        able = sorted(self.all - tired)
        efforts = [
            (frozenset(runners), loans)
            for size in range(len(able) + 1)
            for runners in combinations(able, size)
            for loans in self.loans
        ]
        most = max(self.stack_mf(runners, runners) for runners, _ in efforts if self.limits.cx or not runners)
        yield Orders()
        for path in self.paths(at, most):
            yield from (Orders(path, runners, loans) for runners, loans in efforts)
        for first in self.stops_beside(at):
            yield Orders((first,), loans=self.loans[-1], minimum_move=True)
            dashes = [((first, second), DASH) for second in self.stops_beside(first)]
            for path, kind in [((first,), ASSAULT), *dashes]:
                if not walk(self.situation, self.stack, at, path, kind).problem:
                    yield from (Orders(path, runners, loans, move_kind=kind) for runners, loans in efforts)

    def paths(self, start, most_mf):
        pending = [()]
        for path in pending:
            at = path[-1] if path else start
            lanes = [Lane(hex, side) for hex in self.hexes_beside(at) for side in range(6) if self.has_lane(hex, side)]
            for place in [*self.stops_beside(at), *lanes]:
                steps, fault, _ = walk(self.situation, self.stack, start, (*path, place), ORDINARY)
                marsh = any(step.price.takes_all for step in steps)
                bonus = 1 if all(step.price.road_bonus is not RoadBonus.FORFEITS for step in steps) else 0
                if not fault and sum(step.price.mf for step in steps) <= most_mf + bonus and not (marsh and path):
                    pending += [] if marsh else [(*path, place)]
                    if not isinstance(place, Lane):
                        yield (*path, place)
