"""What comes of a click or a drag on the battle."""

from collections.abc import Sequence
from typing import NamedTuple

from planner.dba.play.choices import fights_due
from planner.dba.play.drops import Ids, drawn_up, is_put_back, judge_drop
from planner.dba.play.free_placement import placed
from rules.dba.board import Point
from rules.dba.bounds.history import History
from rules.dba.moves.places import bearing
from rules.dba.play.bases import Base, base_at, on_table
from rules.dba.play.state import Element, Phase, State
from rules.dba.side import Place
from ui.views.dba.play import play_session
from ui.views.tab import work

IN_COLUMN, LANDING_ORDER = "dba-lands-in-column", "dba-landing-order"


class Drag(NamedTuple):
    """A turn clockwise round the `pivot`, and then a shift. The element that was pressed ends `at` a point."""

    shift: Point
    turn: float
    pivot: Point
    at: Point
    of_ghost: bool

    def moved(self, base: Base) -> Base:
        return base.turned(self.turn, self.pivot).shifted(*self.shift)


def pick(state: State, ids: Ids) -> None:
    """During the fighting, a click on an element also chooses its fight as the next."""
    play_session.select(ids)
    for fight in fights_due(state):
        if ids and ids[0] in fight.ids:
            play_session.hold(fight=fight.ids, dice=(None, None))
            return


def ghosts(state: State, ids: Ids) -> list[Element]:
    """The selected elements where a refused drop left them. A lost one is shown here, to be dragged."""
    elements, poses = [state.elements[index] for index in ids], play_session.hand().ghost
    if len(poses) == len(elements):
        return [one.at(base_at(*pose, one.base.depth)) for one, pose in zip(elements, poses, strict=True)]
    if len(elements) == 1 and elements[0].place is Place.LOST:
        (one,), middle = elements, state.ground.size / 2
        return [one if on_table(one.base, state.ground.size) else one.at(base_at(middle, middle, 0, one.base.depth))]
    return []


def party_in_order(state: State) -> list[Element]:
    party, order = state.landing_party(), work().kept.get(LANDING_ORDER, [])
    return sorted(party, key=lambda one: order.index(one.id) if one.id in order else len(order))


def drop(history: History, ids: Ids, drag: Drag) -> None:
    state, is_free = history.state, play_session.is_free()
    was_selected = play_session.selected(state)
    ghost = ghosts(state, was_selected) if drag.of_ghost and set(ids) == set(was_selected) else []
    elements = ghost or [state.elements[index] for index in ids]
    if not ghost and not is_free and state.phase is Phase.LANDING and elements[0].place is Place.LANDING:
        elements = party_in_order(state)
        bases = drawn_up(state, elements, drag.at, bool(work().kept.get(IN_COLUMN)))
    else:
        bases = [
            drag.moved(one.base) if ghost or not one.place else _coming_out(state, one, drag.at) for one in elements
        ]
    put_down(history, tuple(one.id for one in elements), bases)


def put_down(history: History, ids: Ids, bases: Sequence[Base]) -> None:
    play_session.select(ids)
    if play_session.is_free():
        play_session.do(history, placed(history.state, ids, bases), ghost=bases)
    elif is_put_back(history, ids, bases):
        play_session.go_on(history.undone())
    else:
        ruling, corrects = judge_drop(history, ids, bases)
        if ruling.legal:
            play_session.do(history, ruling.move, corrects, bases)
        else:
            play_session.refuse(ruling.problems, bases)


def _coming_out(state: State, element: Element, at: Point) -> Base:
    """A garrison has no front of its own, and comes out facing the way that it goes."""
    held, depth = state.stronghold_of(element), element.base.depth
    return base_at(*at, bearing(held.centre, at) if held else element.base.facing, depth).advanced(depth / 2)
