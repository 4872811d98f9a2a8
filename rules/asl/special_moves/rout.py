"""The rout of a broken unit (A10.5). It disregards concealed enemies (A10.533)."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from rules.asl.dice import HIGHEST_ROLL, chance_at_most
from rules.asl.fire.firepower import can_fire
from rules.asl.fire.targets import Target
from rules.asl.map.hexes import Location
from rules.asl.map.terrain import Terrain, whole_building
from rules.asl.mf import Charge
from rules.asl.movement.allowance import WOUNDED_MF
from rules.asl.movement.move_kind import MoveKind, Taken
from rules.asl.movement.prices import Price
from rules.asl.movement.road_bonus import RoadBonus
from rules.asl.movement.steps import Barred
from rules.asl.nations import Nation, UnitKind
from rules.asl.rule_sets import RuleSet
from rules.asl.situation import Place, Situation
from rules.asl.special_moves.interdiction import is_known, next_to, open_to, watchers
from rules.asl.units import State, Unit

ROUT_MF = Charge(6, "rout", "A10.5")
_SS_COUNTERS = ("6-5-8", "3-4-8")  # the German values that only the SS have


class Rout(MoveKind):
    """Never closer to, or next to, a known enemy that the unit has seen, broken or not. Those are its memory."""

    title, rule = "a rout", "A10.51"
    double_time = bypass = advance = draws_fire = False
    digs_at_once = True
    only_for = State.BROKEN

    def allowance(self, unit: Unit, rules: RuleSet) -> Charge:
        return WOUNDED_MF if unit.wounded else ROUT_MF

    def begin(self, situation: Situation, start: Place) -> Hashable:
        return watchers(situation, start, is_known) if isinstance(start, Location) else frozenset()

    def step(self, situation: Situation, memory: Hashable, origin: Place, to: Location, price: Price) -> Taken | Barred:
        assert isinstance(memory, frozenset)
        assert isinstance(origin, Location)
        for enemy in sorted(memory):
            if enemy.hex.distance_to(to.hex) < enemy.hex.distance_to(origin.hex):
                return self.barred(f"never comes closer to the enemy in {situation.map.name(enemy)}")
            if next_to(enemy, to):
                return self.barred(f"never comes next to the enemy in {situation.map.name(enemy)}")
        seen = memory | watchers(situation, to, is_known)
        return Taken(price._replace(road_bonus=RoadBonus.FORFEITS, soaks=False), seen)

    def unfinished(self, situation: Situation, memory: Hashable, at: Location) -> str:
        beside = _enemy_beside(situation, at, _threatens)
        return self.barred(f"cannot end next to the enemy in {situation.map.name(beside)}").reason if beside else ""


@dataclass(frozen=True)
class LowCrawl(Rout):
    """One hex for all `mf`, with no morale check."""

    title, rule = "a low crawl", "A10.52"

    mf: float

    def step(self, situation: Situation, memory: Hashable, origin: Place, to: Location, price: Price) -> Taken | Barred:
        if price.wire_roll:
            return self.barred("takes all MF, so none are left to get off the wire")
        taken = super().step(situation, memory, origin, to, price)
        crawl = Price(self.mf, (Charge(self.mf, "low crawl takes all MF", self.rule),))
        crawl = crawl._replace(enters_mines=price.enters_mines, leaves_mines=price.leaves_mines)
        return taken if isinstance(taken, Barred) else taken._replace(price=crawl)


ROUT = Rout()


class Fate(NamedTuple):
    """The chances after some interdiction checks. `arrives` and `pinned` are of a unit that is still whole."""

    arrives: Fraction
    pinned: Fraction
    reduced: Fraction
    eliminated: Fraction


def at_rest(situation: Situation, at: Location, inside: bool) -> Target:
    """A unit that has stopped. It is down in any shellholes, but in a foxhole only if it is `inside`."""
    return Target(at, dug_in=inside or at not in situation.entrenchments)


def why_it_must(situation: Situation, at: Location, inside: bool, dm: bool) -> str:
    """Why a broken unit here must rout; or nothing, if it has the choice."""
    name = situation.map.name
    if not dm:
        return ""
    if beside := _enemy_beside(situation, at, _threatens):
        return f"it is next to the enemy in {name(beside)}"
    if enemies := open_to(situation, at_rest(situation, at, inside)):
        return f"it is in open ground within sight and normal range of {name(enemies[0])}"
    if situation.rules.rout_from_all_but_cover and not is_refuge(situation, at):
        return "it is in neither woods nor a building"
    return ""


def is_refuge(situation: Situation, location: Location) -> bool:
    """Woods or a building: what a rout heads for."""
    cell = situation.map.cells[location.hex]
    if cell.house:
        return location.floor > 0 or not cell.house.marketplace
    return cell.cover is Terrain.WOODS and not (cell.bridge and location.floor == 0)


def may_disregard(situation: Situation, start: Location, refuge: Location) -> bool:
    """Whether a refuge is in the building where the rout starts, or no further from a known enemy (A10.51)."""
    area = situation.map
    if area.cells[start.hex].house and refuge.hex in whole_building(start.hex, area.cells, area.sides):
        return True
    enemies = (enemy.hex for enemy in watchers(situation, start, is_known))
    return any(enemy.distance_to(refuge.hex) <= enemy.distance_to(start.hex) for enemy in enemies)


def captor(situation: Situation, at: Location) -> Location | None:
    """The enemy to whom a broken unit here would surrender: one next to it, known and in good order (A20.21)."""
    if situation.rules.simple_special_moves:
        return None
    return _enemy_beside(situation, at, lambda enemy: is_known(enemy) and enemy.good_order)


def surrenders(situation: Situation, unit: Unit, enemy: Location, gets_away: bool) -> bool:
    """Whether a unit yields to its `captor`. It `gets_away` if it needs neither a low crawl nor interdiction."""
    russians = any(each.nation is Nation.RUSSIAN for each in dict(situation.enemies)[enemy])
    ss = unit.nation is Nation.GERMAN and unit.values in _SS_COUNTERS
    if unit.kind is UnitKind.COMMISSAR or State.FANATIC in unit.states or unit.nation is Nation.JAPANESE:
        return False
    if ss and russians:
        return False
    return not gets_away or not unit.states.isdisjoint((State.DISRUPTED, State.ENCIRCLED))


def fate(unit: Unit, morale: int, checks: int, rules: RuleSet) -> Fate:
    """Passing exactly pins a unit, which ends its rout, and a natural 12 eliminates it (A10.53, A10.31).

    A squad that fails goes on as a half-squad, here with the same morale. A single man who fails counts as reduced.
    """
    passes = chance_at_most(min(morale, HIGHEST_ROLL - 1))
    pins = disaster = Fraction(0)
    if not rules.simple_special_moves:
        pins, disaster = passes - chance_at_most(morale - 1), 1 - chance_at_most(HIGHEST_ROLL - 1)
    goes_on, fails = passes - pins, 1 - passes - disaster
    whole = Fraction(1)
    pinned = halved = stopped = Fraction(0)  # the last two are reduced units, still routing and not
    for _ in range(checks):
        pinned, stopped, halved = pinned + whole * pins, stopped + halved * pins, halved * goes_on
        if unit.kind is UnitKind.SQUAD:
            halved += whole * fails
        elif unit.is_single_man and not rules.simple_special_moves:
            stopped += whole * fails
        whole *= goes_on
    return Fate(whole, pinned, halved + stopped, 1 - whole - pinned - halved - stopped)


def _threatens(enemy: Unit) -> bool:
    return is_known(enemy) and can_fire(enemy)


def _enemy_beside(situation: Situation, at: Location, counts: Callable[[Unit], bool]) -> Location | None:
    return next((enemy for enemy in sorted(watchers(situation, at, counts)) if next_to(enemy, at)), None)
