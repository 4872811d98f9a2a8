"""Saving what the page shows."""

from collections.abc import Callable

from planner.asl import Scenario
from planner.asl.answers import Report
from planner.files import stored_data, to_yaml
from ui.draw.svg import Markup
from ui.views.controls import save_button


def files_panel(scenario: Scenario, name: str, drawing: Callable[[], Markup] | None, answer: Report | None) -> None:
    save_button("Scenario (YAML)", to_yaml(stored_data(scenario)), "scenario.yaml")
    if drawing:
        save_button("Drawing (SVG)", lambda: str(drawing()), f"{name}.svg")
    if answer:
        save_button("Answer (JSON)", answer.model_dump_json(indent=2), "answer.json")
