"""The player's own army: judged as he builds it, and refitted after losses."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from planner.oim.library import lists_of, open_army
from planner.oim.rosters.best import refit_force
from planner.oim.rosters.check import check
from rules.errors import InputError
from rules.names import find
from rules.oim.armies.army import Army
from rules.oim.armies.lists import ArmyList, Part
from rules.oim.armies.rosters import Force
from rules.oim.tables import MOST_PS
from ui.draw.html import aside, headline, notice
from ui.draw.oim.cards import force_cards
from ui.views.controls import opener
from ui.views.oim import session
from ui.views.oim.parts import roster_buttons
from ui.views.tab import tell
from ui.views.text import problem, show
from ui.views.widgets import bound, button, typed
from ui.words.oim.rosters import ForceCard, cards_of
from ui.words.oim.splits import balance

_CHOSEN, _LOST = "oim-force", "oim-lost"


def army_view() -> None:
    army = session.army()
    left, right = st.columns(2, gap="large")
    with left:
        cards = _verdict(army)
        with st.container(horizontal=True):
            roster_buttons(cards, army if army.forces else None)
    with right:
        lists = {each.name: each for each in lists_of(army)}
        with st.container(horizontal=True):
            ps = bound("oim-army-ps", army.ps, lambda ps: session.change_army(ps=ps))
            st.number_input("The army's PS", 1, MOST_PS, width=150, **ps)
            _picker("Add a force", "oim-new-force", list(lists), _add_force)
        if army.forces:
            _force_panel(army, lists)
        opener("Open an army, or a saved answer", "oim-army-file", _open)


def _verdict(army: Army) -> list[ForceCard]:
    if not army.forces:
        show(headline("Your army has no forces yet."))
        show(aside("Add one here, open a file, or take them from Split or Roster. Each change is judged at once."))
        return []
    try:
        verdict = check(army)
    except InputError as error:
        show(problem(str(error)))
        return []
    problems = ((problem if each.is_error else notice)(f"{each.message}.") for each in verdict.problems)
    show(headline(verdict.summary), problems, aside(balance(verdict.fielded, verdict.reserve, verdict.unused)))
    show(force_cards(cards_of(verdict)))
    return cards_of(verdict)


def _force_panel(army: Army, lists: dict[str, ArmyList]) -> None:
    names = army.force_names
    number = min(st.session_state.get(_CHOSEN, 0), len(names) - 1)
    force = army.forces[number]

    def replace(*new: Any) -> None:
        session.change_army(forces=[*army.forces[:number], *new, *army.forces[number + 1 :]])

    def change(field: str, value: Any) -> None:
        replace(dict(force) | {field: value or None})

    with st.container(border=True):
        chosen = bound("oim-chosen", names[number], lambda name: st.session_state.update({_CHOSEN: names.index(name)}))
        st.selectbox("Change the force", names, **chosen)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.text_input("Name", **typed("oim-force-name", force.name or "", partial(change, "name")))
            pool = bound("oim-force-ps", force.ps, partial(change, "ps"))
            st.number_input("PS, with reserve", 1, MOST_PS, value=None, placeholder="As its roster", width=170, **pool)
            button("Remove the force", replace)
        _roster_panel(force, find(force.list_name, lists), change)
        _refit_panel(army, names[number])


def _roster_panel(force: Force, army_list: ArmyList | None, change: Callable[[str, Any], None]) -> None:
    regiments = {each.name: each for each in army_list.regiments} if army_list else {}

    def replace(number: int, *new: Any) -> None:
        change("regiments", [*force.regiments[:number], *new, *force.regiments[number + 1 :]])

    def retake(number: int, take: list[str]) -> None:
        replace(number, {"name": force.regiments[number].name, "take": take})

    show(aside("Commander and support" if regiments else "Levels and extras. The core goes without saying."))
    _entries("oim-take", army_list, force.take, partial(change, "take"))
    for number, regiment in enumerate(force.regiments):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.text(regiment.name, width=140)
            _entries(f"oim-take-{number}", find(regiment.name, regiments), regiment.take, partial(retake, number))
            st.button("✕", f"oim-drop-{number}", "Drop the regiment.", partial(replace, number))
    if regiments:
        _picker("Add a regiment", "oim-new-regiment", list(regiments), partial(replace, len(force.regiments)))


def _entries(key: str, part: Part | None, take: Sequence[str], change: Callable[[list[str]], None]) -> None:
    """Whatever the force has is offered too, so that an army that the list no longer allows opens whole."""
    entries = part.entries if part else ()
    offered = [
        entry.name + (f" x{count}" if count > 1 else "") for entry in entries for count in range(1, entry.at_most + 1)
    ]
    options = list(dict.fromkeys([*offered, *take]))
    st.multiselect(
        "Entries", options, label_visibility="collapsed", placeholder="Its core", **bound(key, [*take], change)
    )


def _refit_panel(army: Army, name: str) -> None:
    def refit() -> None:
        answer = refit_force(army, name, lost=st.session_state[_LOST])
        if answer.army:
            session.change_army(forces=answer.army.forces)
        tell("\n".join([answer.summary, *(answer.why_not or answer.changes or ["The reserve pays."])]))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.number_input("PS lost in battle", 1, MOST_PS, width=150, key=_LOST)
        button("Refit", refit, help="The reserve pays first; then as little as can be is cut.")


def _picker(label: str, key: str, options: Sequence[str], use: Callable[[str], None]) -> None:
    st.selectbox(label, options, index=None, placeholder="Choose", **bound(key, None, use))


def _add_force(list_name: str) -> None:
    """A division starts with each regiment that is compulsory and no choice."""
    army = session.army()
    regiments = next(each.regiments for each in lists_of(army) if each.name == list_name)
    compulsory = [regiment.name for regiment in regiments if regiment.compulsory and not regiment.choice]
    session.change_army(forces=[*army.forces, {"list": list_name, "regiments": compulsory}])
    st.session_state[_CHOSEN] = len(army.forces)


def _open(content: bytes, name: str) -> None:
    opened = open_army(content, name)
    session.open_holdings(opened, name=opened.name, ps=opened.ps, forces=opened.forces)
