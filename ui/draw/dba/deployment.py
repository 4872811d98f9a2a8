"""Two armies on the table, to scale: zones, camps, elements, command range and the swap."""

import math
from collections.abc import Iterator, Sequence

from shapely import Polygon, contains_xy, union_all

from rules.dba.battle import Battle
from rules.dba.board import Edge, Point
from rules.dba.deployment.command_range import command_ranges
from rules.dba.deployment.limits import zone_of
from rules.dba.editions import Edition
from rules.dba.elements import FORWARD, PlacedElement, base_corners, edge_of, elements_of
from rules.dba.features.feature import carried
from rules.dba.features.kinds import FeatureKind
from rules.dba.side import Place, Role
from rules.prose import capital
from ui.draw.dba.frame import Frame, label, movable
from ui.draw.svg import INK, LETTER_WIDTH, PAPER, Markup, centred, joined, stroke, tag

#: The defender is dark and the invader pale, so that they differ without colour vision and in print.
COLOURS = {Role.DEFENDER: "#12508a", Role.INVADER: "#a63d00"}
_FILLS = {Role.DEFENDER: (COLOURS[Role.DEFENDER], PAPER), Role.INVADER: ("#ffdcb0", INK)}
_GOLD, _CANVAS = "#ffc928", "#f3ead2"
_SMALLEST_GARRISON = 0.5
_BELOW_THE_NAME = 0.062  # of the board's side
_WING_DASHES, _RANGE_DOTS = "5 4", "0.1 6"
_NUMBER_GAP, _NUMBER_DISC = 0.2, 0.14


def draw_zones(battle: Battle, frame: Frame) -> Markup:
    """Where each side may deploy, and how far its general commands."""
    layers = []
    for role in Role:
        if edge := edge_of(battle, role):
            layers += [*_zones(battle, role, edge, frame), *_command_range(battle, role, frame)]
    return tag("g", layers, class_="zones", pointer_events="none")


def draw_armies(battle: Battle, frame: Frame) -> Markup:
    layers = []
    for role in Role:
        if edge := edge_of(battle, role):
            elements = shown_elements(battle, role, edge)
            others = [_element(one, elements, frame) for one in elements if one.place is not Place.LANDING]
            layers += [*draw_camp(battle, role, edge, frame), *others, *_landing_party(battle, role, frame)]
            layers += _swaps(battle, elements, role, frame)
    return joined(layers)


def army_legend(battle: Battle, y: float) -> Markup:
    """One line under the terrain's legend."""
    entries = [("★ general", None), ("zone" if battle.edition is Edition.V2 else "zone of all", "")]
    if battle.edition is Edition.V3:
        entries.append(("of Cv, LH, Cm, Mtd, Ax, Ps", _WING_DASHES))
    entries += [("command range", _RANGE_DOTS)]
    parts, x = [], 0.0
    for words, dashes in entries:
        if dashes is not None:
            parts.append(_stroke(f"M{x},{y - 4}h28", INK, dashes))
            x += 34
        parts.append(tag("text", words, x=x, y=y, font_size=12))
        x += 12 * LETTER_WIDTH * len(words) + 16
    return joined(parts)


def army_shapes(battle: Battle) -> dict[str, Polygon]:
    """Each element and camp as it is drawn, by the name that a problem gives it."""
    shapes = {f"{role}-camp": Polygon(battle.side(role).camp) for role in Role if battle.side(role).camp}
    for role in Role:
        shapes |= {
            element.part: element.shape for element in shown_elements(battle, role, edge_of(battle, role) or Edge.SOUTH)
        }
    return shapes


def shown_elements(battle: Battle, role: Role, edge: Edge) -> list[PlacedElement]:
    return as_shown(battle, elements_of(battle, role), edge)


def shown_party(battle: Battle, role: Role) -> list[PlacedElement]:
    elements = shown_elements(battle, role, edge_of(battle, role) or Edge.SOUTH)
    return [element for element in elements if element.place is Place.LANDING]


def party_part(role: Role) -> str:
    """What a landing party is called when it is dragged."""
    return f"{role}-landing"


