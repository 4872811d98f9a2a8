"""Moves that end in an enemy's location: the infantry overrun and the berserk charge."""

from collections.abc import Hashable

from rules.asl.fire.attacks import ground_of
from rules.asl.fire.fire_table import TEM
from rules.asl.map.hexes import Location
from rules.asl.mf import Charge
from rules.asl.movement.allowance import WOUNDED_MF
from rules.asl.movement.move_kind import MoveKind, Taken
from rules.asl.movement.prices import Price
from rules.asl.movement.steps import Barred
from rules.asl.rule_sets import RuleSet
from rules.asl.situation import Place, Situation
from rules.asl.special_moves.interdiction import watchers
from rules.asl.units import Item, Stack, Unit, UnitKind

OVERRUN_FACTOR = 2
BERSERK_MORALE = 10
BERSERK_HEAVIEST_PP = 1


class Overrun(MoveKind):
    """A squad enters the location of one lone enemy man at twice the cost, after a task check."""

    title, rule = "an infantry overrun", "A4.15"
    in_starter_kit = False
    enters_enemy = True

    def refusal(self, situation: Situation, stack: Stack) -> str:
        if {unit.kind for unit in stack if not unit.is_single_man} != {UnitKind.SQUAD}:
            return self.barred("is for squads, with or without single men").reason
        return super().refusal(situation, stack)

    def step(self, situation: Situation, memory: Hashable, origin: Place, to: Location, price: Price) -> Taken | Barred:
        if to not in situation.enemy_locations:
            return Taken(price)
        if to not in lone_men(situation):
            return self.barred("is only against one lone enemy man")
        if price.takes_all:
            return self.barred("costs double, and marsh already takes all MF")
        return Taken(price.plus(Charge(price.mf * (OVERRUN_FACTOR - 1), "overrun, which doubles it", self.rule)))

    def unfinished(self, situation: Situation, memory: Hashable, at: Location) -> str:
        return "" if at in situation.enemy_locations else self.barred("ends in the location of a lone enemy man").reason


class Berserk(MoveKind):
    """A charge into the enemy's location, with no check and no doubling. Only a road raises its MF."""

    title, rule = "a berserk charge", "A15.43"
    in_starter_kit = double_time = advance = False
    enters_enemy = True
    range_hexes = 10_000  # the cheapest way is judged whole, however many turns it takes

    def allowance(self, unit: Unit, rules: RuleSet) -> Charge:
        return WOUNDED_MF if unit.wounded else Charge(rules.berserk_mf, "berserk", self.rule)


OVERRUN, BERSERK = Overrun(), Berserk()


def lone_men(situation: Situation) -> list[Location]:
    return [location for location, stack in situation.enemies if len(stack) == 1 and stack[0].is_single_man]


def overrun_modifier(situation: Situation, location: Location) -> int:
    """What the task check adds to its dice: the TEM of the location."""
    cover = TEM.get(ground_of(situation, location))
    return cover.value if cover else 0


def nearest_enemies(situation: Situation, at: Location) -> list[Location]:
    """The nearest enemies in sight, of whom a berserk unit must charge one."""
    ranges = {enemy: enemy.hex.distance_to(at.hex) for enemy in sorted(watchers(situation, at))}
    return [enemy for enemy, hexes in ranges.items() if hexes == min(ranges.values())]


def dropped_by_berserk(unit: Unit, rules: RuleSet) -> list[Item]:
    light = [item for item in unit.items if item.pp <= BERSERK_HEAVIEST_PP]
    heavy = [item for item in unit.items if item.pp > BERSERK_HEAVIEST_PP]
    return heavy if rules.berserk_keeps_light_items else heavy + light[1:]
