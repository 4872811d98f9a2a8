"""The best roster for a single game."""

from functools import partial
from typing import Any

import streamlit as st

from planner.oim.library import kit_of
from planner.oim.rosters.best import best_roster
from rules.errors import InputError
from rules.oim.armies.army import Kit
from rules.oim.armies.rosters import Force
from rules.oim.tables import MOST_PS
from ui.draw.html import headline, notice
from ui.draw.oim.cards import force_cards
from ui.views.oim import session
from ui.views.oim.holdings_panels import miniatures_panel, preset_control, priorities_panel
from ui.views.oim.parts import roster_buttons
from ui.views.searches import searched
from ui.views.text import problem, show
from ui.views.widgets import bound, button
from ui.words.oim.rosters import cards_of


def roster_view() -> None:
    left, right = st.columns(2, gap="large")
    with right:
        if kit := session.kit():
            _question(kit)
        with st.expander("Your own priorities"):
            priorities_panel(with_presets=False)
        with st.expander("Miniatures"):
            miniatures_panel()
    with left:
        try:
            _answer()
        except InputError as error:
            show(problem(str(error)))


def _question(kit: Kit) -> None:
    game = session.page_state().game

    def field(name: str, value: Any) -> dict[str, Any]:
        return bound(f"oim-game-{name}", value, lambda new: session.change_game(**{name: new}))

    cards = [card for card in kit.cards if game.list_name in (None, card.name)]
    units = (unit for card in cards for entry in card.entries.values() for unit in entry.units)
    extras = (entry.name for card in cards for part in card.parts.values() for entry in part.extras)
    regiments = (name for card in cards for name in card.regiments)
    names = list(dict.fromkeys([*units, *regiments, *extras, *game.take, *game.avoid]))
    lists = list(dict.fromkeys(filter(None, [*(card.name for card in kit.cards), game.list_name])))
    with st.container(horizontal=True):
        st.number_input("PS", 1, MOST_PS, width=130, **field("ps", game.ps))
        st.selectbox("List", lists, index=None, placeholder="Whichever is best", **field("list_name", game.list_name))
    preset_control()
    st.multiselect("It must have", names, placeholder="Anything", **field("take", list(game.take)))
    st.multiselect("It must not have", names, placeholder="Nothing", **field("avoid", list(game.avoid)))


def _answer() -> None:
    game, army = session.page_state().game, session.army()
    job = partial(best_roster, kit_of(army), **dict(game))
    answer = searched("roster", (game, army.holdings), lambda progress: job(progress=progress))
    show(headline(answer.summary), map(notice, answer.why_not))
    if answer.force:
        show(force_cards(cards_of(answer)))
        with st.container(horizontal=True):
            roster_buttons(cards_of(answer), answer.army)
            button("Add it to my army", partial(_add, answer.force))


def _add(force: Force) -> None:
    session.change_army(forces=[*session.army().forces, force])
    session.show_view("army")
