"""Moves that end in an enemy's location: the infantry overrun and the berserk charge."""

from collections.abc import Hashable

from rules.asl.fire.exposure import own_tem
from rules.asl.fire.fire_table import Modifier
from rules.asl.fire.targets import Target, ground_of
from rules.asl.map.hexes import Location
from rules.asl.map.terrain import Terrain
from rules.asl.mf import Charge
from rules.asl.movement.allowance import WOUNDED_MF
from rules.asl.movement.move_kind import MoveKind, Taken
from rules.asl.movement.prices import Price
from rules.asl.movement.steps import Barred
from rules.asl.nations import UnitKind
from rules.asl.rule_sets import RuleSet
from rules.asl.sight import features
from rules.asl.sight.lines import SMOKE
from rules.asl.sight.walls import is_entrenched
from rules.asl.situation import Place, Situation
from rules.asl.special_moves.interdiction import is_known, watchers
from rules.asl.units import Item, Stack, State, Unit

OVERRUN_FACTOR = 2
_HINDERING = (features.Role.HINDRANCE, features.Role.CANOPY)
BERSERK_HEAVIEST_PP = 1


class Overrun(MoveKind):
    """A squad, half-squad or crew enters the location of one lone enemy man at twice the cost, after a task check."""

    title, rule = "an infantry overrun", "A4.15"
    in_starter_kit = False
    enters_enemy = True

    def refusal(self, situation: Situation, stack: Stack) -> str:
        kinds = {unit.kind for unit in stack if not unit.is_single_man}
        if situation.rules.simple_special_moves and kinds != {UnitKind.SQUAD}:
            return self.barred("is for squads, with or without single men").reason
        if not kinds:
            return self.barred("needs a squad, a half-squad or a crew").reason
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
    only_for = State.BERSERK
    enters_enemy = True
    range_hexes = 10_000  # the cheapest way is judged whole, however many turns it takes

    def allowance(self, unit: Unit, rules: RuleSet) -> Charge:
        return WOUNDED_MF if unit.wounded else Charge(rules.berserk_mf, "berserk", self.rule)


OVERRUN, BERSERK = Overrun(), Berserk()


def lone_men(situation: Situation) -> list[Location]:
    return [location for location, stack in situation.enemies if len(stack) == 1 and stack[0].is_single_man]


def overrun_modifiers(situation: Situation, location: Location) -> list[Modifier]:
    """What the task check adds to its dice: the TEM of the lone man's location, and any hindrance in it."""
    ground, dug_in = ground_of(situation, location), is_entrenched(dict(situation.enemies)[location])
    modifiers = list(own_tem(situation, Target(location, dug_in=dug_in), ground))
    if situation.rules.simple_special_moves:
        return modifiers
    if isinstance(ground, Terrain) and features.COVER.get(ground, features.OPEN).role in _HINDERING:
        modifiers.append(Modifier(1, f"{ground} hindrance", Overrun.rule))
    if smoke := situation.smoke_at.get(location.hex):
        modifiers.append(Modifier(smoke.strength, SMOKE, Overrun.rule))
    return modifiers


def nearest_enemies(situation: Situation, at: Location) -> list[Location]:
    """The nearest enemies in sight, of whom a berserk unit must charge one."""
    ranges = {enemy: enemy.hex.distance_to(at.hex) for enemy in sorted(watchers(situation, at, is_known))}
    return [enemy for enemy, hexes in ranges.items() if hexes == min(ranges.values())]


def dropped_by_berserk(unit: Unit, rules: RuleSet) -> list[Item]:
    light = [item for item in unit.items if item.pp <= BERSERK_HEAVIEST_PP]
    heavy = [item for item in unit.items if item.pp > BERSERK_HEAVIEST_PP]
    return heavy if rules.berserk_keeps_light_items else heavy + light[1:]
