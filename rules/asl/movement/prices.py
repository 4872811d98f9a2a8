"""The price of one step, in the rulebook's order: terrain and smoke, levels, hexside, weather."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rules.asl.conditions import Conditions, Weather
from rules.asl.map.terrain import PAVED_OR_DIRT, Barrier, Rim, Road, Terrain
from rules.asl.mf import Charge
from rules.asl.movement import terrain_costs as costs
from rules.asl.movement.road_bonus import RoadBonus, road_bonus_of_step

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_REMEMBERED_PRICES = 20_000


class Crossing(NamedTuple):
    """All that the price of entering a hex depends on."""

    ground: tuple[Terrain, ...] = ()  # the depression and the cover that are entered
    indoors: Charge | None = None  # the way into or through a building
    road: Road | None = None
    barrier: Barrier | None = None
    climb: tuple[int, ...] = ()  # each level passed, in order: 1 up, -1 down
    smoke: bool = False
    roadblock: bool = False
    wire: bool = False
    enters_mines: int = 0
    leaves_mines: int = 0
    in_shellholes: bool = False


class Price(NamedTuple):
    mf: float
    charges: tuple[Charge, ...]
    road_bonus: RoadBonus = RoadBonus.FORFEITS
    takes_all: bool = False  # marsh: `mf` is 0 here, and stands for the stack's whole allowance
    from_below: bool = False  # marsh, uphill
    soaks: bool = False  # a deep stream, which makes every unit CX
    road_rate: Road | None = None  # the road whose price was paid in place of the terrain's
    in_shellholes: bool = False  # 2 MF were paid for their cover
    entrenched: bool = False  # the step ends inside a foxhole or a trench
    along_trench: bool = False
    wire_roll: int = 0  # the roll on which a step off the wire counts
    enters_mines: int = 0  # the firepower of the minefield that attacks on the way in
    leaves_mines: int = 0
    in_place: bool = False  # the step stays in its location
    leaves_at_once: bool = False  # it includes getting out of a foxhole, or off the wire
    digs_at_once: bool = False  # it includes getting into a foxhole

    def plus(self, charge: Charge | None) -> "Price":
        if charge is None or self.takes_all:
            return self
        return self._replace(mf=self.mf + charge.mf, charges=(*self.charges, charge))


@lru_cache(_REMEMBERED_PRICES)
def entry_price(crossing: Crossing, conditions: Conditions) -> Price:
    """The price of crossing a hexside into a location."""
    ground = _ground(crossing, conditions)
    if Terrain.MARSH in ground and not crossing.road:
        marsh = Price(0, (costs.MARSH,), takes_all=True, from_below=crossing.climb[-1:] == (1,))
        return _with_mines(marsh, crossing)
    charges = [
        *_with_levels(_terrain(crossing, ground), crossing, conditions),
        *_hexside(crossing),
        *_weather_underfoot(crossing, ground, conditions),
        *_weather_on_levels(crossing, conditions),
    ]
    soaks = Terrain.DEEP_STREAM in ground and not crossing.road
    hindered = crossing.smoke or crossing.roadblock or crossing.wire or crossing.enters_mines or crossing.leaves_mines
    bonus = road_bonus_of_step(crossing.road, bool(hindered), conditions)
    road_rate = crossing.road if Terrain.BRIDGE not in ground else None
    price = _with_mines(_sum(charges), crossing)
    return price._replace(road_bonus=bonus, soaks=soaks, road_rate=road_rate, in_shellholes=crossing.in_shellholes)


def covered_price(crossing: Crossing, conditions: Conditions) -> Price | None:
    """The dearer price that buys cover: that of shellholes (B2.4), or of woods or a building on a road (A4.132)."""
    if not conditions.rules.cover_at_a_price or len(crossing.ground) != 1:
        return None
    if crossing.indoors or crossing.ground == (Terrain.WOODS,):
        if crossing.road not in PAVED_OR_DIRT:
            return None
        covered = entry_price(crossing._replace(road=None), conditions)
    elif crossing.ground == (Terrain.SHELLHOLES,):
        covered = entry_price(crossing._replace(road=None, in_shellholes=True), conditions)
    else:
        return None
    return covered if covered.mf > entry_price(crossing, conditions).mf else None


def trench_price(crossing: Crossing, conditions: Conditions) -> Price:
    """The price from one trench to the next, which knows only smoke and levels (B27.54)."""
    ground = [costs.TRENCH, costs.SMOKE] if crossing.smoke else [costs.TRENCH]
    return _sum(_with_levels(ground, crossing, conditions))._replace(entrenched=True, along_trench=True)


def stairs_price(smoke: bool) -> Price:
    if smoke:
        return _sum([costs.STAIRS, costs.SMOKE])
    return _sum([costs.STAIRS])._replace(road_bonus=RoadBonus.KEEPS)


@lru_cache(_REMEMBERED_PRICES)
def obstacle_price(crossing: Crossing, conditions: Conditions) -> Price:
    """The price of entering an obstacle from bypass. Its hex's level, smoke and weather are paid for."""
    ground = _ground(crossing, conditions)
    return _sum(_terrain(crossing, ground)) if Terrain.MARSH not in ground else entry_price(crossing, conditions)


