"""The selection during the moves: who is in it, what it costs, and the moves that need no dragging."""

from functools import lru_cache, partial

import streamlit as st

from planner.dba.play.drops import Ids, is_correctable
from planner.dba.play.offers import column_heads, offers
from rules.dba.bounds.history import History
from rules.dba.moves.move import Move, MoveKind
from rules.dba.options.reach import at_next_moves
from rules.dba.play.state import Phase, State
from rules.dba.side import Place
from ui.draw.html import aside
from ui.draw.svg import tag
from ui.views.controls import fold
from ui.views.dba.play import play_session
from ui.views.dba.play.dice import step_key
from ui.views.tab import work
from ui.views.text import show
from ui.views.widgets import bound, button, keep, kept_text
from ui.words.dba.play import offered, selection_lines
from ui.words.dba.position import name

_AHEAD, _WHEEL, _ONWARD, _HEAD = "dba-ahead", "dba-wheel", "dba-onward", "dba-column-head"
_DEFAULTS = {_AHEAD: 1.0, _WHEEL: 0.0, _ONWARD: 0.0}
_offers = lru_cache(16)(offers)


def move_panel(history: History) -> None:
    state = history.state
    ids = play_session.selected(state)
    selected = [state.elements[index] for index in ids]
    is_moving = state.phase is Phase.MOVES
    with st.container():
        if selected and not any(one.place is Place.LANDING for one in selected):
            if is_correctable(history, ids):
                show(aside("Drag or turn again to change that move. It is still one move."))
            elif state.phase is not Phase.OVER:
                lines = selection_lines(at_next_moves(state, selected[0].role), selected)
                show(tag("p", " ".join(lines), class_="odds"))
    is_own = is_moving and bool(selected) and selected[0].role is state.to_move
    with st.container(horizontal=True, gap="xsmall"):
        if is_own:
            for offer in _offers(state, ids):
                label = offered(offer)
                button(label, partial(play_session.do, history, offer.ruling.move), step_key(history, f"{label} {ids}"))
    if is_moving:
        _members(state, ids)
    if is_own and not selected[0].place:
        fold("A measured move, or a column", "dba-measured", partial(_measured, history, ids))


def _members(state: State, ids: Ids) -> None:
    own = [one for one in state.elements if one.role is state.to_move and one.place not in (Place.LOST, Place.LANDING)]
    names = {one.id: str(one.troop) if one.civilian else f"{one.number}: {one.troop}" for one in own}
    key = f"dba-members-{state.to_move}-{'-'.join(names.values())}"
    members = bound(key, [index for index in ids if index in names], play_session.select)
    st.pills("Who moves", list(names), selection_mode="multi", format_func=names.__getitem__, **members)


def _measured(history: History, ids: Ids) -> None:
    """The fields are read when the button acts, which is after all that was typed in them."""

    def number(key: str) -> float:
        return float(work().kept.get(key, _DEFAULTS[key]))

    def advance() -> None:
        play_session.do(history, Move(MoveKind.ADVANCE, ids, number(_AHEAD), number(_WHEEL), onward=number(_ONWARD)))

    def form_column() -> None:
        play_session.do(history, Move(MoveKind.COLUMN, (head, *(one for one in ids if one != head)), number(_AHEAD)))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        for key, label, least, most, step in (
            (_AHEAD, "Ahead, in BW", -9.0, 9.0, 0.25),
            (_WHEEL, "Wheel right, in °", -180.0, 180.0, 5.0),
            (_ONWARD, "Then ahead", 0.0, 9.0, 0.25),
        ):
            st.number_input(label, least, most, step=step, format="%g", width=110, **kept_text(key, _DEFAULTS[key]))
        button("Move", advance, step_key(history, "measured"))
    show(aside("A negative number goes back, or wheels to the left."))
    heads = {one.id: name(one) for one in column_heads([history.state.elements[index] for index in ids])}
    if len(ids) > 1 and heads:
        head = work().kept[_HEAD] if work().kept.get(_HEAD) in heads else next(iter(heads))
        with st.container(horizontal=True, vertical_alignment="bottom"):
            choice = bound(f"{_HEAD}-{sorted(heads)}", head, partial(keep, _HEAD))
            st.selectbox("Its head, which goes that far ahead", list(heads), format_func=heads.__getitem__, **choice)
            button("Form a column", form_column, step_key(history, "column"))
