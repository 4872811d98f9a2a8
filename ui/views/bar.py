"""The bar at the top of every page: Open, Save, Print, Undo and Start afresh. A view feeds it through `tab().bar`."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from ui.draw.html import aside
from ui.draw.svg import tag
from ui.views.tab import tab, tell, work
from ui.views.text import show
from ui.views.widgets import bound, button
from ui.views.work import WORK

OPEN, SAVE, PRINT = "Open", "Save", "Print"

_MOST_RECENT = 12
_OPEN_MENUS = "open-menus"


def draw_bar() -> None:
    bar = tab().bar

    def send_to_printer() -> None:
        tab().to_print = bar.to_print() if bar.to_print else ""

    def undo() -> None:
        """A slip in a field is undone before anything that the view itself would undo."""
        if bar.undo and not work().refused:
            bar.undo()
        else:
            work().undo()

    _menu(OPEN, _open_menu)
    _menu(SAVE, _save_menu)
    button(PRINT, send_to_printer, disabled=not bar.to_print, type="tertiary")
    button("Undo", undo, "undo", disabled=not (bar.undo or work().can_undo), type="tertiary")
    button("Start afresh", start_afresh, "start-afresh", type="tertiary")


def start_afresh() -> None:
    work().start_afresh()
    tell("This is the example again. Undo brings your work back, and it is also listed under Open.")


def close_menus() -> None:
    tab().memory.pop(_OPEN_MENUS, None)


def _menu(label: str, panel: Callable[[], None]) -> None:
    """Its content is worked out only while it is open."""

    def turn(is_open: bool) -> None:
        tab().memory.setdefault(_OPEN_MENUS, {})[label] = is_open

    is_open = tab().memory.get(_OPEN_MENUS, {}).get(label, False)
    with st.popover(label, type="tertiary", **bound(f"menu-{label}", is_open, turn)):
        if is_open:
            with st.container(key=f"bar-{label}", gap="xsmall"):
                panel()


def _open_menu() -> None:
    def reopen(ticket: str) -> None:
        work().follow({WORK: [ticket]})
        close_menus()

    if open_panel := tab().bar.open_panel:
        open_panel()
    show(tag("h3", "Recent work"))
    recent = [saved for saved in work().folder.recent(_MOST_RECENT) if not saved.step.is_empty]
    for saved in recent:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            button("Open", partial(reopen, str(saved.ticket)), f"recent-{saved.ticket.work}")
            show(tag("p", saved.step.title or "Unnamed work"), aside(f"{saved.changed:%Y-%m-%d %H:%M}"))
    show(aside(f"All that you do here is kept in {work().folder.path}."))


def _save_menu() -> None:
    show(aside("Your work is kept as you go. Save a file to pass it on, or to keep a copy."))
    with st.container(horizontal=True, gap="xsmall"):
        for save_panel in tab().bar.save_panels:
            save_panel()
    show(tag("h3", "Link"))
    if (link := work().link_with(tab().bar.in_link)) is None:
        show(aside("This question is too large for a link. Save it as a file, and pass that on."))
    else:
        show(aside("Whoever runs Wargame Planner can open this question by its link."))
        st.code(f"{st.context.url or ''}?{link}" if link else st.context.url, language=None)
