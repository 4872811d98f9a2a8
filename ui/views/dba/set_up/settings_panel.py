"""The settings that a player changes less often, and his terrain box."""

from functools import partial
from typing import Any

import streamlit as st

from planner.dba import Battle, Box, Request, check_box
from planner.files import parse, to_yaml
from rules.dba.editions import Edition, read_base_width
from rules.dba.terrain.choice import offer
from rules.prose import sentence
from ui.draw.html import aside
from ui.views.controls import fold, opener, save_button
from ui.views.dba.address import BOX
from ui.views.dba.set_up import session
from ui.views.dba.set_up.choice_panels import terrain_panel
from ui.views.text import show, show_sections
from ui.views.widgets import bound, typed
from ui.words.dba.battlefields import box_document
from ui.words.document import Item, Section

_UPLOADER = "dba-box-upload"
_BOX_EXAMPLE = "2 woods 16 x 12 cm\ngentle hill 7 x 5 in\nhamlet 120 x 100 mm\nroad 70 x 2 cm"


def choice(key: str, value: Any) -> dict[str, Any]:
    """The binding of a widget that shows one choice of the request."""
    return bound(f"dba-{key}", value, partial(session.change, key))


def _text(key: str, value: str, needs_table: bool = False) -> dict[str, Any]:
    return typed(f"dba-{key}", value, partial(session.change, key, needs_table=needs_table))


def settings_panel(request: Request, table: Battle | None) -> None:
    with st.container():
        if table:
            fold("The terrain that suits the defender", "dba-suits", partial(terrain_panel, table))
    st.text_input(
        "Your choice of features",
        placeholder="Empty, and we choose",
        help="Such as: city on gentle hill, 2 woods. End with three dots to have the rest chosen.",
        **_text("features", session.setting("features"), needs_table=True),
    )
    show(aside(sentence(f"{request.topography} terrain takes {offer(request.edition, request.topography)}")))
    st.text_input(
        "Make these large and central",
        placeholder="Empty, and sizes and places are left to chance",
        help="Such as: wood, marsh. The rest are then small and in the corners. With the word 'nothing', all are.",
        **_text("favour", session.setting("favour"), needs_table=True),
    )
    with st.container():
        if request.edition is Edition.V3:
            _dice(request)
    with st.container(horizontal=True):
        sizes = "Base widths, or a length such as 80 cm or 30 in."
        st.text_input("Side of the board", help=sizes, width=150, **_text("size", request.size))
        widths = "40 mm for 15 mm figures, 60 mm for 25 mm figures, or any other."
        base_width = typed("dba-scale", f"{request.scale.base_mm:g} mm", _set_base_width)
        st.text_input("Base width", help=widths, width=120, **base_width)
        st.text_input("Seed", width=110, **_text("seed", str(request.seed)))


def _set_base_width(text: str) -> None:
    session.change("scale", read_base_width(text) if text.strip() else "")


def _dice(request: Request) -> None:
    st.text_input(
        "The dice that you rolled",
        placeholder="Empty, and we roll",
        help="In the order of placing: waterway, compulsory features, the rest. 6:2 is a 6, picking quarter 2.",
        **_text("dice", session.setting("dice"), needs_table=True),
    )
    st.checkbox("Place every piece, with no dice", **choice("place_all", request.place_all))


def box_panel(request: Request) -> None:
    st.text_area(
        "The pieces that you own, one on each line. Battlefields will use these alone.",
        placeholder=_BOX_EXAMPLE,
        height=170,
        **_text(BOX, session.setting(BOX)),
    )
    with st.container():
        if request.box:
            _verdicts(request, request.box)
    opener("Open a box", _UPLOADER, _open_box)


def _verdicts(request: Request, box: Box) -> None:
    document = box_document(check_box(request))
    pieces = [Item(verdict, f"{piece} ({size} BW)") for piece, size, verdict in document.sections[0].rows]
    show_sections(Section(document.headline, items=pieces))
    save_button("Save the box", to_yaml({"version": box.version, "pieces": box.lines}), "box.yaml")


def _open_box(content: bytes, name: str) -> None:
    session.change(BOX, "\n".join(parse(content, Box, name).lines))
