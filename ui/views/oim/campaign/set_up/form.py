"""The fields of a set-up, with its map drawn as it is typed. The form is kept, and is in no address."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import streamlit as st
from pydantic import RootModel

from planner.files import validate
from planner.oim.campaign import Setup
from rules.errors import InputError
from rules.models import Line
from rules.oim.campaign.hexes import Across, Hexes, Layout, OneHex, Places, hexes_text
from rules.oim.campaign.setup import Player, TurnNumber
from rules.oim.fields import Name
from rules.oim.tables import KIND_TITLES, Faction, ForceKind, Ps
from ui.draw.html import aside
from ui.views.controls import tabs
from ui.views.tab import work
from ui.views.text import problem, show
from ui.views.widgets import kept_choice, kept_text

_SIDES = ("First alliance", "Second alliance", "Not playing")
_SETTINGS = ("name", "ps", "turns", "hidden_starts", "ps_alone", "adjacent_retreat")
_MAP = ("columns", "rows", "layout", "towns", "places", "impassable")


@dataclass
class SetupForm:
    """Its fields show `base` until they are changed, and are kept under keys that begin with `key`."""

    key: str
    base: Setup

    def draw(self) -> None:
        with st.container(horizontal=True):
            self._text("Name of the campaign", "name", RootModel[Name], 250)
            self._number("PS of each faction", "ps", RootModel[Ps])
            self._number("Last turn", "turns", RootModel[TurnNumber], placeholder="None")
        players = {faction.capitalize(): partial(self._player_fields, faction) for faction in Faction}
        tabs({"Map": self._map_fields, "Rules": self._rules_fields, **players}, f"{self.key}-tab")

    def toggle_ps_alone(self) -> None:
        hint = "You need no cards: forces get no rosters, and players report their own cohesion or the PS lost."
        st.toggle("By PS alone", help=hint, **self._choice("ps_alone"))

    def setup(self) -> Setup:
        """What is not changed is taken as it was, and is not read back from its field."""
        data = dict(self.base) | self._changed(*_SETTINGS)
        data["map"] = dict(self.base.map) | self._changed(*_MAP)
        least_ps = {kind: self._value(f"least-{kind}") for kind in ForceKind}
        data["least_ps"] = {kind: ps for kind, ps in least_ps.items() if ps is not None}
        factions = self.base.factions
        if self._changed(*(f"{faction}-side" for faction in Faction)):
            first, second = ([each for each in Faction if self._value(f"{each}-side") == side] for side in _SIDES[:2])
            data["alliances"], factions = [first, second], first + second
        return validate(data | {"players": list(map(self._player, factions))}, Setup)

    def clear(self) -> None:
        for name in self._shown:
            work().kept.pop(f"{self.key}-{name}", None)

    def _map_fields(self) -> None:
        with st.container(horizontal=True):
            self._number("Columns", "columns", RootModel[Across])
            self._number("Rows", "rows", RootModel[Across])
            layouts = list(map(str, Layout))
            st.selectbox("Layout", layouts, format_func=str.capitalize, width=220, **self._choice("layout"))
        with st.container(horizontal=True):
            self._text("The two towns", "towns", RootModel[Places], 250)
            self._text("Impassable hexes", "impassable", RootModel[Hexes], 250)
        self._text("Other places", "places", RootModel[Places])

    def _rules_fields(self) -> None:
        hint = "Then a player's map to plan on has only his own."
        st.toggle("Keep start hexes secret", help=hint, **self._choice("hidden_starts"))
        st.toggle("A beaten skirmish force goes to an adjacent hex only", **self._choice("adjacent_retreat"))
        with st.container(horizontal=True):
            for kind in ForceKind:
                label = f"Smallest {KIND_TITLES[kind]}, in PS"
                self._number(label, f"least-{kind}", RootModel[Ps], width=200, placeholder="Not set")
        show(aside("A force with no cards that has fewer PS is destroyed when it meets an enemy."))

    def _player_fields(self, faction: Faction) -> None:
        with st.container(horizontal=True):
            st.selectbox("Side", _SIDES, width=170, **self._choice(f"{faction}-side"))
            self._text("Player", f"{faction}-name", RootModel[Name], 150)
            self._text("Start hexes", f"{faction}-starts", RootModel[Hexes], 170)
        self._text("Secret task", f"{faction}-text", RootModel[Line])
        with st.container(horizontal=True, vertical_alignment="bottom"):
            hint = "With none, you judge the task yourself."
            self._text("Its hex", f"{faction}-hex", RootModel[OneHex], 130, help=hint)
            self._number("By turn", f"{faction}-by_turn", RootModel[TurnNumber])
            st.toggle("It must be kept", **self._choice(f"{faction}-hold"))

    def _text(self, label: str, name: str, kind: type[RootModel[Any]], width: Any = "stretch", **options: Any) -> None:
        with st.container(width=width, gap=None):
            st.text_input(label, **options, **kept_text(f"{self.key}-{name}", self._shown[name]))
            self._check(name, kind)

    def _number(self, label: str, name: str, kind: type[RootModel[Any]], width: int = 140, **options: Any) -> None:
        with st.container(width=width, gap=None):
            st.number_input(label, value=None, step=1, **options, **kept_text(f"{self.key}-{name}", self._shown[name]))
            self._check(name, kind)

    def _choice(self, name: str) -> dict[str, Any]:
        return kept_choice(f"{self.key}-{name}", self._shown[name])

    def _check(self, name: str, kind: type[RootModel[Any]]) -> None:
        """A field takes any text, as the form is often wrong while it is half filled in. Its fault is told under it."""
        try:
            if self._changed(name) and self._value(name) not in ("", None):
                validate(self._value(name), kind)
        except InputError as error:
            show(problem(str(error)))

    def _player(self, faction: Faction) -> dict[str, Any]:
        parts = {name: self._value(f"{faction}-{name}") for name in ("text", "hex", "by_turn", "hold")}
        secret = {name: given for name, given in parts.items() if given}
        name, starts = self._value(f"{faction}-name"), self._value(f"{faction}-starts")
        return {"faction": faction, "name": name or None, "starts": starts, "secret": secret or None}

    def _value(self, name: str) -> Any:
        return work().kept.get(f"{self.key}-{name}", self._shown[name])

    def _changed(self, *names: str) -> dict[str, Any]:
        return {name: self._value(name) for name in names if self._value(name) != self._shown[name]}

    @cached_property
    def _shown(self) -> dict[str, Any]:
        """Each field as it is before anything is typed."""
        setup, area = self.base, self.base.map
        values = {name: getattr(setup, name) for name in _SETTINGS}
        values |= {f"least-{kind}": setup.least_ps.get(kind) for kind in ForceKind}
        values |= {"columns": area.columns, "rows": area.rows, "layout": str(area.layout)}
        values["impassable"] = hexes_text(area.impassable)
        for field, places in (("towns", area.towns), ("places", area.places)):
            values[field] = "; ".join(f"{name} {hex}" for name, hex in places.items())
        for faction in Faction:
            plays = faction in setup.factions
            player = setup.player(faction) if plays else Player(faction=faction)
            side = _SIDES[setup.side(faction)] if plays else _SIDES[-1]
            own: dict[str, Any] = {"side": side, "name": player.name or "", "starts": hexes_text(player.starts)}
            own |= {"text": "", "hex": "", "by_turn": None, "hold": False}
            if player.secret:
                own |= player.secret.model_dump(mode="json", exclude_none=True)
            values |= {f"{faction}-{name}": value for name, value in own.items()}
        return values
