"""The part of the map that stays the same from question to question: boards, artwork and hover areas."""

from base64 import b64encode
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from planner.asl.boards.opening import OpenBoard
from planner.progress import doing
from rules.asl.map.hexes import DIRECTIONS, Hex
from rules.asl.map.map import Map
from rules.asl.map.placing import Placement
from ui.draw.asl.geometry import board_box, hexagon, map_size
from ui.draw.asl.symbols import definitions
from ui.draw.asl.terrain import GROUND, draw_terrain
from ui.draw.svg import FONT, Markup, joined, stroke, tag
from ui.words.asl.terrain import describe_hex


@lru_cache(8)
@doing("Drawing the boards")
def draw_boards(area: Map, printed: Map, boards: tuple[OpenBoard, ...], as_picture: bool = False) -> Markup:
    """The boards. A VASL board shows its own artwork, except in hexes that the scenario has changed.

    Terrain `as_picture` looks the same. It spares a browser a thousand shapes each time that it draws an answer.
    """
    laid = list(zip(area.placements, boards, strict=True))
    ours = {place.to_map(hex) for place, board in laid if not board.artwork for hex in place.hexes()}
    changed = _changed_hexes(area, printed)
    boxes = [_box("rect", place) for place in area.placements]
    names = map(_board_name, area.placements if len(boards) > 1 else ())
    terrain = draw_terrain(area, ours) if ours else Markup()
    layers = [
        joined(_box("rect", place, fill=GROUND) for place in area.placements if place.crop.whole),
        _picture(area, terrain) if ours and as_picture else terrain,
        joined(_artwork(number, place, *board.artwork) for number, (place, board) in enumerate(laid) if board.artwork),
        joined(_corrections(area, changed, changed - ours)),
    ]
    return joined(
        tag("defs", definitions() if ours or changed else "", tag("clipPath", boxes, id="boards")),
        tag("g", layers, clip_path="url(#boards)"),
        tag("g", boxes, fill="none", stroke="#2b2b2b", stroke_width=1.5),
        tag("g", names, font_size=20, font_weight=700, fill="#fff", stroke="#222"),
    )


@lru_cache(8)
def draw_hover_areas(area: Map) -> Markup:
    """An unseen shape over each hex, with its name and terrain."""
    shapes = (
        tag("path", tag("title", describe_hex(area, hex)), d=hexagon(hex), data_hex=area.name(hex))
        for hex in area.cells
    )
    return tag("g", shapes, class_="hexes", fill="none", pointer_events="all", clip_path="url(#boards)")


def _changed_hexes(area: Map, printed: Map) -> set[Hex]:
    if area is printed:
        return set()
    return {
        hex
        for hex, cell in area.cells.items()
        if cell != printed.cells[hex] or any(area.sides[hex, side] != printed.sides[hex, side] for side in DIRECTIONS)
    }


def _corrections(area: Map, changed: set[Hex], on_artwork: set[Hex]) -> Iterator[Markup]:
    if on_artwork:
        # Their neighbours are drawn too, and cut away, so that hills and roads run on to the rim.
        around = {hex.neighbour(side) for hex in on_artwork for side in DIRECTIONS} & area.cells.keys()
        yield tag("clipPath", tag("path", d="".join(hexagon(hex, 1.06) for hex in sorted(on_artwork))), id="changed")
        yield tag("g", draw_terrain(area, on_artwork | around), clip_path="url(#changed)")
    if changed:
        outlines = "".join(hexagon(hex, 0.93) for hex in sorted(changed))
        yield stroke(outlines, "#b0188c", 1.6, "5 4", class_="changed")


def _box(name: str, place: Placement, **attributes: str | None) -> Markup:
    x, y, width, height = board_box(place)
    return tag(name, x=x, y=y, width=width, height=height, **attributes)


def _picture(area: Map, terrain: Markup) -> Markup:
    width, height = map_size(area)
    size: dict[str, Any] = {"width": width, "height": height, "viewBox": f"0 0 {width:.2f} {height:.2f}"}
    svg = tag("svg", tag("defs", definitions()), terrain, xmlns="http://www.w3.org/2000/svg", font_family=FONT, **size)
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return tag("image", href=source, width=width, height=height, preserveAspectRatio="none", class_="terrain")


def _artwork(number: int, place: Placement, media_type: str, image: bytes) -> Markup:
    x, y, width, height = board_box(place.uncropped)
    turn = f"rotate(180 {x + width / 2} {y + height / 2})" if place.flipped else None
    source = f"data:{media_type};base64,{b64encode(image).decode()}"
    whole = _box("image", place.uncropped, href=source, preserveAspectRatio="none", transform=turn)
    if place == place.uncropped:
        return whole
    return joined(
        tag("clipPath", _box("rect", place), id=f"crop{number}"), tag("g", whole, clip_path=f"url(#crop{number})")
    )


def _board_name(place: Placement) -> Markup:
    x, y, _, height = board_box(place)
    return tag("text", place.label, x=x + 10, y=y + height - 12, stroke_width=4, paint_order="stroke")
