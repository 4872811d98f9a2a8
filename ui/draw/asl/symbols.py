"""The small pictures that our own boards are made of. Each terrain has a texture as well as a colour."""

import random
from collections.abc import Iterator
from functools import cache

from rules.asl.map.shapes import LUMBER_PX, VARIANTS, Growth, Tree, ring, trees
from rules.asl.map.terrain import Terrain
from ui.draw.svg import Markup, joined, line_path, stroke, tag

FACTORY_ROOF = "factory-roof"
_FOREST = ("#3f6b35", "#47763b", "#386130")
#: Terrain that is drawn as one patch over all its hexes: its colour, and the mark repeated on it.
PATCHES = {
    Terrain.GRAIN: ("#ecd679", "M0 3h12M0 9h12", "#c9ab45"),
    Terrain.BRUSH: ("#8fb069", "M1 4q2-4 4 0q1-2 2 0M6 10q2-4 4 0", "#456b35"),
    Terrain.MARSH: ("#7fa596", "M1 8h7M4.5 8v-4M2.5 8l-1-3M6.5 8l1-3", "#2f5d57"),
    Terrain.WATER: ("#7db8dc", "M1 6q2-2 4 0t4 0", "#b9dcf0"),
    Terrain.GRAVEYARD: ("#7f9f66", "M6 2v7M3.5 4.5h5", "#f1f0e6"),
    Terrain.RUNWAY: ("#b7b7b2", "M0 0h12M0 0v12", "#9c9c97"),
}


def pattern_id(terrain: Terrain) -> str:
    return f"patch-{terrain}"


@cache
def definitions() -> Markup:
    """Patterns for patches, and `VARIANTS` of each scattered terrain, named like `orchard-0`."""
    patterns = (
        tag(
            "pattern",
            tag("rect", width=12, height=12, fill=colour),
            stroke(mark, ink, 1, stroke_linecap="round"),
            id=pattern_id(terrain),
            width=12,
            height=12,
            patternUnits="userSpaceOnUse",
            patternTransform="rotate(-30)" if terrain is Terrain.GRAIN else None,
        )
        for terrain, (colour, mark, ink) in PATCHES.items()
    )
    painters = {
        Terrain.ORCHARD: _orchard,
        Terrain.CRAG: _crag,
        Terrain.SHELLHOLES: _shellholes,
        Terrain.RUBBLE: _rubble,
        Terrain.LUMBERYARD: _lumberyard,
    }
    symbols = (
        tag("g", paint(random.Random(f"{name}{variant}")), id=f"{name}-{variant}")
        for name, paint in painters.items()
        for variant in range(VARIANTS)
    )
    woods = (
        tag("g", _trees(random.Random(variant), trees(growth, variant), _FOREST), id=f"woods-{growth}-{variant}")
        for growth in Growth
        for variant in range(VARIANTS)
    )
    bays = (
        tag("rect", y=y, width=14, height=14 - y, fill=fill)
        for y, fill in ((0, "#8b8d94"), (7, "#6f7179"), (11, "#cfdfea"))
    )
    roof = tag("pattern", bays, id=FACTORY_ROOF, width=14, height=14, patternUnits="userSpaceOnUse")
    return joined(patterns, roof, symbols, woods)


def _trees(rng: random.Random, crowns: list[Tree], greens: tuple[str, ...]) -> Iterator[Markup]:
    for x, y, r in crowns:
        yield tag("circle", cx=x, cy=y, r=r, fill="#23401f")
    for x, y, r in sorted(crowns, key=lambda crown: crown.y):
        yield tag("circle", cx=x, cy=y, r=r - 0.9, fill=rng.choice(greens))
        yield tag("circle", cx=x - r / 4, cy=y - r / 4, r=r / 2.2, fill="#fff", opacity=0.12)


def _orchard(rng: random.Random) -> Iterator[Markup]:
    crowns = [Tree(x, y, rng.uniform(6.4, 8.4)) for x in (-12, 12) for y in (-10, 13)]
    return _trees(rng, crowns, ("#5f9444", "#6b9f4b"))


def _crag(rng: random.Random) -> Iterator[Markup]:
    for x, y in sorted(ring(rng, 5, 16, 3), key=lambda spot: spot[1]):
        top, foot = (x + rng.uniform(-2, 2), y - rng.uniform(7, 10)), (x + 1, y + 6)
        yield tag(
            "path", d=line_path([(x - 8, y + 5), top, (x + 8, y + 5), foot], True), fill="#c4bfb6", stroke="#4c4740"
        )
        yield tag("path", d=line_path([top, (x + 8, y + 5), foot], True), fill="#7d776e")


def _shellholes(rng: random.Random) -> Iterator[Markup]:
    for x, y in ring(rng, 5, 16, 4):
        radius = rng.uniform(3, 5.5)
        yield tag(
            "circle",
            cx=x,
            cy=y,
            r=radius + 1.5,
            fill="#a98a58",
            stroke="#a98a58",
            stroke_width=3,
            stroke_dasharray="1.5 2",
        )
        yield tag("circle", cx=x, cy=y, r=radius - 0.5, fill="#57422a")


def _rubble(rng: random.Random) -> Iterator[Markup]:
    yield tag("path", d=line_path(ring(rng, 11, 23, 3), True), fill="#a8a196")
    for x, y in [*ring(rng, 10, 18, 4), *ring(rng, 6, 8, 4)]:
        size, turn = rng.uniform(4, 9), f"rotate({rng.randrange(180)} {x:.0f} {y:.0f})"
        colour = rng.choice(("#77736d", "#d0ccc4", "#8f5f4a"))
        yield tag(
            "rect",
            x=x - 3,
            y=y - 2,
            width=size,
            height=4,
            fill=colour,
            stroke="#3f3c38",
            stroke_width=0.6,
            transform=turn,
        )


def _lumberyard(rng: random.Random) -> Iterator[Markup]:
    across, down = LUMBER_PX
    for x in (-across, across - 19):
        for y in (-down, 4 - down, 8 - down, down - 11.4, down - 7.4, down - 3.4):
            length = rng.uniform(15, 19)
            yield tag(
                "rect", x=x, y=y, width=length, height=3.4, rx=1.5, fill="#c99a5b", stroke="#5f4222", stroke_width=0.7
            )
