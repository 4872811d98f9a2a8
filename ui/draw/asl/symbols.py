"""The small pictures that our own boards are made of. Each terrain has a texture as well as a colour."""

import math
import random
from collections.abc import Iterator
from functools import cache

from rules.asl.terrain import Terrain
from ui.draw.asl.geometry import DY
from ui.draw.svg import Markup, Point, joined, line_path, tag

VARIANTS = 3
FACTORY_ROOF = "factory-roof"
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
            tag("path", d=mark, stroke=ink, stroke_width=1, fill="none", stroke_linecap="round"),
            id=pattern_id(terrain),
            width=12,
            height=12,
            patternUnits="userSpaceOnUse",
            patternTransform="rotate(-30)" if terrain is Terrain.GRAIN else None,
        )
        for terrain, (colour, mark, ink) in PATCHES.items()
    )
    painters = {
        Terrain.WOODS: _woods,
        "woods-arm": _woods_arm,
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
    bays = (
        tag("rect", y=y, width=14, height=14 - y, fill=fill)
        for y, fill in ((0, "#8b8d94"), (7, "#6f7179"), (11, "#cfdfea"))
    )
    roof = tag("pattern", bays, id=FACTORY_ROOF, width=14, height=14, patternUnits="userSpaceOnUse")
    return joined(patterns, roof, symbols)


def _ring(rng: random.Random, count: int, radius: float, jitter: float = 2) -> list[Point]:
    start = rng.uniform(0, math.tau)
    angles = (start + math.tau * step / count for step in range(count))
    return [
        (math.cos(a) * radius + rng.uniform(-jitter, jitter), math.sin(a) * radius + rng.uniform(-jitter, jitter))
        for a in angles
    ]


def _trees(rng: random.Random, spots: list[Point], radius: float, greens: tuple[str, ...]) -> Iterator[Markup]:
    crowns = [(x, y, radius * rng.uniform(0.85, 1.15)) for x, y in sorted(spots, key=lambda spot: spot[1])]
    for x, y, r in crowns:
        yield tag("circle", cx=x, cy=y, r=r + 0.9, fill="#23401f")
    for x, y, r in crowns:
        yield tag("circle", cx=x, cy=y, r=r, fill=rng.choice(greens))
        yield tag("circle", cx=x - r / 4, cy=y - r / 4, r=r / 2, fill="#fff", opacity=0.12)


_FOREST = ("#3f6b35", "#47763b", "#386130")


def _woods(rng: random.Random) -> Iterator[Markup]:
    return _trees(rng, [*_ring(rng, 9, 18, 1.5), *_ring(rng, 4, 7)], 8, _FOREST)


def _woods_arm(rng: random.Random) -> Iterator[Markup]:
    """Trees that reach the north hexside."""
    return _trees(rng, [(x + rng.uniform(-2, 2), -DY / 2 + rng.uniform(3, 6)) for x in (-10, 0, 10)], 7.5, _FOREST)


def _orchard(rng: random.Random) -> Iterator[Markup]:
    return _trees(rng, [(x, y) for x in (-12, 12) for y in (-10, 13)], 6.5, ("#5f9444", "#6b9f4b"))


def _crag(rng: random.Random) -> Iterator[Markup]:
    for x, y in sorted(_ring(rng, 5, 16, 3), key=lambda spot: spot[1]):
        top, foot = (x + rng.uniform(-2, 2), y - rng.uniform(7, 10)), (x + 1, y + 6)
        yield tag(
            "path", d=line_path([(x - 8, y + 5), top, (x + 8, y + 5), foot], True), fill="#c4bfb6", stroke="#4c4740"
        )
        yield tag("path", d=line_path([top, (x + 8, y + 5), foot], True), fill="#7d776e")


def _shellholes(rng: random.Random) -> Iterator[Markup]:
    for x, y in _ring(rng, 5, 16, 4):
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
    yield tag("path", d=line_path(_ring(rng, 11, 23, 3), True), fill="#a8a196")
    for x, y in [*_ring(rng, 10, 18, 4), *_ring(rng, 6, 8, 4)]:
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
    for x in (-21, 2):
        for y in (-15, -11, -7, 5, 9, 13):
            length = rng.uniform(15, 19)
            yield tag(
                "rect", x=x, y=y, width=length, height=3.4, rx=1.5, fill="#c99a5b", stroke="#5f4222", stroke_width=0.7
            )
