"""A battle under way: any state on its table, with the losses under it and marks over it."""

from collections.abc import Iterator, Sequence
from textwrap import shorten

from shapely import Polygon, union_all

from rules.dba.battle import Battle
from rules.dba.editions import LengthUnit
from rules.dba.elements import PlacedElement
from rules.dba.fighting.victory import loss_list, losses
from rules.dba.play.state import Element, State
from rules.dba.side import Role
from rules.prose import capital
from ui.draw.dba.deployment import COLOURS, as_shown, draw_base, draw_camp, draw_landing
from ui.draw.dba.frame import Frame, label, movable
from ui.draw.dba.play_marks import Marks, marks_legend, marks_over, marks_under
from ui.draw.dba.table import HEIGHT, MARGIN, UNDER_THE_LEGEND, WIDTH, draw_edges, draw_ground, draw_legend
from ui.draw.dba.terrain import draw_names, draw_terrain
from ui.draw.sheet import sheet
from ui.draw.svg import PAPER, Markup, joined, stroke, tag
from ui.words.dba.battlefields import Tape
from ui.words.document import Document

_LINE = 17
PLAY_HEIGHT = HEIGHT + 2 * _LINE
_NO_MARKS = Marks()
_LONGEST_LINE = 95


def draw_play(
    battle: Battle,
    state: State,
    marks: Marks = _NO_MARKS,
    unit: LengthUnit = LengthUnit.BW,
    under: str = "",
    over: str = "",
) -> Markup:
    """A drawing `WIDTH` by `PLAY_HEIGHT`. The battle gives only the terrain, the edges and the camps.

    A caller's own layers go `under` and `over` the elements, in the coordinates of `Frame(battle.size)`.
    """
    frame = Frame(battle.size)
    sides = [as_shown(battle, _placed(state, role), state.ground.edges[role]) for role in Role]
    shown = {one.part: one for side in sides for one in side}
    troops = union_all([one.shape for one in shown.values()])
    layers = (
        draw_ground(frame),
        tag("g", draw_terrain(battle, frame), _camps(battle, state, frame), class_="terrain", pointer_events="none"),
        tag("g", draw_edges(battle, frame), draw_names(battle, frame, troops), pointer_events="none"),
        tag("g", marks_under(state, marks, frame), under, pointer_events="none"),
        *(_element(one, frame) for one in shown.values()),
        *(words for side in sides for words in draw_landing(side, frame)),
        tag("g", marks_over(state, marks, shown, frame), over, pointer_events="none"),
        draw_legend(battle, frame, Tape(unit, battle.scale), marks_legend(marks, UNDER_THE_LEGEND), *_losses(state)),
    )
    return joined(
        tag("rect", width=WIDTH, height=PLAY_HEIGHT, fill=PAPER),
        tag("g", layers, transform=f"translate({MARGIN} {MARGIN})", class_="board"),
    )


def play_sheet(document: Document, battle: Battle, state: State, marks: Marks, unit: LengthUnit) -> Markup:
    """An SVG file, with the words beside the table."""
    return sheet(document, draw_play(battle, state, marks, unit), WIDTH, PLAY_HEIGHT)


def _placed(state: State, role: Role) -> Sequence[PlacedElement]:
    return [
        PlacedElement(role, one.number, one.troop, one.general, one.ally, one.place, one.base.front, *one.base[2:4])
        for one in state.elements
        if one.role is role
    ]


def _element(element: PlacedElement, frame: Frame) -> Markup:
    """Its number is on its base, because in a melee there is no room beside it."""
    base = tag(
        "g",
        draw_base(element, frame, numbered=element.troop.family is not None),
        class_="element" if element.troop.family else "civilians",
    )
    return movable(element.part, element.label, frame.at(element.shape.centroid.coords[0]), base)


def _camps(battle: Battle, state: State, frame: Frame) -> Iterator[Markup]:
    for role in Role:
        if role in state.lost_camps and (outline := battle.side(role).camp):
            ruin = stroke(frame.path(outline, closed=True), COLOURS[role], 1.5, "3 4")
            name = label("sacked camp", frame.at(Polygon(outline).centroid.coords[0]), 11)
            yield tag("g", ruin, name, class_="sacked")
        else:
            yield from draw_camp(battle, role, state.ground.edges[role], frame)


def _losses(state: State) -> Iterator[Markup]:
    for line, role in enumerate(Role, 1):
        names = [
            _short_name(loss.what) if isinstance(loss.what, Element) else f"the {loss.what.place.noun}"
            for loss in loss_list(state, role)
        ]
        words = f"{capital(role)}'s losses: {losses(state, role)}" + (f" ({', '.join(names)})" if names else "")
        y = UNDER_THE_LEGEND + line * _LINE
        yield tag("text", shorten(words, _LONGEST_LINE), y=y, font_size=12, fill=COLOURS[role], class_="losses")


def _short_name(element: Element) -> str:
    if element.civilian:
        return str(element.troop)
    return f"{'★' if element.general else ''}{element.troop} no. {element.number}"
