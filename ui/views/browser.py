"""The two channels by which `browser.js` tells of typing and of actions, and learns what has come of them."""

from typing import Any
from urllib.parse import parse_qs

import streamlit as st

from planner.saved_work import Draft
from ui.views.components import component
from ui.views.tab import Action, Tab

TYPING, ACTIONS = "typing", "actions"


def channel(tab: Tab, name: str, **data: Any) -> None:
    data |= {"channel": name, "page": tab.page, "received": tab.received, "drawing": f"{id(tab)}-{tab.drawing}"}
    component(__name__)(key=f"channel-{name}", data=data, on_events_change=lambda: None)


def receive(tab: Tab, by_widget: bool = True) -> None:
    """Queue all that the browser has sent. Unless `by_widget`, a timer or a letter caused this run, and no widget."""
    values = {key: st.session_state.get(key) for key in tab.touched}
    sent = [(st.session_state.get(f"channel-{name}") or {}).get("events") or [] for name in (TYPING, ACTIONS)]
    # Streamlit may break a run off at any use of it. From here on there is none.
    events = {event["number"]: event for batch in sent for event in batch if event["number"] > tab.received}
    ordered = [events[number] for number in sorted(events)]
    acts = [event for event in ordered if event["kind"] != "type"]
    if (values and by_widget) or any(event["kind"] in ("act", "address") for event in acts):
        tab.messages.clear()
    for event in ordered:
        if event["kind"] == "type" and event["page"] in tab.works:
            _keep_letters(tab, event)
    typed_now = any(event["kind"] == "type" and event["key"] in values for event in ordered)
    tab.take_widgets(values, alone=by_widget and not acts and (typed_now or not any(sent)))
    for event in acts:
        if event["kind"] == "act" and event["page"] == tab.page:
            tab.push(Action(event["key"], event["value"]))
        elif event["kind"] == "ask":
            tab.queue.append(Action(event["key"]))
        elif event["kind"] == "settle":
            tab.send_drafts([key for key in tab.work.drafts if key in tab.typing])
        elif event["kind"] == "address":
            tab.gone_to = parse_qs(event["value"].removeprefix("?"))
    tab.received = max([tab.received, *events])


def _keep_letters(tab: Tab, event: dict[str, Any]) -> None:
    """The last letters on a page may arrive after the click that has left it."""
    key, value, drafts = event["key"], event["value"], tab.works[event["page"]].drafts
    if value is None:
        drafts.pop(key, None)
    elif event["page"] != tab.page:
        drafts[key] = Draft(value=value, base=None)
        tab.typed_late.add(event["page"])
    else:
        tab.type_into(key, value)
        if not event.get("restored"):
            tab.typing.add(key)
