"""The Ogniem i Mieczem page: the split, a roster, your own army, the lists, or the campaign."""

from collections.abc import Callable

import streamlit as st

from rules.errors import InputError, RefereeError
from rules.prose import counted
from ui.draw.html import aside
from ui.draw.oim.cards import STYLE
from ui.draw.svg import Markup
from ui.views.address import packed
from ui.views.controls import dead_end
from ui.views.frame import framed
from ui.views.oim import session
from ui.views.oim.address import NO_FACTION, SIDES
from ui.views.oim.army_view import army_view
from ui.views.oim.campaign.page import show_campaign
from ui.views.oim.campaign.session import TICKET
from ui.views.oim.lists_view import lists_view
from ui.views.oim.roster_view import roster_view
from ui.views.oim.split_view import split_view
from ui.views.tab import tab, work
from ui.views.text import problem, show
from ui.views.widgets import bound

_TITLE = "Wargame Planner: spend your PS in Ogniem i Mieczem, and run the Moldavian campaign."
_VIEWS: dict[str, Callable[[], None]] = {
    "Split": split_view,
    "Roster": roster_view,
    "Army": army_view,
    "Lists": lists_view,
    "Campaign": show_campaign,
}
_LAYOUT = Markup("""<style>
@media (min-width: 900px) { .st-key-oim-settings { max-height: calc(100vh - 13.5rem); overflow: hidden auto; } }
.st-key-oim-settings > * { flex-shrink: 0; }
/* The reason for a long table stays in view. */
:is(.st-key-oim-Lists, .st-key-oim-settings) .field-error { position: sticky; bottom: 3.6rem; color: #1b1b1b;
  background: #fde3d3; }
.st-key-oim-settings .field-error { bottom: 0; }
[data-testid="stMain"]:has(.st-key-oim-Lists) { scroll-padding-bottom: 9rem; }
/* The best split is known while its runners-up and the mix are sought. */
body:has(.st-key-oim-Split):not(:has(.out-of-date, .st-key-stop-split)) :is(.headline, [class*="st-key-answer"]) {
  opacity: 1; }
body:has(.out-of-date, .st-key-stop-mix) [class*="st-key-mix-"] { opacity: 0.55; }
.verdict h3 { font-size: 1.05rem; padding: 0; margin: 0 0 0.3rem; }
.verdict p { margin: 0; }
.verdict p:first-of-type strong { font-size: 1.3rem; }
</style>""")


@framed("oim", views=[session.VIEW], private=[TICKET])
def show_oim() -> None:
    st.html(STYLE + _LAYOUT)
    try:
        side = session.page_state().side
    except InputError as error:
        dead_end(error)
        return
    work().title = _title(side)
    tab().bar.in_link = {session.QUESTION: [packed(session.page_state().of_one_side())]}
    view = work().address.get(session.VIEW, "").capitalize()
    view = view if view in _VIEWS else "Split"
    with st.container(key="page-top", horizontal=True, vertical_alignment="center"):
        with st.container():
            show(aside(_TITLE))
        with st.container(width="content"):
            if view != "Campaign":
                _faction_control(side)
        switch = bound("oim-view", view, session.show_view)
        st.segmented_control("Work on", list(_VIEWS), required=True, label_visibility="collapsed", **switch)
    try:
        with st.container(key=f"oim-{view}"):
            _VIEWS[view]()
    except (InputError, RefereeError) as error:
        show(problem(str(error)))


def _title(side: str) -> str:
    army = session.army()
    words = [army.name or _side_title(side)]
    words.append(f"a split of {session.page_state().outlook.ps} PS")
    if army.forces:
        words.append(counted(len(army.forces), "force"))
    words += [each.name for each in army.lists if not each.illustrative][:2]
    return ", ".join(words)


def _side_title(side: str) -> str:
    return "No faction" if side == NO_FACTION else side.capitalize()


def _faction_control(side: str) -> None:
    st.segmented_control(
        "Faction",
        SIDES,
        format_func=_side_title,
        required=True,
        label_visibility="collapsed",
        **bound("oim-side", side, session.choose_side),
    )
