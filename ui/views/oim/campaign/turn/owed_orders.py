"""Who still owes orders, and the question that comes before a march without them."""

from functools import partial

import streamlit as st

from planner.oim.campaign import Report
from ui.draw.html import notice
from ui.draw.svg import Markup, tag
from ui.views.oim.campaign import fields, orders, session
from ui.views.text import show
from ui.views.widgets import button
from ui.words.oim.campaign import owing, who_owes

_ASKED_AT = "march-asked-at"
_STYLE = Markup("""<style>
.owed-orders { display: flex; flex-wrap: wrap; gap: 0.3rem; font-size: 0.875rem; }
.owed-orders span { border: 1px solid #8886; border-radius: 1rem; padding: 0.1rem 0.6rem; }
.owed-orders .owes { border-color: #e69f00; background: #e69f0033; font-weight: 600; }
</style>""")


def march_or_ask() -> None:
    orders.require_routes_hold()
    if orders.planned(session.shown()).campaign.report().owes_orders:
        orders.take_routes()
        fields.put(_ASKED_AT, session.shown().revision)
    else:
        orders.march()


def owed_orders(report: Report) -> None:
    """The question lapses with the next order."""
    if not (report.owes_orders and fields.value(_ASKED_AT) == session.shown().revision):
        show(_STYLE, tag("div", _marks(report), class_="owed-orders"))
        return
    show(notice(f"No orders have come from {who_owes(report)}. If you march now, those forces stay where they are."))
    with st.container(horizontal=True, gap="xsmall"):
        orders.order_button("March without them", orders.march, "march-without")
        button("Wait for their orders", partial(fields.clear, _ASKED_AT), "campaign-wait")


def _marks(report: Report) -> list[Markup]:
    marks = []
    for faction in dict.fromkeys(force.faction for force in report.forces):
        if tags := owing(report, faction):
            marks.append(tag("span", f"? {faction.capitalize()}: no orders for {', '.join(tags)}", class_="owes"))
        else:
            marks.append(tag("span", f"✓ {faction.capitalize()}"))
    return marks
