"""What it costs to enter each terrain, with the rulebook section. `prices` adds these up for a step."""

from rules.asl.map.terrain import Barrier, Road, Terrain
from rules.asl.mf import Charge

# Terrain. Marsh takes the whole allowance and water cannot be entered, so neither has a price here.
TERRAIN = {
    Terrain.OPEN: Charge(1, "open ground", "A4.13"),
    Terrain.ORCHARD: Charge(1, "orchard", "B14.4"),
    Terrain.GRAVEYARD: Charge(1, "graveyard", "B18.4"),
    Terrain.SHELLHOLES: Charge(1, "shellholes", "B2.4"),
    Terrain.RUNWAY: Charge(1, "runway", "B7"),
    Terrain.BRIDGE: Charge(1, "bridge", "B6.4"),
    Terrain.GRAIN: Charge(1.5, "grain", "B15.4"),
    Terrain.WOODS: Charge(2, "woods", "B13.4"),
    Terrain.BRUSH: Charge(2, "brush", "B12.4"),
    Terrain.CRAG: Charge(2, "crag", "B17.4"),
    Terrain.LUMBERYARD: Charge(2, "lumberyard", "B23.211"),
    Terrain.GULLY: Charge(2, "gully", "B19.4"),
    Terrain.DRY_STREAM: Charge(2, "dry stream", "B20.41"),
    Terrain.SUNKEN_ROAD: Charge(2, "sunken road from the side", "B4.4"),
    Terrain.RUBBLE: Charge(3, "rubble", "B24.4"),
    Terrain.STREAM: Charge(3, "shallow stream", "B20.42"),
    Terrain.DEEP_STREAM: Charge(4, "deep stream", "B20.43"),
}
MARSH = Charge(0, "marsh takes all MF", "B16.4")
ROADS = {
    Road.PAVED: Charge(1, "paved road", "A4.132"),
    Road.DIRT: Charge(1, "dirt road", "A4.132"),
    Road.PATH: Charge(1, "path", "B13.6"),
}
BUILDING = Charge(2, "building", "B23.4")
STAIRS = Charge(1, "stairs", "B23.4")
FACTORY = Charge(1, "inside a factory", "B23.742")
ROWHOUSE = Charge(3, "round a rowhouse wall", "B23.71")
SMOKE = Charge(1, "smoke", "A24.7")
#: Cover whose price is added to that of a building or a depression in the same hex (A2.4).
CUMULATIVE = frozenset({Terrain.WOODS, Terrain.BRUSH, Terrain.CRAG, Terrain.LUMBERYARD, Terrain.RUBBLE})

# Levels and hexsides
UPHILL_FACTOR = 2
UPHILL = Charge(1, "uphill", "B10.4")
LEVEL_PASSED_UP = Charge(2, "for a level climbed on the way", "B10.51")
LEVEL_PASSED_DOWN = Charge(1, "for a level dropped on the way", "B10.51")
BARRIERS = {
    Barrier.WALL: Charge(1, "wall", "B9.4"),
    Barrier.HEDGE: Charge(1, "hedge", "B9.4"),
    Barrier.BOCAGE: Charge(2, "bocage", "B9.54"),
}

# Counters, and cover that is paid for
ENTRENCHMENT = Charge(1, "into or out of a foxhole", "B27.4")
TRENCH = Charge(1, "along the trench", "B27.54")
WIRE = Charge(0, "off the wire", "B26.4")  # as many MF as the roll
ROADBLOCK = Charge(1, "roadblock", "B29.4")
SHELLHOLE_COVER = Charge(2, "down in the shellholes", "B2.4")
LEAVING_FROM_BYPASS = Charge(1, "off the map from bypass", "A2.6")

# Weather
MUD = Charge(0.5, "mud", "E3.64")
RAIN_PER_LEVEL = Charge(1, "rain on a change of level", "E3.54")
SNOW_PER_LEVEL = Charge(1, "snow on a change of level", "E3.723")
DEEP_SNOW = Charge(0.5, "deep snow", "E3.733")
MUDDY = frozenset({Terrain.OPEN, Terrain.SHELLHOLES, Terrain.GULLY, Terrain.DRY_STREAM, Terrain.SUNKEN_ROAD})
SHELTERED_FROM_SNOW = frozenset({Terrain.WOODS, Terrain.RUBBLE})

# Bypass
BYPASS_RULE = "A4.31"
BYPASS_CHEAP_HEXSIDES = 2
BYPASS_LONG_FACTOR = 2
