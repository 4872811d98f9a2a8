"""What the views share: buttons that act on an answer, and rosters to save."""

from collections.abc import Callable, Sequence

import streamlit as st

from planner.files import stored_data, to_yaml
from rules.oim.armies.army import Army
from ui.draw.html import aside
from ui.draw.oim.cards import rosters_to_print
from ui.draw.svg import tag
from ui.views.bar import PRINT
from ui.views.controls import save_button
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
    may_act = _when_current(PRINT, is_current)
    tab().bar.to_print = lambda: page() if may_act() else ""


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


def offer_files(
    cards: Sequence[ForceCard], army: Army | None, is_current: bool = True, others: Callable[[], None] = lambda: None
) -> None:
    """Give the bar an answer's files. `others` adds what only one view has."""

    def panel() -> None:
        if not is_current:
            show(aside("The answer is out of date, so it cannot be saved yet."))
            return
        if army:
            save_button("Army (YAML)", to_yaml(stored_data(army, always=("ps", "forces"))), "army.yaml")
        others()
        if any(card.roster for card in cards):
            _roster_files(cards)

    tab().bar.save_panels.append(panel)


def _roster_files(cards: Sequence[ForceCard]) -> None:
    language = chosen_language()
    save_button("Rosters (HTML)", rosters_to_print(cards, language), "rosters.html")
    save_button("Rosters (CSV)", as_csv(cards, language), "rosters.csv")
    save_button("Rosters (text)", as_text(cards, language), "rosters.txt")
    with st.container(gap="xsmall"):
        show(tag("h3", "To copy for a forum"))
        st.code(as_text(cards, language), language=None, wrap_lines=True, height=120)
