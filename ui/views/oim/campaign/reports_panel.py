"""Each player's report, with a message from the umpire, to save or to print."""

import json
import mimetypes
from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from planner.oim.campaign import Campaign
from planner.oim.campaign.file_format import setup_text
from rules.errors import InputError
from rules.oim.tables import FACTION_TITLES, Faction
from ui.draw.html import aside
from ui.draw.oim.campaign import draw_report, draw_sheet
from ui.draw.oim.campaign_print import report_as_pdf, reports_to_print
from ui.draw.sheet import to_png
from ui.views.controls import save_button
from ui.views.oim.campaign import fields, notes, session
from ui.views.oim.campaign.board import board
from ui.views.oim.language import chosen_language, language_control
from ui.views.tab import tab, work
from ui.views.text import problem, show
from ui.views.widgets import kept_choice, listen
from ui.words.oim.campaign import message

_IN_FULL = "campaign-in-full"


def reports_panel(campaign: Campaign, area: DeltaGenerator) -> None:
    """The report is shown with the message that is typed for it. To save or print it logs that message."""
    factions = [faction.value for faction in campaign.setup.factions]
    faction = Faction(fields.chosen("report-for", factions, factions[0]))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        binding = fields.choice("report-for", factions, factions[0])
        st.segmented_control("Report for", factions, format_func=str.capitalize, required=True, **binding)
        language_control()
        st.toggle("All turns, and whole rosters", **kept_choice(_IN_FULL, False))
    with st.container(gap="xsmall"):
        notes.note_field(faction)
        try:
            campaign = notes.with_notes(campaign, [faction])
        except InputError as error:
            show(problem(str(error)))
    known = campaign.report(faction, chosen_language())
    in_full = work().kept.get(_IN_FULL, False)
    text, name = message(known, in_full), f"{faction}-turn-{known.turn}"
    tab().bar.to_print = partial(print_reports, [faction])
    with area:
        board("campaign-report-board", known.map, draw_report(known), known.summary)
        show(aside(f"This map has only what is known to {FACTION_TITLES[faction]}."))
    with st.container(horizontal=True, gap="xsmall"):
        _save_with_message("Save the text", text, f"{name}.txt", faction)
        save_button("Save the map", lambda: to_png(draw_sheet(known)), f"{name}.png")
        save_button("Save it as SVG", draw_sheet(known), f"{name}.svg")
        _save_with_message("Save as PDF", lambda: report_as_pdf(known, in_full), f"{name}.pdf", faction)
        _save_with_message("Save as JSON", json.dumps(known.as_json(), indent=2), f"{name}.json", faction)
        save_button("Save his map to plan on", setup_text(campaign.setup.known_to(faction)), f"{faction}-map.yaml")
    with st.container(key="campaign-report"):
        st.code(text, language=None, wrap_lines=True)


def print_reports(factions: Sequence[Faction]) -> str:
    notes.take(factions)
    reports = [session.shown().report(each, chosen_language()) for each in factions]
    return reports_to_print(reports, work().kept.get(_IN_FULL, False))


def _save_with_message(label: str, content: str | Callable[[], bytes], file_name: str, faction: Faction) -> None:
    key = listen(f"campaign-save-{file_name.rpartition('.')[2]}", lambda _: notes.take([faction]))
    clicked = partial(tab().touched.append, key)
    st.download_button(label, content, file_name, mimetypes.guess_type(file_name)[0], key=key, on_click=clicked)
