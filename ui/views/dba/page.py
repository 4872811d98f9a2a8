"""The DBA page: the table in a sentence, the drawing, and the set-up sheet and settings beside it."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from planner.dba import Battle, InputError, NoBattlefieldError, NoDeploymentError, Request, Verdict, check
from planner.dba.terrain.request import Wish
from rules.dba.editions import Edition, LengthUnit
from rules.dba.features.topographies import Topography
from rules.errors import RefereeError
from rules.prose import sentence
from ui.draw.dba.table import draw_table
from ui.draw.html import aside, headline, notice
from ui.views.controls import dead_end, tabs
from ui.views.dba import deploy_session, session
from ui.views.dba.army_panel import armies_panel, army_row
from ui.views.dba.files_panel import files_panel, tournament_panel
from ui.views.dba.odds_panel import odds_panel
from ui.views.dba.settings_panel import box_panel, setting, settings_panel
from ui.views.dba.sheet_panel import sheet_panel
from ui.views.dba.table import table
from ui.views.text import problem, show
from ui.views.widgets import button
from ui.words.dba.armies import deployment_summary, proof, totals
from ui.words.dba.battlefields import Tape, problem_section, summary

_TITLE = "Wargame Planner: a legal DBA battlefield and the best deployment, or the verdict on your own."
_BY_THE_BOOK = "By the book"
_WISHES = "Fair: no base edge is better, for tournaments. Open: for mounted armies. Dense: for light foot."


def show_dba() -> None:
    try:
        request, unit = session.settings(), session.unit()
    except InputError as error:
        dead_end(error)
        return
    with st.container():
        asked, battle, reasons = _battle()
    verdict = check(battle) if battle else None
    show(aside(_TITLE), headline(_headline(battle, verdict, reasons)))
    show(problem(sentence(reason)) for reason in reasons)

    drawing, beside = st.columns([6, 5], gap="medium")
    with drawing:
        if battle and verdict:
            picture = draw_table(battle, verdict, Tape(unit, battle.scale), measured=not battle.has_armies)
            table(picture, battle.size, summary(battle), partial(deploy_session.move, battle))
    with beside:
        with st.container():
            if verdict:
                _faults(verdict)
        _question_row(request)
        _roll_row(battle)
        if asked and battle:
            army_row(asked, battle)
        _tabs(request, asked, battle, verdict, unit)


def _battle() -> tuple[Battle | None, Battle | None, tuple[str, ...]]:
    """The table as the address has it, and as it is shown, with its armies. Then why either is missing."""
    asked = None
    try:
        asked = session.battle()
        return asked, deploy_session.answer(asked), ()
    except (NoBattlefieldError, NoDeploymentError) as refusal:
        return asked, asked, refusal.reasons
    except (InputError, RefereeError) as error:
        return asked, asked, (str(error),)


def _headline(battle: Battle | None, verdict: Verdict | None, reasons: Sequence[str]) -> str:
    if not battle or not verdict:
        return "There is no such battlefield."
    if reasons:
        return "These armies cannot be deployed."
    if battle.has_armies and deploy_session.is_solved():
        return f"{deployment_summary(battle)} {proof(battle)}"
    if battle.has_armies:
        return f"{verdict.summary} {totals(battle)}".strip()
    return verdict.summary if session.is_own() else summary(battle)


def _faults(verdict: Verdict) -> None:
    """Each with its number on the drawing."""
    rows = zip(verdict.problems, problem_section(verdict).items, strict=True)
    show((problem if each.is_error else notice)(f"{row.lead}. {row.title}: {row.text}") for each, row in rows)


def _question_row(request: Request) -> None:
    def set_wish(name: str) -> None:
        session.change("wish", "" if name == _BY_THE_BOOK else name.lower())

    with st.container(horizontal=True, vertical_alignment="bottom"):
        topography = setting("topography", str(request.topography))
        st.selectbox("Topography", list(map(str, Topography)), format_func=str.capitalize, width=130, **topography)
        st.segmented_control(
            "Edition",
            list(map(str, Edition)),
            required=True,
            **setting("edition", str(request.edition), session.set_edition),
        )
        wish = setting("wish", request.wish.capitalize() if request.wish else _BY_THE_BOOK, set_wish)
        st.segmented_control("Lay it", [_BY_THE_BOOK, *map(str.capitalize, Wish)], required=True, help=_WISHES, **wish)


def _roll_row(battle: Battle | None) -> None:
    names = {piece.part: f"{piece.letter}: {piece.kind.noun}" for piece in battle.pieces()} if battle else {}
    ticked = [part for part in session.ticked() if part in names]
    if names:
        keep = setting(f"keep-{'-'.join(names.values())}", ticked, session.tick)
        st.pills("Keep at the next roll", list(names), selection_mode="multi", format_func=names.__getitem__, **keep)
    with st.container(horizontal=True):
        roll = partial(session.roll_again, battle)
        button("Roll the rest" if ticked else "Roll again", roll, "dba-roll")
        if session.is_own():
            button("Back to the rolled table", session.put_back)


def _tabs(
    request: Request, asked: Battle | None, battle: Battle | None, verdict: Verdict | None, unit: LengthUnit
) -> None:
    panels: dict[str, Callable[[], None]] = {
        "Set-up": partial(sheet_panel, battle, verdict, unit),
        "Armies": partial(armies_panel, asked, battle) if asked and battle else partial(sheet_panel, None, None, unit),
        "Odds": partial(odds_panel, battle.edition if battle else request.edition),
        "Choose": partial(settings_panel, request),
        "My box": partial(box_panel, request),
        "Tournament": partial(tournament_panel, unit),
        "Save or open": partial(files_panel, battle, unit),
    }
    tabs(panels, "dba-tab")
