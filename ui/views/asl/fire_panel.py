"""Placing enemies, choosing how many turns to spend on safety, and reading a line of sight."""

from functools import partial

import streamlit as st

from planner.asl import Route, Scenario
from planner.asl.scenario_edits import stack_at, with_stack
from ui.draw.html import aside
from ui.views.asl import session
from ui.views.text import show
from ui.views.widgets import bound, button, typed
from ui.words.asl.fire import short_list

_EXAMPLES = "Counter values give firepower and range: 4-6-7 + LMG, or 2-2-8 + HMG(6-12) for a weapon's own."


def enemies_panel(scenario: Scenario) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        binding = typed("new-enemy-text", session.new_enemy(), session.set_new_enemy)
        st.text_input("A click places", width=230, **binding)
        placing = session.click_mode() == session.ENEMY
        button(
            "Done placing" if placing else "Place enemies on the map",
            partial(session.set_click_mode, session.TARGET if placing else session.ENEMY),
        )
    show(aside(f"{_EXAMPLES} A second click takes an enemy away. Upper floors are set in the Hex tab."))
    for location in dict.fromkeys(entry.at for entry in scenario.enemies):
        _enemy_row(scenario, location)
    if scenario.enemies:
        button("Take them all away", lambda: session.change(enemies=[]))


def _enemy_row(scenario: Scenario, location: str) -> None:
    def place(stack: str) -> None:
        session.change(**with_stack(scenario, "enemies", location, stack))

    key = f"enemy-at-{location}".replace("_", "-")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.text(location, width=70)
        binding = typed(key, stack_at(scenario, "enemies", location), place)
        st.text_input("Enemy units", label_visibility="collapsed", width=230, **binding)
        button("Remove", lambda: place(""), f"{key}-remove")


def trade_off_choice(safest: Route, shown: Route) -> None:
    """`safest` takes all the turns that it may. `shown` is the route within the turns that the player chose."""
    options = {option.turns: option.summary for option in short_list(safest.trade_off)}
    options |= {option.turns: option.summary for option in shown.trade_off[-1:]}
    if len(options) > 1:
        binding = bound("trade-off", shown.turns, session.choose_turns)
        st.pills("Turns against safety", sorted(options), format_func=options.__getitem__, required=True, **binding)
