"""Who fires at a unit, on which column and with which modifiers. Each enemy hex fires once at each target."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from fractions import Fraction
from functools import cache, lru_cache
from math import prod
from typing import NamedTuple

from rules.asl.dice import chance_at_most
from rules.asl.fire import fire_table
from rules.asl.fire.fire_table import HINDRANCE_RULE, SMOKE_RULE, TEM, Gun, Modifier
from rules.asl.map.geometry import CORNERS
from rules.asl.map.hexes import DIRECTIONS, Corner, Hex, Location
from rules.asl.map.terrain import Barrier, Material, Rim, Road, Terrain
from rules.asl.sight import Line, Spot, lines_of_sight
from rules.asl.situation import Situation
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
        if self.lanes:
            return _corners(self.location.hex, self.lanes)
        return [self.location, self.climbs_to] if self.climbs_to else [self.location]


class Shot(NamedTuple):
    """One attack. `firers` are one location, or several floors of one hex that fire together."""

    firers: tuple[Location, ...]
    range_hexes: int
    firepower: float
    adjustments: tuple[str, ...]  # what has doubled or halved the firepower
    column: int
    modifiers: tuple[Modifier, ...]
    effect_roll: int  # the highest roll of the dice that has any effect

    @property
    def modifier(self) -> int:
        return _total(self.modifiers)

    @property
    def no_effect(self) -> Fraction:
        return 1 - chance_at_most(self.effect_roll)


def no_effect(shots: Iterable[Shot]) -> Fraction:
    """The chance that none of these shots has any effect."""
    return prod((shot.no_effect for shot in shots), start=Fraction(1))


def shots_at(situation: Situation, target: Target) -> tuple[Shot, ...]:
    """The most dangerous shot that each enemy hex has at `target`."""
    return field_of_fire(situation.without_friends).shots(target)


def firing_locations(situation: Situation) -> dict[Location, Stack]:
    """The enemies, if they are not too many to trace all their lines of sight."""
    if len(situation.enemies) > MOST_FIRERS:
        raise InputError(f"enemies stand in {len(situation.enemies)} locations; the most is {MOST_FIRERS}")
    return dict(situation.enemies)


def is_open_ground(situation: Situation, location: Location) -> bool:
    """Whether a location has no cover. A bare gully, a stream and a bridge have none."""
    return ground_of(situation, location) in fire_table.OPEN_GROUND


class _Firer(NamedTuple):
    location: Location
    guns: tuple[Gun, ...]
    line: Line


class FieldOfFire:
    """All that the enemies see within their ranges. The shots at a spot are worked out when first asked for."""

    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._firers: dict[Spot, dict[Hex, list[_Firer]]] = defaultdict(lambda: defaultdict(list))
        for location, stack in firing_locations(situation).items():
            if guns := fire_table.guns(stack):
                spots = _spots(situation, location.hex, fire_table.longest_range(stack))
                for spot, line in lines_of_sight(situation, location, spots).items():
                    if not line.blocked and spot != location:
                        self._firers[spot][location.hex].append(_Firer(location, guns, line))
        self.hexes = frozenset(spot.hex for spot in self._firers)
        self._shots_at_spot = cache(self._options)

    def shots(self, target: Target) -> tuple[Shot, ...]:
        worst: dict[Hex, Shot] = {}
        # Every bypass that passes a corner is alike there.
        alike = target._replace(lanes=(), on_road=True) if target.lanes else target
        for spot in target.spots:
            for shot in self._shots_at_spot(alike, spot) if spot in self._firers else ():
                known = worst.setdefault(hex := shot.firers[0].hex, shot)
                if known is not shot and (shot.effect_roll, shot.firepower) > (known.effect_roll, known.firepower):
                    worst[hex] = shot
        return tuple(worst[hex] for hex in sorted(worst))

    def _options(self, target: Target, spot: Spot) -> list[Shot]:
        by_hex = self._firers[spot].values()
        return [shot for floors in by_hex for shot in _attacks(self._situation, floors, target, spot)]


field_of_fire = lru_cache(8)(FieldOfFire)


def _corners(hex: Hex, lanes: Iterable[int]) -> list[Spot]:
    return [Corner(hex, corner) for corner in sorted({(side + end) % 6 for side in lanes for end in (0, 1)})]


def _spots(situation: Situation, middle: Hex, range_hexes: int) -> Iterator[Spot]:
    for hex, cell in situation.map.cells.items():
        if hex.distance_to(middle) <= range_hexes:
            yield from (Location(hex, floor) for floor in cell.floors)
            if cell.has_obstacle and hex != middle:
                yield from _corners(hex, (side for side in DIRECTIONS if cell.lanes[side] in (Rim.CLEAR, Rim.WOODS)))


def _attacks(situation: Situation, floors: list[_Firer], target: Target, spot: Spot) -> Iterator[Shot]:
    """Each floor's shot, and that of all together, which takes the worst of their modifiers (A7.52)."""
    range_hexes = floors[0].location.hex.distance_to(spot.hex)
    groups: list[tuple[tuple[Location, ...], tuple[Gun, ...], tuple[Modifier, ...]]]
    groups = [((firer.location,), firer.guns, _modifiers(situation, firer, target, spot)) for firer in floors]
    if len(floors) > 1:
        worst = max((modifiers for _, _, modifiers in groups), key=_total)
        groups.append((tuple(f.location for f in floors), tuple(gun for f in floors for gun in f.guns), worst))
    for firers, guns, modifiers in groups:
        strength, adjustments = fire_table.firepower_at(guns, range_hexes, target.stance is Stance.DASH)
        if column := fire_table.column_for(strength):
            roll = fire_table.highest_effect_roll(column, _total(modifiers))
            yield Shot(firers, range_hexes, strength, adjustments, column, modifiers, roll)


