"""The board file: one board, by its printed hex names."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from rules.asl.map.hexes import Grid, parse_printed
from rules.asl.map.terrain import TERRAIN_NAMES, Barrier, Material, Road, Terrain
from rules.errors import InputError
from rules.models import ENTRIES, Line, Stored, Typed, Words, keyed_by, one_of
from rules.names import choose, quote

MOST_COLUMNS = 104
MOST_ROWS = 60
LOWEST_LEVEL, HIGHEST_LEVEL = -9, 20
MOST_FLOORS = 9

Level = Annotated[int, Field(ge=LOWEST_LEVEL, le=HIGHEST_LEVEL)]
MaterialName = Annotated[Material, one_of(Material, "material", wood=Material.WOODEN)]
Floors = Annotated[int, Field(ge=0, le=MOST_FLOORS)]


def _level_key(key: str) -> int:
    try:
        return int(key.strip().replace("−", "-").replace("–", "-"))
    except ValueError:
        raise InputError(f"{quote(key)} is not a level; write a whole number such as 1 or -1") from None


def _chains(value: Any) -> Any:
    """One road may be typed as a flat list of hexes."""
    if value is None or isinstance(value, str):
        return [value] if value else []
    flat = isinstance(value, list) and all(isinstance(item, str) and len(item.split()) == 1 for item in value)
    return [value] if flat and value and not any("," in item for item in value) else value


ByLevel = Annotated[dict[Level, Words], keyed_by(_level_key)]
ByTerrain = Annotated[dict[Terrain, Words], keyed_by(lambda key: choose(key, TERRAIN_NAMES, "terrain"))]
ByBarrier = Annotated[dict[Barrier, Words], keyed_by(lambda key: choose(key, {b: b for b in Barrier}, "hexside"))]
ByRoad = Annotated[
    dict[Road, Annotated[tuple[Words, ...], BeforeValidator(_chains)]],
    keyed_by(lambda key: choose(key, {road: road for road in Road}, "road")),
]


class Building(Typed):
    """One building. Without `floors`, its size and its marked stairs give the upper floors."""

    material: MaterialName
    hexes: Annotated[Words, Field(min_length=1)]
    floors: Floors | None = None
    floors_in: dict[str, Floors] = Field(default={}, description="hexes that differ from the rest")
    material_in: dict[str, MaterialName] = Field(default={}, description="hexes that differ from the rest")
    stairs: Words | None = None
    gaps: Words = Field(default=(), description="hexsides between two of its hexes that it does not cross")
    factory: Words = ()
    marketplace: Words = ()


class Board(Stored):
    """A board as it is stored. `from_file.lay_out` checks the hex names and lays it out."""

    name: Line = ""
    source: Line = ""
    columns: Annotated[int, Field(ge=1, le=MOST_COLUMNS)]
    rows: Annotated[int, Field(ge=1, le=MOST_ROWS)]
    first_hex: str = "A1"
    terrain: ByTerrain = {}
    levels: ByLevel = {}
    roads: ByRoad = {}
    hexsides: ByBarrier = {}
    buildings: Annotated[tuple[Building, ...], ENTRIES] = ()
    bypass: dict[str, Words] = {}
    bypass_in_woods: dict[str, Words] = {}
    bypass_in_doubt: dict[str, Words] = {}
    hexside_levels: ByLevel = {}
    under_bridges: ByLevel = {}
    slopes: Words = ()
    unmodelled: dict[Line, Words] = {}

    @property
    def grid(self) -> Grid:
        return Grid(self.columns, self.rows, *parse_printed(self.first_hex))

    @model_validator(mode="after")
    def _check_first_hex(self) -> Self:
        grid = self.grid
        if grid.first_column + grid.columns > MOST_COLUMNS or not 1 <= grid.first_number <= MOST_ROWS:
            raise InputError(f"first_hex {quote(self.first_hex)} leaves some hexes without a name")
        return self
