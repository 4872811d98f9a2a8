"""The whole table: the board, the terrain, the tape measures, the referee's marks and the legend."""

from collections.abc import Iterator
from textwrap import shorten

from shapely import LineString, box, get_coordinates, union_all

from planner.dba.terrain.measuring import courses
from rules.dba.battle import Battle
from rules.dba.board import QUARTERS, Edge, outer_edges
from rules.dba.editions import Edition, LengthUnit
from rules.dba.elements import edge_of
from rules.dba.features.kinds import Going
from rules.dba.referee import Verdict
from rules.dba.side import Role
from rules.dba.terrain.base_edges import base_edges
from rules.problems import Problem
from ui.draw.dba.deployment import COLOURS, army_legend, army_shapes, draw_armies, draw_zones
from ui.draw.dba.frame import BOARD, Frame, label
from ui.draw.dba.terrain import draw_names, draw_terrain
from ui.draw.dba.textures import GRASS, draw_going
from ui.draw.svg import FAINT, INK, PAPER, Markup, Point, badge, joined, line_path, stroke, tag
from ui.words.dba.armies import owner
from ui.words.dba.battlefields import Tape, nearest_edges

MARGIN, _LEGEND = 32, 54
WIDTH, HEIGHT = BOARD + 2 * MARGIN, BOARD + 2 * MARGIN + _LEGEND
UNDER_THE_LEGEND = BOARD + MARGIN + 44
LEVEL_COLOURS = {"error": "#c1272d", "warning": "#b26a00"}
_EDGE_COLOUR = "#0b5c94"
_SCALE_BW = 3
_TURNS = {Edge.WEST: -90, Edge.EAST: 90}


def draw_table(battle: Battle, verdict: Verdict, tape: Tape, measured: bool = True) -> Markup:
    """A drawing `WIDTH` by `HEIGHT`. If `measured`, it shows each piece's distance from two edges,
    and the points at which water and roads are measured."""
    frame = Frame(battle.size)
    troops = union_all(list(army_shapes(battle).values()))
    layers = (
        draw_ground(frame),
        draw_terrain(battle, frame),
        draw_zones(battle, frame),
        tag("g", _quarters(), draw_edges(battle, frame), draw_names(battle, frame, troops), pointer_events="none"),
        tag("g", _tapes(battle, frame, tape) if measured else "", class_="tapes", pointer_events="none"),
        draw_armies(battle, frame),
        tag("g", _problems(battle, verdict, frame), class_="problems", pointer_events="none"),
        draw_legend(battle, frame, tape, army_legend(battle, UNDER_THE_LEGEND) if battle.has_armies else ""),
    )
    return joined(
        tag("rect", width=WIDTH, height=HEIGHT, fill=PAPER),
        tag("g", layers, transform=f"translate({MARGIN} {MARGIN})", class_="board"),
    )


def draw_ground(frame: Frame) -> Markup:
    steps = [frame.px(step) for step in range(1, int(frame.size - 0.001) + 1)]
    grid = "".join(f"M{at:.1f},0v{BOARD}M0,{BOARD - at:.1f}h{BOARD}" for at in steps)
    return joined(
        tag("rect", width=BOARD, height=BOARD, fill=GRASS),
        tag("path", d=grid, stroke="#dbe2c2", stroke_width=0.8),
    )


def _quarters() -> Iterator[Markup]:
    half = BOARD / 2
    yield tag("path", d=f"M{half},0v{BOARD}M0,{half}h{BOARD}", stroke=FAINT, stroke_dasharray="9 6", opacity=0.7)
    for quarter in QUARTERS:
        north_or_south, east_or_west = outer_edges(quarter)
        at = (BOARD - 16 if east_or_west is Edge.EAST else 16, 18 if north_or_south is Edge.NORTH else BOARD - 18)
        yield label(str(quarter), at, 17, FAINT, bold=True)


def draw_edges(battle: Battle, frame: Frame) -> Iterator[Markup]:
    """Each edge's name, and a bar along those that are taken, or else along those that the invader may choose."""
    yield tag("rect", width=BOARD, height=BOARD, fill="none", stroke=INK, stroke_width=1.5)
    may = "the invader may take this edge" if battle.edition is Edition.V3 else "the invader may prefer this edge"
    marked = {edge: (owner(battle, role), COLOURS[role]) for role in Role if (edge := edge_of(battle, role))}
    marked = marked or dict.fromkeys(base_edges(battle).preferred, (may, _EDGE_COLOUR))
    for edge in Edge:
        remark, colour = marked.get(edge, ("", FAINT))
        x, y = frame.at(edge.place(frame.size / 2, -18 / frame.px(1), frame.size))
        place = f"translate({x:.1f} {y:.1f}) rotate({_TURNS.get(edge, 0)})"
        words = tag("tspan", edge.value.capitalize(), font_weight=700), f": {shorten(remark, 70)}" if remark else ""
        yield tag("text", words, y=4.5, transform=place, font_size=13, text_anchor="middle", fill=colour)
        if remark:
            ends = [edge.place(along, -4.5 / frame.px(1), frame.size) for along in (0, frame.size)]
            yield tag("path", d=frame.path(ends), stroke=colour, stroke_width=4, class_="base-edge")


