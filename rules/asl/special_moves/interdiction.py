"""What the enemy means for a location: who sees it, who is next to it, and who can interdict it."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from rules.asl.fire.field_of_fire import WATCHING_HEXES, field_of_fire
from rules.asl.fire.firepower import can_fire, fire_groups, normal_range
from rules.asl.fire.targets import OPEN_GROUND, Target, ground_of
from rules.asl.map.hexes import Location
from rules.asl.sight import Spot
from rules.asl.sight.views import seen_from
from rules.asl.situation import Situation
from rules.asl.units import Stack, State, Unit


class _Ranges(NamedTuple):
    """How many hexes far the known enemies of one location force a rout, and interdict one."""

    forces_rout: int
    interdicts: int


def is_known(enemy: Unit) -> bool:
    return State.CONCEALED not in enemy.states


def watchers(situation: Situation, location: Location, counts: Callable[[Unit], bool]) -> frozenset[Location]:
    """The locations that see this one, and so are seen from it, and that hold an enemy who `counts`."""
    views = _views(situation.without_friends)
    return frozenset(enemy for enemy, stack, seen in views if location in seen and any(map(counts, stack)))


def open_to(situation: Situation, target: Target) -> list[Location]:
    """The known enemies that have the target in open ground and within normal range (A10.5, A10.531)."""
    return [at for at, ranges in _ranges(situation).items() if _covers(situation, at, target, ranges.forces_rout)]


def interdictors(situation: Situation, target: Target) -> list[Location]:
    """Those of them that can interdict a unit which routs there (A10.53, A10.532)."""
    return [at for at, ranges in _ranges(situation).items() if _covers(situation, at, target, ranges.interdicts)]


def next_to(one: Location, other: Location) -> bool:
    """Whether one step joins the two: neighbouring hexes on one floor, or neighbouring floors of one hex."""
    floors_apart = abs(max(one.floor, 0) - max(other.floor, 0))
    return one.hex.distance_to(other.hex) + floors_apart <= 1


def _covers(situation: Situation, enemy: Location, target: Target, range_hexes: int) -> bool:
    if not range_hexes or enemy.hex.distance_to(target.location.hex) > range_hexes:
        return False
    exposure = field_of_fire(situation).exposure(enemy, target)
    if exposure and situation.rules.simple_special_moves:
        sheltered = target.dug_in and target.location in situation.entrenchments
        return ground_of(situation, target.location) in OPEN_GROUND and not sheltered
    return exposure is not None and exposure.open_ground


@lru_cache(8)
def _ranges(situation: Situation) -> dict[Location, _Ranges]:
    rules, ranges = situation.rules, {}
    for enemy, stack in situation.enemies:
        known = tuple(unit for unit in stack if is_known(unit) and can_fire(unit))
        normal = normal_range(fire_groups(known, rules))
        if rules.simple_special_moves:
            ranges[enemy] = _Ranges(normal, normal)
            continue
        fresh = tuple(unit for unit in known if not unit.was_cx and State.ENCIRCLED not in unit.states)
        full = [gun.range_hexes for group in fire_groups(fresh, rules) for gun in group.guns if not gun.halved]
        ranges[enemy] = _Ranges(min(normal, WATCHING_HEXES), min(max(full, default=0), WATCHING_HEXES))
    return ranges


@lru_cache(8)
def _views(situation: Situation) -> list[tuple[Location, Stack, frozenset[Spot]]]:
    everywhere = [Location(hex, floor) for hex, cell in situation.map.cells.items() for floor in cell.floors]
    return [(at, stack, frozenset(seen_from(situation, at, stack, everywhere))) for at, stack in situation.enemies]
