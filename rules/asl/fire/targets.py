"""A unit as a target: where it is, what it is doing, and how it came there."""

from collections.abc import Iterable, Sequence
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from rules.asl.map.hexes import Corner, Hex, Lane, Location, OffMap
from rules.asl.map.terrain import PAVED_OR_DIRT, Material, Terrain
from rules.asl.movement.move_kind import ORDINARY, MoveKind
from rules.asl.movement.prices import Price
from rules.asl.sight import Spot
from rules.asl.situation import Situation
from rules.asl.units import OVERSTACKING

OPEN_GROUND = frozenset({Terrain.OPEN, Terrain.RUNWAY})


class Stance(IntEnum):
    """What the target is doing."""

    MOVING = auto()
    ASSAULT = auto()  # assault movement
    DASH = auto()  # on the road that it dashes across
    HAZARDOUS = auto()  # climbing
    STANDING = auto()  # where its Movement Phase or its turn ends


class Target(NamedTuple):
    """A field is set only where it can change a shot, so that like targets are equal and share their answers."""

    location: Location
    stance: Stance = Stance.MOVING
    lanes: tuple[int, ...] = ()  # the hexsides of `location` that it bypasses
    on_road: bool = False  # it came in at the road rate
    behind_armor: bool = False  # Armored Assault
    climbs_to: Location | None = None  # from `location`; it is seen at either end of the cliff
    road_side: int | None = None  # the hexside by which it came into woods or a building at the road rate
    crest_side: int | None = None  # the hexside by which it came in, if that is a crest line
    dug_in: bool = False  # it is down in the location's shellholes, foxhole or trench
    along_trench: bool = False  # it came from a connecting trench
    excess_squads: int = 0  # beyond the stacking limit
    dash_ends: tuple["Target", ...] = ()  # those ends of its Dash that are cover against some firers only

    @property
    def spots(self) -> Sequence[Spot]:
        """A unit in bypass is seen at either end of each hexside that it follows (A4.34)."""
        if self.lanes:
            return _corners_passed(self.location.hex, self.lanes)
        return [self.location, self.climbs_to] if self.climbs_to else [self.location]


def entering(
    situation: Situation,
    origin: Spot | Lane | OffMap,
    location: Location,
    price: Price,
    move_kind: MoveKind = ORDINARY,
) -> Target:
    """A unit that has paid `price`, overstacking included, to come from `origin` into a location."""
    stance = Stance.ASSAULT if move_kind.spares_ffnam else Stance.MOVING
    on_road = price.road_rate in PAVED_OR_DIRT and not price.entrenched
    road_side = crest_side = None
    if not (situation.rules.simple_fire or isinstance(origin, OffMap)):
        cell, left = situation.map.cells[location.hex], situation.map.cells[origin.hex]
        level_left = left.ground_level(origin.floor) if isinstance(origin, Location) else left.level
        if level_left != cell.ground_level(location.floor):
            crest_side = location.hex.direction_to(origin.hex)
        if on_road and (cell.house is not None or cell.cover is Terrain.WOODS):
            road_side = location.hex.direction_to(origin.hex)
    return Target(
        location,
        stance,
        on_road=on_road,
        behind_armor=move_kind.behind_armor,
        road_side=road_side,
        crest_side=crest_side,
        dug_in=price.in_shellholes or price.entrenched,
        along_trench=price.along_trench,
        excess_squads=0 if situation.rules.simple_fire else _excess_squads(price),
    )


def dashing(situation: Situation, start: Location, on_road: Target, at_end: Target) -> Target:
    """The unit `on_road`, when it has declared a Dash from `start` to where it will be `at_end`."""
    ends = (end for end in (Target(start), at_end) if not gives_cover(situation, end.location))
    return on_road._replace(stance=Stance.DASH, dash_ends=tuple(ends))


def bypassing(situation: Situation, lanes: Sequence[Lane], first_price: Price) -> Target:
    """A unit that follows these hexsides of one hex. Overstacking is paid for with the first."""
    excess = 0 if situation.rules.simple_fire else _excess_squads(first_price)
    return Target(Location(lanes[0].hex), lanes=tuple(lane.side for lane in lanes), excess_squads=excess)


def climbing(at: Location, to: Location) -> Target:
    """A unit on a cliff, which is seen by all who see either end of the climb."""
    return Target(at, Stance.HAZARDOUS, climbs_to=to)


def corners(hex: Hex, lanes: Iterable[int]) -> list[Spot]:
    return [Corner(hex, corner) for corner in sorted({(side + end) % 6 for side in lanes for end in (0, 1)})]


_corners_passed = lru_cache(1 << 14)(corners)


def ground_of(situation: Situation, location: Location) -> Terrain | Material:
    """The building or the cover that a unit is in today. A bare gully, a stream and a bridge have none."""
    cell = situation.map.cells[location.hex]
    if cell.house and not (cell.house.marketplace and location.floor == 0):
        return cell.house.material
    return Terrain.OPEN if cell.bridge and location.floor == 0 else situation.conditions.acts_as(cell.cover)[0]


def gives_cover(situation: Situation, location: Location) -> bool:
    """Whether the terrain is cover for a Dash, whoever fires. A depression is, for it hides a unit from most eyes."""
    is_sunken = situation.map.cells[location.hex].is_sunken(location.floor)
    return is_sunken or ground_of(situation, location) not in OPEN_GROUND


def _excess_squads(price: Price) -> int:
    paid = sum(charge.mf for charge in price.charges if charge.rule == OVERSTACKING.rule)
    return int(paid / OVERSTACKING.mf)
