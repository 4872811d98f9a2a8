"""Who fires at a unit, on which column and with which modifiers. Each enemy hex fires once at each target."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple

from rules.asl import firepower
from rules.asl.firepower import TEM, Gun, Modifier
from rules.asl.geometry import CORNERS
from rules.asl.hexes import DIRECTIONS, Corner, Hex, Location
from rules.asl.sight import Line, Spot, lines_of_sight
from rules.asl.situation import Situation
from rules.asl.terrain import Barrier, Material, Rim, Road, Terrain
from rules.asl.units import Stack
from rules.errors import InputError

MOST_FIRERS = 200


class Stance(Enum):
    """What the target is doing."""

    MOVING = auto()
    ASSAULT = auto()  # assault movement
    DASH = auto()  # on the road that it dashes across
    HAZARDOUS = auto()  # climbing
    STANDING = auto()  # where its turn ends


class Target(NamedTuple):
    location: Location
    stance: Stance = Stance.MOVING
    lanes: tuple[int, ...] = ()  # the hexsides of `location` that it bypasses
    on_road: bool = False  # it came in at the road rate
    behind_armor: bool = False  # Armored Assault
    climbs_to: Location | None = None  # from `location`; it is seen at either end of the cliff

    @property
    def spots(self) -> list[Spot]:
        """A unit in bypass is seen at either end of each hexside that it follows (A4.34)."""
        corners = sorted({(side + end) % 6 for side in self.lanes for end in (0, 1)})
        return [Corner(self.location.hex, corner) for corner in corners] or [
            self.location,
            *filter(None, [self.climbs_to]),
        ]


class Shot(NamedTuple):
    """One attack. `firers` are one location, or several floors of one hex that fire together."""

    firers: tuple[Location, ...]
    range_hexes: int
    firepower: float
    adjustments: tuple[str, ...]  # what has doubled or halved the firepower
    column: int
    modifiers: tuple[Modifier, ...]

    @property
    def modifier(self) -> int:
        return sum(modifier.value for modifier in self.modifiers)

    @property
    def effect_roll(self) -> int:
        """The highest roll of the dice that has any effect."""
        return firepower.highest_effect_roll(self.column, self.modifier)

    @property
    def no_effect(self) -> Fraction:
        return 1 - firepower.chance_at_most(self.effect_roll)


def no_effect(shots: Iterable[Shot]) -> Fraction:
    """The chance that none of these shots has any effect."""
    return prod((shot.no_effect for shot in shots), start=Fraction(1))


def shots_at(situation: Situation, target: Target) -> tuple[Shot, ...]:
    """The most dangerous shot that each enemy hex has at `target`."""
    shots = []
    for floors in _firers(situation).values():
        options = [shot for spot in target.spots for shot in _options(situation, floors, target, spot)]
        shots += [max(options, key=lambda shot: (shot.effect_roll, shot.firepower))] if options else []
    return tuple(shots)


def firing_locations(situation: Situation) -> dict[Location, Stack]:
    """The enemies, if they are not too many to trace all their lines of sight."""
    if len(situation.enemies) > MOST_FIRERS:
        raise InputError(f"enemies stand in {len(situation.enemies)} locations; the most is {MOST_FIRERS}")
    return dict(situation.enemies)


def is_open_ground(situation: Situation, location: Location) -> bool:
    """Whether a location has no cover. A bare gully, a stream and a bridge have none."""
    return _ground(situation, location) in firepower.OPEN_GROUND


class _Firer(NamedTuple):
    location: Location
    guns: tuple[Gun, ...]
    seen: dict[Spot, Line]  # all that it sees within its longest range


@lru_cache(8)
def _firers(situation: Situation) -> dict[Hex, list[_Firer]]:
    firers = defaultdict(list)
    for location, stack in firing_locations(situation).items():
        if guns := firepower.guns(stack):
            lines = lines_of_sight(situation, location, _spots(situation, location.hex, firepower.longest_range(stack)))
            seen = {spot: line for spot, line in lines.items() if not line.blocked and spot != location}
            firers[location.hex].append(_Firer(location, guns, seen))
    return dict(firers)


def _spots(situation: Situation, middle: Hex, range_hexes: int) -> Iterator[Spot]:
    for hex, cell in situation.map.cells.items():
        if hex.distance_to(middle) <= range_hexes:
            yield from (Location(hex, floor) for floor in cell.floors)
            if cell.has_obstacle and hex != middle:
                lanes = [side for side in DIRECTIONS if cell.lanes[side] in (Rim.CLEAR, Rim.WOODS)]
                yield from Target(Location(hex), lanes=tuple(lanes)).spots if lanes else ()


def _options(situation: Situation, floors: list[_Firer], target: Target, spot: Spot) -> Iterator[Shot]:
    """Each floor's shot, and that of all together, which takes the worst of their modifiers (A7.52)."""
    seeing = [firer for firer in floors if spot in firer.seen]
    modifiers = {firer.location: _modifiers(situation, firer, target, spot) for firer in seeing}
    for group in [[firer] for firer in seeing] + [seeing] * (len(seeing) > 1):
        range_hexes = group[0].location.hex.distance_to(spot.hex)
        guns = tuple(gun for firer in group for gun in firer.guns)
        strength, adjustments = firepower.firepower_at(guns, range_hexes, dashing=target.stance is Stance.DASH)
        if column := firepower.column_for(strength):
            worst = max((modifiers[firer.location] for firer in group), key=lambda some: sum(m.value for m in some))
            yield Shot(tuple(firer.location for firer in group), range_hexes, strength, adjustments, column, worst)


