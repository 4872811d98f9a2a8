"""Saving what the page shows, opening it again, and a tournament's tables."""

import io
import zipfile
from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from planner.dba import Battle, InputError, NoBattlefieldError, Request, battle_data, battlefields
from planner.dba.battles import parse_battle
from planner.dba.terrain.battlefields import MOST_TABLES
from planner.files import to_yaml
from rules.dba.editions import LengthUnit
from rules.errors import RefereeError
from rules.prose import counted
from ui.draw.dba.sheet import draw_sheet, sheets_to_print
from ui.draw.html import aside
from ui.draw.sheet import to_pdf
from ui.views.controls import opener, print_button, save_button
from ui.views.dba import army_session, play_session, session
from ui.views.dba.deploy_session import Shown
from ui.views.searches import searched
from ui.views.tab import work
from ui.views.text import problem, show, show_sections
from ui.views.widgets import button, keep, kept_text
from ui.words.dba.battlefields import summary
from ui.words.document import prose

_UPLOADER, _COUNT, _ORDERED = "dba-upload", "dba-tables", "dba-tournament"
_USUAL_TABLES = 8


def files_panel(shown: Shown | None, unit: LengthUnit) -> None:
    with st.container(horizontal=True):
        if shown and shown.is_waiting:
            show(aside("The battle can be saved once the armies have deployed."))
        elif shown:
            battle = shown.battle
            _pdf_button("Save the PDF", [battle], unit, "battlefield.pdf")
            save_button("Save the drawing", lambda: str(draw_sheet(battle, unit)), "battlefield.svg")
            save_battle(lambda: battle)
    battle_opener("Open a battle file, to check or change it")


def save_battle(battle: Callable[[], Battle]) -> None:
    save_button("Save the battle file", lambda: _yaml(battle()), "battle.yaml")


def battle_opener(label: str) -> None:
    opener(label, _UPLOADER, _open)


def tournament_panel(unit: LengthUnit) -> None:
    show(aside("Tables that all differ, made with these settings. Choose Fair so that no base edge is better."))
    try:
        _tournament(session.request(), unit)
    except (InputError, NoBattlefieldError, RefereeError) as error:
        show(problem(str(error)))


def _tournament(request: Request, unit: LengthUnit) -> None:
    """An order is numbered, so that one that was stopped can be given again."""
    count = work().kept.get(_COUNT, _USUAL_TABLES)
    wanted, ordered = [request.model_dump_json(), count], work().kept.get(_ORDERED, [0])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.number_input("Tables", 1, MOST_TABLES, width=140, **kept_text(_COUNT, _USUAL_TABLES))
        button("Make the tables", partial(keep, _ORDERED, [ordered[0] + 1, *wanted]), "dba-make-tables")
    if ordered[1:] != wanted:
        return
    tables = searched(_ORDERED, ordered, lambda progress: battlefields(request, count, progress))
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


def _yaml(battle: Battle) -> str:
    return to_yaml(battle_data(battle))


def _zipped(tables: Sequence[Battle]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, table in enumerate(tables, 1):
            archive.writestr(f"table-{number}.yaml", _yaml(table))
    return content.getvalue()


def _open(content: bytes, name: str) -> None:
    play_session.open_battle(parse_battle(content, name, army_session.known_armies()))
