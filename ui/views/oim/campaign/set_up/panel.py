"""Setting up a new campaign, and correcting the set-up of this one."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from planner.oim.campaign import Campaign
from planner.oim.campaign.campaigns import usual_setup
from planner.oim.campaign.corrections import corrected
from planner.oim.campaign.tickets import keep
from rules.errors import InputError
from ui.draw.html import aside
from ui.draw.oim.campaign_plans import draw_board
from ui.views.oim.campaign import orders, session
from ui.views.oim.campaign.board import board
from ui.views.oim.campaign.orders import order_button
from ui.views.oim.campaign.set_up.form import SetupForm
from ui.views.searches import last_good
from ui.views.tab import tab, tell, work
from ui.views.text import problem, show
from ui.views.widgets import button


def setup_panel(area: DeltaGenerator) -> None:
    form = SetupForm("campaign-new", usual_setup().model_copy(update={"ps_alone": True}))

    def start() -> None:
        session.turn_to(keep(Campaign.start(form.setup())))
        tell("The campaign is saved. Under Reports, each player's report gives his start hexes and his secret task.")

    with st.container(horizontal=True, vertical_alignment="center"):
        order_button("Start this campaign", start, "start", type="primary")
        form.toggle_ps_alone()
    _form_and_map(form, area, "new", "The campaign's own map is lost, so this one is ours. Change it to match yours.")


def correction_panel(campaign: Campaign, area: DeltaGenerator) -> None:
    form = SetupForm(f"campaign-correct-{work().address.get(session.TICKET, 'sample')}", campaign.setup)

    def correct() -> None:
        effects: list[str] = []

        def order(old: Campaign) -> Campaign:
            correction = corrected(old, form.setup())
            effects.extend(correction.effects)
            return correction.campaign

        orders.give(order)
        form.clear()
        tell(" ".join(["The set-up is corrected, and every entry of the log still holds.", *effects]))

    with st.container(horizontal=True, vertical_alignment="center"):
        order_button("Correct the set-up", correct, "correct", type="primary")
        button("Put the fields back", form.clear, "campaign-correct-back")
        form.toggle_ps_alone()
    advice = "A correction counts from the first turn. It is refused if an entry of the log would no longer hold."
    _form_and_map(form, area, "correct", advice)


def _form_and_map(form: SetupForm, area: DeltaGenerator, name: str, advice: str) -> None:
    if tab().bar.undo:
        tab().bar.undo = partial(tell, "Nothing is undone here. Under Orders, Undo takes back the last order.")
    form.draw()
    with area, st.container(key=f"answer-{name}-campaign", gap="xsmall"):
        try:
            setup = last_good(form.key, lambda: Campaign.start(form.setup()).setup)
        except InputError as error:
            show(problem(str(error)))
            return
        assert setup
        board(f"campaign-{name}-board", setup.map, draw_board(setup), "The campaign's map")
        show(aside(advice))