def _tapes(battle: Battle, frame: Frame, tape: Tape) -> Iterator[Markup]:
    for course in courses(battle, tape.mark_bw).values():
        for x, y in map(frame.at, course.points(battle.size)):
            yield tag("circle", cx=x, cy=y, r=3, fill=INK, stroke=PAPER, class_="measured")
    for piece in battle.pieces():
        if piece.kind.is_area and not battle.hill_under(piece):
            for edge in nearest_edges(piece.shape, battle.size):
                corners = [edge.seen(corner, battle.size) for corner in get_coordinates(piece.shape).tolist()]
                gap = min(depth for _, depth in corners)
                alongs = [along for along, depth in corners if depth < gap + 1e-6]
                line = LineString([edge.place((min(alongs) + max(alongs)) / 2, at, battle.size) for at in (0, gap)])
                if gap > 0.3:
                    yield tag("path", d=frame.shape(line), stroke=INK, stroke_width=0.8, stroke_dasharray="2 2")
                    yield label(tape.number(gap), frame.at(line.interpolate(max(gap / 2, gap - 0.6)).coords[0]), 11.5)


def _problems(battle: Battle, verdict: Verdict, frame: Frame) -> Iterator[Markup]:
    shapes = {piece.part: piece.shape for piece in battle.pieces()} | army_shapes(battle)
    badges: list[tuple[Point, int, Problem]] = []
    for number, problem in enumerate(verdict.problems, 1):
        culprits = [shapes[part] for part in problem.parts if part in shapes]
        colour, dashes = LEVEL_COLOURS[problem.level], "7 4" if problem.level == "warning" else None
        marks = [[frame.at(point) for point in mark] for mark in problem.marks]
        outlines = "".join(frame.shape(shape) for shape in culprits)
        yield stroke(outlines, colour, 2, dashes)
        for mark in marks:
            path = line_path(mark if len(mark) > 1 else [mark[0], (mark[0][0] + 0.1, mark[0][1])])
            width = 3.5 if len(mark) > 1 else 13
            yield tag("path", d=path, fill=colour, opacity=0.25)
            yield stroke(path, colour, width, stroke_linecap="round")
        near = marks[0] if marks else [frame.at(shape.representative_point().coords[0]) for shape in culprits[:1]]
        if near:
            badges.append((_free_place(near, [at for at, _, _ in badges]), number, problem))
    for at, number, problem in badges:
        mark_of = badge(str(number), at, LEVEL_COLOURS[problem.level], filled=problem.is_error)
        yield tag("g", tag("title", shorten(problem.message, 300)), mark_of, class_=f"problem {problem.level}")


def _free_place(mark: list[Point], taken: list[Point]) -> Point:
    xs, ys = zip(*mark, strict=True)
    x, y = (min(max((min(each) + max(each)) / 2 + shift, 0), BOARD) for each, shift in ((xs, 16), (ys, -26)))
    while any(abs(x - other_x) < 20 and abs(y - other_y) < 20 for other_x, other_y in taken):
        x, y = (x + 22, y) if x < BOARD else (0, y + 22)
    return x, y


def draw_legend(battle: Battle, frame: Frame, tape: Tape, *more: str) -> Markup:
    """The goings and the scale, and then `more`, whose first line stands at `UNDER_THE_LEGEND`."""
    top = BOARD + MARGIN + 6
    entries = [(Going.GOOD, GRASS), (Going.ROUGH, "#d3d89c"), (Going.BAD, "#8fbe83")]
    parts, x = [], 0.0
    for going, fill in entries:
        if going is not Going.ROUGH or battle.edition is Edition.V3:
            swatch = box(
                x / frame.px(1), (BOARD - top - 20) / frame.px(1), (x + 28) / frame.px(1), (BOARD - top) / frame.px(1)
            )
            parts += [
                tag("path", d=frame.shape(swatch), fill=fill, stroke=FAINT),
                draw_going(going, swatch, frame, INK),
                tag("text", f"{going} going", x=x + 34, y=top + 15),
            ]
            x += 128
    left = BOARD - frame.px(_SCALE_BW)
    for step in range(_SCALE_BW):
        fill = PAPER if step % 2 else INK
        parts.append(tag("rect", x=left + frame.px(step), y=top, width=frame.px(1), height=6, fill=fill, stroke=INK))
    scale = f"{_SCALE_BW} squares = {_SCALE_BW} BW"
    if tape.unit is not LengthUnit.BW:
        scale += f" = {tape.length(_SCALE_BW)}"
    parts.append(tag("text", scale, x=BOARD, y=top + 21, text_anchor="end"))
    return tag("g", parts, more, font_size=13, fill=INK, class_="legend")
