"""How a target lies open to one firing location: the range, and every modifier that the ground and its move give.

What needs numpy is imported where it is used, so that a question with no enemies does not wait for it.
"""

from collections import Counter
from typing import NamedTuple

from rules.asl.conditions import Weather
from rules.asl.fire import fire_table
from rules.asl.fire.fire_table import TEM, Modifier, total
from rules.asl.fire.targets import OPEN_GROUND, Stance, Target, ground_of
from rules.asl.map.hexes import Location
from rules.asl.map.terrain import Material, Terrain
from rules.asl.map_counters import CounterKind
from rules.asl.sight import Line, Spot
from rules.asl.sight.features import BLOCKING_HINDRANCE
from rules.asl.sight.lines import SMOKE
from rules.asl.sight.walls import entry_sides, level_of, wall_before_foxhole, walls_met
from rules.asl.situation import Situation
from rules.asl.units import Stack, State


class Exposure(NamedTuple):
    """All about a shot that does not depend on which units fire it.

    `open_ground` is as a rout, a Dash and concealment ask it (A10.531): this firer could apply FFMO there.
    """

    range_hexes: int
    point_blank: bool
    open_ground: bool
    movement: tuple[Modifier, ...]  # FFNAM, FFMO, Hazardous Movement, overstacking
    tem: tuple[Modifier, ...]
    hindrances: tuple[Modifier, ...]  # terrain, vehicles, smoke and rain
    dashing: bool = False  # this firer's firepower is halved by a Dash

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return *self.movement, *self.tem, *self.hindrances

    @property
    def modifier(self) -> int:
        return total(self.modifiers)


class Firer(NamedTuple):
    """An enemy location, and what its place does to all its shots."""

    location: Location
    level: int
    wall_advantage: bool  # it holds, or can claim, the walls and hedges of its hex
    in_smoke: bool


def firer_in(situation: Situation, location: Location, stack: Stack) -> Firer:
    """The enemy was there before the mover, so he has wall advantage if any of his units can claim it (B9.32)."""
    from rules.asl.sight.counters import is_in_smoke

    unable = State.BROKEN, State.MELEE, State.ENTRENCHED, State.ON_WIRE
    on_the_ground = location.floor == 0 and not situation.map.cells[location.hex].bridge
    advantage = on_the_ground and any(unit.states.isdisjoint(unable) for unit in stack)
    level = situation.map.level_of(location)
    return Firer(location, level, advantage, is_in_smoke(situation, location))


def exposure_at(situation: Situation, firer: Firer, target: Target, spot: Spot, line: Line) -> Exposure | None:
    """The target's exposure at one of its spots, along a `line` that is not blocked. None if it is hidden even so."""
    entrenched = target.dug_in and target.location in situation.entrenchments
    if entrenched and wall_before_foxhole(situation, target.location, firer.location):
        return None
    range_hexes, simple = firer.location.hex.distance_to(spot.hex), situation.rules.simple_fire
    hindrances = _hindrances(line)
    if not simple:
        hindrances += _poor_sight(situation, firer, range_hexes)
        if total(hindrances) >= BLOCKING_HINDRANCE:
            return None
    ground = _ground(situation, firer, target)
    height = level_of(situation, spot) - firer.level
    tem = _tem(situation, firer, target, spot, ground, height)
    open_ground = ground in OPEN_GROUND and not tem and not line.hindrances
    point_blank = range_hexes <= 1 and (simple or height < fire_table.LEVELS_ABOVE_POINT_BLANK)
    movement = movement_modifiers(target, open_ground)
    return Exposure(range_hexes, point_blank, open_ground, movement, tem, tuple(hindrances))


def own_tem(situation: Situation, target: Target, ground: Terrain | Material) -> tuple[Modifier, ...]:
    """The TEM that a target has in `ground` from every side. Only woods and a building add up (A2.4)."""
    location = target.location
    if target.dug_in and (dug := situation.entrenchments.get(location)):
        return (TEM[dug.kind],)
    if isinstance(ground, Material):
        wooded = situation.map.cells[location.hex].cover is Terrain.WOODS and not situation.rules.simple_fire
        return (TEM[ground], TEM[Terrain.WOODS]) if wooded else (TEM[ground],)
    if ground in TEM:
        return (TEM[ground],)
    for counter, at, *_ in situation.counters:
        own_armor = counter.kind is CounterKind.AFV and not counter.moving and (counter.abandoned or not counter.enemy)
        if at == location and not target.climbs_to and (own_armor or counter.kind is CounterKind.WRECK):
            return (TEM[counter.kind],)
    return ()


