"""The Human Wave (A25.23): who may make one, where it may go, and the referee of its impulses."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.asl.loads import write_item
from rules.asl.map.hexes import DIRECTIONS, Hex, Location
from rules.asl.mf import Charge, mf_text
from rules.asl.movement.allowance import beyond_capacity
from rules.asl.movement.fortifications import starting_stand
from rules.asl.movement.move_kind import ORDINARY, MoveKind, Taken
from rules.asl.movement.phases import as_problems
from rules.asl.movement.prices import Price
from rules.asl.movement.referee import located
from rules.asl.movement.road_bonus import RoadBonus
from rules.asl.movement.steps import Barred
from rules.asl.movement.walk import walk
from rules.asl.rule_sets import RuleSet
from rules.asl.situation import Place, Situation
from rules.asl.special_moves.interdiction import is_known, next_to, watchers
from rules.asl.units import Unit, overstacking
from rules.problems import Problem
from rules.prose import counted, listed

WAVE_MF = Charge(8, "Human Wave", "A25.23")
WAVE_LEAST_HEXES, WAVE_UNITS_A_HEX, WAVE_SIGHT_HEXES = 3, 2, 8
WAVE_MORALE_BONUS = 1
WAVE_STRAY_HEXES = 1
_ORIGIN = Hex(0, 0)


class Member(NamedTuple):
    unit: Unit
    start: Location


@dataclass(frozen=True)
class HumanWave(MoveKind):
    """Forward, between the flanks, and never away from the enemy in `aim`. The memory is the hex last left."""

    title, rule = "a Human Wave", WAVE_MF.rule
    in_starter_kit = double_time = bypass = advance = False
    enters_enemy = True

    aim: Location
    forward: tuple[int, ...]  # three directions, or two
    hexes: tuple[Hex, ...]

    def allowance(self, unit: Unit, rules: RuleSet) -> Charge:
        return WAVE_MF

    def step(self, situation: Situation, memory: Hashable, origin: Place, to: Location, price: Price) -> Taken | Barred:
        assert isinstance(origin, Location)
        held = to in situation.enemy_locations
        sideways = ((self.forward[0] - 1) % 6, (self.forward[-1] + 1) % 6) if len(self.forward) == 2 and held else ()
        if origin.hex.direction_to(to.hex) not in (*self.forward, *sideways):
            return self.barred("moves only into a forward hex")
        if not held and self.aim.hex.distance_to(to.hex) > self.aim.hex.distance_to(origin.hex):
            return self.barred("must close with the enemy")
        if not self._between_flanks(to.hex):
            return self.barred("strays at most one hex beyond its flank")
        if isinstance(memory, Hex) and memory.distance_to(to.hex) <= 1 and not situation.rules.wave_may_turn_sharply:
            return self.barred("does not enter a hex next to one that the unit has left")
        if price.takes_all:
            return self.barred("cannot keep step through marsh")
        return Taken(price._replace(road_bonus=RoadBonus.FORFEITS), origin.hex)

    def across(self, hex: Hex) -> int:
        """How far a hex lies to one side of the line of attack, in a measure of this wave's own."""
        ends = [_ORIGIN.neighbour(direction) for direction in self.forward]
        return sum(end.x * hex.y - end.y * hex.x for end in ends)

    def _between_flanks(self, hex: Hex) -> bool:
        stray = WAVE_STRAY_HEXES * max(self.across(_ORIGIN.neighbour(direction)) for direction in DIRECTIONS)
        line = list(map(self.across, self.hexes))
        return min(line) - stray <= self.across(hex) <= max(line) + stray


class Impulse(NamedTuple):
    """One impulse as it was replayed: where each member then is, the price of each step, and what all pay."""

    places: tuple[Location, ...]
    prices: tuple[Price | None, ...]
    mf: float


def member_problems(situation: Situation, members: Sequence[Member]) -> list[Problem]:
    """Every reason that the map shows why these units may not make a wave."""
    return as_problems("members", _member_faults(situation, members))


def _member_faults(situation: Situation, members: Sequence[Member]) -> Iterator[str]:
    name, counts = situation.map.name, Counter(member.start.hex for member in members)
    if len(counts) < WAVE_LEAST_HEXES:
        yield f"it needs at least {WAVE_LEAST_HEXES} hexes, and has {len(counts)}"
    if apart := sorted(set(counts) - chain_from(min(counts), set(counts))):
        yield f"its hexes must form one chain, which does not reach {listed(map(name, apart))}"
    thin = [hex for hex, count in counts.items() if count < WAVE_UNITS_A_HEX]
    if thin and not situation.rules.wave_counts_on_average:
        yield f"each hex needs {WAVE_UNITS_A_HEX} units, which {listed(map(name, thin))} lacks"
    elif len(members) < WAVE_UNITS_A_HEX * len(counts):
        has = f"{counted(len(members), 'unit')} in {len(counts)} hexes"
        yield f"it needs {WAVE_UNITS_A_HEX} units a hex on average, and has {has}"
    if not any(member.unit.leads for member in members):
        yield "it needs a leader"
    for start in sorted({member.start for member in members}):
        if any(next_to(start, at) for at in situation.enemy_locations):
            yield f"{name(start)} is next to an enemy"
    for unit, start in members:
        if why := ORDINARY.holds_back(unit):
            yield f"{unit.name} in {name(start)} {why}"
        if dropped := beyond_capacity(unit):
            yield f"{unit.name} in {name(start)} must first drop {listed(map(write_item, dropped))}"
    if not sightings(situation, members):
        yield f"none of its units sees an enemy within {WAVE_SIGHT_HEXES} hexes"


