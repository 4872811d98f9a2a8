"""Saving what the set-up view shows, and a tournament's tables."""

import io
import zipfile
from collections.abc import Sequence
from functools import partial

import streamlit as st

from planner.dba import Battle, InputError, NoBattlefieldError, Request, battlefields
from planner.dba.terrain.battlefields import MOST_TABLES
from rules.dba.editions import LengthUnit
from rules.errors import RefereeError
from rules.prose import counted
from ui.draw.dba.sheet import draw_sheet, sheets_to_print
from ui.draw.html import aside
from ui.draw.sheet import to_pdf
from ui.views.controls import print_button, save_button
from ui.views.dba import orders
from ui.views.dba.play.battle_files import battle_yaml, save_battle
from ui.views.dba.set_up import session
from ui.views.dba.set_up.deploy_session import Shown
from ui.views.searches import searched
from ui.views.tab import work
from ui.views.text import problem, show, show_sections
from ui.views.widgets import button, kept_text
from ui.words.dba.battlefields import summary
from ui.words.document import prose

_COUNT, _ORDERED = "dba-tables", "dba-tournament-order"
_USUAL_TABLES = 8


def files_panel(shown: Shown, unit: LengthUnit) -> None:
    battle = shown.battle
    if shown.is_waiting:
        show(aside("The battle can be saved once the armies have deployed."))
        return
    save_battle(lambda: battle)
    save_button("Drawing (SVG)", lambda: str(draw_sheet(battle, unit)), "battlefield.svg")
    _pdf_button("Drawing (PDF)", [battle], unit, "battlefield.pdf")


def tournament_panel(unit: LengthUnit) -> None:
    show(aside("Tables that all differ, made with these settings. Choose Fair so that no base edge is better."))
    try:
        _tournament(session.request(), unit)
    except (InputError, NoBattlefieldError, RefereeError) as error:
        show(problem(str(error)))


def _tournament(request: Request, unit: LengthUnit) -> None:
    def wanted() -> tuple[str, int]:
        return request.model_dump_json(), work().kept.get(_COUNT, _USUAL_TABLES)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.number_input("Tables", 1, MOST_TABLES, width=140, **kept_text(_COUNT, _USUAL_TABLES))
        button("Make the tables", lambda: orders.place(_ORDERED, wanted()), "dba-make-tables")
    if not orders.is_placed(_ORDERED, wanted()):
        return
    _, count = wanted()
    tables = searched(_ORDERED, orders.ticket(_ORDERED), lambda progress: battlefields(request, count, progress))
    if not tables:
        return
    with st.container(horizontal=True):
        print_button(partial(sheets_to_print, tables, unit), "Print them all")
        _pdf_button("Save them as one PDF", tables, unit, "tournament.pdf")
        save_button("Save their battle files", lambda: _zipped(tables), "tournament.zip")
    show_sections(prose(counted(len(tables), "table"), (f"{summary(each)} Seed {each.seed}." for each in tables)))


def _pdf_button(label: str, tables: Sequence[Battle], unit: LengthUnit, name: str) -> None:
    def pdf() -> bytes:
        return to_pdf([draw_sheet(table, unit) for table in tables])

    save_button(label, pdf, name)


def _zipped(tables: Sequence[Battle]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, table in enumerate(tables, 1):
            archive.writestr(f"table-{number}.yaml", battle_yaml(table))
    return content.getvalue()
