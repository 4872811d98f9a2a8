"""Choosing the two armies, and what the optimiser is asked."""

from contextlib import suppress
from functools import partial

import streamlit as st

from planner.dba import Army, Battle, InputError, find_army
from planner.dba.armies.book_numbers import split_number
from planner.dba.armies.library import SAMPLE, NamedArmy, armies_template, army_data, as_pasted, parse_armies
from planner.dba.armies.remembered import forget, remember, remembered_files
from planner.dba.armies.report import report_on
from planner.dba.deployment.by_hand import parts_of
from planner.files import to_yaml
from rules.dba.editions import Edition
from rules.dba.elements import elements_of
from rules.dba.side import MOST_WEIGHT, Role
from rules.dba.terrain.base_edges import base_edges
from rules.prose import counted
from ui.draw.html import aside
from ui.views.controls import fold, opener, save_button
from ui.views.dba.address import EDGE
from ui.views.dba.set_up import army_session, deploy_session, session
from ui.views.dba.set_up.choice_panels import options_panel
from ui.views.dba.set_up.deploy_session import Shown
from ui.views.tab import tell, work
from ui.views.text import problem, show, show_sections
from ui.views.widgets import bound, button, kept_choice, typed
from ui.words.dba.armies import TERM_MEANINGS, army_document, element_title

_UPLOADER, _SIDE = "dba-armies-upload", "dba-side"
_BEST_EDGE = "The best for him"
_TYPED = "Your list"
_HOW = "Paste a list as it stands in your book or notes, or name an army."
_WISHES = "Such as: knights on the left, general in reserve, Ps in the camp, 2 El, no landing."
_ALLY = "A name or a list. One ally sends 3 elements, and two send 2 each."


def army_row(table: Battle) -> None:
    try:
        known_armies = army_session.known_armies()
    except InputError as error:
        show(problem(str(error)))
        return
    known_armies.sort(key=lambda army: army.text.edition not in (None, table.edition))
    marks = {army.text.name: _mark(army, table.edition) for army in reversed(known_armies)}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for role in Role:
            army = _army(table, role)
            current = (army and army.name) or _TYPED
            st.selectbox(
                role.capitalize(),
                list(dict.fromkeys([*(known.text.name for known in known_armies), current])),
                format_func=lambda name: name + marks.get(name, ""),
                accept_new_options=True,
                **bound(f"dba-{role}", current, partial(_choose, table, role)),
            )


def armies_panel(shown: Shown) -> None:
    table, role = shown.table, Role(work().kept.get(_SIDE, Role.DEFENDER))
    with st.container(horizontal=True, vertical_alignment="top"):
        side = kept_choice(_SIDE, str(Role.DEFENDER))
        st.segmented_control("Side", list(map(str, Role)), required=True, format_func=str.capitalize, **side)
        _wishes(table, role)
    with st.container():
        _list(table, role)
    with st.container():
        _allies(table, role)
    _edge(table)
    with st.container():
        if shown.battle.has_armies:
            _held(shown)
    fold("Choose the list's options by play", "dba-options", partial(options_panel, table, role))
    fold("Weights of the score", "dba-weights", partial(_weights, table))
    label = "Open your own armies: an army file, a pasted list, or many in Excel, CSV or JSON lines"
    opener(label, _UPLOADER, partial(_open, table, role))
    save_button("Save a template to fill in", armies_template().as_workbook, "armies-template.xlsx")
    for file in remembered_files():
        with st.container(horizontal=True, vertical_alignment="center"):
            show(aside(f"The armies of {file.name} are remembered on this computer."))
            button("Forget them", partial(forget, file), f"dba-forget-{file.name}")


def _mark(army: NamedArmy, edition: Edition) -> str:
    if army.source == SAMPLE:
        return " (sample)"
    return "" if army.text.edition in (None, edition) else f" (DBA {army.text.edition})"


def _army(table: Battle, role: Role) -> Army | None:
    try:
        return army_session.army(table, role)
    except InputError:
        return None


def _choose(table: Battle, role: Role, name: str | None) -> None:
    if name and name != _TYPED:
        army_session.choose(table, role, name)


