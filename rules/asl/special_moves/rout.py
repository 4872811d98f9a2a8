"""The rout of a broken unit (A10.5). Every enemy on the map counts as unbroken."""

from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from rules.asl.dice import chance_at_most
from rules.asl.map.hexes import Location
from rules.asl.map.terrain import Terrain
from rules.asl.mf import Charge
from rules.asl.movement.allowance import WOUNDED_MF
from rules.asl.movement.move_kind import MoveKind, Taken
from rules.asl.movement.prices import Price
from rules.asl.movement.road_bonus import RoadBonus
from rules.asl.movement.steps import Barred
from rules.asl.rule_sets import RuleSet
from rules.asl.situation import Place, Situation
from rules.asl.special_moves.interdiction import interdictors, next_to, watchers
from rules.asl.units import Unit, UnitKind

ROUT_MF = Charge(6, "rout", "A10.5")


class Rout(MoveKind):
    """Never closer to, or next to, an enemy that the unit has seen. Those enemies are its memory."""

    title, rule = "a rout", "A10.51"
    double_time = bypass = advance = draws_fire = False

    def allowance(self, unit: Unit, rules: RuleSet) -> Charge:
        return WOUNDED_MF if unit.wounded else ROUT_MF

    def begin(self, situation: Situation, start: Place) -> Hashable:
        return watchers(situation, start) if isinstance(start, Location) else frozenset()

    def step(self, situation: Situation, memory: Hashable, origin: Place, to: Location, price: Price) -> Taken | Barred:
        assert isinstance(memory, frozenset)
        assert isinstance(origin, Location)
        for enemy in sorted(memory):
            if enemy.hex.distance_to(to.hex) < enemy.hex.distance_to(origin.hex):
                return self.barred(f"never comes closer to the enemy in {situation.map.name(enemy)}")
            if next_to(enemy, to):
                return self.barred(f"never comes next to the enemy in {situation.map.name(enemy)}")
        return Taken(price._replace(road_bonus=RoadBonus.FORFEITS, soaks=False), memory | watchers(situation, to))

    def unfinished(self, situation: Situation, memory: Hashable, at: Location) -> str:
        beside = _enemy_beside(situation, at)
        return self.barred(f"cannot end next to the enemy in {situation.map.name(beside)}").reason if beside else ""


@dataclass(frozen=True)
class LowCrawl(Rout):
    """One hex for all `mf`, with no morale check."""

    title, rule = "a low crawl", "A10.52"

    mf: float

    def step(self, situation: Situation, memory: Hashable, origin: Place, to: Location, price: Price) -> Taken | Barred:
        taken = super().step(situation, memory, origin, to, price)
        crawl = Price(self.mf, (Charge(self.mf, "low crawl takes all MF", self.rule),))
        return taken if isinstance(taken, Barred) else taken._replace(price=crawl)


ROUT = Rout()


class Fate(NamedTuple):
    """The chances after some interdiction checks. A squad that fails once is a half-squad."""

    whole: Fraction
    halved: Fraction
    lost: Fraction


def why_it_must(situation: Situation, at: Location, dm: bool) -> str:
    """Why a broken unit here must rout; or nothing, if it has the choice."""
    name = situation.map.name
    if not dm:
        return ""
    if beside := _enemy_beside(situation, at):
        return f"it is next to the enemy in {name(beside)}"
    if enemies := interdictors(situation, at):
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


def fate(unit: Unit, morale: int, checks: int) -> Fate:
    passes = chance_at_most(morale)
    whole = passes**checks
    once = checks * passes ** (checks - 1) * (1 - passes) if checks and unit.kind is UnitKind.SQUAD else Fraction(0)
    return Fate(whole, once, 1 - whole - once)


def _enemy_beside(situation: Situation, at: Location) -> Location | None:
    return next((enemy for enemy in sorted(watchers(situation, at)) if next_to(enemy, at)), None)
