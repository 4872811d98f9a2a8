"""A DBA battlefield and a terrain box in words: one sentence, the set-up sheet, then the reasons."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from shapely import Polygon

from planner.dba.terrain.box_report import BoxReport
from planner.dba.terrain.measuring import Course, courses
from planner.dba.terrain.wishes import RESOLUTION, fairness
from rules.dba.battle import Battle, Piece
from rules.dba.board import Edge, bw
from rules.dba.editions import LengthUnit, Scale
from rules.dba.features.kinds import GOOD_FOR_CAMELS, WALLED, FeatureKind, Going
from rules.dba.referee import Verdict
from rules.dba.terrain.base_edges import base_edges
from rules.dba.terrain.sizes import size_of
from rules.prose import capital, counted, listed, sentence
from ui.words.document import Document, Item, Section, filled, prose

_DIGITS = {LengthUnit.CM: 1, LengthUnit.MM: 0, LengthUnit.INCH: 1, LengthUnit.BW: 2}
_BEARINGS = ("north–south", "NNE–SSW", "NE–SW", "ENE–WSW", "east–west", "WNW–ESE", "NW–SE", "NNW–SSE")
_BY = "\u00a0×\u00a0"
_ROUND = 1.1  # a piece whose sides differ by less has no long way


class Tape(NamedTuple):
    """The player's tape measure."""

    unit: LengthUnit
    scale: Scale

    @property
    def mark_bw(self) -> float:
        """The least difference that its numbers show."""
        return 10.0 ** -_DIGITS[self.unit] / self.unit.per_bw(self.scale)

    def number(self, length_bw: float) -> str:
        return f"{round(length_bw * self.unit.per_bw(self.scale), _DIGITS[self.unit]) + 0.0:g}"

    def length(self, *lengths_bw: float) -> str:
        return f"{_BY.join(map(self.number, lengths_bw))}\u00a0{self.unit}"


def summary(battle: Battle) -> str:
    nouns = [
        f"{piece.kind.noun} on a {hill.kind.noun}" if (hill := battle.hill_under(piece)) else piece.kind.noun
        for piece in battle.pieces()
        if not any(battle.hill_under(other) == piece for other in battle.pieces(*WALLED))
    ]
    several = dict.fromkeys(noun + (f" ×{nouns.count(noun)}" if nouns.count(noun) > 1 else "") for noun in nouns)
    lost = listed(discard.kind.noun for discard in battle.discarded or ())
    title = ", ".join(filter(None, (battle.name, f"{battle.topography or ''} battlefield".strip())))
    return sentence(f"{title}: {listed(several) or 'no features'}" + (f" ({lost} discarded)" if lost else ""))


def particulars(battle: Battle, tape: Tape) -> str:
    side = f"{battle.size:.4g} BW" + (f" ({tape.length(battle.size)})" if tape.unit is not LengthUnit.BW else "")
    seed = "" if battle.seed is None else f" Seed {battle.seed}."
    return f"The board is {side} square, for {battle.scale.base_mm:g} mm bases.{seed}"


def battlefield_document(battle: Battle, verdict: Verdict, tape: Tape) -> Document:
    sections = filled(problem_section(verdict)) + set_up_sections(battle, tape)
    return Document(summary(battle), [f"{verdict.summary} {particulars(battle, tape)}"], sections)


def check_document(battle: Battle, verdict: Verdict, differences: Sequence[str]) -> Document:
    sections = filled(problem_section(verdict), prose("What differs", differences))
    if not differences and not battle.has_armies:
        sections.append(edge_section(battle))
    return Document(verdict.summary, sections=[*sections, fairness_section(battle)])


def fairness_section(battle: Battle) -> Section:
    return prose("Fairness", [f"{fairness(battle).text} The fairest is 0. Water and roads are not counted."])


def set_up_sections(battle: Battle, tape: Tape) -> list[Section]:
    sections = filled(terrain_section(battle, tape), edge_section(battle))
    if battle.measure:
        proved = f"Proved the best for these pieces on our grid, to within {RESOLUTION}."
        proof = proved if battle.optimal else "Not proved the best."
        sections.append(prose(f"{battle.measure.wish.capitalize()} table", [f"{battle.measure.text} {proof}"]))
    if any(roll.die for roll in battle.rolls):
        sections.append(Section("Rolls", items=[Item(roll.text, lead=str(roll.die or "–")) for roll in battle.rolls]))
    return sections


def terrain_section(battle: Battle, tape: Tape) -> Section:
    pieces = [_set_up_item(piece, battle, tape) for piece in battle.pieces()]
    return Section("Terrain" if battle.has_armies else "Set-up", items=pieces)


