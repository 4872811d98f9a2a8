"""Saving a campaign, opening one, and going back to one that the page keeps."""

from functools import partial

import streamlit as st

from planner.oim.campaign import Campaign
from planner.oim.campaign.tickets import keep, kept
from ui.draw.html import aside
from ui.draw.oim.campaign import draw_sheet
from ui.views.controls import opener, save_button
from ui.views.oim.campaign import session
from ui.views.text import show
from ui.views.widgets import bound, button


def files_panel(campaign: Campaign | None) -> None:
    if campaign:
        file = session.path()
        where = f"Every order is saved at once in {file}."
        show(aside(where if file else "The sample is copied to a file of your own at your first order."))
        with st.container(horizontal=True):
            save_button("Save a copy of the campaign", campaign.text, "campaign.yaml")
            save_button("Save the umpire's map", draw_sheet(campaign.report()), "campaign.svg")
            if file:
                button("Show the sample campaign", partial(session.turn_to, None))
    opener("Open a campaign or a set-up file, as a new copy", "campaign-file", _open)
    titles = {each.ticket: f"{each.name} ({each.ticket[:6]}), changed {each.changed:%Y-%m-%d %H:%M}" for each in kept()}
    if titles:
        label = "Or go back to a campaign that is kept on this computer"
        st.selectbox(label, titles, None, titles.__getitem__, **bound("campaign-kept", None, session.turn_to))


def _open(content: bytes, name: str) -> None:
    opened = Campaign.open(content, name)
    session.turn_to(keep(opened if opened.log else Campaign.start(opened.setup)))
