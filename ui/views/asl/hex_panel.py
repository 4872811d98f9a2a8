"""Correcting one hex, and placing counters in it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from planner.asl import Game, Scenario
from planner.asl.scenario_edits import corrected, hexside_name, stack_at, uncorrected, with_stack
from rules.asl.map.board_file import HIGHEST_LEVEL, LOWEST_LEVEL, MOST_FLOORS
from rules.asl.map.changes import BUILDINGS, NONE
from rules.asl.map.hexes import DIRECTIONS, Hex, Location
from rules.asl.map.map import Map
from rules.asl.map.terrain import Barrier, Rim, Road, Terrain
from ui.draw.html import aside
from ui.draw.svg import tag
from ui.views.asl import session
from ui.views.text import show
from ui.views.widgets import bound, button, typed
from ui.words.asl.terrain import describe_hex, neighbour_name

_GROUND = [*(str(terrain) for terrain in Terrain if terrain is not Terrain.OPEN), *BUILDINGS]


def hex_panel(game: Game, scenario: Scenario, hex: Hex | None) -> None:
    area = game.situation.map
    if hex is None:
        show(aside("Correct a hex, or place an enemy, friends or smoke in it."))
        button("Pick a hex on the map", partial(session.set_click_mode, session.CORRECT))
        return
    show(tag("p", describe_hex(area, hex)))
    _ground(area, scenario, hex)
    _counters(area, scenario, hex)
    with st.expander("Hexsides: walls, roads and cliffs"):
        for side in DIRECTIONS:
            if area.has_side(hex, side):
                _hexside(area, scenario, hex, side)
    undo = uncorrected(scenario, area, hex)
    unchanged = undo["changes"] == scenario.changes.model_dump(exclude_defaults=True)
    button("Put the terrain back as printed", lambda: session.change(**undo), disabled=unchanged)


def _corrector(scenario: Scenario, kind: str, name: str) -> Callable[[str, Any], dict[str, Any]]:
    """Makes the binding of a widget that corrects one field of one hex or hexside."""

    def field(key: str, value: Any) -> dict[str, Any]:
        widget = f"{kind}-{name}-{key}".replace("_", "-")
        return bound(widget, value, lambda new: session.change(**corrected(scenario, kind, name, **{key: new})))

    return field


def _ground(area: Map, scenario: Scenario, hex: Hex) -> None:
    cell, field = area.cells[hex], _corrector(scenario, "hexes", area.name(hex))
    held = [*map(str, cell.terrain), *([f"{cell.house.material} building"] if cell.house else [])]

    def replant(names: list[str]) -> None:
        session.change(**corrected(scenario, "hexes", area.name(hex), terrain=_newest_wins(names, held)))

    st.multiselect("Terrain", _GROUND, placeholder="Open ground", select_all=False, **bound("terrain", held, replant))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.number_input("Level", LOWEST_LEVEL, HIGHEST_LEVEL, width=140, **field("level", cell.level))
        if cell.house:
            st.number_input("Upper floors", 0, MOST_FLOORS, width=140, **field("floors", cell.house.floors))
            st.checkbox("Stairs", **field("stairs", cell.house.stairs))
    if cell.has_obstacle:
        sides = {neighbour_name(area, hex, side): side for side in DIRECTIONS if area.has_side(hex, side)}
        clear = [name for name, side in sides.items() if cell.lanes[side] is Rim.CLEAR]
        st.multiselect("Bypass is clear along", list(sides), placeholder="No hexside", **field("bypass", clear))


def _newest_wins(names: list[str], held: list[str]) -> list[str]:
    """Choosing brush in a grain hex replaces the grain; choosing a gully there adds to it."""

    def slot(name: str) -> str:
        return "building" if name in BUILDINGS else Terrain(name).slot

    added = {slot(name) for name in names if name not in held}
    return [name for name in names if name not in held or slot(name) not in added]


def _counters(area: Map, scenario: Scenario, hex: Hex) -> None:
    name = area.name(hex)

    def smoke(present: bool) -> None:
        session.change(smoke=[other for other in scenario.smoke if other != name] + ([name] if present else []))

    st.checkbox("Smoke", **bound("smoke", name in scenario.smoke, smoke))
    for floor in area.cells[hex].floors:
        _garrison(scenario, area.name(Location(hex, floor)), floor)


def _garrison(scenario: Scenario, location: str, floor: int) -> None:
    def place(side: str, stack: str) -> None:
        session.change(**with_stack(scenario, side, location, stack))

    where = "" if floor == 0 else " under the bridge" if floor < 0 else f" on floor {floor}"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for side, example in (("enemies", "4-6-7 + LMG"), ("friends", "2 squads, crew")):
            binding = typed(f"{side}-{floor}", stack_at(scenario, side, location), partial(place, side))
            st.text_input(f"{side.capitalize()}{where}", placeholder=f"Such as: {example}", width=200, **binding)


def _hexside(area: Map, scenario: Scenario, hex: Hex, direction: int) -> None:
    side, field = area.sides[hex, direction], _corrector(scenario, "hexsides", hexside_name(area, hex, direction))
    other = area.cells.get(hex.neighbour(direction))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text(neighbour_name(area, hex, direction), width=70)
        st.selectbox("Hexside", [NONE, *map(str, Barrier)], width=130, **field("barrier", str(side.barrier or NONE)))
        st.selectbox("Road", [NONE, *map(str, Road)], width=110, **field("road", str(side.road or NONE)))
        if area.cells[hex].house and other and other.house:
            st.checkbox("One building", **field("one_building", side.one_building))