@lru_cache(_REMEMBERED_PRICES)
def lane_price(crossing: Crossing, lanes: tuple[Rim, ...], conditions: Conditions) -> Price:
    """The price of the last of `lanes`, the hexsides bypassed so far in the hex that `crossing` entered."""
    underfoot = _lane_crossing(crossing, lanes[-1])
    ground = _ground(underfoot, conditions)
    weather = _weather_underfoot(underfoot, ground, conditions)
    if len(lanes) == 1:
        first, *rest = _terrain(underfoot, ground)
        terrain = [Charge(first.mf, f"bypass in {first.reason}", costs.BYPASS_RULE), *rest]
        levels = _with_levels(terrain, underfoot, conditions)
        charges = [*levels, *_hexside(crossing), *weather, *_weather_on_levels(underfoot, conditions)]
        return _with_mines(_sum(charges), crossing)
    if conditions.rules.bypass_doubles:
        mf = _bypass_mf(crossing, lanes, conditions) - _bypass_mf(crossing, lanes[:-1], conditions)
    else:
        mf = _terrain(underfoot, ground)[0].mf
    reason = f"{_ORDINALS[min(len(lanes), len(_ORDINALS)) - 1]} hexside of the bypass"
    if conditions.rules.bypass_doubles and len(lanes) == costs.BYPASS_CHEAP_HEXSIDES + 1:
        reason += ", which doubles it"
    elif not mf:
        reason += ", at no further cost"
    elif lanes[-1] is Rim.WOODS:
        reason += ", in woods"
    return _sum([Charge(mf, reason, costs.BYPASS_RULE), *weather])


def _bypass_mf(crossing: Crossing, lanes: tuple[Rim, ...], conditions: Conditions) -> float:
    """The whole bypass of one hex, before hexside and weather: its dearest ground sets the price."""
    dearest = _lane_crossing(crossing, Rim.WOODS if Rim.WOODS in lanes else Rim.CLEAR)
    once = _sum(_with_levels(_terrain(dearest, _ground(dearest, conditions)), dearest, conditions)).mf
    return once * (costs.BYPASS_LONG_FACTOR if len(lanes) > costs.BYPASS_CHEAP_HEXSIDES else 1)


def _lane_crossing(crossing: Crossing, lane: Rim) -> Crossing:
    ground = Terrain.WOODS if lane is Rim.WOODS else Terrain.OPEN
    return crossing._replace(ground=(ground,), indoors=None, road=None)


