"""Planning a split on the campaign's map."""

from contextlib import suppress

import streamlit as st

from planner.files.csv_files import Row
from planner.oim.answers import Split
from planner.oim.campaign import Setup, sample_campaign, with_distances
from planner.oim.campaign.file_format import open_record
from rules.errors import InputError
from rules.oim.splits.outlook import Outlook
from ui.draw.html import aside
from ui.draw.oim.campaign_plans import ROUTES_KEY, draw_routes
from ui.views.components.table_editor import Column, edit_table
from ui.views.controls import opener
from ui.views.oim import session
from ui.views.oim.campaign import session as umpire
from ui.views.oim.campaign.board import board
from ui.views.oim.fields import faction_key
from ui.views.oim.split.outlook_panels import tasks_with
from ui.views.tab import work
from ui.views.text import show
from ui.views.widgets import button


def map_panel(outlook: Outlook) -> None:
    setup = session.map_setup()
    show(aside("With a map, your start hexes give the distances, and each force gets its route turn by turn."))
    with st.container(horizontal=True):
        button("Use the sample map", lambda: _use(sample_campaign().setup))
        if umpire.TICKET in work().address:
            button("Use the map under Campaign", lambda: _use(umpire.campaign().setup))
        if setup:
            button("Plan without a map", lambda: session.change_map(None))
    with st.container():
        if setup:
            _hexes(outlook, setup)
    opener("Open the map that your umpire sent", "oim-map-file", lambda *file: _use(open_record(*file).setup))


def routes_board(answer: Split, setup: Setup, outlook: Outlook) -> None:
    assert outlook.faction
    board("oim-routes", setup.map, draw_routes(setup, outlook.faction, answer), "Each force's route to its task")
    show(aside(ROUTES_KEY))


def _use(setup: Setup) -> None:
    """Only the player's own copy goes into the address, which he may well share."""
    faction = session.army().faction
    if faction is None:
        raise InputError("choose your faction first: its start hexes give the distances")
    session.change_map(setup.known_to(faction))


def _hexes(outlook: Outlook, setup: Setup) -> None:
    def apply(rows: list[Row]) -> None:
        tasks = tasks_with(outlook, rows, ["hex"])
        with_distances(outlook.model_copy(update={"tasks": tuple(tasks)}), setup)
        session.change_outlook(tasks=tasks)

    columns = {
        "name": Column("Task", fixed=True),
        "hex": Column("Its hex", help="Such as 3,4. Without it: the place of that name, or your secret hex."),
    }
    rows = [{"name": task.name, "hex": task.hex} for task in outlook.tasks]
    edit_table(faction_key("hexes"), rows, columns, apply, fixed=True)
    with suppress(InputError):  # the answer's place says why, and this table is where it is mended
        tasks = with_distances(outlook, setup).tasks
        distances = "; ".join(f"{task.name} {task.distance} and {task.enemy_distance}" for task in tasks)
        show(aside(f"Your distance and the enemy's, in hexes: {distances}."))
