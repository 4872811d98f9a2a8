"""Best plans by trying everything: every carrier, every stack, every move and every order of moving and advancing.

One stack's moves come from the brute force for routes. Nothing is shared with the planner or with its referee.
"""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import combinations, product
from math import prod

from rules.asl.fire.attacks import no_effect, shots_at
from rules.asl.fire.targets import Stance, Target
from rules.asl.map.hexes import Location
from rules.asl.units import Item
from tests.support.brute_force import BruteForce
from tests.support.safest_by_force import SafestByForce

HALVES = {"squad": 2, "half-squad": 1, "crew": 1}


def halves(units):
    men = sum(unit.kind not in HALVES for unit in units)
    return sum(HALVES.get(unit.kind, 0) for unit in units) + men // 5


def keep(table, state, score):
    if state not in table or score < table[state]:
        table[state] = score


class ForceByForce:
    """A score is (−safety, CX turns, MF)."""

    def __init__(self, situation, force, advance=True, cx=True, safest=False):
        self.situation, self.force, self.limits, self.safest = situation, force, (advance, cx), safest
        self.units = range(len(force.units))
        self.movers = {}
        for name in ("mover", "moves", "advances"):
            setattr(self, name, cache(getattr(self, name)))

    def best(self, turns):
        """The least (−safety, turns, CX turns, MF), or None."""
        places = tuple(mover.start for mover in self.force.movers)
        tired = frozenset(i for i in self.units if self.force.units[i].was_cx)
        states, found = {(places, tired): (-1, 0, 0)}, []
        for turn in range(turns + 1):
            found += [(score[0], turn, *score[1:]) for (at, _), score in states.items() if self.arrived(at)]
            if turn == turns or (found and not self.safest):
                break
            if turn and self.safest:
                states = {s: (odds * self.standing(s[0]), *rest) for s, (odds, *rest) in states.items()}
            states = self.advance_phase(self.movement_phase(states))
        return min(found, default=None)

    def arrived(self, places):
        there = all(not mover.goals or at in mover.goals for mover, at in zip(self.force.movers, places, strict=True))
        return there and self.within_limit(places)

    def standing(self, places):
        on_map = [places[i] for i in self.units if isinstance(places[i], Location)]
        return prod(no_effect(shots_at(self.situation, Target(at, Stance.STANDING))) for at in on_map)

    def within_limit(self, places):
        ours = {places[i] for i in self.units}
        return all(halves(units) <= 6 for at, units in self.others(places, ()).items() if at in ours)

    def others(self, places, members):
        stacks = defaultdict(tuple, self.situation.friends)
        for i in self.units:
            if i not in members and isinstance(places[i], Location):
                stacks[places[i]] += (self.force.units[i],)
        return stacks

    def mover(self, members, loads, places):
        """The brute force for one stack, among the units in `places`."""
        own = [self.force.units[i] for i in members]
        stack = tuple(
            unit.model_copy(update={"items": (*unit.items, Item(pp=pp))}) for unit, pp in zip(own, loads, strict=True)
        )
        crowds = {at: units for at, units in self.others(places, members).items() if halves((*units, *own)) > 6}
        key = stack, frozenset((at, halves((*units, *own))) for at, units in crowds.items())
        if key not in self.movers:
            situation = replace(self.situation, friends=tuple(crowds.items()))
            self.movers[key] = (SafestByForce if self.safest else BruteForce)(situation, stack, *self.limits)
        return self.movers[key]

    def moves(self, mover, at, tired):
        if self.safest:
            moves = [*mover.plain_moves(at, tired), *mover.wary_moves(at, tired)]
        else:
            moves = [(*move, 1) for *move, _mines in mover.moves(at, tired)]
        best = {}
        for to, cx, mf, pinned, chance in moves:
            keep(best, (to, cx, pinned), (-chance, mf))
        return [(*key, -odds, mf) for key, (odds, mf) in best.items()]

    def advances(self, mover, at, cx):
        return {(to, tired, mf) for to, tired, mf, _mines in mover.advances(at, cx)}

    def cargoes(self, members, places, taken):
        """Every way for a stack to pick up weapons: which are taken, and each member's load."""
        here = [w for w in range(len(self.units), len(places)) if w not in taken and places[w] == places[members[0]]]
        most = {False: 1, True: 0} if self.situation.conditions.rules_name == "primer" else {False: 2, True: 2}
        for carriers in product([None, *members], repeat=len(here)):
            held = {w: i for w, i in zip(here, carriers, strict=True) if i is not None}
            loads = tuple(
                sum(self.force.weapons[w - len(self.units)].pp for w in held if held[w] == i) for i in members
            )
            units = [self.force.units[i] for i in members]
            if all(u.kind in HALVES or u.pp + pp <= most[u.wounded] for u, pp in zip(units, loads, strict=True)):
                yield tuple(held), loads

    def movement_phase(self, states):
        """A state is the places, the unmoved units, the tired ones, the weapons taken, and the stacks that moved."""
        layers = defaultdict(dict)
        layers[len(self.units)] = {
            (places, tuple(self.units), tired, frozenset(), frozenset()): score
            for (places, tired), score in states.items()
        }
        for left in range(len(self.units), 0, -1):
            for (places, unmoved, tired, taken, stacks), (odds, cx_turns, mf) in layers[left].items():
                for members in (some for size in range(left) for some in combinations(unmoved, size + 1)):
                    own = [self.force.units[i] for i in members]
                    if len({places[i] for i in members}) > 1 or halves(own) > 6:
                        continue
                    rest = tuple(i for i in unmoved if i not in members)
                    weary = frozenset(n for n, i in enumerate(members) if i in tired)
                    for cargo, loads in self.cargoes(members, places, taken):
                        mover = self.mover(members, loads, places[: len(self.units)])
                        for to, cx, pinned, chance, spent in self.moves(mover, places[members[0]], weary):
                            after = tuple(to if i in members + cargo else at for i, at in enumerate(places))
                            state = (
                                after,
                                rest,
                                tired - set(members),
                                taken | set(cargo),
                                stacks | {(members, cargo, loads, cx, pinned)},
                            )
                            score = odds * chance ** len(members), cx_turns, mf + spent * len(members)
                            keep(layers[len(rest)], state, score)
        return {(places, stacks): score for (places, _, _, _, stacks), score in layers[0].items()}

    def advance_phase(self, moved):
        layers, ends = defaultdict(dict), {}
        for (places, stacks), score in moved.items():
            layers[len(stacks)][places, stacks, frozenset()] = score
        for left in range(len(self.units), 0, -1):
            for (places, stacks, winded), (odds, cx_turns, mf) in layers[left].items():
                for stack in stacks:
                    members, cargo, loads, cx, pinned = stack
                    at, mover = places[members[0]], self.mover(members, loads, places[: len(self.units)])
                    steps = self.advances(mover, at, cx) if self.limits[0] and not pinned else ()
                    for to, tired, spent in [(at, cx, 0), *steps]:
                        after = tuple(to if i in members + cargo else place for i, place in enumerate(places))
                        state = after, stacks - {stack}, winded | {members[n] for n in tired}
                        keep(layers[left - 1], state, (odds, cx_turns + len(tired), mf + spent * len(members)))
        for (places, _, winded), score in layers[0].items():
            if self.within_limit(places) and (self.limits[1] or not winded):
                keep(ends, (places, winded), score)
        return ends
