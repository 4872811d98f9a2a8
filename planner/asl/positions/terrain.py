"""Correcting the terrain of a hex or a hexside. A scenario goes in, and its changed fields come out."""

from collections.abc import Sequence
from typing import Any

from planner.asl.positions.stacks import Fields
from rules.asl.boards.changes import BUILDINGS
from rules.asl.map.hexes import Hex, Lane, opposite
from rules.asl.map.map import Map
from rules.asl.map.terrain import Terrain
from rules.asl.scenario import Scenario


def hexside_name(area: Map, hex: Hex, side: int) -> str:
    """The one name that a hexside has, from whichever of its hexes it is seen."""
    other = hex.neighbour(side)
    return area.name(Lane(other, opposite(side)) if other in area.cells and other < hex else Lane(hex, side))


def corrected(scenario: Scenario, kind: str, name: str, **values: Any) -> Fields:
    """Change one of the `hexes` or `hexsides`, keeping what was changed there before."""
    changes = scenario.changes.model_dump(exclude_defaults=True)
    entry = changes.setdefault(kind, {}).setdefault(name, {})
    if "terrain" in values and BUILDINGS.keys().isdisjoint(values["terrain"]):
        entry.pop("floors", None)
        entry.pop("stairs", None)
    if "terrain" in values:  # the lanes ran round the old terrain
        entry.pop("bypass", None)
    entry.update(values)
    return {"changes": changes}


def newest_wins(chosen: Sequence[str], held: Sequence[str]) -> list[str]:
    """The terrain of a hex that `held` some. Brush replaces grain, and rubble a building; a gully is added."""
    added = [name for name in chosen if name not in held]
    return [name for name in chosen if name in added or all(_can_share(name, new) for new in added)]


def _can_share(one: str, other: str) -> bool:
    """A building stands in the place of any cover but woods."""
    slots = {"cover" if name in BUILDINGS else Terrain(name).slot for name in (one, other)}
    return len(slots) == 2 or (Terrain.WOODS in (one, other) and (one in BUILDINGS or other in BUILDINGS))


def uncorrected(scenario: Scenario, area: Map, hex: Hex) -> Fields:
    """Put a hex and its hexsides back as the board has them."""
    names = {area.name(hex), *(hexside_name(area, hex, side) for side in range(6))}
    changes = scenario.changes.model_dump(exclude_defaults=True, exclude={"hexes": names, "hexsides": names})
    return {"changes": changes}