def _ground(crossing: Crossing, conditions: Conditions) -> dict[Terrain, str]:
    """The terrain that counts today, each with its note. Light cover yields to a building or a depression."""
    ground = dict(map(conditions.acts_as, crossing.ground))
    if crossing.indoors or len(ground) > 1:
        counts = costs.CUMULATIVE | {Terrain.MARSH}
        covers = list(ground)[-1:]
        return {kind: note for kind, note in ground.items() if kind not in covers or kind in counts}
    return ground


def _terrain(crossing: Crossing, ground: dict[Terrain, str]) -> list[Charge]:
    if crossing.in_shellholes:
        charges = [costs.SHELLHOLE_COVER]
    elif crossing.road and Terrain.BRIDGE not in ground:
        charges = [costs.ROADS[crossing.road]]
    else:
        charges = [crossing.indoors] if crossing.indoors else []
        for kind, note in ground.items():
            charges.append(costs.TERRAIN[kind]._replace(reason=note) if note else costs.TERRAIN[kind])
    return [*charges, costs.SMOKE] if crossing.smoke else charges


def _with_levels(terrain: list[Charge], crossing: Crossing, conditions: Conditions) -> list[Charge]:
    climb, rules = _levels_paid(crossing, conditions), conditions.rules
    charges = list(terrain)
    if climb[-1:] == (1,):
        if rules.uphill_doubles:
            extra = _sum(terrain).mf * (costs.UPHILL_FACTOR - 1)
            charges.append(Charge(extra, "uphill, which doubles it", costs.UPHILL.rule))
        else:
            charges.append(costs.UPHILL._replace(mf=costs.UPHILL.mf * len(climb)))
    if rules.abrupt_levels:
        charges += [costs.LEVEL_PASSED_UP if way > 0 else costs.LEVEL_PASSED_DOWN for way in climb[:-1]]
    return charges


def _levels_paid(crossing: Crossing, conditions: Conditions) -> tuple[int, ...]:
    """Rules without abrupt levels know no dips or ridges, only the difference between two hexes."""
    if conditions.rules.abrupt_levels:
        return crossing.climb
    rise = sum(crossing.climb)
    return (1 if rise > 0 else -1,) * abs(rise)


def _with_mines(price: Price, crossing: Crossing) -> Price:
    return price._replace(enters_mines=crossing.enters_mines, leaves_mines=crossing.leaves_mines)


def _hexside(crossing: Crossing) -> list[Charge]:
    if crossing.roadblock and crossing.barrier is not Barrier.BOCAGE:
        return [costs.ROADBLOCK]
    return [costs.BARRIERS[crossing.barrier]] if crossing.barrier in costs.BARRIERS else []


def _weather_underfoot(crossing: Crossing, ground: dict[Terrain, str], conditions: Conditions) -> list[Charge]:
    charges = []
    bare = not crossing.indoors and costs.MUDDY.issuperset(ground)
    muddy = crossing.road is Road.DIRT or (bare and crossing.road is not Road.PAVED)
    if muddy and Weather.MUD in conditions.weather:
        charges.append(costs.MUD)
    sheltered = crossing.indoors or not costs.SHELTERED_FROM_SNOW.isdisjoint(ground)
    if not sheltered and Weather.DEEP_SNOW in conditions.weather:
        charges.append(costs.DEEP_SNOW)
    return charges


def _weather_on_levels(crossing: Crossing, conditions: Conditions) -> list[Charge]:
    levels = len(_levels_paid(crossing, conditions))
    each = [costs.SNOW_PER_LEVEL] if conditions.snow else []
    if Weather.RAIN in conditions.weather and crossing.road is not Road.PAVED:
        each.append(costs.RAIN_PER_LEVEL)
    return [charge._replace(mf=charge.mf * levels) for charge in each if levels]


def _sum(charges: Iterable[Charge]) -> Price:
    parts = tuple(charges)
    return Price(sum(charge.mf for charge in parts), parts)
