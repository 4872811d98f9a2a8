"""What the enemy means for a location: who sees it, who is next to it, and who can interdict it."""

from functools import lru_cache

from rules.asl.fire.attacks import is_open_ground
from rules.asl.fire.fire_table import normal_range
from rules.asl.map.hexes import Location
from rules.asl.sight import lines_of_sight
from rules.asl.situation import Situation


def watchers(situation: Situation, location: Location) -> frozenset[Location]:
    """The enemy locations that see this one, and so are seen from it."""
    return frozenset(enemy for enemy, seen in _views(situation).items() if location in seen)


def interdictors(situation: Situation, location: Location) -> list[Location]:
    """The enemies that have this open ground in sight and within normal range (A10.53)."""
    if not is_open_ground(situation, location):
        return []
    seeing = watchers(situation, location)
    return [
        enemy
        for enemy, stack in situation.enemies
        if enemy in seeing and enemy.hex.distance_to(location.hex) <= normal_range(stack)
    ]


def next_to(one: Location, other: Location) -> bool:
    """Whether one step joins the two: neighbouring hexes on one floor, or neighbouring floors of one hex."""
    floors_apart = abs(max(one.floor, 0) - max(other.floor, 0))
    return one.hex.distance_to(other.hex) + floors_apart <= 1


@lru_cache(8)
def _views(situation: Situation) -> dict[Location, frozenset[object]]:
    everywhere = [Location(hex, floor) for hex, cell in situation.map.cells.items() for floor in cell.floors]
    return {
        enemy: frozenset(at for at, line in lines_of_sight(situation, enemy, everywhere).items() if not line.blocked)
        for enemy, _ in situation.enemies
    }
