"""Saving what the page shows, opening it again, and a tournament's tables."""

import io
import zipfile
from collections.abc import Sequence

import streamlit as st

from planner.dba import Battle, InputError, NoBattlefieldError, Request, battle_data, battlefields
from planner.dba.battles import parse_battle
from planner.dba.terrain.battlefields import MOST_TABLES
from planner.files import to_yaml
from rules.dba.editions import LengthUnit
from rules.errors import RefereeError
from rules.prose import counted
from ui.draw.dba.sheet import draw_sheet
from ui.draw.html import aside
from ui.draw.sheet import to_pdf
from ui.views.controls import opener, save_button
from ui.views.dba import deploy_session, session
from ui.views.searches import searched
from ui.views.text import problem, show, show_sections
from ui.words.dba.battlefields import summary
from ui.words.document import prose

_UPLOADER, _ORDERED = "dba-upload", "dba-tournament"
_USUAL_TABLES = 8


def files_panel(battle: Battle | None, unit: LengthUnit) -> None:
    if battle:
        with st.container(horizontal=True):
            _pdf_button("Save the PDF", [battle], unit, "battlefield.pdf")
            save_button("Save the drawing", lambda: str(draw_sheet(battle, unit)), "battlefield.svg")
            save_button("Save the battle file", lambda: _yaml(battle), "battle.yaml")
    opener("Open a battle file, to check or change it", _UPLOADER, _open)


def tournament_panel(unit: LengthUnit) -> None:
    show(aside("Tables that all differ, made with these settings. Choose Fair so that no base edge is better."))
    try:
        _tournament(session.request(), unit)
    except (InputError, NoBattlefieldError, RefereeError) as error:
        show(problem(str(error)))


def _tournament(request: Request, unit: LengthUnit) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        count = st.number_input("Tables", 1, MOST_TABLES, _USUAL_TABLES, width=140)
        if st.button("Make the tables"):
            st.session_state[_ORDERED] = (request, count, object())
    order = st.session_state.get(_ORDERED)
    if not order or order[:2] != (request, count):
        return
    tables = searched(_ORDERED, order, lambda progress: battlefields(request, count, progress))
    with st.container(horizontal=True):
        _pdf_button("Save them as one PDF", tables, unit, "tournament.pdf")
        save_button("Save their battle files", lambda: _zipped(tables), "tournament.zip")
    show_sections(prose(counted(len(tables), "table"), (f"{summary(each)} Seed {each.seed}." for each in tables)))


def _pdf_button(label: str, tables: Sequence[Battle], unit: LengthUnit, name: str) -> None:
    def pdf() -> bytes:
        return to_pdf([draw_sheet(table, unit) for table in tables])

    save_button(label, pdf, name)


def _yaml(battle: Battle) -> str:
    return to_yaml(battle_data(battle))


def _zipped(tables: Sequence[Battle]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, table in enumerate(tables, 1):
            archive.writestr(f"table-{number}.yaml", _yaml(table))
    return content.getvalue()


def _open(content: bytes, name: str) -> None:
    session.open_battle(parse_battle(content, name, deploy_session.known_armies()))
