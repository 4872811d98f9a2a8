"""Answers, drawn over the map. Nothing here depends on colour alone."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from planner.asl.answers import Step, TurnPlan
from planner.asl.special_moves.answers import Impulse, Move
from rules.asl.map.geometry import centre, corner, side_middle
from rules.asl.map.hexes import Hex, Lane, Location, OffMap
from rules.asl.map.map import Map
from rules.asl.mf import mf_text
from rules.asl.special_moves.assault_dash import ASSAULT, DASH
from ui.draw.asl.geometry import hexagon
from ui.draw.svg import INK, PAPER, Markup, Point, badge, between, centred, joined, line_path, stroke, tag

#: Every use of these has the turn's number beside it.
TURN_COLOURS = ("#0072b2", "#a02c8f", "#d55e00", "#007a5a", "#333333")
_LANE = 0.87  # of the way from a hex's centre to its rim
_STEP_RADIUS, _BYPASS_RADIUS = 15, 10
_MANNERS: dict[str | None, str] = {ASSAULT.title: " assault", DASH.title: " Dash"}


class Leg(NamedTuple):
    """One turn of a route, as far as the drawing needs it."""

    steps: tuple[Step, ...]
    advance: Step | None = None
    label: str = ""
    colour: str = ""  # by default, that of its turn


def turn_colour(turn: int) -> str:
    return TURN_COLOURS[(turn - 1) % len(TURN_COLOURS)]


def legs_of(plan: Sequence[TurnPlan]) -> list[Leg]:
    def label(turn: TurnPlan) -> str:
        return f"Turn {turn.turn}" + _MANNERS.get(turn.manner, "") + (" CX" if turn.cx else "")

    return [Leg(turn.steps, turn.advance, label(turn)) for turn in plan]


def cx_hatching() -> Markup:
    stripe = tag("path", d="M0 0v9", stroke=INK, stroke_width=1.6, opacity=0.4)
    return tag(
        "pattern", stripe, id="cx", width=9, height=9, patternUnits="userSpaceOnUse", patternTransform="rotate(45)"
    )


def draw_route(area: Map, start: str, legs: Sequence[Leg], with_mf: bool = True) -> Markup:
    """The way, with the MF so far at each step. An advance is dashed, and a flag marks each turn's end."""
    at = area.start(start)
    point: Point | None = None if isinstance(at, OffMap) else _spot(at)
    last = at.entries[0] if isinstance(at, OffMap) else at.hex
    lines, badges, flags = [], [], []
    for number, leg in enumerate(legs, 1):
        colour = leg.colour or turn_colour(number)
        for steps, dashes in ((leg.steps, None), ((leg.advance,) if leg.advance else (), "7 6")):
            points: list[Point] = []
            for step in steps:
                if leaves_map(step) and point:
                    points += [] if points else [point]
                    points.append(point := _beyond_edge(area, last, step.to.removeprefix("off:")))
                    continue
                place = area.place(step.to)
                last = place.hex
                points += [] if points else [point or _beyond_edge(area, place.hex)]
                points += _lane_ends(place, points[-1]) if isinstance(place, Lane) else [_spot(place)]
                badges.append(_badge(place, "adv" if dashes else mf_text(step.total), colour))
                point = points[-1]
            if points:
                lines.append((line_path(points), colour, dashes))
        if leg.label and point:
            flags.append((point, leg.label, colour))
    casings = (tag("path", d=path, stroke=PAPER, stroke_width=9) for path, _, _ in lines)
    strokes = (
        tag("path", d=path, stroke=colour, stroke_dasharray=dashes, stroke_linecap="butt" if dashes else None)
        for path, colour, dashes in lines
    )
    way = tag("g", casings, strokes, fill="none", stroke_width=5, stroke_linejoin="round", stroke_linecap="round")
    return tag("g", way, badges if with_mf else "", _flags(flags), class_="route")


def draw_ends(start: Location | OffMap | None, target: Location | None) -> Markup:
    """The stack at its start, and a ring round its target."""
    marks = []
    if target:
        rim = hexagon(target.hex, 0.9)
        marks += [stroke(rim, ink, width, class_="target") for ink, width in ((PAPER, 7), (INK, 3.5))]
    if isinstance(start, Location):
        x, y = _spot(start)
        counter = tag("rect", x=x - 19, y=y - 16, width=38, height=32, rx=4, fill=INK, stroke=PAPER, stroke_width=2)
        marks.append(tag("g", counter, centred("start", (x, y), 11, PAPER, bold=True), class_="start"))
    return joined(marks)