def _ground(situation: Situation, firer: Firer, target: Target) -> Terrain | Material:
    """The terrain that the target has the good of, against this firer."""
    if target.climbs_to or (target.on_road and not _road_is_hidden(situation, firer, target)):
        return Terrain.OPEN
    ground = ground_of(situation, target.location)
    between_holes = not (target.dug_in or target.stance is Stance.STANDING or situation.rules.simple_fire)
    return Terrain.OPEN if ground is Terrain.SHELLHOLES and between_holes else ground


def _road_is_hidden(situation: Situation, firer: Firer, target: Target) -> bool:
    from rules.asl.sight.roads import open_road_sides

    hex = target.location.hex
    if target.road_side is None or firer.location.hex == hex:
        return False
    return target.road_side not in open_road_sides(situation.map, situation.conditions, firer.location, hex)


def _tem(
    situation: Situation, firer: Firer, target: Target, spot: Spot, ground: Terrain | Material, height: int
) -> tuple[Modifier, ...]:
    """The best TEM alone counts. `height` is the target's above the firer."""
    others = _walls(situation, firer, target, spot, height)
    over_the_crest = target.crest_side is not None and target.crest_side in entry_sides(firer.location.hex, spot)
    if height > 0 and not over_the_crest:
        others.append(fire_table.HEIGHT_ADVANTAGE)
    if target.behind_armor:
        others.append(fire_table.ARMORED_ASSAULT)
    return max([own_tem(situation, target, ground), *((each,) for each in others)], key=total)


def _walls(situation: Situation, firer: Firer, target: Target, spot: Spot, height: int) -> list[Modifier]:
    """Walls shelter nobody upstairs, under a bridge or on a cliff, and a gap for a road shelters nobody who moves."""
    if target.location.floor != 0 or target.climbs_to:
        return []
    met = walls_met(situation, firer.location.hex, spot)
    walls = [TEM[wall.kind] for wall in met if not wall.gap or target.stance is Stance.STANDING]
    if situation.rules.simple_fire or not walls:
        return walls
    range_hexes = firer.location.hex.distance_to(spot.hex)
    if range_hexes == 1 and height == 0 and firer.wall_advantage and target.location not in situation.held_walls:
        return []
    overlooked = -height - range_hexes
    if overlooked <= 0:
        return walls
    lessened = (wall for wall in walls if wall.value > overlooked)
    return [Modifier(wall.value - overlooked, f"{wall.reason} from above", "B9.33") for wall in lessened]


def movement_modifiers(target: Target, open_ground: bool) -> tuple[Modifier, ...]:
    if target.stance is Stance.STANDING:
        return ()
    modifiers = []
    if target.stance is Stance.HAZARDOUS:
        modifiers.append(fire_table.HAZARDOUS_MOVEMENT)
    elif not target.along_trench:
        if target.stance is not Stance.ASSAULT:
            modifiers.append(fire_table.FFNAM)
        if open_ground:
            modifiers.append(fire_table.FFMO)
    if target.excess_squads:
        modifiers.append(fire_table.OVERSTACKED._replace(value=fire_table.OVERSTACKED.value * target.excess_squads))
    return tuple(modifiers)


def _hindrances(line: Line) -> list[Modifier]:
    totals: Counter[str] = Counter()
    for each in line.hindrances:
        totals[each.what] += each.modifier
    return [
        Modifier(value, what if what == SMOKE else f"{what} hindrance", fire_table.HINDRANCE_RULES.get(what, "A6.7"))
        for what, value in totals.items()
    ]


def _poor_sight(situation: Situation, firer: Firer, range_hexes: int) -> list[Modifier]:
    """What hinders one way only, or does not cancel FFMO."""
    modifiers = [fire_table.OUT_OF_SMOKE] if firer.in_smoke else []
    mist = (range_hexes - 1) // fire_table.HEXES_PER_MIST
    if mist > 0 and Weather.RAIN in situation.conditions.weather:
        modifiers.append(fire_table.RAIN._replace(value=fire_table.RAIN.value * mist))
    return modifiers
