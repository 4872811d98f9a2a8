"""What may be marked on a battle: threat zones, lack of command, combats, lines of fire and moves."""

from collections.abc import Iterator, Mapping, Sequence
from math import dist
from typing import NamedTuple

from shapely import Polygon, box, union_all

from rules.dba.elements import PlacedElement
from rules.dba.fighting.fight import Fight
from rules.dba.play.state import Element, State
from rules.dba.play.threat_zones import ZONE_DEPTH, threatening_places, zones_of
from rules.dba.side import Role
from ui.draw.dba.deployment import COLOURS
from ui.draw.dba.frame import Frame
from ui.draw.svg import INK, LETTER_WIDTH, PAPER, Markup, Point, badge, between, centred, joined, line_path, stroke, tag

_RED = "#c1272d"
_ZONE_DASHES, _FIRE_DASHES, _GHOST_DASHES = "2 3", "6 3", "3 2"
_HEAD = 8  # an arrow head's length, in pixels


class Arrow(NamedTuple):
    """One move: its elements as they were and as they are, and its number in a list of moves."""

    before: Sequence[Element]
    after: Sequence[Element]
    lead: str = ""


class Marks(NamedTuple):
    zones: Sequence[Role] = ()  # the sides whose threat zones are shaded
    out_of_command: Sequence[Element] = ()
    combats: Sequence[Fight] = ()
    lines_of_fire: Sequence[tuple[Element, Element]] = ()  # from shooter to target
    arrows: Sequence[Arrow] = ()


def marks_under(state: State, marks: Marks, frame: Frame) -> Iterator[Markup]:
    """The threat zones, and the ground that the movers have left."""
    table = box(0, 0, frame.size, frame.size)
    for role in marks.zones:
        zones = [frame.shape(Polygon(z.corners) & table) for one in state.standing(role) for z in zones_of(one)]
        places = [Polygon(held.outline.points) for held in threatening_places(state, role.enemy)]
        zones.append(frame.shape(union_all([place.buffer(ZONE_DEPTH) for place in places]) & table))
        shade = tag("path", d="".join(zones), fill=COLOURS[role], fill_opacity=0.1)
        yield tag("g", shade, stroke("".join(zones), COLOURS[role], 0.8, _ZONE_DASHES), class_="threat-zones")
    for arrow in marks.arrows:
        for one in arrow.before:
            if not one.place:
                yield stroke(frame.path(one.base.corners, closed=True), COLOURS[one.role], 1, _GHOST_DASHES)


def marks_over(state: State, marks: Marks, shown: Mapping[str, PlacedElement], frame: Frame) -> Iterator[Markup]:
    def centre(element: Element) -> Point:
        if element.place and element.part in shown:
            return frame.at(shown[element.part].shape.centroid.coords[0])
        held = state.stronghold_of(element)
        return frame.at(held.centre if held else (element.base.cx, element.base.cy))

    for shooter, target in marks.lines_of_fire:
        start = centre(shooter) if shooter.place else frame.at(shooter.base.front)
        yield tag("g", _arrow(start, centre(target), _RED, _FIRE_DASHES, frame.px(0.3)), class_="line-of-fire")
    for arrow in marks.arrows:
        ways = [(centre(was), centre(now)) for was, now in zip(arrow.before, arrow.after, strict=True)]
        start, _ = sorted(ways)[len(ways) // 2]
        number = badge(arrow.lead, start, radius=8) if arrow.lead else ""
        yield tag("g", (_arrow(*way, INK, None, frame.px(0.25)) for way in ways), number, class_="move")
    for fight in marks.combats:
        yield _swords(frame.at(fight.second.element.base.front if fight.first.element.place else _front(fight)))
    for one in marks.out_of_command:
        yield _beyond_orders(centre(one) if one.place else frame.at(one.base.corners[2]))


def marks_legend(marks: Marks, y: float) -> Markup:
    """One line, for the marks that are drawn."""
    entries = [
        (marks.zones, "threat zone", stroke(f"M0,{y - 10}h16v12h-16z", INK, 0.8, _ZONE_DASHES)),
        (marks.out_of_command, "out of command", _beyond_orders((8, y - 4))),
        (marks.combats, "close combat", _swords((8, y - 4))),
        (marks.lines_of_fire, "shot", _arrow((0, y - 4), (18, y - 4), _RED, _FIRE_DASHES)),
        (marks.arrows, "move", _arrow((0, y - 4), (18, y - 4), INK, None)),
    ]
    parts, x = [tag("text", "★ general", y=y, font_size=12)], 76.0
    for drawn, words, sign in entries:
        if drawn:
            parts.append(tag("g", sign, tag("text", words, x=22, y=y, font_size=12), transform=f"translate({x:.0f})"))
            x += 12 * LETTER_WIDTH * len(words) + 36
    return joined(parts)


def _front(fight: Fight) -> Point:
    """Where the two meet. It is the front of the one that faces the other, since a war wagon does not turn."""
    one, other = fight.first.element.base, fight.second.element.base
    if fight.second.element.place or dist(one.front, (other.cx, other.cy)) <= dist(other.front, (one.cx, one.cy)):
        return one.front
    return other.front


def _arrow(start: Point, end: Point, colour: str, dashes: str | None, short_by: float = 0) -> Markup:
    length = dist(start, end)
    if length <= short_by + _HEAD:
        return Markup()
    tip, neck = (between(start, end, 1 - back / length) for back in (short_by, short_by + _HEAD))
    dx, dy = (tip[1] - neck[1]) * 0.45, (neck[0] - tip[0]) * 0.45
    head = line_path([tip, (neck[0] + dx, neck[1] + dy), (neck[0] - dx, neck[1] - dy)], closed=True)
    return joined(stroke(line_path([start, neck]), colour, 1.4, dashes), tag("path", d=head, fill=colour))


def _swords(at: Point) -> Markup:
    x, y = at
    disc = tag("circle", cx=x, cy=y, r=4.5, fill=PAPER, stroke=_RED, stroke_width=1.4)
    return tag("g", disc, stroke(f"M{x - 2.5:.1f},{y - 2.5:.1f}l5,5m0,-5l-5,5", _RED, 1.6), class_="combat")


def _beyond_orders(at: Point) -> Markup:
    x, y = at
    sign = tag("path", d=f"M{x:.1f},{y - 8:.1f}l8,14h-16z", fill="#ffe14d", stroke=INK)
    return tag("g", sign, centred("!", (x, y + 1), 9, bold=True), class_="out-of-command")