def _list(table: Battle, role: Role) -> None:
    army, given, key = _army(table, role), army_session.source(table, role), f"dba-{role}-list"
    text = as_pasted(army) if army and given == army.name else given
    st.text_area("Army list", height=110, help=_HOW, **typed(key, text, partial(army_session.type_list, table, role)))
    if key in work().refused:
        with suppress(InputError):  # a list that does not make twelve is mended by seeing how it was read
            refused = find_army(work().drafts[key].value, table.edition, folder=None)
            show_sections(*army_document(report_on(refused)).sections)
        return
    try:
        army = army_session.army(table, role)
    except InputError as error:
        show(problem(str(error)))
        return
    report = report_on(army)
    show((aside if report.legal else problem)(report.summary), map(aside, report.notes))
    fold("How we read it", "dba-read", partial(_reading, army))


def _reading(army: Army) -> None:
    show_sections(*army_document(report_on(army).model_copy(update={"notes": ()})).sections)
    save_button("Save the army", to_yaml(army_data(army)), "army.yaml")


def _wishes(table: Battle, role: Role) -> None:
    wishes = typed(
        f"dba-{role}-wishes", army_session.wishes(table, role), partial(army_session.set_wishes, table, role)
    )
    st.text_input("Wishes", placeholder="knights on the left", help=_WISHES, **wishes)


def _allies(table: Battle, role: Role) -> None:
    allies = army_session.allies(table, role)
    if table.edition is Edition.V2:
        if any(allies.values()):
            show(aside("DBA 2.2 has no allies, so yours wait for 3.0."))
        return
    with st.container(horizontal=True):
        for label, (key, text) in zip(("Ally", "Second ally"), allies.items(), strict=True):
            ally = typed(f"dba-{key}", text, partial(army_session.set_ally, table, role, key))
            st.text_input(label, placeholder="None", help=_ALLY, **ally)


def _edge(table: Battle) -> None:
    def edit(name: str) -> None:
        army_session.set_edge(table, "" if name == _BEST_EDGE else name.lower())

    current = session.setting(EDGE).capitalize() or _BEST_EDGE
    edges = dict.fromkeys([_BEST_EDGE, *(edge.capitalize() for edge in base_edges(table).legal), current])
    st.selectbox("The invader's base edge", list(edges), **bound("dba-edge", current, edit))


def _held(shown: Shown) -> None:
    battle = shown.battle
    wholes = {f"The whole {role}": parts_of(battle, role) for role in Role}
    singles = {element_title(element): [element.part] for role in Role for element in elements_of(battle, role)}
    singles |= {f"{role.capitalize()}'s camp": [f"{role}-camp"] for role in Role if battle.side(role).camp}
    parts = set(deploy_session.held(shown))
    chosen = [name for name, members in wholes.items() if members and parts.issuperset(members)]
    loose = parts.difference(*(wholes[name] for name in chosen))
    chosen += [name for name, (part,) in singles.items() if part in loose]
    options = wholes | singles

    def edit(names: list[str]) -> None:
        deploy_session.hold(shown, (part for name in names for part in options.get(name, ())))

    help_ = "What you drag is added here. Deploy the rest then places all else round it."
    binding = bound("dba-kept-parts", chosen, edit)
    st.multiselect("Keep in place", list(options), help=help_, placeholder="Nothing", **binding)


def _weights(table: Battle) -> None:
    try:
        weights = dict(army_session.side(table, Role.DEFENDER).weights)
    except InputError:
        return
    for term, meaning in TERM_MEANINGS.items():
        weight = bound(f"dba-weight-{term}", float(weights[term]), partial(army_session.set_weight, table, term))
        st.slider(f"{term.capitalize()}: {meaning}", 0.0, float(MOST_WEIGHT), step=0.25, **weight)


def _open(table: Battle, role: Role, content: bytes, name: str) -> None:
    armies = parse_armies(content, name)
    if not armies:
        raise InputError(f"{name} holds no armies")
    if len(armies) > 1 and any(split_number(army.text.name)[0] for army in armies):
        remember(content, name)  # An army book is wanted in every battle, and is too large to keep with each step.
    else:
        army_session.add_armies(armies)
    if len(armies) == 1:
        army_session.choose(table, role, armies[0].text.name)
    else:
        tell(f"{counted(len(armies), 'list')} now stand before the samples, under Defender and Invader.")
