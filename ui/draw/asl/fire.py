"""Lines of sight and enemy fire, drawn over the map. Nothing here depends on colour alone."""

from collections.abc import Collection, Iterator, Sequence

from planner.asl.answers import Shot, Step, TurnPlan
from planner.asl.fire.enemy_fire import EnemyFire
from planner.asl.fire.los import Sight, SightLine
from planner.asl.force.answers import Part
from rules.asl.map.geometry import centre, side_middle
from rules.asl.map.hexes import Hex, Lane
from rules.asl.map.map import Map
from rules.prose import percent
from ui.draw.asl.answers import lettering
from ui.draw.asl.geometry import border, hexagon
from ui.draw.svg import INK, PAPER, Markup, Point, between, joined, line_path, tag

FIRE_KEY = (
    "Red dots: under fire, with the chance of moving in with no effect. Black dots: seen, but out of range. "
    "Arrows: shots."
)
ROUT_KEY = "Red dots: open ground where the enemy interdicts a rout, which costs a morale check."
SIGHT_KEY = "Dark hexes are out of sight; +1 is a hindrance; ↑ marks a hex where only an upper floor is seen."
_RED = "#b3001b"


def draw_enemy_fire(area: Map, answer: EnemyFire, with_odds: bool) -> Markup:
    """What the enemy sees at ground level: the more dangerous, the darker."""
    seen = {
        at.hex: each for name, each in answer.hexes.items() if (at := area.location(name)).floor == 0 and each.seen_by
    }
    covered = {hex: exposed.safety for hex, exposed in seen.items() if exposed.fire}
    tints = (tag("path", d=hexagon(hex), opacity=0.03 + 0.14 * (1 - safety)) for hex, safety in covered.items())
    odds = [_mark(brief_percent(safety), hex, 28) for hex, safety in covered.items()]
    layers = [
        _dots("under-fire", _RED, 1.1),
        _dots("watched", INK, 0.9),
        tag("g", tints, fill=_RED),
        tag("path", d="".join(map(hexagon, covered)), fill="url(#under-fire)"),
        tag("path", d="".join(hexagon(hex) for hex in seen if hex not in covered), fill="url(#watched)"),
        border(covered, _RED),
        lettering(odds if with_odds else [], 10),
    ]
    return tag("g", layers, class_="enemy-fire", clip_path="url(#boards)")


def brief_percent(chance: float) -> str:
    """A chance that fits into a hex."""
    if 0 < chance <= 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else percent(chance)


def draw_interdiction(hexes: Collection[Hex]) -> Markup:
    shape = "".join(map(hexagon, sorted(hexes)))
    layers = [
        _dots("under-fire", _RED, 1.5),
        tag("path", d=shape, fill=_RED, opacity=0.12),
        tag("path", d=shape, fill="url(#under-fire)"),
        border(hexes, _RED),
    ]
    return tag("g", layers, class_="interdiction", clip_path="url(#boards)")


def draw_shots(area: Map, steps: Sequence[Step], plan: Sequence[TurnPlan | Part] = ()) -> Markup:
    """An arrow for each firer at each place where it has a shot."""
    targets = [(step.to, step.fire) for step in steps] + [(turn.end, turn.fire_at_end) for turn in plan]
    arrows = dict.fromkeys(arrow for name, shots in targets for arrow in _arrows(area, name, shots))
    lines = "".join(arrows)
    paths = [tag("path", d=lines, stroke=ink, stroke_width=width) for ink, width in ((PAPER, 4), (_RED, 1.8))]
    return tag("g", paths, fill="none", stroke_linecap="round", class_="shots", data_count=len(arrows))


def draw_sight(area: Map, answer: Sight) -> Markup:
    """What the viewer does not see, in shadow; or with a target, the thread to it."""
    viewer = area.location(answer.start).hex
    eye = tag("circle", cx=centre(viewer)[0], cy=centre(viewer)[1], r=9, fill=INK, stroke=PAPER, stroke_width=3)
    if answer.target:
        return joined(_thread(area, viewer, area.location(answer.target).hex, answer.hexes[answer.target]), eye)
    lines = {area.hex(name): line for name, line in answer.hexes.items()}
    upstairs = {
        at.hex for name, line in answer.floors.items() if (at := area.location(name)).floor > 0 and not line.blocked
    }
    hidden = {hex for hex, line in lines.items() if line.blocked}
    marks = {hex: f"+{line.hindrance}" for hex, line in lines.items() if line.hindrance}
    marks |= dict.fromkeys(sorted(upstairs & hidden), "↑")
    layers = [
        tag("path", d="".join(map(hexagon, sorted(hidden))), fill="#10131f", opacity=0.55, data_hidden=len(hidden)),
        border(area.cells.keys() - hidden, PAPER),
        lettering([_mark(mark, hex, 24) for hex, mark in marks.items()], 15),
    ]
    return joined(tag("g", layers, class_="sight", clip_path="url(#boards)"), eye)


def _thread(area: Map, viewer: Hex, target: Hex, line: SightLine) -> Markup:
    """Dashed if it is blocked. The hexes that block or hinder it are ringed."""
    colour, dashes = (_RED, "7 5") if line.blocked else (INK, None)
    path = line_path([centre(viewer), centre(target)])
    rings = "".join(hexagon(area.hex(name), 0.8) for name in line.at)
    word = f"+{line.hindrance}" if line.hindrance else "clear"
    strokes = [
        tag("path", d=path + rings, stroke=PAPER, stroke_width=4.5),
        tag("path", d=path, stroke=colour, stroke_width=1.8, stroke_dasharray=dashes),
        tag("path", d=rings, stroke=colour, stroke_width=2),
    ]
    label = lettering([_mark("blocked" if line.blocked else word, target, -8)], 16)
    return tag("g", tag("g", strokes, fill="none"), label, class_="thread")


def _arrows(area: Map, name: str, shots: Sequence[Shot]) -> Iterator[str]:
    for shot in shots:
        place = area.place(name)
        start = centre(area.location(shot.firers[0]).hex)
        end = side_middle(place.hex, place.side) if isinstance(place, Lane) else centre(place.hex)
        if length := abs(complex(*end) - complex(*start)):
            tip = between(end, start, min(15 / length, 0.4))
            yield line_path([between(start, end, min(18 / length, 0.4)), tip]) + line_path(_head(start, tip))


def _head(start: Point, tip: Point) -> list[Point]:
    back = complex(*start) - complex(*tip)
    left, right = (complex(*tip) + back / abs(back) * complex(8, side) for side in (-4, 4))
    return [(left.real, left.imag), tip, (right.real, right.imag)]


def _dots(name: str, colour: str, radius: float) -> Markup:
    dot = tag("circle", cx=4, cy=4, r=radius, fill=colour, opacity=0.55)
    return tag("pattern", dot, id=name, width=8, height=8, patternUnits="userSpaceOnUse")


def _mark(text: str, hex: Hex, down: float) -> Markup:
    return tag("text", text, x=centre(hex)[0], y=centre(hex)[1] + down)
