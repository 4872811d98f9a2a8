"""A special move, drawn over the map."""

from planner.asl.special_moves.answers import Impulse, Move
from rules.asl.map.geometry import centre
from rules.asl.map.map import Map
from ui.draw.asl.answers import Leg, draw_ends, draw_route, turn_colour
from ui.draw.asl.geometry import hexagon
from ui.draw.svg import PAPER, Markup, badge, between, joined, line_path, tag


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
