"""Saving a campaign, opening one, and going back to one that the page keeps."""

from functools import partial

import streamlit as st

from planner.oim.campaign import Campaign
from planner.oim.campaign.tickets import keep, kept
from ui.draw.html import aside
from ui.draw.oim.campaign import draw_sheet
from ui.views.bar import close_menus
from ui.views.controls import opener, save_button
from ui.views.oim.campaign import session
from ui.views.tab import work
from ui.views.text import show
from ui.views.widgets import bound, button


def save_panel(campaign: Campaign) -> None:
    save_button("Campaign (YAML)", campaign.text, "campaign.yaml")
    save_button("Umpire's map (SVG)", draw_sheet(campaign.report()), "campaign.svg")
    file = session.path()
    where = f"Every order is saved at once in {file}."
    show(aside(where if file else "The sample is copied to a file of your own at your first order."))


def open_panel() -> None:
    opener("Open a campaign or a set-up file, as a new copy", "campaign-file", _open)
    titles = {each.ticket: f"{each.name} ({each.ticket[:6]}), changed {each.changed:%Y-%m-%d %H:%M}" for each in kept()}
    if titles:
        label = "Or go back to a campaign that is kept on this computer"
        st.selectbox(label, titles, None, titles.__getitem__, **bound("campaign-kept", None, _turn_to))
    if session.TICKET in work().address:
        button("Show the sample campaign", partial(_turn_to, None), "campaign-open-sample")


def _turn_to(ticket: str | None) -> None:
    session.turn_to(ticket)
    close_menus()


def _open(content: bytes, name: str) -> None:
    opened = Campaign.open(content, name)
    session.turn_to(keep(opened if opened.log else Campaign.start(opened.setup)))