def _spot(location: Location) -> Point:
    """Floors are set off from the centre, so that a way up the stairs can be seen."""
    x, y = centre(location.hex)
    return x + 17 * location.floor, y - 13 * location.floor


def _lane_ends(lane: Lane, coming_from: Point) -> list[Point]:
    ends = [corner(lane.hex, lane.side + end, _LANE) for end in (0, 1)]
    return sorted(ends, key=lambda end: (end[0] - coming_from[0]) ** 2 + (end[1] - coming_from[1]) ** 2)


def leaves_map(step: Step) -> bool:
    return step.to.startswith("off:")


def _beyond_edge(area: Map, hex: Hex, wanted: str = "") -> Point:
    (x, y), edges = centre(hex), area.edges_at(hex)
    edge = wanted if wanted in edges else edges[0]
    dx, dy = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}[edge]
    return x + 45 * dx, y + 45 * dy


def circle_at(place: Location | Lane) -> tuple[Point, float]:
    """The middle and the radius of the circle that a route has for a step to this place."""
    if isinstance(place, Lane):
        return side_middle(place.hex, place.side, _LANE), _BYPASS_RADIUS
    return _spot(place), _STEP_RADIUS


def _badge(place: Location | Lane, text: str, colour: str) -> Markup:
    middle, radius = circle_at(place)
    return tag("g", badge(text, middle, colour, False, radius), class_="bypass" if isinstance(place, Lane) else "step")


def _flags(flags: list[tuple[Point, str, str]]) -> Iterator[Markup]:
    """Flags stand above their hexes, or below at the top of the map, and pile up where turns end together."""
    for index, (point, label, colour) in enumerate(flags):
        earlier = sum(other == point for other, _, _ in flags[:index])
        width = 16 + 8.2 * len(label)
        x, y = max(point[0], width / 2), point[1] + (29 + 22 * earlier) * (1 if point[1] < 70 else -1)
        pole = tag("path", d=line_path([between(point, (x, y), 0.45), (x, y)]), stroke=colour, stroke_width=3)
        flag = tag("rect", x=x - width / 2, y=y - 10, width=width, height=20, rx=4, stroke=PAPER, stroke_width=1.5)
        yield tag("g", pole, flag, centred(label, (x, y), 13, PAPER, bold=True), fill=colour, class_="turn-end")


def lettering(texts: Iterator[Markup] | list[Markup], size: float) -> Markup:
    halo = {"stroke": PAPER, "stroke_width": "2.5", "paint_order": "stroke"}
    return tag("g", texts, font_size=size, font_weight=700, text_anchor="middle", fill=INK, **halo)


def draw_move_ends(area: Map, answer: Move) -> Markup:
    """Every hex where the move can end, and a ring round each that it aims at."""
    ends = "".join(map(hexagon, sorted({area.location(way.to).hex for way in answer.ways})))
    colour = turn_colour(1)
    shading = tag("path", d=ends, fill=colour, fill_opacity=0.25, stroke=colour, stroke_width=2, class_="move-ends")
    return joined(shading, (draw_ends(None, area.location(target)) for target in answer.targets))


def draw_move(area: Map, answer: Move) -> Markup:
    """The first way, or every step of a wave with the number of its impulse."""
    first = [draw_route(area, answer.start, [Leg(way.plan.steps, way.plan.advance)]) for way in answer.ways[:1]]
    return joined(first, (_impulse(area, impulse) for impulse in answer.impulses))


def _impulse(area: Map, impulse: Impulse) -> Markup:
    colour, arrows, numbers = turn_colour(impulse.impulse), [], []
    for step in impulse.steps:
        origin, to = (centre(area.location(name).hex) for name in (step.start, step.to))
        tip, (x, y) = between(origin, to, 0.92), between(origin, to, 0.2 + 0.11 * (1 + impulse.impulse % 3))
        back = between(origin, to, 0.76)
        across = (to[1] - origin[1]) * 0.1, (origin[0] - to[0]) * 0.1
        barbs = [(back[0] + across[0] * side, back[1] + across[1] * side) for side in (1, -1)]
        arrows.append(line_path([between(origin, to, 0.12), tip]) + line_path([barbs[0], tip, barbs[1]]))
        numbers.append(badge(str(impulse.impulse), (x, y), colour, filled=False))
    strokes = (tag("path", d="".join(arrows), stroke=ink, stroke_width=w) for ink, w in ((PAPER, 7), (colour, 4)))
    lines = tag("g", strokes, fill="none", stroke_linecap="round", stroke_linejoin="round")
    return tag("g", lines, numbers, text_anchor="middle", class_="impulse")
