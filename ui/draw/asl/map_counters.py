"""The counters that are not infantry, each as a small picture with its name or its number."""

from rules.asl.map.geometry import centre, corner
from rules.asl.map.hexes import Hex
from rules.asl.map_counters import CounterKind, MapCounter, PlacedCounter
from rules.asl.situation import Situation
from rules.prose import shortened
from ui.draw.asl.units import ENEMY_RED, FRIEND_BLUE, NATION_COLOURS, WIDTH, Piece, Tag, column, enemy_spikes, tag_rows
from ui.draw.svg import INK, PAPER, Markup, badge, centred, joined, line_path, stroke, tag

_LONGEST_NAME = 12
_EARTH, _PIT, _CHARRED, _FIRE, _GLOW = "#b98b4e", "#3d2a14", "#5c5c5c", "#e8480c", "#ffd23f"
_RESIDUAL = "#6a2c91"
_PICTURE_HEIGHT = 22
#: Seen from the side, in a box 44 wide and 20 high.
_TANK = "M-21,11h42l-5,8h-32ZM-10,11v-7h15l3,7ZM6,5.5h16v2h-15Z"
_TRUCK = "M-20,3h25v12h-25ZM7,6h8l5,5v4h-13ZM-16,16a4,4 0 1 0 0,-.1ZM9,16a4,4 0 1 0 0,-.1Z"
_GUN = "M-3,9L20,2l.8,2.4L-2,12ZM-3,11L-21,18l1,2L-1,14ZM-6,14a6,6 0 1 0 0,-.1Z"
_FLAME = "M0,0C2,6 10,8 10,15C10,24 -10,24 -10,15C-10,11 -7,9 -6,5C-4,8 -3,9 -2,9C-3,6 -2,3 0,0Z"
_SHAPES = {CounterKind.AFV: _TANK, CounterKind.VEHICLE: _TRUCK, CounterKind.GUN: _GUN}


def counter_piece(counter: MapCounter, situation: Situation) -> Piece:
    """A counter that lies in one location."""
    kind, name = counter.kind, shortened(counter.name, _LONGEST_NAME)
    if kind in _SHAPES:
        return _vehicle(counter, situation)
    if kind in (CounterKind.WRECK, CounterKind.BURNING_WRECK):
        hulk = joined(_shape(_TANK, _CHARRED), _cased("M-13,2L13,20M13,2L-13,20", INK, 2))
        is_burning = kind is CounterKind.BURNING_WRECK
        return _labelled(joined(hulk, _flame(-12) if is_burning else ""), "burning" if is_burning else "wreck")
    if kind is CounterKind.FOXHOLE:
        pit = tag("ellipse", cy=9, rx=21, ry=7, fill=_PIT, stroke=_EARTH, stroke_width=4)
        return Piece(joined(pit, centred(f"{counter.strength}S", (0, 9), 10, PAPER, bold=True)), 18)
    if kind is CounterKind.TRENCH:
        bays = "M-25,12h10v-8h10v8h10v-8h10v8h10"
        return Piece(joined(stroke(bays, _EARTH, 8, stroke_linejoin="round"), stroke(bays, _PIT, 3.5)), 17)
    if kind is CounterKind.WIRE:
        barbs = "".join(f"M{x - 4},2l8,10m0,-10l-8,10" for x in (-18, -6, 6, 18))
        return Piece(_cased(f"M-26,7h52{barbs}", INK, 1.8), 14)
    if kind is CounterKind.MINES:
        sign = tag("path", d="M-17,1h34L0,24Z", fill=ENEMY_RED, stroke=PAPER, stroke_width=1.5)
        return _labelled(joined(sign, centred(str(counter.strength), (0, 9), 12, PAPER, bold=True)), "mines")
    if kind is CounterKind.BLAZE:
        return _labelled(joined(_flame(-11), _flame(11), _flame(0)), "blaze")
    if kind is CounterKind.RESIDUAL:
        return _labelled(badge(str(counter.strength), (0, 11), _RESIDUAL), "residual")
    if kind in (CounterKind.SMOKE, CounterKind.WP):
        return column(tag_rows([Tag(f"{kind} +{counter.strength}")]))
    return column(tag_rows([Tag(name) if kind is CounterKind.WEAPON else Tag(name, _CHARRED)]))


def draw_smoke(hex: Hex) -> Markup:
    x, y = centre(hex)
    puffs = ((-16, 6), (-8, -11), (9, -11), (16, 6), (0, 13), (0, 0))
    clouds = (tag("circle", cx=x + across, cy=y + down, r=16) for across, down in puffs)
    return tag("g", clouds, fill="#f2f2f2", stroke="#777", opacity=0.85, class_="smoke")


def draw_roadblock(hex: Hex, side: int) -> Markup:
    bar = line_path([corner(hex, side), corner(hex, side + 1)])
    return tag("g", stroke(bar, INK, 10), stroke(bar, PAPER, 7), stroke(bar, ENEMY_RED, 7, "6 6"), class_="roadblock")


def draw_fire_lane(lane: PlacedCounter) -> Markup:
    """A dashed line from the gun, with its firepower at the far end."""
    line = line_path([centre(lane.row[0]), centre(lane.row[-1])])
    end = badge(str(lane.counter.strength), centre(lane.row[-1]), _RESIDUAL)
    return tag("g", stroke(line, PAPER, 5), stroke(line, _RESIDUAL, 3, "10 5"), end, class_="fire-lane")


def _vehicle(counter: MapCounter, situation: Situation) -> Piece:
    """It has the frame of its side, as a stack has. One that is abandoned has a grey one."""
    nation = counter.nation or (situation.enemy_nation if counter.enemy else situation.nation)
    rim = ENEMY_RED if counter.enemy else FRIEND_BLUE
    plate = tag(
        "rect",
        x=-WIDTH / 2,
        y=1,
        width=WIDTH,
        height=_PICTURE_HEIGHT,
        rx=0 if counter.enemy else 5,
        fill=NATION_COLOURS[nation],
        stroke=_CHARRED if counter.abandoned else rim,
        stroke_width=2.5,
    )
    shape = tag("path", d=_SHAPES[counter.kind], fill=INK, transform="translate(0 1.5) scale(.95)")
    picture = joined(enemy_spikes(12) if counter.enemy else "", plate, shape)
    flags = [Tag(word, _CHARRED) for word in ("moving", "abandoned") if getattr(counter, word)]
    names = [Tag(shortened(counter.name, _LONGEST_NAME))] if counter.name else []
    return column([Piece(picture, _PICTURE_HEIGHT + 2), *tag_rows([*names, *flags])])


def _labelled(picture: Markup, word: str) -> Piece:
    return column([Piece(picture, _PICTURE_HEIGHT + 1), *tag_rows([Tag(word)])])


def _shape(path: str, colour: str) -> Markup:
    return tag("path", d=path, fill=colour, stroke=PAPER, stroke_width=2, paint_order="stroke")


def _cased(path: str, colour: str, width: float) -> Markup:
    return joined(stroke(path, PAPER, width + 2.5), stroke(path, colour, width))


def _flame(x: float) -> Markup:
    core = tag("path", d=_FLAME, fill=_GLOW, transform="translate(0 10) scale(.5)")
    return tag("g", _shape(_FLAME, _FIRE), core, transform=f"translate({x} 0)")