def problem_section(verdict: Verdict) -> Section:
    items = [
        Item(sentence(each.message), f"{'Fault' if each.is_error else 'Warning'} ({each.rule})", str(number))
        for number, each in enumerate(verdict.problems, 1)
    ]
    return Section("Faults and warnings", items=items)


def edge_section(battle: Battle) -> Section:
    return prose("Base edges", [base_edges(battle).text])


def going_words(kind: FeatureKind) -> str:
    if kind.going is not Going.OTHER:
        but = {FeatureKind.PLOUGH: ", rough if the first PIP roll is 1"} | dict.fromkeys(
            GOOD_FOR_CAMELS, ", good for camels"
        )
        return f"{kind.going} going{but.get(kind, '')}"
    if kind in WALLED:
        return "fortified"
    return "impassable" if kind is FeatureKind.WATERWAY else ""


def nearest_edges(shape: Polygon, size: float) -> list[Edge]:
    """The nearer of north and south, and of west and east."""
    axes = ((Edge.NORTH, Edge.SOUTH), (Edge.WEST, Edge.EAST))
    return [min(axis, key=lambda edge: round(edge.reach(shape, size)[0], 6)) for axis in axes]


def _set_up_item(piece: Piece, battle: Battle, tape: Tape) -> Item:
    going = going_words(piece.kind)
    title = capital(piece.name) + (f" ({going})" if going else "")
    if piece.kind.is_area:
        return Item(_area(piece, battle, tape), title, piece.letter)
    words = _waterway if piece.kind is FeatureKind.WATERWAY else _line
    return Item(words(piece, courses(battle, tape.mark_bw)[piece.part], battle.size, tape), title, piece.letter)


def _area(piece: Piece, battle: Battle, tape: Tape) -> str:
    gaps = listed(
        f"{tape.length(edge.reach(piece.shape, battle.size)[0])} from the {edge} edge"
        for edge in nearest_edges(piece.shape, battle.size)
    )
    size = size_of(piece.shape)
    long, short = size.rectangle
    lie = f", lying {_BEARINGS[round(size.bearing / 22.5) % len(_BEARINGS)]}" if long > _ROUND * short else ""
    hill = battle.hill_under(piece)
    gates = [_facing(gate, piece.shape) for gate in piece.feature.gates]
    more = f" On {hill.label}." if hill else ""
    more += f" {counted(len(gates), 'gate')}: {listed(gates)}." if gates else ""
    return f"Its outline is {gaps}. Size {tape.length(long, short)}{lie}.{more}"


def _facing(gate: tuple[float, float], shape: Polygon) -> str:
    points = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
    turn = math.atan2(gate[0] - shape.centroid.x, gate[1] - shape.centroid.y) / math.tau
    return points[round(turn * len(points)) % len(points)]


def _waterway(piece: Piece, course: Course, size: float, tape: Tape) -> str:
    text = f"Along the {course.edges[1]} edge. Its shore {_course(course, size, tape)}."
    if piece.feature.beach:
        text += f" Its beach is about {tape.length(Polygon(piece.feature.beach).area / size)} wide."
    return text


def _line(piece: Piece, course: Course, size: float, tape: Tape) -> str:
    return f"{tape.length(piece.feature.breadth)} wide. Its middle {_course(course, size, tape)}."


def _course(course: Course, size: float, tape: Tape) -> str:
    start, flank = course.edges
    alongs, asides = zip(*course.distances, strict=True)
    if len(set(asides)) == 1 and max(alongs) - min(alongs) > size - tape.mark_bw:
        return f"is {tape.length(asides[0])} from the {flank} edge, all the way from {start} to {start.opposite}"
    points = ", ".join(f"({tape.number(along)},\u00a0{tape.number(aside)})" for along, aside in course.distances)
    unit = "inches" if tape.unit is LengthUnit.INCH else tape.unit
    return f"runs straight from point to point, in {unit} from the {start} and {flank} edges: {points}"


def box_document(report: BoxReport) -> Document:
    rows = []
    for entry in report.pieces:
        piece = f"{entry.count} × {entry.piece}" if entry.count > 1 else entry.piece
        verdict = "legal" if entry.legal else "not legal"
        if entry.remarks:
            verdict += f": {'; '.join(entry.remarks)}"
        rows.append((piece, " × ".join(bw(round(side, 2)) for side in entry.size), sentence(verdict)))
    return Document(report.summary, sections=[Section("", ("Piece", "In BW", "Verdict"), rows)])
