"""Placing enemies, and choosing how many turns to spend on safety."""

from functools import partial

import streamlit as st

from planner.asl import Route, Scenario
from ui.draw.html import aside
from ui.views.asl import session
from ui.views.text import show
from ui.views.widgets import bound, button, typed
from ui.words.asl.fire import short_list
from ui.words.asl.odds import worth_telling

_EXAMPLES = "Counter values give firepower and range: 4-6-7 + LMG, or 2-2-8 + HMG(6-12) for a weapon's own."


def enemies_panel(scenario: Scenario) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        binding = typed("new-enemy-text", session.new_enemy(), session.set_new_enemy)
        st.text_input("A click places", width=230, **binding)
        placing = session.click_mode() == session.ENEMY
        button(
            "Done placing" if placing else "Place enemies on the map",
            partial(session.set_click_mode, session.TARGET if placing else session.ENEMY),
            "place-enemies",
        )
        button("Take them all away", lambda: session.change(enemies=[], best_odds=False), disabled=not scenario.enemies)
    show(aside(f"{_EXAMPLES} A second click takes an enemy away. Upper floors are set in the Hex tab."))
    with st.container(horizontal=True):
        for location in dict.fromkeys(entry.at for entry in scenario.enemies):
            _enemy_row(location)


def _enemy_row(location: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", width=400):
        st.text(location, width=60)
        st.text_input("Enemy units", label_visibility="collapsed", **session.stack_field("enemies", location))
        button("Remove", partial(session.place, "enemies", location, ""), f"remove-enemy-at-{location}")


def trade_off_choice(unhurried: Route, shown: Route) -> None:
    """`unhurried` takes all the turns that it may. `shown` is the route within the turns that the player chose."""
    offered = [*short_list(unhurried.trade_off), *shown.trade_off[-1:]]
    options = {option.turns: option.summary for option in offered}
    options |= {option.turns: option.summary for option in (*worth_telling(unhurried.time_buys), *shown.time_buys[-1:])}
    if len(options) > 1:
        label = "What time buys" if shown.time_buys else "Turns against exposure"
        binding = bound("trade-off", shown.turns if shown.turns in options else None, session.choose_turns)
        st.pills(label, sorted(options), format_func=options.__getitem__, required=True, **binding)
