"""Moves that lessen the enemy's fire: assault movement, the skulk, Dash and Armored Assault."""

from collections.abc import Hashable
from typing import NamedTuple

from rules.asl.fire.field_of_fire import field_of_fire
from rules.asl.fire.firepower import can_fire
from rules.asl.fire.targets import Target, dashing, entering, gives_cover
from rules.asl.map.hexes import Location, OffMap, opposite
from rules.asl.map.terrain import Terrain
from rules.asl.movement.move_kind import MoveKind, Taken
from rules.asl.movement.prices import Price
from rules.asl.movement.steps import Barred
from rules.asl.rule_sets import RuleSet
from rules.asl.situation import Place, Situation
from rules.asl.special_moves.interdiction import watchers
from rules.prose import listed

_DONE = "done"
_NO_TANKS = frozenset({Terrain.CRAG, Terrain.MARSH})


class _FixedMove(MoveKind):
    """A move of a set `shape`, whose memory is `_DONE` after its last step."""

    shape = "enters one location"
    bypass = False

    def unfinished(self, situation: Situation, memory: Hashable, at: Location) -> str:
        return "" if memory == _DONE else self.barred(self.shape).reason


class AssaultMovement(_FixedMove):
    """One location as the whole move, for less than the allowance. It spares the unit FFNAM."""

    title, rule = "assault movement", "A4.61"
    double_time = False
    spares_ffnam = digs_at_once = True

    def spare_mf(self, rules: RuleSet) -> float:
        return rules.assault_spare_mf

    def step(self, situation: Situation, memory: Hashable, origin: Place, to: Location, price: Price) -> Taken | Barred:
        if memory == _DONE:
            return self.barred("enters one location only")
        return self.barred("cannot take all MF, as marsh does") if price.takes_all else Taken(price, _DONE)


class Skulk(_FixedMove):
    """One step out of the enemy's sight, from which the unit advances back."""

    title, rule = "a skulk", "A4.7"

    def step(self, situation: Situation, memory: Hashable, origin: Place, to: Location, price: Price) -> Taken | Barred:
        if memory == _DONE:
            return self.barred("goes one location only, so as to advance back")
        if seeing := sorted(watchers(situation, to, can_fire)):
            return self.barred(f"must go out of the sight of {listed(map(situation.map.name, seeing))}")
        return Taken(price, _DONE)


class _OnRoad(NamedTuple):
    start: Location
    entered_by: int


class Dash(_FixedMove):
    """From cover, over one road hex, into cover on the other side. Fire at the unit on the road is halved."""

    title, rule = "Dash", "A4.63"
    shape = "crosses the road and ends in cover"
    in_starter_kit = False
    dashes = True

    def step(self, situation: Situation, memory: Hashable, origin: Place, to: Location, price: Price) -> Taken | Barred:
        direction = origin.hex.direction_to(to.hex) if isinstance(origin, Location) else None
        if memory == _DONE or direction is None or isinstance(origin, OffMap) or price.takes_all:
            return self.barred("is two steps on the ground, as the whole move")
        if isinstance(memory, _OnRoad):
            if not _road_divides(situation, origin, memory.entered_by, direction):
                return self.barred("ends on the other side of the road")
            at_end = entering(situation, origin, to, price)
            covered = _in_cover(situation, origin, dashing(situation, memory.start, Target(origin), at_end).dash_ends)
            return Taken(price, _DONE) if covered else self.barred("ends in cover")
        if not (gives_cover(situation, origin) or _in_cover(situation, to, (Target(origin),))):
            return self.barred("starts in cover")
        roads = situation.map.sides.roads(to.hex)
        if not roads or opposite(direction) in roads or to.floor:
            return self.barred("comes onto a road from its side")
        return Taken(price, _OnRoad(origin, opposite(direction)))


class ArmoredAssault(MoveKind):
    """The infantry and a tank enter the same hexes. The tank gives +1 TEM, and so no FFMO."""

    title, rule = "Armored Assault", "D9.31"
    in_starter_kit = bypass = False
    behind_armor = True

    def step(self, situation: Situation, memory: Hashable, origin: Place, to: Location, price: Price) -> Taken | Barred:
        if to.floor > 0 or (isinstance(origin, Location) and origin.floor > 0):
            return self.barred("stays on the ground with the tank")
        cover = situation.conditions.acts_as(situation.map.cells[to.hex].cover)[0]
        if cover in _NO_TANKS and not price.road_rate:
            return self.barred(f"cannot take a tank into {cover}")
        return Taken(price)


ASSAULT, SKULK, DASH, ARMORED_ASSAULT = AssaultMovement(), Skulk(), Dash(), ArmoredAssault()


def _in_cover(situation: Situation, road: Location, ends: tuple[Target, ...]) -> bool:
    """Whether these open ends of a Dash are cover against some enemy who can fire at the road (A4.63, A10.531)."""
    if not ends:
        return True
    if situation.rules.simple_special_moves or not (situation.enemies and situation.map.sides.roads(road.hex)):
        return False
    field = field_of_fire(situation)
    return any(field.halved_by_dash(enemy, ends) for enemy in field.firers_at(road))


def _road_divides(situation: Situation, road: Location, entered_by: int, left_by: int) -> bool:
    """Whether a road hexside lies between the two each way round the hex. A dead end is taken to point straight on."""
    roads = situation.map.sides.roads(road.hex)
    ends = [(side - entered_by) % 6 for side in (roads if len(roads) > 1 else [*roads, opposite(roads[0])])]
    out = (left_by - entered_by) % 6
    return left_by not in roads and any(0 < end < out for end in ends) and any(end > out for end in ends)