def as_shown(battle: Battle, side: Sequence[PlacedElement], edge: Edge) -> list[PlacedElement]:
    """A side's elements, with a garrison within its walls, and a landing party on the water or where it will land."""
    elements = [element for element in side if element.place is not Place.LOST]
    for index, element in enumerate(elements):
        if element.lands_at:
            elements[index] = element._replace(front=element.lands_at[:2], facing=element.lands_at[2])
        elif element.place:
            before = sum(other.place is element.place for other in elements[:index])
            number = sum(other.place is element.place for other in elements)
            centre, facing = _anchor(battle, element.role, edge, element.place)
            depth = _SMALLEST_GARRISON if element.place is Place.LANDING else min(element.depth, _SMALLEST_GARRISON)
            (front,) = carried([(before - (number - 1) / 2, depth / 2)], facing, centre)
            elements[index] = element._replace(front=front, facing=facing, depth=depth)
    return elements


def _anchor(battle: Battle, role: Role, edge: Edge, place: Place) -> tuple[Point, float]:
    """The middle of where elements that have no front are drawn, and their facing."""
    size = battle.size
    if place is Place.CAMP:
        camp = battle.side(role).camp
        return _middle(Polygon(camp)) if camp else edge.place(2.5, 0.5, size), FORWARD[edge]
    pieces = battle.pieces(FeatureKind.WATERWAY if place is Place.LANDING else FeatureKind(place))
    if not pieces:
        return edge.place(2.5, 0.5, size), FORWARD[edge]
    if place is Place.LANDING:
        coast = battle.coast(pieces[0].feature)
        along = coast.seen(edge.place(size / 2, size / 4, size), size)[0] if coast in edge.flanks else None
        return coast.place(along or size * (0.25 if coast is edge else 0.75), 0.45, size), FORWARD[coast]
    x, y = _middle(pieces[0].shape)
    return (x, y - _BELOW_THE_NAME * size), 0


def _middle(shape: Polygon) -> Point:
    middle = shape.centroid if shape.contains(shape.centroid) else shape.representative_point()
    return middle.x, middle.y


def _zones(battle: Battle, role: Role, edge: Edge, frame: Frame) -> Iterator[Markup]:
    for wings in (True, False) if battle.edition is Edition.V3 else (False,):
        area = frame.shape(zone_of(battle, edge, wings).area.intersection(battle.board))
        yield tag("path", d=area, fill=COLOURS[role], fill_opacity=0.05)
        yield _stroke(area, COLOURS[role], _WING_DASHES if wings else "")


def _stroke(path: str, colour: str, dashes: str) -> Markup:
    width, cap = (2.2, "round") if dashes == _RANGE_DOTS else (0.9, None)
    return stroke(path, colour, width, dashes or None, stroke_linecap=cap)


def _command_range(battle: Battle, role: Role, frame: Frame) -> Iterator[Markup]:
    for general in [element for element in elements_of(battle, role) if element.general and not element.place][:1]:
        limit = general.shape.buffer(command_ranges(battle)[0]).exterior.intersection(battle.board)
        yield tag("g", _stroke(frame.shape(limit), COLOURS[role], _RANGE_DOTS), class_="command")


def draw_camp(battle: Battle, role: Role, edge: Edge, frame: Frame) -> Iterator[Markup]:
    if outline := battle.side(role).camp:
        x, y = centre = frame.at(Polygon(outline).centroid.coords[0])
        ground = tag("path", d=frame.path(outline, closed=True), fill=_CANVAS, stroke=COLOURS[role], stroke_width=2.5)
        turn = f"rotate({_upright(FORWARD[edge])} {x:.1f} {y:.1f})"
        name = centred("camp", centre, 12, transform=turn)
        yield movable(f"{role}-camp", f"the {role}'s camp", centre, ground, name)


def draw_base(element: PlacedElement, frame: Frame, numbered: bool = False) -> Markup:
    """A base with a heavy line along its front, and its type on it. If `numbered`, its number comes before that."""
    corners = base_corners(element.front, element.facing, element.depth)
    x, y = frame.at(element.shape.centroid.coords[0])
    fill, ink = (_GOLD, INK) if element.general else _FILLS[element.role]
    name = f"★{element.troop}" if element.general else str(element.troop).split()[-1]
    disc = frame.px(_NUMBER_DISC) if numbered else 0
    room = frame.px(0.92) - 2 * disc
    size = min(frame.px(0.3), room / (1.15 * LETTER_WIDTH * len(name)), frame.px(element.depth) * 0.8)
    rim = COLOURS[element.role] if element.general else INK
    words = [centred(name, (x + disc, y), size, ink, bold=True, font_style="italic" if element.ally else None)]
    if numbered:
        ground, figure = _FILLS[element.role] if element.general else (PAPER, INK)
        at = x - frame.px(0.48) + disc, y
        words.append(tag("circle", cx=at[0], cy=y, r=disc, fill=ground))
        words.append(centred(str(element.number), at, 1.45 * disc, figure))
    return joined(
        tag("title", capital(element.label)),
        tag("path", d=frame.path(corners, closed=True), fill=fill, stroke=rim, stroke_width=0.8),
        stroke(frame.path(_inside(element)), rim, 2.4),
        tag("g", words, transform=f"rotate({_upright(element.facing):.1f} {x:.1f} {y:.1f})"),
    )


