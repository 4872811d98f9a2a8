"""Best plans by trying everything: every carrier, every stack, every move, every way to fan out, and every order.

One stack's moves come from the brute force for routes. Nothing is shared with the planner or with its referee.
"""

from collections import defaultdict, namedtuple
from dataclasses import replace
from functools import cache
from itertools import combinations, product
from math import prod

from rules.asl.fire.attacks import no_effect, shots_at
from rules.asl.fire.targets import Stance, Target
from rules.asl.map.hexes import Location
from rules.asl.posts import is_inside, plain, standing_at
from rules.asl.units import Item
from tests.support.brute_force import BruteForce
from tests.support.safest_by_force import SafestByForce

HALVES = {"squad": 2, "half-squad": 1, "crew": 1}
#: A unit between its Movement Phase and its advance. `stack` are those who moved with it.
Moved = namedtuple("Moved", "unit stack cargo load cx pinned")


def halves(units):
    men = sum(unit.kind not in HALVES for unit in units)
    return sum(HALVES.get(unit.kind, 0) for unit in units) + men // 5


def keep(table, state, score):
    if state not in table or score < table[state]:
        table[state] = score


class ForceByForce:
    """A score is (minefields, −safety, CX turns, MF), each summed or multiplied over the units."""

    def __init__(self, situation, force, advance=True, cx=True, safest=False):
        self.situation, self.force, self.limits, self.safest = situation, force, (advance, cx), safest
        self.units = range(len(force.units))
        self.movers = {}
        for name in ("mover", "moves", "advances"):
            setattr(self, name, cache(getattr(self, name)))

    def best(self, turns):
        """The least (minefields, −safety, turns, CX turns, MF), or None."""
        tired = frozenset(i for i in self.units if self.force.units[i].was_cx)
        states, found = {(self.force.stands, tired): (0, -1, 0, 0)}, []
        for turn in range(turns + 1):
            found += [(*score[:2], turn, *score[2:]) for (at, _), score in states.items() if self.arrived(at)]
            if turn == turns or (found and not min(found)[0] and not self.safest):
                break
            if turn and self.safest:
                states = {s: (mines, odds * self.standing(s[0]), *rest) for s, (mines, odds, *rest) in states.items()}
            states = self.advance_phase(self.movement_phase(states))
        return min(found, default=None)

    def arrived(self, places):
        ends = zip(self.force.movers, map(plain, places), strict=True)
        return all(not mover.goals or at in mover.goals for mover, at in ends) and self.within_limit(places)

    def standing(self, places):
        on_map = [places[i] for i in self.units if isinstance(plain(places[i]), Location)]
        targets = (Target(plain(at), Stance.STANDING, dug_in=is_inside(at)) for at in on_map)
        return prod(no_effect(shots_at(self.situation, target)) for target in targets)

    def within_limit(self, places):
        ours = {plain(places[i]) for i in self.units}
        return all(halves(units) <= 6 for at, units in self.others(places, ()).items() if at in ours)

    def others(self, places, members):
        stacks = defaultdict(tuple, self.situation.friends)
        for i in self.units:
            if i not in members and isinstance(plain(places[i]), Location):
                stacks[plain(places[i])] += (standing_at(places[i], self.force.units[i]),)
        return stacks

    def mover(self, members, loads, places):
        """The brute force for one stack, among the units in `places`."""
        own = [self.force.units[i] for i in members]
        stack = tuple(
            unit.model_copy(update={"items": (*unit.items, Item(pp=pp))}) for unit, pp in zip(own, loads, strict=True)
        )
        others, dug = self.others(places, members), self.situation.entrenchments
        crowds = {at: units for at, units in others.items() if halves((*units, *own)) > 6 or at in dug}
        key = stack, frozenset((at, units if at in dug else halves((*units, *own))) for at, units in crowds.items())
        if key not in self.movers:
            situation = replace(self.situation, friends=tuple(crowds.items()))
            self.movers[key] = (SafestByForce if self.safest else BruteForce)(situation, stack, *self.limits)
        return self.movers[key]

    def moves(self, mover, at, tired):
        if self.safest:
            moves = [(*move, 0) for move in (*mover.plain_moves(at, tired), *mover.wary_moves(at, tired))]
        else:
            moves = [(*move, 1, mines) for *move, mines in mover.moves(at, tired)]
        best = {}
        for to, cx, mf, pinned, chance, mines in moves:
            keep(best, (to, cx, pinned), (mines, -chance, mf))
        return [(*key, mines, -odds, mf) for key, (mines, odds, mf) in best.items()]

    def advances(self, mover, at, cx):
        return set(mover.advances(at, cx))

    def cargoes(self, members, places, taken):
        """Every way for a stack to pick up weapons: who takes which, and each member's load."""
        here = [w for w in range(len(self.units), len(places)) if w not in taken and places[w] == places[members[0]]]
        most = {False: 1, True: 0} if self.situation.conditions.rules_name == "primer" else {False: 2, True: 2}
        for carriers in product([None, *members], repeat=len(here)):
            held = {w: i for w, i in zip(here, carriers, strict=True) if i is not None}
            loads = tuple(
                sum(self.force.weapons[w - len(self.units)].pp for w in held if held[w] == i) for i in members
            )
            units = [self.force.units[i] for i in members]
            if all(u.kind in HALVES or u.pp + pp <= most[u.wounded] for u, pp in zip(units, loads, strict=True)):
                yield held, loads

    def movement_phase(self, states):
        """A state is the places, the unmoved units, the tired ones, the weapons taken, and the units that moved."""
        layers = defaultdict(dict)
        layers[len(self.units)] = {
            (places, tuple(self.units), tired, frozenset(), frozenset()): score
            for (places, tired), score in states.items()
        }
        for left in range(len(self.units), 0, -1):
            for (places, unmoved, tired, taken, moved), (mines, odds, cx_turns, mf) in layers[left].items():
                for members in (some for size in range(left) for some in combinations(unmoved, size + 1)):
                    own = [self.force.units[i] for i in members]
                    if len({places[i] for i in members}) > 1 or halves(own) > 6:
                        continue
                    rest = tuple(i for i in unmoved if i not in members)
                    weary = frozenset(n for n, i in enumerate(members) if i in tired)
                    for held, loads in self.cargoes(members, places, taken):
                        mover, size = self.mover(members, loads, places[: len(self.units)]), len(members)
                        cargoes = [tuple(w for w in held if held[w] == i) for i in members]
                        for to, cx, pinned, entered, chance, spent in self.moves(mover, places[members[0]], weary):
                            after = tuple(to if i in members or i in held else at for i, at in enumerate(places))
                            new = {
                                Moved(i, members, cargoes[n], loads[n], n in cx, pinned) for n, i in enumerate(members)
                            }
                            state = after, rest, tired - set(members), taken.union(held), moved | new
                            score = mines + entered * size, odds * chance**size, cx_turns, mf + spent * size
                            keep(layers[len(rest)], state, score)
        return {(places, moved): score for (places, _, _, _, moved), score in layers[0].items()}

    def advance_phase(self, states):
        """Any units that moved as one stack may advance together, and the others each their own way."""
        layers, ends = defaultdict(dict), {}
        layers[len(self.units)] = {(places, moved, frozenset()): score for (places, moved), score in states.items()}
        for left in range(len(self.units), 0, -1):
            for (places, waiting, winded), (mines, odds, cx_turns, mf) in layers[left].items():
                for part in (some for size in range(left) for some in combinations(sorted(waiting), size + 1)):
                    if len({each.stack for each in part}) > 1:
                        continue
                    members, size = tuple(each.unit for each in part), len(part)
                    going = members + tuple(weapon for each in part for weapon in each.cargo)
                    at, cx = places[members[0]], frozenset(n for n, each in enumerate(part) if each.cx)
                    mover = self.mover(members, tuple(each.load for each in part), places[: len(self.units)])
                    steps = self.advances(mover, at, cx) if self.limits[0] and not part[0].pinned else ()
                    for to, tired, spent, entered in [(at, cx, 0, 0), *steps]:
                        after = tuple(to if i in going else place for i, place in enumerate(places))
                        state = after, waiting.difference(part), winded | {members[n] for n in tired}
                        score = mines + entered * size, odds, cx_turns + len(tired), mf + spent * size
                        keep(layers[left - size], state, score)
        for (places, _, winded), score in layers[0].items():
            if self.within_limit(places) and (self.limits[1] or not winded):
                keep(ends, (places, winded), score)
        return ends
