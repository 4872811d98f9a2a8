"""The clickable map, and what a click on it means."""

from collections.abc import Callable

import streamlit as st

from planner.oim.campaign import Report
from planner.oim.campaign.answers import ContactSeen, ForceSeen
from planner.oim.campaign.routes import route_through
from rules.oim.campaign.hexes import CampaignMap
from ui.draw.oim.campaign import draw_report
from ui.draw.oim.campaign_map import map_size
from ui.draw.svg import FONT, Markup, number, tag
from ui.views.oim.campaign import session

_CSS = """
.board { overflow: auto; max-height: 88vh; }
.board > svg { display: block; margin: auto; user-select: none; }
.clickable [data-hex], .clickable [data-force] { cursor: pointer; }
.clickable [data-hex]:hover { fill: #fff; }
"""
_JS = """export default function ({ parentElement, data, setTriggerValue }) {
  const board = parentElement.querySelector(".board");
  board.innerHTML = data.svg;
  board.classList.toggle("clickable", data.clickable);
  board.onclick = (event) => {
    const { hex, at, force } = event.target.closest("[data-hex], [data-force]")?.dataset ?? {};
    if (data.clickable && (hex || at)) setTriggerValue("click", `${hex ?? at} ${force ?? ""}`);
  };
}"""
_LEAST_SCALE, _MOST_SCALE, _SCREEN_SHARE = 0.48, 1.15, 76


def board(
    key: str, area: CampaignMap, drawing: Markup, label: str, on_click: Callable[[str, str], None] | None = None
) -> None:
    """A map that fits the screen, unless its hexes would become too small to tap; then it scrolls."""
    width, height = map_size(area)
    fitting = f"min(100%, {width * _MOST_SCALE:.0f}px, {_SCREEN_SHARE * width / height:.0f}vh)"
    svg = tag(
        "svg",
        drawing,
        viewBox=f"0 0 {number(width)} {number(height)}",
        font_family=FONT,
        role="img",
        aria_label=label,
        style=f"width: max({width * _LEAST_SCALE:.0f}px, {fitting})",
    )

    def clicked() -> None:
        hex, _, force = str(st.session_state[key].get("click") or "").partition(" ")
        if hex and on_click:
            on_click(hex, force)

    component = st.components.v2.component("campaign_board", html='<div class="board"></div>', css=_CSS, js=_JS)
    component(key=key, data={"svg": str(svg), "clickable": bool(on_click)}, on_click_change=clicked)


def umpire_board(report: Report) -> None:
    """A click sends away the force that must leave a hex. Between contacts it picks a force, or adds to its route."""
    leaving, force = next_to_leave(report), selected_force(report)

    def clicked(hex: str, tag: str) -> None:
        if leaving:
            session.log("retreat", hex=str(leaving.hex), to=hex)
        elif tag:
            st.session_state[session.SELECTED] = tag
        elif force:
            session.change(lambda old: route_through(old, force.tag, hex))

    near = report.map.neighbours(leaving.hex) if leaving else []
    offered = [hex for hex in near if leaving and hex in (leaving.choices or ())]
    drawing = draw_report(report, force.tag if force else None, offered)
    board("campaign-board", report.map, drawing, report.summary, clicked if leaving or force else None)


def next_to_leave(report: Report) -> ContactSeen | None:
    return next((contact for contact in report.contacts if contact.choices), None)


def selected_force(report: Report) -> ForceSeen | None:
    if not (report.takes_routes and report.forces):
        return None
    return next(
        (each for each in report.forces if each.tag == st.session_state.get(session.SELECTED)), report.forces[0]
    )