def chain_from(first: Hex, hexes: set[Hex]) -> set[Hex]:
    """Those of `hexes` that are joined to `first`."""
    chain = [first]
    for hex in chain:
        chain += [other for other in map(hex.neighbour, DIRECTIONS) if other in hexes and other not in chain]
    return set(chain)


def sightings(situation: Situation, members: Sequence[Member]) -> list[tuple[Location, Location]]:
    """Each line from a unit to an enemy that may set the direction: the shortest, then the most central, first."""
    starts = sorted({member.start for member in members})
    lines = [
        (start, enemy)
        for start in starts
        for enemy in sorted(watchers(situation, start, is_known))
        if 0 < start.hex.distance_to(enemy.hex) <= WAVE_SIGHT_HEXES
    ]

    def order(line: tuple[Location, Location]) -> tuple[int, int]:
        return line[0].hex.distance_to(line[1].hex), sum(line[0].hex.distance_to(other.hex) for other in starts)

    return sorted(lines, key=order)


def wave_along(members: Sequence[Member], viewer: Location, aim: Location) -> HumanWave:
    """The wave whose direction is the line from `viewer` to `aim`. A line through a corner fits two hexsides alike."""
    dx, dy = aim.hex.x - viewer.hex.x, aim.hex.y - viewer.hex.y
    fit = [3 * dx * end.x + dy * end.y for end in map(_ORIGIN.neighbour, DIRECTIONS)]
    best = [direction for direction in DIRECTIONS if fit[direction] == max(fit)]
    if len(best) == 1:
        best = [best[0] - 1, best[0], best[0] + 1]
    elif best[1] - best[0] > 1:
        best.reverse()
    return HumanWave(aim, tuple(direction % 6 for direction in best), tuple(sorted({m.start.hex for m in members})))


def play_wave(
    situation: Situation, wave: HumanWave, members: Sequence[Member], orders: Sequence[Sequence[Location]]
) -> tuple[list[Impulse], list[Problem]]:
    """Replay where each member is after each impulse. `situation` must not hold the members as friends."""
    paths: list[tuple[Location, ...]] = [(member.start,) for member in members]
    impulses, problems, left_mf = [], [], WAVE_MF.mf

    def step(index: int, to: Location) -> Price | Problem:
        unit, start = members[index]
        steps, stopped, _ = walk(
            situation, (), starting_stand(situation, (unit,), start), [*paths[index][1:], to], wave
        )
        return stopped or steps[-1].price

    def idlers(places: Sequence[Location]) -> Iterator[str]:
        """The members that stay although they have the MF and the room to come closer."""
        aim, name = wave.aim.hex, situation.map.name
        for index, at in enumerate(places):
            ahead = map(at.hex.neighbour, DIRECTIONS) if at == paths[index][-1] else ()
            for to in (Location(hex) for hex in ahead if hex in situation.map.cells):
                price = step(index, to) if aim.distance_to(to.hex) < aim.distance_to(at.hex) else None
                moved = (*places[:index], to, *places[index + 1 :])
                if isinstance(price, Price) and price.mf <= left_mf and not crowd_charge(situation, members, moved, to):
                    yield f"{members[index].unit.name} in {name(at)} must go on to {name(to)}"

    for number, places in enumerate(orders, 1):
        broken = as_problems("must go on", idlers(places))
        prices: list[Price | None] = [None] * len(members)
        for index, to in enumerate(places):
            price = None if to == paths[index][-1] else step(index, to)
            if isinstance(price, Price):
                paths[index] += (to,)
                prices[index] = price.plus(crowd_charge(situation, members, places, to))
            elif price:
                broken.append(price)
        mf = max((price.mf for price in prices if price), default=0)
        if mf > left_mf:
            broken.append(
                Problem(rule="allowance", message=f"it costs {mf_text(mf)} MF, but {mf_text(left_mf)} are left")
            )
        left_mf -= mf
        impulses.append(Impulse(tuple(places), tuple(prices), mf))
        problems += located(f"impulse {number}", broken)
    last = idlers([path[-1] for path in paths])
    return impulses, problems + as_problems("must go on", (f"the wave ends, but {fault}" for fault in last))


def crowd_charge(
    situation: Situation, members: Sequence[Member], places: Sequence[Location], location: Location
) -> Charge | None:
    """The price of overstacking in one location, with the members in `places`."""
    there = [member.unit for member, at in zip(members, places, strict=True) if at == location]
    return overstacking([*there, *situation.friends_at.get(location, ())], situation.rules)
