"""The chance of arriving in each hex within reach, and a route that the player has drawn himself."""

from collections import defaultdict
from collections.abc import Iterable

from planner.asl.answers import Reach, Route
from rules.asl.map.geometry import centre
from rules.asl.map.hexes import Hex, Lane, Location
from rules.asl.map.map import Map
from ui.draw.asl.answers import Leg, draw_route, lettering
from ui.draw.asl.fire import brief_percent
from ui.draw.asl.geometry import border, hexagon
from ui.draw.svg import INK, Markup, tag

ODDS_KEY = "Numbers: the best chance of arriving there. The darker a hex, the worse its chance."
OWN_ROUTE_KEY = "The black line is your own route."
#: The least chance of each shade, with its colour and opacity. They grow darker, so no colour vision is needed.
_SHADES = (
    (0.9, "#ffffff", 0.3),
    (0.7, "#ffe066", 0.35),
    (0.45, "#f08c00", 0.4),
    (0.2, "#c92a2a", 0.48),
    (0.0, "#4a0012", 0.58),
)


def draw_odds(area: Map, reach: Reach, steps: Iterable[Location | Lane] = ()) -> list[Markup]:
    """The shading, and then the numbers. A hex shows its best floor, and no number where one of the `steps` is."""
    chances: dict[Hex, float] = {}
    for name, chance in reach.arrives.items():
        if reach.hexes[name].turns:
            hex = area.location(name).hex
            chances[hex] = max(chance, chances.get(hex, 0))
    shaded = defaultdict(list)
    for hex, chance in chances.items():
        shaded[next(shade for shade in _SHADES if chance >= shade[0])].append(hexagon(hex))
    tints = (
        tag("path", d="".join(hexes), fill=colour, opacity=opacity) for (_, colour, opacity), hexes in shaded.items()
    )
    passed = {step.hex for step in steps}
    numbers = [_number(area, hex, chance) for hex, chance in chances.items() if hex not in passed]
    return [
        tag("g", tints, border(chances, INK, 3), class_="odds", clip_path="url(#boards)"),
        tag("g", lettering(numbers, 15), class_="odds-numbers"),
    ]


def _number(area: Map, hex: Hex, chance: float) -> Markup:
    """It stands low in its hex, or in that half of a half hex which is on the map."""
    (x, y), edges = centre(hex), area.edges_at(hex) if area.is_half_hex(hex) else []
    if "west" in edges or "east" in edges:
        x, y = x + (19 if "west" in edges else -19), y + 5
    else:
        y += -6 if "south" in edges else 25
    return tag("text", brief_percent(chance), x=x, y=y)


def draw_own_route(area: Map, route: Route) -> Markup:
    """It lies a little to one side, so that it can be seen where ours takes the same hexes."""
    legs = [Leg(turn.steps, turn.advance, f"Yours {turn.turn}", INK) for turn in route.plan]
    return tag("g", draw_route(area, route.start, legs, with_mf=False), class_="own", transform="translate(9 9)")
