"""What the sections of the page share: drawings, and rosters to save."""

from collections.abc import Sequence

import streamlit as st

from planner.files import stored_data, to_yaml
from rules.oim.armies.army import Army
from ui.draw.oim.cards import rosters_to_print
from ui.draw.svg import Markup
from ui.views.controls import save_button
from ui.words.oim.rosters import ForceCard, as_csv, as_text

_CSS = ".drawing { color: var(--st-text-color); font-family: var(--st-font); } .drawing > svg { display: block; }"
_JS = """export default function ({ parentElement, data }) {
  parentElement.querySelector(".drawing").innerHTML = data;
}"""


def drawing(key: str, svg: Markup) -> None:
    """Streamlit's own HTML element drops SVG."""
    component = st.components.v2.component("oim_drawing", html='<div class="drawing"></div>', css=_CSS, js=_JS)
    component(key=f"drawing-{key}", data=str(svg))


def roster_buttons(cards: Sequence[ForceCard], army: Army | None) -> None:
    if army and any(sheet.roster for sheet in cards):
        save_button("Rosters to print", rosters_to_print(cards), "rosters.html")
        save_button("Rosters as CSV", as_csv(cards), "rosters.csv")
        with st.popover("Text for a forum"):
            st.code(as_text(cards), language=None, wrap_lines=True)
            save_button("Save the text", as_text(cards), "rosters.txt")
    if army:
        save_button("Save the army", to_yaml(stored_data(army, always=("ps", "forces"))), "army.yaml")
