"""What the views share: buttons that act on an answer, and rosters to save."""

from collections.abc import Callable, Sequence

import streamlit as st

from planner.files import stored_data, to_yaml
from rules.oim.armies.army import Army
from ui.draw.html import aside
from ui.draw.oim.cards import rosters_to_print
from ui.views.controls import fold, print_button, save_button
from ui.views.oim.language import chosen_language
from ui.views.tab import Action, tab
from ui.views.text import show
from ui.views.widgets import button
from ui.words.oim.rosters import ForceCard, as_csv, as_text

_WAITING = "oim-waiting-click"


def answer_button(label: str, key: str, action: Callable[[], object], is_current: bool, help: str = "") -> None:
    may_act = _when_current(key, is_current)
    button(label, lambda: action() if may_act() else None, key, help=help or None)


def print_answer(page: Callable[[], str], is_current: bool = True) -> None:
    may_act = _when_current("Print", is_current)
    print_button(lambda: page() if may_act() else "", type="primary")


def _when_current(key: str, is_current: bool) -> Callable[[], bool]:
    """A click on an answer that is out of date waits for the new one, unless the player does something else first."""

    def may_act() -> bool:
        if not is_current:
            tab().memory[_WAITING] = key, tab().drawing + 1
        return is_current

    if is_current and tab().memory.get(_WAITING) == (key, tab().changed_at):
        del tab().memory[_WAITING]
        tab().queue.append(Action(key))
    return may_act


def files_fold(
    cards: Sequence[ForceCard], army: Army | None, is_current: bool = True, others: Callable[[], None] = lambda: None
) -> None:
    """`others` adds the buttons for a view's own files."""
    has_rosters, language = any(card.roster for card in cards), chosen_language()

    def panel() -> None:
        if not is_current:
            show(aside("The answer is out of date, so there is nothing to save yet."))
            return
        with st.container(horizontal=True):
            if army:
                save_button("Save the army", to_yaml(stored_data(army, always=("ps", "forces"))), "army.yaml")
            others()
            if has_rosters:
                save_button("Rosters as a web page", rosters_to_print(cards, language), "rosters.html")
                save_button("Rosters as CSV", as_csv(cards, language), "rosters.csv")
                save_button("Rosters as text", as_text(cards, language), "rosters.txt")
        if has_rosters:
            st.code(as_text(cards, language), language=None, wrap_lines=True, height=200)

    fold("Save as a file, or copy for a forum", "oim-files", panel)
