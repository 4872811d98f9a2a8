"""How far a stack can go: each hex shaded and numbered by the first turn that reaches it, and hatched for CX."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from math import hypot
from typing import NamedTuple

from planner.asl.answers import Reach
from rules.asl.map.geometry import centre
from rules.asl.map.hexes import DIRECTIONS, Hex, Lane, Location
from rules.asl.map.map import Map
from ui.draw.asl.answers import circle_at, cx_hatching, lettering, turn_colour
from ui.draw.asl.geometry import border, hexagon, map_size
from ui.draw.svg import Markup, Point, tag

_TINT = "#1e90ff"  # any warm tint would turn open ground the brown of a hill
_FONT_SIZE, _LETTER_WIDTH, _GAP = 13, 9.5, 6
_BELOW_CENTRE, _ABOVE_CENTRE = 20, 9
_PATCH_PX = 260


class _Number(NamedTuple):
    middle: Point
    half_width: float
    markup: Markup

    def touches(self, place: Location | Lane) -> bool:
        """Whether it would be read as part of the figure in the circle of a step to this place."""
        (x, y), radius = circle_at(place)
        across, down = abs(x - self.middle[0]) - self.half_width, abs(y - self.middle[1]) - 0.6 * _FONT_SIZE
        return hypot(max(across, 0), max(down, 0)) < radius + _GAP


def draw_reach(area: Map, reach: Reach, steps: Iterable[Location | Lane] = ()) -> list[Markup]:
    """The shading, and then the numbers patch by patch, so that a page redraws only the patches that change.

    A number that would touch the circle of one of the `steps` is left out.
    """
    outcomes = tuple((name, outcome.turns, outcome.cx_turns) for name, outcome in reach.hexes.items())
    shading, numbers = _drawn(area, outcomes)
    hidden = {hex for step in steps for hex in _around(step.hex) if hex in numbers and numbers[hex].touches(step)}
    patches: dict[tuple[float, float], list[Markup]] = defaultdict(list)
    for hex, number in numbers.items():
        x, y = number.middle
        patches[x // _PATCH_PX, y // _PATCH_PX].append(Markup() if hex in hidden else number.markup)
    return [shading, *(tag("g", lettering(texts, _FONT_SIZE), class_="reach-numbers") for texts in patches.values())]


def _around(hex: Hex) -> list[Hex]:
    return [hex, *map(hex.neighbour, DIRECTIONS)]


@lru_cache(8)
def _drawn(area: Map, outcomes: tuple[tuple[str, int, int], ...]) -> tuple[Markup, dict[Hex, _Number]]:
    best: dict[Hex, tuple[int, int]] = {}
    for name, turns, cx_turns in outcomes:
        hex = area.location(name).hex
        best[hex] = min(best.get(hex, (turns, cx_turns)), (turns, cx_turns))
    layers = [cx_hatching()]
    for turn in sorted({turns for turns, _ in best.values()} - {0}, reverse=True):
        shaded = "".join(hexagon(hex) for hex, (turns, _) in best.items() if turns == turn)
        layers.append(tag("path", d=shaded, fill=_TINT, opacity=0.17 / turn, data_turn=turn))
        layers.append(border({hex for hex, (turns, _) in best.items() if turns <= turn}, turn_colour(turn), 3))
    layers.append(tag("path", d="".join(hexagon(hex) for hex, (_, cx) in best.items() if cx), fill="url(#cx)"))
    size = map_size(area)
    numbers = {
        hex: _number(hex, f"{turns} CX" if cx else str(turns), size) for hex, (turns, cx) in best.items() if turns
    }
    return tag("g", layers, class_="reach", clip_path="url(#boards)"), numbers


def _number(hex: Hex, text: str, size: tuple[float, float]) -> _Number:
    """It stands at the foot of its hex, and stays on the map where that is half a hex."""
    (x, y), half_width = centre(hex), len(text) * _LETTER_WIDTH / 2
    x = min(max(x, half_width + 2), size[0] - half_width - 2)
    y += _BELOW_CENTRE if y + _BELOW_CENTRE < size[1] else -_ABOVE_CENTRE
    return _Number((x, y), half_width, tag("text", text, x=x, y=y + 0.36 * _FONT_SIZE))
