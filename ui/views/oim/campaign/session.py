"""Which campaign this tab shows, and how an order reaches its file.

The address holds a ticket for a campaign that the page keeps. With none it shows the sample, which is copied at the
first order, so no tab changes what another sees unless both opened the same campaign.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import streamlit as st

from planner.files import read_bytes
from planner.oim.campaign import Campaign, change_campaign, sample_campaign
from planner.oim.campaign.tickets import keep, kept_path
from rules.errors import InputError, RefereeError
from ui.views.tab import work

TICKET = "campaign"
SELECTED = "campaign-selected"
_SEEN = "campaign-seen"

_opened = lru_cache(8)(Campaign.open)


def path() -> Path | None:
    return kept_path(work().address[TICKET]) if TICKET in work().address else None


def campaign() -> Campaign:
    """The campaign as its file has it now. The next order is refused if the file changes first."""
    file = path()
    shown = _opened(read_bytes(file), "the campaign's file") if file else _sample_before_its_march()
    st.session_state[_SEEN] = shown.revision
    return shown


def change(order: Callable[[Campaign], Campaign]) -> None:
    try:
        if file := path():
            changed = change_campaign(file, order, st.session_state.get(_SEEN))
        else:
            work().address[TICKET] = keep(changed := order(_sample_before_its_march()))
    except RefereeError as error:
        raise InputError(f"this is a fault in Wargame Planner, and nothing has changed: {error}") from None
    st.session_state[_SEEN] = changed.revision


def log(do: str, **fields: Any) -> None:
    change(lambda old: old.after({"do": do, **fields}))


def logging(do: str, **fields: Any) -> Callable[[], None]:
    """A button's callback that logs one entry."""
    return lambda: log(do, **fields)


def turn_to(ticket: str | None) -> None:
    """Show another kept campaign, or the sample."""
    st.session_state.pop(SELECTED, None)
    work().address.pop(TICKET, None)
    if ticket:
        work().address[TICKET] = ticket


def key(name: object) -> str:
    """A widget's key that lasts until the next order. So fields start afresh, and a double click orders once."""
    return f"campaign-{name}-{st.session_state.get(_SEEN)}"


@cache
def _sample_before_its_march() -> Campaign:
    sample = sample_campaign()
    return sample.at([entry.DO for entry in sample.log].index("march"))