def _total(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.value for modifier in modifiers)


def _modifiers(situation: Situation, firer: _Firer, target: Target, spot: Spot) -> tuple[Modifier, ...]:
    in_the_open = target.on_road or target.climbs_to
    ground = Terrain.OPEN if in_the_open else ground_of(situation, target.location)
    cover = [TEM[kind] for kind in (ground, *_fences(situation, firer.location.hex, target, spot)) if kind in TEM]
    seen_at = spot if isinstance(spot, Location) else target.location
    if situation.map.level_of(seen_at) > situation.map.level_of(firer.location):
        cover.append(fire_table.HEIGHT_ADVANTAGE)
    if target.behind_armor:
        cover.append(fire_table.ARMORED_ASSAULT)
    shelter = [max(cover, key=lambda tem: tem.value)] if cover else []
    shelter += _hindrances(firer.line)

    if target.stance is Stance.HAZARDOUS:
        return fire_table.HAZARDOUS_MOVEMENT, *shelter
    exposure = [fire_table.FFNAM] if target.stance in (Stance.MOVING, Stance.DASH) else []
    if target.stance is not Stance.STANDING and ground in fire_table.OPEN_GROUND and not shelter:
        exposure.append(fire_table.FFMO)
    return *exposure, *shelter


def ground_of(situation: Situation, location: Location) -> Terrain | Material:
    """The building or the cover that a unit is in today."""
    cell = situation.map.cells[location.hex]
    if cell.house and not (cell.house.marketplace and location.floor == 0):
        return cell.house.material
    return Terrain.OPEN if cell.bridge and location.floor == 0 else situation.conditions.acts_as(cell.cover)[0]


def _hindrances(line: Line) -> list[Modifier]:
    totals: Counter[tuple[str, str]] = Counter()
    for each in line.hindrances:
        kind = (each.what, SMOKE_RULE) if each.is_smoke else (f"{each.what} hindrance", HINDRANCE_RULE)
        totals[kind] += each.modifier
    return [Modifier(total, reason, rule) for (reason, rule), total in totals.items()]


def _fences(situation: Situation, firer: Hex, target: Target, spot: Spot) -> list[Barrier]:
    """The walls and hedges that a shot crosses, or runs along, where it comes into the target's hex (B9.3).

    They shelter nobody upstairs, under a bridge or on a cliff, and a gap for a road shelters nobody who moves.
    """
    hex, sides = spot.hex, situation.map.sides
    if target.location.floor != 0 or target.climbs_to or firer == hex or hex not in situation.map.beside_barriers:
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
