"""Adding, moving, correcting and taking away the counters of one hex."""

from functools import partial

import streamlit as st

from planner.asl import Scenario
from planner.asl.positions.counters import counters_in, movables_in, with_counters
from planner.asl.positions.stacks import ENEMIES, FRIENDS
from planner.files import validate
from rules.asl.map.hexes import DIRECTIONS, Hex, Lane, Location
from rules.asl.map.map import Map
from rules.asl.scenario import CounterEntry
from ui.views.asl import session
from ui.views.asl.map import clicks
from ui.views.tab import work
from ui.views.widgets import bound, button, css_name, keep, typed

_USUAL_COUNTERS = (
    *("foxhole 1", "foxhole 2", "foxhole 3", "trench", "wire", "mines 6", "mines 8", "mines 12"),
    *("smoke +1", "smoke +2", "smoke +3", "WP +1", "WP +2", "blaze", "wreck", "burning wreck"),
    *("AFV", "vehicle", "gun", "enemy AFV", "enemy vehicle", "enemy gun", "weapon LMG", "residual 4"),
)
_FIRE_LANE_HEXES = 8  # to begin with; its row can be corrected


def counters_panel(area: Map, scenario: Scenario, hex: Hex) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _stacks(area, hex)
        _adding(area, scenario, hex)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for number, (index, entry) in enumerate(counters_in(scenario, area, hex).items()):
            _counter_row(area, scenario, f"counter-{area.name(hex)}-{number}", index, entry)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _moving(area, scenario, hex)


def _stacks(area: Map, hex: Hex) -> None:
    for side, example in ((ENEMIES, "4-6-7 + LMG"), (FRIENDS, "2 squads")):
        for floor in area.cells[hex].floors:
            where = "" if floor == 0 else " under the bridge" if floor < 0 else f" on floor {floor}"
            binding = session.stack_field(side, area.name(Location(hex, floor)))
            width = 280 if len(area.cells[hex].floors) == 1 else 128
            st.text_input(f"{side.capitalize()}{where}", placeholder=f"e.g. {example}", width=width, **binding)


def _adding(area: Map, scenario: Scenario, hex: Hex) -> None:
    name = area.name(hex)
    offered = {counter: CounterEntry(at=name, counter=counter) for counter in _USUAL_COUNTERS}
    for side in (side for side in DIRECTIONS if hex.neighbour(side) in area.cells):
        row = [hex]
        while len(row) <= _FIRE_LANE_HEXES and row[-1].neighbour(side) in area.cells:
            row.append(row[-1].neighbour(side))
        towards = f"towards {area.name(row[1])}"
        offered[f"roadblock {towards}"] = CounterEntry(at=area.name(Lane(hex, side)), counter="roadblock")
        offered[f"fire lane {towards}"] = CounterEntry(at=f"{name}-{area.name(row[-1])}", counter="fire lane 2")

    def add(text: str) -> None:
        entry = offered.get(text) or validate({"at": name, "counter": text}, CounterEntry)
        session.replace(with_counters(scenario, area, [*scenario.counters, entry]))

    binding = bound("add-counter", None, add)
    st.selectbox(
        "Add a counter", offered, None, placeholder="Choose or type", accept_new_options=True, width=200, **binding
    )


def _counter_row(area: Map, scenario: Scenario, key: str, index: int, entry: CounterEntry) -> None:
    def correct(field: str, text: str) -> None:
        entries = list(scenario.counters)
        entries[index : index + 1] = [validate(dict(entry) | {field: text}, CounterEntry)] if text.strip() else []
        session.replace(with_counters(scenario, area, entries))

    def remove() -> None:
        correct("counter", "")
        for field in ("at", "counter"):
            work().drafts.pop(css_name(f"{key}-{field}"), None)

    with st.container(horizontal=True, vertical_alignment="bottom", width=360, gap="xsmall"):
        st.text_input("Counter", width=185, **typed(f"{key}-counter", entry.counter, partial(correct, "counter")))
        st.text_input("Lies at", width=105, **typed(f"{key}-at", entry.at, partial(correct, "at")))
        button("✕", remove, f"{key}-remove", help="Take this counter away")


def _moving(area: Map, scenario: Scenario, hex: Hex) -> None:
    def carry(chosen: list[str]) -> None:
        session.set_click_mode(session.CORRECT)
        keep(session.CARRIED, chosen)

    if names := list(movables_in(scenario, area, hex)):
        chosen = [name for name in work().kept.get(session.CARRIED, ()) if name in names]
        label = "Now click the hex that they move to" if chosen else "Choose counters to move them"
        binding = bound("carried-counters", chosen, carry)
        st.multiselect(label, names, placeholder="None", select_all=False, width=400, **binding)
        button("All", partial(carry, names), "carry-all")
        button("Take them away", partial(clicks.move_carried, None), "remove-carried", disabled=not chosen)
