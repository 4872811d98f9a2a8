"""Building a stack from menus. Each edit is written out in the usual notation, which may also be typed."""

from collections import Counter
from functools import partial
from typing import Any

import streamlit as st

from planner.asl import Scenario
from rules.asl.stack_notation import MOST_UNITS, parse_stack, write_item, write_unit
from rules.asl.units import WEAPON_PP, Stack, Unit, UnitKind
from rules.errors import InputError
from ui.views.asl import session
from ui.views.widgets import bound, button, typed

_UNITS = (*map(str, UnitKind), "conscript squad", "conscript half-squad", "green squad", "green half-squad")
_WOUNDED = ("wounded leader", "wounded commissar", "wounded hero")
_LOADS = (*WEAPON_PP, *(f"{pp}pp" for pp in range(1, 8)))


def stack_panel(scenario: Scenario) -> None:
    try:
        stack = parse_stack(scenario.units)
    except InputError:
        stack = ()  # the answer says what is wrong, and the text can mend it
    with st.container():
        for index, unit in enumerate(stack):
            _unit_row(stack, index, unit)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for kind in (UnitKind.SQUAD, UnitKind.LEADER):
            add = partial(_write, stack, len(stack), kind)
            button(f"Add a {kind}", add, disabled=len(stack) >= MOST_UNITS)
        st.text_input(
            "Or type the stack",
            help="Units between commas, loads after a plus: 4-6-7 + HMG(5), 2 conscripts + cx, 9-1",
            width=420,
            **typed("stack-text", scenario.units, session.set_stack),
        )


def _unit_row(stack: Stack, index: int, unit: Unit) -> None:
    counts = Counter(map(write_item, unit.items))
    loads = [name if count == 1 else f"{count} x {name}" for name, count in counts.items()]
    row = {
        "unit": write_unit(unit.model_copy(update={"items": (), "was_cx": False})),
        "loads": loads,
        "cx": unit.was_cx,
    }

    def field(name: str) -> dict[str, Any]:
        return bound(
            f"unit-{index}-{name}", row[name], lambda value: _write(stack, index, _text(**row | {name: value}))
        )

    labels: dict[str, Any] = {"label_visibility": "collapsed" if index else "visible"}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox(
            "Unit", list(dict.fromkeys([row["unit"], *_UNITS, *_WOUNDED])), width=165, **labels, **field("unit")
        )
        st.multiselect(
            "Carries",
            list(dict.fromkeys([*_LOADS, *loads])),
            placeholder="Nothing",
            select_all=False,
            width=260,
            **labels,
            **field("loads"),
        )
        st.checkbox("Was CX", help="It ended its last turn CX, so it cannot use Double Time now.", **field("cx"))
        remove = partial(_write, stack, index, "")
        button("✕", remove, f"unit-{index}-remove", help="Remove this unit", disabled=len(stack) == 1)


def _text(unit: Any, loads: Any, cx: Any) -> str:
    return " + ".join([unit, *loads]) + (" + cx" if cx else "")


def _write(stack: Stack, index: int, text: str) -> None:
    """Put `text` in the place of one unit, or after the last."""
    units = [write_unit(unit) for unit in stack]
    units[index : index + 1] = [text] if text else []
    session.set_stack(", ".join(units))
