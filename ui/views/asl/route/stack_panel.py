"""The stack that moves: who goes and who stays, and each unit from menus. The usual notation may also be typed."""

from collections import Counter
from functools import partial
from typing import Any, NamedTuple

import streamlit as st

from planner.asl import Game, Scenario
from planner.asl.positions.stacks import Picked, able_to_move, picked_stack, read_units, with_picked
from rules.asl.loads import write_item
from rules.asl.map.map import Map
from rules.asl.nations import UnitKind
from rules.asl.stack_notation import MOST_UNITS, parse_stack, told_apart, write_stack, write_unit
from rules.asl.units import WEAPON_PP, Stack, State, Unit, require_possible
from rules.errors import InputError
from ui.draw.html import aside
from ui.views.asl import session
from ui.views.tab import work
from ui.views.text import show
from ui.views.widgets import bound, button, typed

_UNITS = (*map(str, UnitKind), "conscript squad", "conscript half-squad", "green squad", "green half-squad")
_WOUNDED = ("wounded leader", "wounded commissar", "wounded hero")
_LOADS = (*WEAPON_PP, *(f"{pp}pp" for pp in range(1, 8)))
_TICKED = "ticked-units"


class _Editor(NamedTuple):
    """Changes the stack of the position that is `picked`, or else the question's own units."""

    scenario: Scenario
    area: Map
    picked: Picked | None
    units: Stack

    def type_stack(self, text: str) -> None:
        require_possible(parse_stack(text, self.scenario.nation), self.scenario.conditions.rules)
        if self.picked:
            units = read_units(text, self.scenario.nation)
            self.pick(units, able_to_move(units, self.scenario.move))
        else:
            session.change(stack=text)

    def put(self, index: int, text: str) -> None:
        """Put `text` in the place of one unit, or after the last. Those who were left behind stay behind."""
        nation, move = self.scenario.nation, self.scenario.move
        new = read_units(text, nation) if text else ()
        require_possible(new, self.scenario.conditions.rules)
        units = (*self.units[:index], *new, *self.units[index + 1 :])
        if not self.picked:
            self.type_stack(", ".join(write_unit(unit, nation) for unit in units))
            return
        behind = able_to_move(self.units, move) - self.picked.moving
        if not new:
            behind -= {index}
        behind = frozenset(other + len(new) - 1 if other > index else other for other in behind)
        self.pick(units, able_to_move(units, move) - behind or able_to_move(units, move))

    def tick(self, index: int, moves: bool) -> None:
        assert self.picked
        self.pick(self.units, self.picked.moving | {index} if moves else self.picked.moving - {index})

    def pick(self, units: Stack, moving: frozenset[int]) -> None:
        assert self.picked
        session.change(**with_picked(self.scenario, self.area, Picked(self.picked.place, units, moving)))
        work().kept[_TICKED] = sorted(moving)


def stack_panel(game: Game, scenario: Scenario) -> None:
    if scenario.friends and not (scenario.start or scenario.stack or scenario.move == "human-wave"):
        show(aside("Click one of your stacks on the map. Its units are then listed here."))
        return
    area = game.situation.map
    picked = _as_ticked(picked_stack(scenario, area))
    try:
        units = picked.units if picked else read_units(scenario.units, scenario.nation)
    except InputError:
        units = ()  # the answer says what is wrong, and the text can mend it
    editor = _Editor(scenario, area, picked, units)
    if picked and len(units) > MOST_UNITS:
        _few_of_many(editor, picked)
        return
    with st.container():
        for index, unit in enumerate(units):
            _unit_row(editor, index, unit)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for kind in (UnitKind.SQUAD, UnitKind.LEADER):
            button(f"Add a {kind}", partial(editor.put, len(units), kind), disabled=len(units) >= MOST_UNITS)
        st.text_input(
            "Or type the stack",
            help="Units between commas, loads after a plus: 4-6-7 + HMG(5), 2 conscripts + cx, pinned 9-1",
            width=420,
            **typed("stack-text", write_stack(units, scenario.nation) if picked else scenario.units, editor.type_stack),
        )


def _few_of_many(editor: _Editor, picked: Picked) -> None:
    """A whole company may wait at one edge, and is too long for a row each."""
    names = told_apart([write_unit(unit, editor.scenario.nation) for unit in picked.units])

    def choose(chosen: list[str]) -> None:
        editor.pick(picked.units, frozenset(map(names.index, chosen)))

    moving = [names[index] for index in sorted(picked.moving)]
    st.multiselect("Who moves", names, select_all=False, **bound("who-moves", moving, choose))


def _as_ticked(picked: Picked | None) -> Picked | None:
    """The scenario cannot tell apart two units that are alike. The ticks stay where the player put them."""
    if picked is None:
        return None
    ticked = frozenset(index for index in work().kept.get(_TICKED, ()) if index < len(picked.units))
    meant, moving = (Counter(picked.units[index] for index in indices) for indices in (ticked, picked.moving))
    return picked._replace(moving=ticked) if meant == moving else picked


def _unit_row(editor: _Editor, index: int, unit: Unit) -> None:
    counts = Counter(write_item(item, unit.nation) for item in unit.items)
    loads = [name if count == 1 else f"{count} x {name}" for name, count in counts.items()]
    bare = unit.model_copy(update={"items": (), "was_cx": False, "states": frozenset(), "broken_morale": None})
    row = {
        "unit": write_unit(bare, editor.scenario.nation),
        "loads": loads,
        "states": [str(state) for state in State if state in unit.states],
        "cx": unit.was_cx,
    }

    def field(name: str) -> dict[str, Any]:
        def edit(value: Any) -> None:
            editor.put(index, _text(unit.broken_morale, **row | {name: value}))

        return bound(f"unit-{index}-{name}", row[name], edit)

    labels: dict[str, Any] = {"label_visibility": "collapsed" if index else "visible"}
    menu: dict[str, Any] = {"select_all": False, **labels}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if editor.picked:
            moves = bound(f"unit-{index}-moves", index in editor.picked.moving, partial(editor.tick, index))
            st.checkbox("Moves", disabled=unit.unknown, **moves)
        kinds = list(dict.fromkeys([row["unit"], *_UNITS, *_WOUNDED]))
        st.selectbox("Unit", kinds, accept_new_options=True, width=150, **labels, **field("unit"))
        carried = list(dict.fromkeys([*_LOADS, *loads]))
        st.multiselect("Carries", carried, placeholder="Nothing", width=220, **menu, **field("loads"))
        st.multiselect("State", list(map(str, State)), placeholder="Good order", width=220, **menu, **field("states"))
        st.checkbox("Was CX", help="It ended its last turn CX, so it cannot use Double Time now.", **field("cx"))
        remove = partial(editor.put, index, "")
        button("✕", remove, f"unit-{index}-remove", help="Remove this unit", disabled=len(editor.units) == 1)


def _text(broken_morale: int | None, unit: Any, loads: Any, states: Any, cx: Any) -> str:
    words = [f"{state}({broken_morale})" if state == State.BROKEN and broken_morale else state for state in states]
    return " + ".join([" ".join([*words, unit]), *loads]) + (" + cx" if cx else "")
