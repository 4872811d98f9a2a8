"""The umpire's messages to the players, and his own notes. `None` stands for himself."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from planner.oim.campaign import Campaign
from rules.oim.tables import FACTION_TITLES, Faction
from ui.views.oim.campaign import fields, orders, session


def note_field(to: Faction | None) -> None:
    label = f"Add a message to the report for {FACTION_TITLES[to]}" if to else "Add a note of your own"
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        st.text_input(label, **fields.text(_name(to)))
        orders.order_button("Add the message" if to else "Add the note", partial(take, [to]), f"add-{_name(to)}")


def with_notes(campaign: Campaign, readers: Sequence[Faction | None]) -> Campaign:
    for to in filter(_typed, readers):
        campaign = campaign.after({"do": "note", "text": _typed(to), "to": to})
    return campaign


def take(readers: Sequence[Faction | None]) -> None:
    """Log what is typed for these readers. A report tells of routes too, so those that are typed go first."""
    if any(map(_typed, readers)) or orders.planned(session.shown()).typed:
        orders.give(lambda old: with_notes(old, readers))
        fields.clear(*map(_name, readers))


def _typed(to: Faction | None) -> str:
    return str(fields.value(_name(to), "")).strip()


def _name(to: Faction | None) -> str:
    return f"note-{to or 'umpire'}"
