"""The player's own army: judged as he builds it, and refitted after losses."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from planner.oim.library import lists_of, open_army
from planner.oim.rosters.check import check
from planner.oim.rosters.refits import refit_force
from rules.errors import InputError
from rules.names import choose, find
from rules.oim.armies.army import Army
from rules.oim.armies.lists import ArmyList, Part
from rules.oim.armies.rosters import Force
from ui.draw.html import aside, headline, notice
from ui.draw.oim.cards import force_cards, rosters_to_print
from ui.views.controls import opener
from ui.views.oim import session
from ui.views.oim.fields import FORCES, LISTS, faction_key, whole_number
from ui.views.oim.language import chosen_language, language_control
from ui.views.oim.parts import offer_files
from ui.views.searches import last_good
from ui.views.tab import tab, tell, work
from ui.views.text import problem, show
from ui.views.widgets import bound, button, keep, kept_text, typed
from ui.words.oim.rosters import cards_of
from ui.words.oim.splits import balance


def army_view() -> None:
    tab().bar.open_panel = army_opener
    army = session.army()
    left, right = st.columns(2, gap="large")
    with left:
        _verdict(session.usable_army())
    with right:
        lists = {each.name: each for each in lists_of(army)}
        with st.container(horizontal=True):
            whole_number("The army's PS", faction_key("ps"), army.ps, lambda ps: session.change_army(ps=ps))
            _picker("Add a force", "oim-new-force", list(lists), _add_force)
        with st.container():
            if army.forces:
                _force_panel(army, lists)


def army_opener() -> None:
    opener("Open an army, or a saved answer", "oim-army-file", _open)


def _verdict(army: Army) -> None:
    if not army.forces:
        show(headline("Your army has no forces yet."))
        show(aside("Add one here, open a file, or take them from Split or Roster. Each change is judged at once."))
        return
    try:
        verdict = last_good(f"verdict-{army.faction}", partial(check, army))
    except InputError as error:
        show(problem(str(error)))
        offer_files([], army)
        return
    assert verdict
    cards, is_current = cards_of(verdict), not tab().out_of_date
    problems = ((problem if each.is_error else notice)(f"{each.message}.") for each in verdict.problems)
    with st.container(key="answer-verdict"):
        show(headline(verdict.summary), problems, aside(balance(verdict.fielded, verdict.reserve, verdict.unused)))
    language_control(with_label=False)
    if is_current:
        tab().bar.to_print = lambda: rosters_to_print(cards, chosen_language())
    with st.container(key="answer-cards"):
        show(force_cards(cards, chosen_language()))
    offer_files(cards if is_current else [], army)


def _force_panel(army: Army, lists: dict[str, ArmyList]) -> None:
    number = FORCES.chosen(len(army.forces))
    force = army.forces[number]

    def replace(*new: Any) -> None:
        session.change_army(forces=[*army.forces[:number], *new, *army.forces[number + 1 :]])

    def change(field: str, value: Any) -> None:
        replace(dict(force) | {field: value or None})

    def text(field: str, value: object) -> dict[str, Any]:
        return typed(FORCES.key(number, field), str(value or ""), lambda new: change(field, new.strip()))

    def remove() -> None:
        replace()
        FORCES.keep_only([other for other in range(len(army.forces)) if other != number])
        tell(f"{army.force_names[number]} is removed. Undo brings it back.")

    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            FORCES.menu("Change the force", army.force_names)
            button("Remove the force", remove)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.text_input("Name", **text("name", force.name))
            st.text_input("PS, with reserve", placeholder="As its roster", width=125, **text("ps", force.ps))
            lost = FORCES.key(number, "lost")
            st.text_input("PS lost in battle", width=125, **kept_text(lost))
            refit = partial(_refit, army.force_names[number], lost)
            button("Refit", refit, help="The reserve pays first; then as little as can be is cut.")
        _roster_panel(force, find(force.list_name, lists), change)


def _roster_panel(force: Force, army_list: ArmyList | None, change: Callable[[str, Any], None]) -> None:
    regiments = {each.name: each for each in army_list.regiments} if army_list else {}

    def replace(number: int, *new: Any) -> None:
        change("regiments", [*force.regiments[:number], *new, *force.regiments[number + 1 :]])

    def retake(number: int, take: list[str]) -> None:
        replace(number, {"name": force.regiments[number].name, "take": take})

    show(aside("Commander and support" if regiments else "Levels, extras and upgrades. The core goes without saying."))
    _entries("oim-take", army_list, force.take, partial(change, "take"))
    for number, regiment in enumerate(force.regiments):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.text(regiment.name, width=140)
            _entries(f"oim-take-{number}", find(regiment.name, regiments), regiment.take, partial(retake, number))
            button("✕", partial(replace, number), f"oim-drop-{number}", help="Drop the regiment.")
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
        "Entries",
        options,
        label_visibility="collapsed",
        placeholder="Its core",
        select_all=False,
        wrap=True,
        **bound(key, [*take], change),
    )


def _refit(name: str, lost_key: str) -> None:
    """The field is emptied, so that the same losses are never taken twice."""
    lost = work().kept.get(lost_key, "").strip()
    if not re.fullmatch(r"[0-9]{1,6}", lost):
        raise InputError("type the PS that the force lost in battle, as a whole number")
    answer = refit_force(session.usable_army(), name, lost=int(lost))
    if answer.army:
        session.change_army(forces=answer.army.forces)
        keep(lost_key, "")
    tell("\n".join([answer.summary, *(answer.why_not or answer.changes or ["The reserve pays."])]))


def _picker(label: str, key: str, options: Sequence[str], use: Callable[[str], None]) -> None:
    st.selectbox(label, options, index=None, placeholder="Choose", **bound(key, None, use))


def _add_force(list_name: str) -> None:
    """A division starts with each regiment that is compulsory and no choice."""
    army = session.army()
    regiments = choose(list_name, {each.name: each for each in lists_of(army)}, "list").regiments
    compulsory = [regiment.name for regiment in regiments if regiment.compulsory and not regiment.choice]
    session.change_army(forces=[*army.forces, {"list": list_name, "regiments": compulsory}])
    FORCES.choose(len(army.forces))


def _open(content: bytes, name: str) -> None:
    opened = open_army(content, name)
    session.open_holdings(opened, name=opened.name, ps=opened.ps, forces=opened.forces)
    session.show_view("army")
    FORCES.keep_only([])
    if opened.lists:
        LISTS.keep_only([])
