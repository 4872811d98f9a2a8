"""The rule set, the weather, the nations, and what the player allows."""

from functools import partial
from typing import Any

import streamlit as st

from planner.asl import PlanScenario, Scenario
from planner.asl.routes.routes import ROUTE_TURNS
from rules.asl.conditions import SEASONS, STREAM_DEPTHS, Weather
from rules.asl.force.scenario import MOST_PLAN_TURNS
from rules.asl.nations import Nation
from rules.asl.scenario import MOST_TURNS
from ui.views.asl import session
from ui.views.widgets import bound, typed

_RULES = {"asl": "ASL", "sk": "Starter Kit", "primer": "Primer"}
_AS_PRINTED = "as on the board"


def rules_panel(scenario: Scenario) -> None:
    def edit(name: str, new: Any) -> None:
        session.change(**{name: None if new == _AS_PRINTED else new})

    def field(name: str, value: Any) -> dict[str, Any]:
        return bound(name, value, partial(edit, name))

    for_plan = isinstance(scenario, PlanScenario)
    with st.container(horizontal=True):
        st.segmented_control(
            "Rules", _RULES, format_func=_RULES.__getitem__, required=True, **field("rules", scenario.rules)
        )
        st.pills(
            "Weather",
            list(map(str, Weather)),
            format_func=lambda kind: kind.replace("-", " "),
            selection_mode="multi",
            **field("weather", list(map(str, scenario.weather))),
        )
    with st.container(horizontal=True):
        st.toggle("Use the Advance Phase", **field("advance", scenario.advance))
        st.toggle("Allow CX (Double Time and the like)", **field("cx", scenario.cx))
        if not for_plan:
            st.toggle("Allow climbing cliffs", **field("climb", scenario.climb))
    with st.container(horizontal=True):
        turns = typed("turns", scenario.turns or ROUTE_TURNS, partial(edit, "turns"))
        st.number_input("Most turns", 1, MOST_PLAN_TURNS if for_plan else MOST_TURNS, width=150, **turns)
        st.selectbox("Season", SEASONS, help="Grain stands in summer.", width=130, **field("season", scenario.season))
        st.selectbox(
            "Streams", [_AS_PRINTED, *STREAM_DEPTHS], width=170, **field("streams", scenario.streams or _AS_PRINTED)
        )
        roll = typed("wire-roll", scenario.wire_roll, partial(edit, "wire_roll"))
        st.number_input("Roll to get off wire", 1, 6, width=140, **roll)
        for name, label in (("nation", "Your nation"), ("enemy_nation", "The enemy's nation")):
            nations = {str(nation): nation.adjective for nation in Nation}
            chosen = field(name, str(getattr(scenario, name)))
            st.selectbox(label, nations, format_func=nations.__getitem__, width=140, **chosen)
