"""Setting up a new campaign, with its map drawn as it is typed. The form is kept, and is in no address."""

from functools import cache, partial
from typing import Any

import streamlit as st
from pydantic import RootModel
from streamlit.delta_generator import DeltaGenerator

from planner.files import validate
from planner.oim.campaign import Campaign, Setup
from planner.oim.campaign.campaigns import usual_setup
from planner.oim.campaign.tickets import keep
from rules.errors import InputError
from rules.models import Line
from rules.oim.campaign.hexes import Across, Hexes, Layout, OneHex, Places, hexes_text
from rules.oim.campaign.setup import TurnNumber
from rules.oim.fields import Name
from rules.oim.tables import Faction, Ps
from ui.draw.html import aside
from ui.draw.oim.campaign_plans import draw_board
from ui.views.controls import tabs
from ui.views.oim.campaign import session
from ui.views.oim.campaign.board import board
from ui.views.oim.campaign.orders import order_button
from ui.views.searches import last_good
from ui.views.tab import tab, tell, work
from ui.views.text import problem, show
from ui.views.widgets import kept_choice, kept_text

_SIDES = ("First alliance", "Second alliance", "Not playing")


def setup_panel(area: DeltaGenerator) -> None:
    if tab().own_undo:
        tab().own_undo = partial(tell, "Nothing is undone here. Under Orders, Undo takes back the last order.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        order_button("Start this campaign", _start, "start", type="primary")
        hint = "Then a player's map to plan on has only his own."
        st.toggle("Keep start hexes secret", help=hint, **_choice("hidden_starts"))
    with st.container(horizontal=True):
        _text("Name of the campaign", "name", RootModel[Name], 250)
        _number("PS of each faction", "ps", RootModel[Ps])
        _number("Last turn", "turns", RootModel[TurnNumber], placeholder="None")
    players = {faction.capitalize(): partial(_player_fields, faction) for faction in usual_setup().factions}
    tabs({"Map": _map_fields, **players}, "campaign-new-tab")
    with area, st.container(key="answer-new-campaign", gap="xsmall"):
        try:
            campaign = last_good("new-campaign", _campaign)
        except InputError as error:
            show(problem(str(error)))
            return
        assert campaign
        board("campaign-new-board", campaign.setup.map, draw_board(campaign.setup), "The new campaign's map")
        show(aside("The campaign's own map is lost, so this one is ours. Change it to match yours."))


def _map_fields() -> None:
    with st.container(horizontal=True):
        _number("Columns", "columns", RootModel[Across])
        _number("Rows", "rows", RootModel[Across])
        st.selectbox("Layout", list(map(str, Layout)), format_func=str.capitalize, width=220, **_choice("layout"))
    with st.container(horizontal=True):
        _text("The two towns", "towns", RootModel[Places], 250)
        _text("Impassable hexes", "impassable", RootModel[Hexes], 250)
    _text("Other places", "places", RootModel[Places])


def _player_fields(faction: Faction) -> None:
    with st.container(horizontal=True):
        st.selectbox("Side", _SIDES, width=170, **_choice(f"{faction}-side"))
        _text("Player", f"{faction}-name", RootModel[Name], 150)
        _text("Start hexes", f"{faction}-starts", RootModel[Hexes], 170)
    _text("Secret task", f"{faction}-text", RootModel[Line])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _text("Its hex", f"{faction}-hex", RootModel[OneHex], 130, help="With none, you judge the task yourself.")
        _number("By turn", f"{faction}-by_turn", RootModel[TurnNumber])
        st.toggle("It must be kept", **_choice(f"{faction}-hold"))


def _text(label: str, name: str, kind: type[RootModel[Any]], width: Any = "stretch", **options: Any) -> None:
    with st.container(width=width, gap=None):
        st.text_input(label, **options, **kept_text(_key(name), _usual()[name]))
        _check(name, kind)


def _number(label: str, name: str, kind: type[RootModel[Any]], **options: Any) -> None:
    with st.container(width=140, gap=None):
        st.number_input(label, value=None, step=1, **options, **kept_text(_key(name), _usual()[name]))
        _check(name, kind)


def _choice(name: str) -> dict[str, Any]:
    return kept_choice(_key(name), _usual()[name])


def _check(name: str, kind: type[RootModel[Any]]) -> None:
    """A field takes any text, as the form is often wrong while it is half filled in. Its fault is told under it."""
    try:
        if _value(name) not in ("", None):
            validate(_value(name), kind)
    except InputError as error:
        show(problem(str(error)))


def _start() -> None:
    session.turn_to(keep(_campaign()))
    tell("The campaign is saved. Under Reports, each player's report gives his start hexes and his secret task.")


def _campaign() -> Campaign:
    sides = [[each for each in usual_setup().factions if _value(f"{each}-side") == side] for side in _SIDES[:2]]
    data = {name: _value(name) for name in ("name", "ps", "turns", "hidden_starts")}
    data["map"] = {name: _value(name) for name in ("columns", "rows", "layout", "towns", "places", "impassable")}
    data |= {"alliances": sides, "players": [_player(faction) for side in sides for faction in side]}
    return Campaign.start(validate(data, Setup))


def _player(faction: Faction) -> dict[str, Any]:
    secret = {name: given for name in ("text", "hex", "by_turn", "hold") if (given := _value(f"{faction}-{name}"))}
    name, starts = _value(f"{faction}-name"), _value(f"{faction}-starts")
    return {"faction": faction, "name": name or None, "starts": starts, "secret": secret or None}


def _value(name: str) -> Any:
    return work().kept.get(_key(name), _usual()[name])


def _key(name: str) -> str:
    return f"campaign-new-{name}"


@cache
def _usual() -> dict[str, Any]:
    """Each field as it is before anything is typed."""
    setup = usual_setup()
    area = setup.map
    values = {name: getattr(setup, name) for name in ("name", "ps", "turns", "hidden_starts")}
    values |= {"columns": area.columns, "rows": area.rows, "layout": str(area.layout)}
    values["impassable"] = hexes_text(area.impassable)
    for field, places in (("towns", area.towns), ("places", area.places)):
        values[field] = "; ".join(f"{name} {hex}" for name, hex in places.items())
    for player in setup.players:
        own = {"side": _SIDES[setup.side(player.faction)], "name": "", "starts": hexes_text(player.starts)}
        secret = {"text": "", "hex": "", "by_turn": None, "hold": False}
        values |= {f"{player.faction}-{name}": value for name, value in (own | secret).items()}
    return values
