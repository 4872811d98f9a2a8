"""Choosing the two armies, and what the optimiser is asked."""

from functools import partial

import streamlit as st

from planner.dba import Army, Battle, InputError
from planner.dba.armies.library import SAMPLE, army_data, as_pasted, parse_armies
from planner.dba.armies.report import report_on
from planner.dba.deployment.by_hand import parts_of
from planner.files import to_yaml
from rules.dba.editions import Edition
from rules.dba.elements import elements_of
from rules.dba.side import MOST_WEIGHT, Role
from rules.dba.terrain.base_edges import base_edges
from rules.prose import counted
from ui.draw.html import aside
from ui.views.controls import opener, save_button
from ui.views.dba import deploy_session as state
from ui.views.dba import session
from ui.views.dba.address import EDGE
from ui.views.dba.settings_panel import setting
from ui.views.tab import tell
from ui.views.text import problem, show, show_sections
from ui.views.widgets import button
from ui.words.dba.armies import TERM_MEANINGS, army_document

_UPLOADER = "dba-armies-upload"
_BEST_EDGE = "The best for him"
_TYPED = "Your list"
_HOW = "Paste a list as it stands in your book or notes, or name an army."
_WISHES = "Such as: knights on the left, general in reserve, Ps in the camp, 2 El, no landing."


def army_row(table: Battle, shown: Battle) -> None:
    """Two armies, and the button that deploys them."""
    try:
        known_armies = state.known_armies()
    except InputError as error:
        show(problem(str(error)))
        return
    names = {army.text.name: army.source == SAMPLE for army in reversed(known_armies)}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for role in Role:
            army = _army(table, role)
            current = (army and army.name) or _TYPED
            options = list(dict.fromkeys([*(known.text.name for known in known_armies), current]))
            st.selectbox(
                role.capitalize(),
                options,
                format_func=lambda name: name + (" (sample)" if names.get(name, False) else ""),
                accept_new_options=True,
                **setting(role, current, partial(_choose, role, shown)),
            )
    with st.container(horizontal=True):
        label = "Deploy the rest" if state.kept(table) else "Deploy again" if shown.has_armies else "Deploy both armies"
        if not state.is_solved() or state.kept(table) != _fixed(table):
            button(label, partial(state.start, shown), "dba-deploy", type="primary")
        if state.is_on() or shown.has_armies:
            button("Take the armies off", partial(state.take_off, shown))


def armies_panel(table: Battle, shown: Battle) -> None:
    role = Role(
        st.segmented_control(
            "Side",
            list(Role),
            default=Role.DEFENDER,
            required=True,
            format_func=str.capitalize,
            key="dba-side",
            label_visibility="collapsed",
        )
    )
    _list(table, shown, role)
    _wishes(table, shown, role)
    _edge(shown)
    if shown.has_armies:
        _kept(table, shown)
    with st.expander("Weights of the score", key="dba-weights"):
        _weights(table)
    opener(
        "Open your own armies: an army file, a pasted list, or a CSV of many", _UPLOADER, partial(_open, role, shown)
    )


def _fixed(table: Battle) -> list[str]:
    return [part for role in Role for part in parts_of(table, role)]


def _army(table: Battle, role: Role) -> Army | None:
    try:
        return state.army(table, role)
    except InputError:
        return None


def _choose(role: Role, shown: Battle, name: str) -> None:
    if name and name != _TYPED:
        state.choose(role, name, shown)


def _list(table: Battle, shown: Battle, role: Role) -> None:
    """A list with a slip in it stays as it was typed."""
    army, typed = _army(table, role), session.setting(role)
    text = as_pasted(army) if army and typed in ("", army.name) else typed
    edit = partial(state.change, role.value)
    st.text_area(
        "Army list", height=120, help=_HOW, **setting(f"{role}-list", text, lambda new: edit(new, shown, role))
    )
    try:
        army = state.army(table, role)
    except InputError as error:
        show(problem(str(error)))
        return
    report = report_on(army)
    show((aside if report.legal else problem)(report.summary))
    with st.expander("How we read it", expanded=bool(report.notes), key=f"dba-read-{role}-{bool(report.notes)}"):
        show_sections(*army_document(report).sections)
        save_button("Save the army", to_yaml(army_data(army)), "army.yaml")


def _wishes(table: Battle, shown: Battle, role: Role) -> None:
    key = state.wishes_key(role)
    wishes = session.setting(key) or ", ".join(table.side(role).wishes)
    edit = partial(state.change, shown=shown)
    st.text_input("Wishes", placeholder="knights on the left", help=_WISHES, **setting(key, wishes, partial(edit, key)))
    first, second = state.ally_keys(role)
    labels = {first: "Ally"} if table.edition is Edition.V3 or session.setting(first) else {}
    labels |= {second: "Second ally"} if session.setting(first) or session.setting(second) else {}
    for key, label in labels.items():
        help_ = "A name or a list. One ally sends 3 elements, and two send 2 each."
        st.text_input(label, placeholder="None", help=help_, **setting(key, session.setting(key), partial(edit, key)))


def _edge(shown: Battle) -> None:
    def edit(name: str) -> None:
        state.change(EDGE, "" if name == _BEST_EDGE else name.lower(), shown, *Role)

    current = session.setting(EDGE).capitalize() or _BEST_EDGE
    edges = dict.fromkeys([_BEST_EDGE, *(edge.capitalize() for edge in base_edges(shown).legal), current])
    st.selectbox("The invader's base edge", list(edges), **setting(EDGE, current, edit))


def _kept(table: Battle, shown: Battle) -> None:
    wholes = {f"The whole {role}": parts_of(shown, role) for role in Role}
    singles = {stand.label.removeprefix("the "): [stand.part] for role in Role for stand in elements_of(shown, role)}
    singles |= {f"{role}'s camp": [f"{role}-camp"] for role in Role if shown.side(role).camp}
    parts = set(state.kept(table))
    chosen = [name for name, members in wholes.items() if members and parts.issuperset(members)]
    loose = parts.difference(*(wholes[name] for name in chosen))
    chosen += [name for name, (part,) in singles.items() if part in loose]
    options = wholes | singles

    def edit(names: list[str]) -> None:
        state.keep(part for name in names for part in options[name])

    help_ = "What you drag is added here. Deploy the rest then places all else round it."
    st.multiselect(
        "Keep in place", list(options), help=help_, placeholder="Nothing", **setting("kept-parts", chosen, edit)
    )


def _weights(table: Battle) -> None:
    try:
        weights = dict(state.asked(table).side(Role.DEFENDER).weights)
    except InputError:
        return
    for term, meaning in TERM_MEANINGS.items():
        weight = setting(f"weight-{term}", float(weights[term]), partial(state.set_weight, term, table=table))
        st.slider(f"{term.capitalize()}: {meaning}", 0.0, float(MOST_WEIGHT), step=0.25, **weight)


def _open(role: Role, shown: Battle, content: bytes, name: str) -> None:
    armies = parse_armies(content, name)
    state.add_armies(armies)
    if len(armies) == 1:
        state.choose(role, armies[0].text.name, shown)
    else:
        tell(f"{counted(len(armies), 'list')} now stand before the samples, under Defender and Invader.")
