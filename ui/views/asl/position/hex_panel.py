"""Correcting one hex, and placing counters in it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from planner.asl import Game, Scenario
from planner.asl.positions.terrain import corrected, hexside_name, newest_wins, uncorrected
from rules.asl.boards.board_file import HIGHEST_LEVEL, LOWEST_LEVEL, MOST_FLOORS
from rules.asl.boards.changes import BUILDINGS, NONE
from rules.asl.map.hexes import DIRECTIONS, Hex
from rules.asl.map.map import Map
from rules.asl.map.terrain import Barrier, Rim, Road, Terrain
from ui.draw.html import aside
from ui.draw.svg import tag
from ui.views.asl import session
from ui.views.asl.position.counters_panel import counters_panel
from ui.views.controls import fold
from ui.views.text import show
from ui.views.widgets import bound, button, typed
from ui.words.asl.terrain import describe_hex, neighbour_name

_GROUND = [*(str(terrain) for terrain in Terrain if terrain is not Terrain.OPEN), *BUILDINGS]


def hex_panel(game: Game, scenario: Scenario, hex: Hex | None) -> None:
    area = game.situation.map
    if hex is None:
        show(aside("Correct the terrain of a hex, or add, move and correct its counters."))
        button("Pick a hex on the map", partial(session.set_click_mode, session.CORRECT))
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        show(tag("p", describe_hex(area, hex), class_="hex-words"))
        undo = uncorrected(scenario, area, hex)
        unchanged = undo["changes"] == scenario.changes.model_dump(exclude_defaults=True)
        button("Put the terrain back as printed", lambda: session.change(**undo), disabled=unchanged, type="tertiary")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _ground(area, scenario, hex)
        _smoke(scenario, area.name(hex))
    counters_panel(area, scenario, hex)
    fold("Hexsides: walls, roads and cliffs", "hexsides", partial(_hexsides, area, scenario, hex))


def _corrector(scenario: Scenario, kind: str, name: str) -> Callable[..., dict[str, Any]]:
    """Makes the binding of a widget that corrects one field of one hex or hexside."""

    def field(key: str, value: Any, binding: Callable[..., dict[str, Any]] = bound) -> dict[str, Any]:
        def correct(new: Any) -> None:
            session.change(**corrected(scenario, kind, name, **{key: new}))

        return binding(f"{kind}-{name}-{key}", value, correct)

    return field


def _ground(area: Map, scenario: Scenario, hex: Hex) -> None:
    name = area.name(hex)
    cell, field = area.cells[hex], _corrector(scenario, "hexes", name)
    held = [*map(str, cell.terrain), *([f"{cell.house.material} building"] if cell.house else [])]

    def replant(chosen: list[str]) -> None:
        session.change(**corrected(scenario, "hexes", name, terrain=newest_wins(chosen, held)))

    terrain = bound(f"hexes-{name}-terrain", held, replant)
    st.multiselect("Terrain", _GROUND, placeholder="Open ground", select_all=False, width=250, **terrain)
    st.number_input("Level", LOWEST_LEVEL, HIGHEST_LEVEL, width=125, **field("level", cell.level, typed))
    if cell.house:
        st.number_input("Upper floors", 0, MOST_FLOORS, width=125, **field("floors", cell.house.floors, typed))
        st.checkbox("Stairs", **field("stairs", cell.house.stairs))
    if cell.has_obstacle:
        sides = {neighbour_name(area, hex, side): side for side in DIRECTIONS if area.has_side(hex, side)}
        bypass = field("bypass", [other for other, side in sides.items() if cell.lanes[side] is Rim.CLEAR])
        st.multiselect("Bypass is clear along", list(sides), placeholder="No hexside", width=300, **bypass)


def _smoke(scenario: Scenario, name: str) -> None:
    def smoke(present: bool) -> None:
        session.change(smoke=[other for other in scenario.smoke if other != name] + ([name] if present else []))

    st.checkbox("Smoke", **bound(f"smoke-in-{name}", name in scenario.smoke, smoke))


def _hexsides(area: Map, scenario: Scenario, hex: Hex) -> None:
    with st.container(horizontal=True):
        for side in DIRECTIONS:
            if area.has_side(hex, side):
                _hexside(area, scenario, hex, side)


def _hexside(area: Map, scenario: Scenario, hex: Hex, direction: int) -> None:
    side, field = area.sides[hex, direction], _corrector(scenario, "hexsides", hexside_name(area, hex, direction))
    other = area.cells.get(hex.neighbour(direction))
    with st.container(horizontal=True, vertical_alignment="bottom", width=440):
        st.text(neighbour_name(area, hex, direction), width=50)
        st.selectbox("Hexside", [NONE, *map(str, Barrier)], width=130, **field("barrier", str(side.barrier or NONE)))
        st.selectbox("Road", [NONE, *map(str, Road)], width=110, **field("road", str(side.road or NONE)))
        if area.cells[hex].house and other and other.house:
            st.checkbox("One building", **field("one_building", side.one_building))
