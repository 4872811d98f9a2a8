"""The player's units that wait off the boards, and where they come on."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from planner.asl import Game, Scenario
from planner.asl.positions.stacks import FRIENDS, entry_at, given_entry, read_units, units_at, with_units
from rules.asl.map.hexes import EDGES, OffMap
from rules.asl.map.map import Map
from rules.asl.stack_notation import told_apart, write_stack, write_unit
from rules.errors import InputError
from ui.draw.html import aside
from ui.views.asl import session
from ui.views.tab import work
from ui.views.text import show
from ui.views.widgets import bound, button, keep, kept_choice, typed

_CHOSEN, _ENTRY = "waiting-chosen", "waiting-entry"
_USUAL_ENTRY = "north"


def waiting_panel(game: Game, scenario: Scenario, move_from: Callable[[str], None]) -> None:
    """`move_from` makes the units of an entry those that the question is about."""
    area = game.situation.map
    for entry in dict.fromkeys(filter(None, (entry_at(area, waiting.entry) for waiting in scenario.waiting))):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            _units_field(area, scenario, entry)
            button("Move these", partial(move_from, entry.name), f"move-from-{entry.name}")
            button("Take back their entry", partial(_take_back, area, entry), f"no-entry-{entry.name}", type="tertiary")
    _units_field(area, scenario, None)
    names = told_apart([write_unit(unit, scenario.nation) for unit in units_at(scenario, area, FRIENDS, None)])
    if not names:
        show(aside("Type the units that have yet to enter, and then give them an edge."))
        return
    chosen = [name for name in work().kept.get(_CHOSEN, ()) if name in names]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        who = bound(_CHOSEN, chosen, partial(keep, _CHOSEN))
        st.multiselect("Who enters", names, placeholder="All of them", select_all=False, width=360, **who)
        entries = list(dict.fromkeys([*EDGES, work().kept.get(_ENTRY) or _USUAL_ENTRY]))
        label = "By this edge, or type a hex"
        st.selectbox(label, entries, accept_new_options=True, width=190, **kept_choice(_ENTRY, _USUAL_ENTRY))
        button("Give them this entry", partial(_send, area, [names.index(name) for name in chosen or names]))


def _units_field(area: Map, scenario: Scenario, entry: OffMap | None) -> None:
    def write(text: str) -> None:
        units = read_units(text, scenario.nation) if text.strip() else ()
        session.change_units(with_units(scenario, area, FRIENDS, entry, units))

    name = entry.name if entry else "no-entry"
    text = write_stack(units_at(scenario, area, FRIENDS, entry), scenario.nation)
    label = f"Entering at {name.removeprefix('off:')}" if entry else "Waiting with no entry yet"
    st.text_input(label, placeholder="e.g. 3 x 4-4-7, 9-1", width=560, **typed(f"waiting-{name}", text, write))


def _send(area: Map, indices: list[int]) -> None:
    entry = entry_at(area, work().kept.get(_ENTRY) or _USUAL_ENTRY)
    if not (entry and entry.entries):
        raise InputError("no hex lies on that edge")
    session.change_units(given_entry(session.scenario(), area, None, indices, entry))
    work().kept.pop(_CHOSEN, None)


def _take_back(area: Map, entry: OffMap) -> None:
    scenario = session.scenario()
    everybody = range(len(units_at(scenario, area, FRIENDS, entry)))
    session.change_units(given_entry(scenario, area, entry, everybody, None))
