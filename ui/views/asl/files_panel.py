"""Saving what the page shows."""

from collections.abc import Callable, Sequence

import streamlit as st

from planner.asl import Game, Scenario
from planner.asl.answers import Report
from planner.files import stored_data, to_yaml
from ui.draw.asl.sheet import draw_sheet
from ui.draw.html import aside
from ui.draw.svg import Markup
from ui.views.controls import save_button
from ui.views.text import show


def files_panel(game: Game, scenario: Scenario, answers: Sequence[Report]) -> None:
    save_buttons(scenario, "route", lambda: draw_sheet(game, *answers), answers[-1] if answers else None)


def save_buttons(scenario: Scenario, name: str, drawing: Callable[[], Markup] | None, answer: Report | None) -> None:
    with st.container(horizontal=True):
        save_button("Save the scenario", to_yaml(stored_data(scenario)), "scenario.yaml")
        if drawing:
            save_button("Save the drawing", lambda: str(drawing()), f"{name}.svg")
        if answer:
            save_button("Save the answer", answer.model_dump_json(indent=2), "answer.json")
    show(
        aside(
            "A scenario holds the boards' names, the position as you see it, and the question. It opens as a save does."
        )
    )
