"""The attacks that nobody chooses: residual fire, fire lanes and mines. None cowers, and concealment halves none."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.asl.conditions import Weather
from rules.asl.fire import fire_table
from rules.asl.fire.exposure import Firer, exposure_at, movement_modifiers, own_tem
from rules.asl.fire.fire_table import Modifier, column_for, total
from rules.asl.fire.targets import OPEN_GROUND, Target, ground_of
from rules.asl.map.hexes import Location
from rules.asl.map.terrain import Terrain
from rules.asl.map_counters import CounterKind, PlacedCounter
from rules.asl.odds.marks import Fire
from rules.asl.odds.results import Morale, comes_through
from rules.asl.sight import Line, line_of_sight
from rules.asl.sight.lines import SMOKE
from rules.asl.situation import Situation

DEEP_SNOW = Modifier(1, "deep snow", "E3.732")
#: These cancel FFMO in a fire lane, but add nothing to its roll (A9.222).
_SOFT_HINDRANCES = frozenset({Terrain.GRAIN, Terrain.BRUSH, Terrain.MARSH, SMOKE})


class Hazard(NamedTuple):
    """One such attack. `source` is the gun of a fire lane."""

    kind: Fire
    firepower: float
    modifiers: tuple[Modifier, ...] = ()
    source: Location | None = None

    @property
    def column(self) -> int:
        return column_for(self.firepower) or fire_table.COLUMNS[0]

    def comes_through(self, morale: Morale) -> float:
        return comes_through(morale, self.column, total(self.modifiers))


def mine_attack(situation: Situation, firepower: int) -> Hazard:
    if Weather.DEEP_SNOW in situation.conditions.weather:
        return Hazard(Fire.MINES, firepower * fire_table.HALF, (DEEP_SNOW,))
    return Hazard(Fire.MINES, firepower)


def standing_fire(situation: Situation, target: Target) -> Iterator[Hazard]:
    """The residual fire and the fire lanes that a moving target meets."""
    if firepower := situation.residual.get(target.location):
        yield Hazard(Fire.RESIDUAL, firepower, _own_modifiers(situation, target))
    for lane in situation.counters_of(CounterKind.FIRE_LANE):
        if target.location.hex in lane.row[1:] and (attack := _lane_attack(situation, lane, target)):
            yield attack


def _own_modifiers(situation: Situation, target: Target) -> tuple[Modifier, ...]:
    """What the target's move and its own hex give."""
    ground = ground_of(situation, target.location)
    if target.on_road or target.lanes or target.climbs_to or (ground is Terrain.SHELLHOLES and not target.dug_in):
        ground = Terrain.OPEN
    tem = own_tem(situation, target, ground)
    if target.behind_armor and not tem:
        tem = (fire_table.ARMORED_ASSAULT,)
    smoke = situation.smoke_at.get(target.location.hex)
    hindrances = (Modifier(smoke.strength, SMOKE, fire_table.HINDRANCE_RULES[SMOKE]),) if smoke else ()
    return *movement_modifiers(target, ground in OPEN_GROUND and not tem and not smoke), *tem, *hindrances


def _lane_attack(situation: Situation, lane: PlacedCounter, target: Target) -> Hazard | None:
    """A lane lies at the level of its gun, and ends where the gun's sight does."""
    level = situation.map.level_of(lane.at)
    if situation.map.level_of(target.location) != level:
        return None
    gun, attacks = Firer(lane.at, level, wall_advantage=True, in_smoke=False), []
    in_the_open = target._replace(on_road=True) if target.lanes else target
    for spot in target.spots:
        line = line_of_sight(situation, lane.at, spot)
        hard = tuple(each for each in line.hindrances if each.what not in _SOFT_HINDRANCES)
        if not line.blocked and (exposure := exposure_at(situation, gun, in_the_open, spot, Line(None, hard))):
            movement = movement_modifiers(target, exposure.open_ground and not line.hindrances)
            hindrances = (each for each in exposure.hindrances if each.reason != fire_table.RAIN.reason)
            factor = fire_table.POINT_BLANK_FACTOR if exposure.point_blank else 1
            modifiers = *movement, *exposure.tem, *hindrances
            attacks.append(Hazard(Fire.LANE, lane.counter.strength * factor, modifiers, lane.at))
    return min(attacks, key=lambda attack: total(attack.modifiers), default=None)
