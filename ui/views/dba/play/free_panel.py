"""Free placement: copying the elements, and how far the battle has got, from a real table."""

from functools import partial
from typing import Any

import streamlit as st

from planner.dba.play.drops import pose_of
from planner.files import validate
from rules.dba.armies.notation.spelling import read_troop
from rules.dba.bounds.actions import FreePlace, PlaceFreely, SetProgress
from rules.dba.bounds.by_hand import progress_of
from rules.dba.bounds.history import History
from rules.dba.combat.dice import FACES
from rules.dba.editions import Edition
from rules.dba.features.kinds import FeatureKind
from rules.dba.fighting.victory import LAST_BOUND
from rules.dba.play.bases import base_at
from rules.dba.play.state import Element, Phase
from rules.dba.record import Progress
from rules.dba.side import Place, Role
from rules.prose import capital
from ui.draw.html import aside
from ui.views.controls import fold
from ui.views.dba.play import play_session
from ui.views.dba.play.drags import ghosts
from ui.views.text import show
from ui.views.widgets import bound, typed

_OPEN, _NOBODY = "open", -1
_PLACES = {_OPEN: "In the open", Place.LOST: "Lost", Place.LANDING: "Yet to land"}
_STAGES = {
    Phase.LANDING: "The landing",
    Phase.PIPS: "The PIP roll",
    Phase.MOVES: "The moves",
    Phase.SHOOTING: "Shooting",
    Phase.COMBAT: "Close combat",
    Phase.OVER: "Over",
}


def free_panel(history: History) -> None:
    state = history.state
    ids = play_session.selected(state)
    show(aside("No rule applies, and no PIP is spent. Only overlaps, and places off the table, are refused."))
    names = {_NOBODY: "Choose one, or click it"}
    names |= {one.id: capital(one.label) + (", lost" if one.place is Place.LOST else "") for one in state.elements}
    choice = bound(
        f"dba-free-element-{'-'.join(names.values())}",
        ids[0] if len(ids) == 1 else _NOBODY,
        lambda index: play_session.select(() if index == _NOBODY else (index,)),
    )
    st.selectbox("Element", list(names), format_func=names.__getitem__, **choice)
    with st.container():
        if len(ids) == 1:
            _element(history, state.elements[ids[0]])
    fold("The bound, the PIPs and the rest", "dba-progress-fold", partial(_progress, history), is_open=True)


def _element(history: History, element: Element) -> None:
    state = history.state
    base = next((ghost.base for ghost in ghosts(state, (element.id,))), element.base)
    pose = pose_of(base)

    def put(spot: FreePlace) -> None:
        ghost = [base_at(*spot.to, base.depth)] if spot.to else []
        play_session.do(history, PlaceFreely((spot,)), ghost=ghost)

    def set_place(new: str) -> None:
        put(FreePlace(element.id, pose) if new == _OPEN else FreePlace(element.id, place=Place(new)))

    def set_type(text: str) -> None:
        troop = read_troop(text, Edition.V3).troops[0]
        put(FreePlace(element.id, None if element.place else pose, element.place, troop))

    def set_number(index: int, number: float) -> None:
        x, y, facing = (number if at == index else old for at, old in enumerate(pose))
        put(FreePlace(element.id, (x, y, facing)))

    own = [held for held in state.strongholds() if held.place is not Place.CAMP or held.owner is element.role]
    places = {str(key): words for key, words in _PLACES.items()}
    places |= {str(held.place): f"In the {held.place.noun}" for held in own}
    with st.container(horizontal=True):
        where = bound(f"dba-free-place-{element.id}", str(element.place or _OPEN), set_place)
        st.selectbox("Where it is", list(places), format_func=places.__getitem__, **where)
        if not element.civilian:
            st.text_input("Its type", width=110, **typed(f"dba-free-type-{element.id}", element.troop.code, set_type))
    if not element.place:
        with st.container(horizontal=True):
            for index, label in enumerate(("Front from west, in BW", "From south, in BW", "Facing, in ° from north")):
                field = typed(f"dba-free-{index}-{element.id}", round(pose[index], 3), partial(set_number, index))
                st.number_input(label, -360.0, 360.0, step=15.0 if index == 2 else 0.25, format="%g", **field)


def _progress(history: History) -> None:
    state, now = history.state, progress_of(history.state)

    def change(key: str, value: Any) -> None:
        changes = {key: value}
        if key == "bound":
            changes["to_move"] = None
        elif key == "pips":
            changes["phase"] = Phase.MOVES.value
        elif key == "phase":
            changes["pips"] = (now.pips or 0) if value == Phase.MOVES else None
        play_session.do(history, SetProgress(validate(dict(now) | changes, Progress)))

    def choice(key: str, value: Any) -> dict[str, Any]:
        return bound(f"dba-progress-{key}", value, partial(change, key))

    stages = {stage.value: words for stage, words in _STAGES.items()}
    with st.container(horizontal=True):
        number = typed("dba-progress-bound", state.bound, partial(change, "bound"))
        st.number_input("Bound", 1, max(LAST_BOUND, state.bound), width=130, **number)
        st.selectbox(
            "Whose it is", list(map(str, Role)), format_func=str.capitalize, **choice("to_move", str(now.to_move))
        )
        st.selectbox("Stage", list(stages), format_func=stages.__getitem__, **choice("phase", now.phase))
    st.segmented_control("PIPs left", [0, *FACES], required=now.pips is not None, **choice("pips", now.pips))
    if state.ground.rivers:
        st.segmented_control("The river's die", list(FACES), **choice("river", now.river))
    if camps := [str(role) for role in Role if state.ground.stronghold(Place.CAMP, role)]:
        sacked = choice("sacked_camps", list(map(str, now.sacked_camps)))
        st.pills("Sacked camps", camps, selection_mode="multi", format_func=str.capitalize, **sacked)
    if state.ground.of_kind(FeatureKind.PLOUGH):
        st.checkbox("The plough is rough going", **choice("rough_plough", now.rough_plough))
    if state.ground.stronghold(Place.CITY, Role.DEFENDER):
        holder = choice("city_holder", str(state.city_holder))
        st.segmented_control("The city is held by", list(map(str, Role)), required=True, **holder)
        st.checkbox("Its taker is still sacking it", **choice("sacking", now.sacking))
