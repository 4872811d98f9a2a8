"""The clickable map, and what a click on it means."""

from collections.abc import Callable

from planner.oim.campaign import Campaign, Report
from planner.oim.campaign.answers import ContactSeen, ForceSeen
from planner.oim.campaign.routes import route_through
from rules.oim.campaign.hexes import CampaignMap
from ui.draw.html import aside
from ui.draw.oim.campaign import KEY, draw_report
from ui.draw.oim.campaign_map import map_size
from ui.draw.svg import FONT, Markup, number, tag
from ui.views.components.svg_view import svg_view
from ui.views.oim.campaign import fields, orders
from ui.views.text import show

_LEAST_SCALE, _MOST_SCALE = 0.48, 1.15
_ROOM_FOR_THE_REST_PX = 290
_SELECTED = "selected"


def board(
    key: str, area: CampaignMap, drawing: Markup, label: str, on_click: Callable[[str, str], None] | None = None
) -> None:
    """A map that fits the screen, unless its hexes would become too small to tap; then it scrolls.

    `on_click` gets the hex, and the tag of the force if its counter was clicked.
    """
    width, height = map_size(area)
    fitting = f"min(100%, {width * _MOST_SCALE:.0f}px, (100vh - {_ROOM_FOR_THE_REST_PX}px) * {width / height:.3f})"
    svg = tag(
        "svg",
        drawing,
        viewBox=f"0 0 {number(width)} {number(height)}",
        font_family=FONT,
        role="img",
        aria_label=label,
        style=f"margin: auto; width: max({width * _LEAST_SCALE:.0f}px, {fitting})",
    )

    def clicked(shape: dict[str, str]) -> None:
        assert on_click
        on_click(shape.get("hex") or shape["at"], shape.get("force", ""))

    svg_view(key, svg, clicked if on_click else None)


def umpire_board(report: Report) -> None:
    """A click sends away the force that must leave a hex. Between contacts it picks a force, or adds to its route."""
    leaving, force = next_to_leave(report), selected_force(report)

    def clicked(hex: str, tag: str) -> None:
        if leaving:
            orders.log("retreat", hex=str(leaving.hex), to=hex)
        elif tag:
            select(tag)
        elif force:
            give_route(force, lambda old: route_through(old, force.tag, hex))

    near = report.map.neighbours(leaving.hex) if leaving else []
    offered = [hex for hex in near if leaving and hex in (leaving.choices or ())]
    drawing = draw_report(report, force.tag if force else None, offered)
    board("campaign-board", report.map, drawing, report.summary, clicked if leaving or force else None)
    show(aside(KEY))


def give_route(force: ForceSeen, order: Callable[[Campaign], Campaign]) -> None:
    """It takes the place of a typed route that does not hold."""
    orders.give(order)
    fields.clear(orders.route_field(force.tag))


def next_to_leave(report: Report) -> ContactSeen | None:
    return next((contact for contact in report.contacts if contact.choices), None)


def select(tag: str) -> None:
    orders.take_routes()
    fields.put(_SELECTED, tag)


def selected_force(report: Report) -> ForceSeen | None:
    if not (report.takes_routes and report.forces):
        return None
    return next((each for each in report.forces if each.tag == fields.value(_SELECTED)), report.forces[0])