def _element(element: PlacedElement, friends: Sequence[PlacedElement], frame: Frame) -> Markup:
    """A base with its number beside it."""
    if element.place:
        return tag("g", draw_base(element, frame), class_="element")
    numbered = tag("g", draw_base(element, frame), _number(element, friends, frame), class_="element")
    return movable(element.part, element.label, frame.at(element.shape.centroid.coords[0]), numbered)


def _landing_party(battle: Battle, role: Role, frame: Frame) -> Iterator[Markup]:
    """It can be dragged to the place where it will land."""
    party = shown_party(battle, role)
    if party:
        bases = [_element(one, party, frame) for one in party]
        middle = frame.at(union_all([one.shape for one in party]).centroid.coords[0])
        yield movable(party_part(role), f"the {role}'s landing party", middle, *bases)
    yield from draw_landing(party, frame)


def _number(element: PlacedElement, friends: Sequence[PlacedElement], frame: Frame) -> Markup:
    """In front of the base, or behind it if a friend stands there."""
    ahead, behind = carried(((0, _NUMBER_GAP), (0, -element.depth - _NUMBER_GAP)), element.facing, element.front)
    x, y = frame.at(behind if any(contains_xy(friend.shape, *ahead) for friend in friends) else ahead)
    halo = tag("circle", cx=x, cy=y, r=5.5, fill=PAPER, opacity=0.7)
    return tag("g", halo, centred(str(element.number), (x, y), 9), pointer_events="none")


def _inside(element: PlacedElement) -> Sequence[Point]:
    return carried(((-0.5, -0.02), (0.5, -0.02)), element.facing, element.front)


def _upright(facing: float) -> float:
    """The turn of words that run along a front and are never upside down."""
    return (facing + 89) % 180 - 89


def draw_landing(elements: Sequence[PlacedElement], frame: Frame) -> Iterator[Markup]:
    if party := [element for element in elements if element.place is Place.LANDING]:
        ends = (carried([(hand * 1.25, -0.25)], party[0].facing, party[at].front)[0] for hand, at in ((-1, 0), (1, -1)))
        beside = max(ends, key=lambda end: math.dist(end, (frame.size / 2, frame.size / 2)))
        x, y = frame.at(beside)
        yield tag("g", label("to land", (x, y), 11), transform=f"rotate({_upright(party[0].facing)} {x:.1f} {y:.1f})")


def _swaps(battle: Battle, elements: Sequence[PlacedElement], role: Role, frame: Frame) -> Iterator[Markup]:
    """An arc in front of each pair."""
    shown = {element.number: element for element in elements}
    for pair in battle.side(role).swaps:
        if not all(number in shown for number in pair):
            continue  # one of them is lost
        one, other = (shown[number] for number in pair)
        starts = [carried([(0, 0.08)], element.facing, element.front)[0] for element in (one, other)]
        pulls = [carried([(0, 1.3)], element.facing, element.front)[0] for element in (one, other)]
        a, b, c, d = (frame.at(point) for point in (starts[0], *pulls, starts[1]))
        curve = f"M{a[0]:.1f},{a[1]:.1f}C{b[0]:.1f},{b[1]:.1f} {c[0]:.1f},{c[1]:.1f} {d[0]:.1f},{d[1]:.1f}"
        middle = (a[0] + 3 * b[0] + 3 * c[0] + d[0]) / 8, (a[1] + 3 * b[1] + 3 * c[1] + d[1]) / 8
        ends = (tag("circle", cx=x, cy=y, r=3.2, fill=INK) for x, y in (a, d))
        arc = stroke(curve, INK, 1.5)
        yield tag("g", arc, ends, label("swap", middle, 11), class_="swap", pointer_events="none")