def _modifiers(situation: Situation, firer: _Firer, target: Target, spot: Spot) -> tuple[Modifier, ...]:
    in_the_open = bool(target.lanes or target.on_road or target.climbs_to)
    ground = Terrain.OPEN if in_the_open else _ground(situation, target.location)
    cover = [TEM[kind] for kind in (ground, *_fences(situation, firer.location.hex, target, spot)) if kind in TEM]
    if situation.map.level_of(spot if isinstance(spot, Location) else target.location) > situation.map.level_of(
        firer.location
    ):
        cover.append(firepower.HEIGHT_ADVANTAGE)
    if target.behind_armor:
        cover.append(firepower.ARMORED_ASSAULT)
    shelter = [max(cover, key=lambda tem: tem.value)] if cover else []
    shelter += _hindrances(firer.seen[spot])

    if target.stance is Stance.HAZARDOUS:
        return firepower.HAZARDOUS_MOVEMENT, *shelter
    exposure = [firepower.FFNAM] if target.stance in (Stance.MOVING, Stance.DASH) else []
    if target.stance is not Stance.STANDING and ground in firepower.OPEN_GROUND and not shelter:
        exposure.append(firepower.FFMO)
    return *exposure, *shelter


def _ground(situation: Situation, location: Location) -> Terrain | Material:
    cell = situation.map.cells[location.hex]
    if cell.house and not (cell.house.marketplace and location.floor == 0):
        return cell.house.material
    return Terrain.OPEN if cell.bridge and location.floor == 0 else situation.conditions.acts_as(cell.cover)[0]


def _hindrances(line: Line) -> list[Modifier]:
    totals: dict[str, int] = defaultdict(int)
    for what, _, modifier in line.hindrances:
        totals[what] += modifier
    return [
        Modifier(total, what, firepower.SMOKE_RULE)
        if what == "smoke"
        else Modifier(total, f"{what} hindrance", firepower.HINDRANCE_RULE)
        for what, total in totals.items()
    ]


def _fences(situation: Situation, firer: Hex, target: Target, spot: Spot) -> list[Barrier]:
    """The walls and hedges that a shot crosses, or runs along, where it comes into the target's hex (B9.3).

    They shelter nobody upstairs, under a bridge or on a cliff, and a gap for a road shelters nobody who moves.
    """
    hex, sides = spot.hex, situation.map.sides
    if target.location.floor != 0 or target.climbs_to or firer == hex:
        return []
    crossed = _entry_sides(firer, spot)
    met = [sides[hex, side] for side in crossed]
    if len(crossed) == 2 and isinstance(spot, Location):  # through a corner, and so along the hexspine beyond it
        first = crossed[0] if crossed[1] == crossed[0] + 1 else crossed[1]
        met.append(sides[hex.neighbour(first), (first + 2) % 6])
    moving = target.stance is not Stance.STANDING
    return [side.barrier for side in met if side.barrier and not (moving and side.road in (Road.PAVED, Road.DIRT))]


def _entry_sides(firer: Hex, spot: Spot) -> list[int]:
    """The hexsides through which a line from the centre of `firer` comes into the hex of `spot`."""
    x, y = 3 * (firer.x - spot.hex.x), firer.y - spot.hex.y
    to_x, to_y = CORNERS[spot.corner] if isinstance(spot, Corner) else (0, 0)
    aside = [(to_x - x) * (corner_y - y) - (to_y - y) * (corner_x - x) for corner_x, corner_y in CORNERS]
    return [side for side in DIRECTIONS if aside[side] >= 0 >= aside[(side + 1) % 6] != aside[side]]
