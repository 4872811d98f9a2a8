"""Saving what the page shows, and opening it again."""

from collections.abc import Callable, Sequence

import streamlit as st

from planner.asl import Game, Scenario
from planner.asl.answers import Report
from planner.files import parse, stored_data, to_yaml
from ui.draw.asl.sheet import draw_sheet
from ui.draw.svg import Markup
from ui.views.asl import session
from ui.views.text import aside, show
from ui.views.widgets import fresh_key, guarded, renew

_UPLOADER = "scenario-upload"


def files_panel(game: Game, scenario: Scenario, answers: Sequence[Report]) -> None:
    save_and_open(scenario, "route", lambda: draw_sheet(game, *answers), answers[-1] if answers else None)


def save_and_open(scenario: Scenario, name: str, drawing: Callable[[], Markup] | None, answer: Report | None) -> None:
    with st.container(horizontal=True):
        st.download_button("Save the scenario", to_yaml(stored_data(scenario)), "scenario.yaml", on_click="ignore")
        if drawing:
            svg = f"{name}.svg", "image/svg+xml"
            st.download_button("Save the drawing", lambda: str(drawing()), *svg, on_click="ignore")
        if answer:
            st.download_button("Save the answer", answer.model_dump_json(indent=2), "answer.json", on_click="ignore")
    show(aside("A scenario holds the boards' names, your changes and the question. So does the address."))
    st.file_uploader("Open a scenario", key=fresh_key(_UPLOADER), on_change=guarded(lambda: _open(type(scenario))))


def _open(kind: type[Scenario]) -> None:
    upload = st.session_state[fresh_key(_UPLOADER)]
    renew(_UPLOADER)
    if upload:
        session.open_scenario(parse(upload.getvalue(), kind, upload.name))
