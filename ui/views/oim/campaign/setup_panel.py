"""Setting up a new campaign, with its map drawn as it is typed."""

from typing import Any

import streamlit as st

from planner.files import validate
from planner.oim.campaign import Campaign, Setup
from planner.oim.campaign.campaigns import usual_setup
from planner.oim.campaign.tickets import keep
from rules.errors import InputError
from rules.oim.campaign.hexes import MOST_HEXES_ACROSS, CampaignMap, Layout, hexes_text
from rules.oim.campaign.setup import MOST_TURNS, Player
from rules.oim.tables import MOST_PS
from ui.draw.html import aside
from ui.draw.oim.campaign_plans import draw_board
from ui.views.oim.campaign import session
from ui.views.oim.campaign.board import board
from ui.views.tab import tell
from ui.views.text import problem, show

_SIDES = ("First alliance", "Second alliance", "Not playing")


def setup_panel() -> None:
    usual = usual_setup()
    area, fields = st.columns([5, 6], gap="large")
    try:
        with fields:
            data = _campaign(usual)
            map_tab, *tabs = st.tabs(["Map", *(faction.capitalize() for faction in usual.factions)])
            sides: list[list[dict[str, Any]]] = [[] for _ in _SIDES]
            for tab, player in zip(tabs, usual.players, strict=True):
                with tab:
                    side, typed = _player(player, usual.side(player.faction))
                sides[side].append(typed)
            with map_tab:
                data["map"] = _map(usual.map)
        data |= {
            "players": sides[0] + sides[1],
            "alliances": [[each["faction"] for each in side] for side in sides[:2]],
        }
        campaign = Campaign.start(validate(data, Setup))
    except InputError as error:
        with area:
            show(problem(str(error)))
        return
    with area:
        board("campaign-new-board", campaign.setup.map, draw_board(campaign.setup), "The new campaign's map")
        show(aside("The campaign's own map is lost, so this one is ours. Change it to match yours."))
    fields.button("Start this campaign", type="primary", on_click=lambda: _start(campaign))


def _start(campaign: Campaign) -> None:
    session.turn_to(keep(campaign))
    st.session_state["campaign-tab"] = "Reports"
    tell("The campaign is saved. Each player's report gives his start hexes and his secret task.")


def _campaign(usual: Setup) -> dict[str, Any]:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        return {
            "name": st.text_input("Name of the campaign", usual.name, width=260),
            "ps": st.number_input("PS of each faction", 1, MOST_PS, usual.ps, width=140),
            "turns": st.number_input("Last turn", 1, MOST_TURNS, None, placeholder="None", width=140),
            "hidden_starts": st.toggle(
                "Keep start hexes secret", help="Then a player's map to plan on has only his own."
            ),
        }


def _map(usual: CampaignMap) -> dict[str, Any]:
    with st.container(horizontal=True):
        data: dict[str, Any] = {
            "columns": st.number_input("Columns", 2, MOST_HEXES_ACROSS, usual.columns, width=130),
            "rows": st.number_input("Rows", 2, MOST_HEXES_ACROSS, usual.rows, width=130),
            "layout": st.selectbox("Layout", list(Layout), format_func=str.capitalize, width=220),
        }
    texts = {
        field: st.text_input(label, "; ".join(f"{name} {hex}" for name, hex in getattr(usual, field).items()))
        for field, label in [("towns", "The two towns"), ("places", "Other places")]
    }
    data["impassable"] = st.text_input("Impassable hexes", hexes_text(usual.impassable))
    return data | texts


def _player(usual: Player, side: int) -> tuple[int, dict[str, Any]]:
    def key(name: str) -> str:
        return f"campaign-new-{usual.faction}-{name}"

    with st.container(horizontal=True):
        chosen = st.selectbox("Side", _SIDES, side, width=170, key=key("side"))
        name = st.text_input("Player", width=150, key=key("name"))
        starts = st.text_input("Start hexes", hexes_text(usual.starts), width=170, key=key("starts"))
    text = st.text_input("Secret task", key=key("text"))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        secret = {
            "text": text,
            "hex": st.text_input("Its hex", width=110, key=key("hex"), help="With none, you judge the task yourself."),
            "by_turn": st.number_input("By turn", 1, MOST_TURNS, None, width=130, key=key("turn")),
            "hold": st.toggle("It must be kept", key=key("hold")),
        }
    given = {field: value for field, value in secret.items() if value}
    return _SIDES.index(chosen), {
        "faction": usual.faction,
        "name": name or None,
        "starts": starts,
        "secret": given or None,
    }
