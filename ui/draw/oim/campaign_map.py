"""The campaign's map without its forces: hexes, towns and places."""

import math
from collections.abc import Iterator

from planner.oim.translations import Language
from rules.oim.campaign.hexes import CampaignMap, Hex
from rules.phrases import named, phrase
from rules.prose import shortened
from ui.draw.svg import Markup, Point, joined, line_path, tag

RADIUS = 50
MARGIN = 22
INK, PAPER, LAND, ROCK = "#26221b", "#faf6ea", "#efe6c9", "#a39c8b"
_APART = RADIUS * math.sqrt(3)


def centre(area: CampaignMap, hex: Hex) -> Point:
    line, place = hex if area.layout.in_columns else reversed(hex)
    across = MARGIN + RADIUS * (1.5 * line - 0.5)
    along = MARGIN + _APART * (place if area.layout.shifts(line) else place - 0.5)
    return (across, along) if area.layout.in_columns else (along, across)


def map_size(area: CampaignMap) -> Point:
    lines, places = (area.columns, area.rows) if area.layout.in_columns else (area.rows, area.columns)
    across, along = 2 * MARGIN + RADIUS * (1.5 * lines + 0.5), 2 * MARGIN + _APART * (places + 0.5)
    return (across, along) if area.layout.in_columns else (along, across)


def outline(area: CampaignMap, hex: Hex, inset: float = 0) -> str:
    x, y = centre(area, hex)
    first_corner = 0 if area.layout.in_columns else 30
    angles = (math.radians(60 * corner + first_corner) for corner in range(6))
    return line_path([(x + (RADIUS - inset) * math.cos(a), y + (RADIUS - inset) * math.sin(a)) for a in angles], True)


def lettering(text: str, at: Point, size: float, fill: str = INK, halo: str | None = LAND, weight: int = 600) -> Markup:
    edge = {"stroke": halo, "stroke_width": "3", "paint_order": "stroke", "stroke_linejoin": "round"} if halo else {}
    return tag(
        "text", text, x=at[0], y=at[1], font_size=size, fill=fill, font_weight=weight, text_anchor="middle", **edge
    )


def draw_land(area: CampaignMap, language: Language) -> Markup:
    """Each hex carries its number, for the page's clicks."""
    width, height = map_size(area)
    closed = set(area.impassable)
    hexes = (
        tag(
            "path",
            tag("title", language.say(phrase("{hex}, impassable", hex=hex) if hex in closed else area.title(hex))),
            d=outline(area, hex),
            fill=ROCK if hex in closed else LAND,
            data_hex=str(hex),
        )
        for hex in area.hexes
    )
    return joined(
        tag("rect", width=width, height=height, fill=PAPER, rx=8),
        tag("g", hexes, stroke="#b3a57c", stroke_width=1.2, class_="hexes"),
        tag("g", _symbols(area), pointer_events="none"),
    )


def draw_names(area: CampaignMap, language: Language) -> Markup:
    """These lie above routes and rings, so that they can always be read."""
    closed = set(area.impassable)
    numbers = (
        lettering(str(hex), _from_centre(area, hex, -28), 13, "#4f4630", ROCK if hex in closed else LAND, 400)
        for hex in area.hexes
    )
    names = (
        lettering(
            shortened(language.say(named(name)), 14),
            _from_centre(area, hex, 35),
            15 if name in area.towns else 13,
            weight=700,
        )
        for name, hex in area.names.items()
    )
    return tag("g", numbers, names, pointer_events="none")


def _symbols(area: CampaignMap) -> Iterator[Markup]:
    for hex in area.impassable:
        x, y = centre(area, hex)
        yield tag("path", d=f"M{x - 26:.1f},{y + 18:.1f}l16,-28l10,16l9,-12l17,24Z", fill="#6f695b")
    for hex in area.towns.values():
        x, y = centre(area, hex)
        yield tag("path", d=outline(area, hex, 4), fill="#e3cf94", stroke=INK, stroke_width=2.5)
        yield tag("path", d=f"M{x - 20:.1f},{y + 16:.1f}v-30h8v7h8v-7h8v7h8v-7h8v30h-15v-12h-10v12Z", fill="#5d5138")
    for hex in area.places.values():
        x, y = centre(area, hex)
        yield tag("path", d=f"M{x - 8:.1f},{y + 12:.1f}v-12l8,-8l8,8v12Z", fill="#8a7c5a")


def _from_centre(area: CampaignMap, hex: Hex, down: float) -> Point:
    x, y = centre(area, hex)
    return x, y + down * (1 if area.layout.in_columns else 0.92)
