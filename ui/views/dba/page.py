"""The DBA page: the table in a sentence, the drawing, and the set-up sheet and settings beside it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from planner.dba import Battle, InputError, Request, Verdict, check
from planner.dba.terrain.request import Wish
from rules.dba.deployment.referee import home_elsewhere
from rules.dba.editions import Edition, LengthUnit
from rules.dba.features.topographies import Topography
from rules.dba.side import Role
from rules.prose import sentence
from ui.draw.dba.sheet import sheets_to_print
from ui.draw.dba.table import draw_table
from ui.draw.html import aside, headline, notice
from ui.views.controls import dead_end, tabs
from ui.views.dba.address import PLAYING, SIMULATING, UNIT, VIEW
from ui.views.dba.files_panel import files_panel, tournament_panel
from ui.views.dba.play.battle_files import battle_opener
from ui.views.dba.play.view import play_view
from ui.views.dba.set_up import army_session, deploy_session, session
from ui.views.dba.set_up.army_panel import armies_panel, army_row
from ui.views.dba.set_up.deploy_session import Shown
from ui.views.dba.set_up.odds_panel import odds_panel
from ui.views.dba.set_up.settings_panel import box_panel, choice, settings_panel
from ui.views.dba.set_up.sheet_panel import sheet_panel
from ui.views.dba.set_up.table import table
from ui.views.dba.simulate_view import simulate_view
from ui.views.frame import framed
from ui.views.searches import last_good
from ui.views.tab import tab, work
from ui.views.text import problem, show
from ui.views.widgets import bound, button
from ui.words.dba.armies import deployment_summary, proof, totals, verdict_summary
from ui.words.dba.battlefields import Tape, problem_section, summary

_TITLE = "Wargame Planner: a legal DBA battlefield and the best deployment, or the verdict on your own."
_VIEWS = {"Set up": "", "Play": PLAYING, "Simulate": SIMULATING}
_BY_THE_BOOK = "By the book"
_WISHES = "Fair: no base edge is better, for tournaments. Open: for mounted armies. Dense: for light foot."
_BY_PLAY = "Takes a minute: the best of several set-ups, as automatic players fight them."
_STYLE = """<style>
.st-key-page-dba, .st-key-dba-playing,
.st-key-dba-beside, .st-key-dba-beside [data-testid="stVerticalBlock"] { gap: 0.5rem; }
.st-key-dba-beside [data-testid="stLayoutWrapper"]:has(> [data-testid="stVerticalBlock"]:empty) { display: none; }
/* The progress lies over the drawing, so that it moves no control from under the pointer. */
[data-testid="stLayoutWrapper"]:has(> .st-key-dba-progress) { height: 0; margin-bottom: -1rem; z-index: 5; }
.st-key-dba-progress [class*="st-key-search-"] {
  background: #fdf0d0; border-radius: 6px; padding: 0.3rem 0.5rem; flex-wrap: nowrap; }
.st-key-dba-progress [data-testid="stText"] * { color: #1b1b1b; }
.st-key-dba-progress { flex: none; }
/* On a phone the drawing is out of view when a button under it is pressed. */
@media (max-width: 640px) {
  .st-key-dba-progress [class*="st-key-search-"] { position: fixed; top: 2.9rem; left: 0.75rem; z-index: 99;
    width: calc(100vw - 1.5rem); }
}
@media (min-width: 641px) {
  .st-key-dba-beside { max-height: calc(100vh - 8.5rem); overflow: hidden auto; padding-right: 0.5rem; }
  .st-key-dba-beside > * { flex-shrink: 0; }
}
</style>"""


@framed("dba", views=[UNIT, VIEW])
def show_dba() -> None:
    tab().bar.open_panel = battle_opener
    try:
        request, unit = session.settings(), session.unit()
        session.carried_armies()  # a damaged address is a dead end
    except InputError as error:
        dead_end(error)
        return
    st.html(_STYLE)
    with st.container(key="page-top", horizontal=True, vertical_alignment="center"):
        top = st.container()
        view = next((name for name, value in _VIEWS.items() if value == session.setting(VIEW)), "Set up")
        switch = bound("dba-view", view, _turn_to)
        st.segmented_control("Work on", list(_VIEWS), required=True, label_visibility="collapsed", **switch)
    if battle_view := {PLAYING: play_view, SIMULATING: simulate_view}.get(_VIEWS[view]):
        with st.container(key="dba-playing"):
            battle_view(top, _shown, unit)
    else:
        _set_up_view(top, request, unit)


def _turn_to(view: str) -> None:
    work().address[VIEW] = _VIEWS[view]


def _set_up_view(top: DeltaGenerator, request: Request, unit: LengthUnit) -> None:
    drawing, column = st.columns([6, 7], gap="medium")
    beside = column.container(key="dba-beside")
    progress, controls, faults = drawing.container(key="dba-progress"), beside.container(), beside.container()

    shown, no_table = None, ""
    try:
        with progress:
            shown = _shown()
    except InputError as error:
        no_table = str(error)
    verdict = check(shown.battle) if shown else None
    work().title = _title(request, shown)
    if shown:
        tab().bar.save_panels.append(partial(files_panel, shown, unit))
        tab().bar.to_print = partial(_to_print, shown, unit)
    with top:
        show(aside(_TITLE), headline(_headline(shown, verdict)))
    with drawing.container(key="answer-table"):
        if shown and verdict:
            _drawing(shown, verdict, unit)
        else:
            show(problem(sentence(no_table)))
    with controls:
        _question_row(request)
        _roll_row(shown)
        if shown:
            army_row(shown.table)
            _action_row(shown)
    with faults:
        if shown and verdict:
            _faults(shown, verdict)
    with beside:
        _tabs(request, shown, verdict, unit)


def _shown() -> Shown:
    """While the settings give no table, the last one that they gave stays."""
    battle = last_good("table", session.battle)
    assert battle
    return deploy_session.answer(battle)


def _title(request: Request, shown: Shown | None) -> str:
    if not shown:
        return f"{request.topography.capitalize()} battlefield, DBA {request.edition}"
    title = f"DBA {shown.table.edition}. {summary(shown.table)}"
    if shown.battle.has_armies or any(army_session.is_chosen(shown.table, role) for role in Role):
        with suppress(InputError):
            names = (army_session.army(shown.table, role).name or "your list" for role in Role)
            return f"{sentence(' against '.join(names))} {title}"
    return title


def _headline(shown: Shown | None, verdict: Verdict | None) -> str:
    if not shown or not verdict:
        return "There is no such battlefield."
    battle = shown.battle
    if shown.reasons:
        return "These armies cannot be deployed."
    if shown.is_waiting:
        return "The armies are deploying."
    if deploy_session.is_solved(shown.table):
        return f"{deployment_summary(battle)} {proof(battle)}"
    if battle.has_armies:
        return f"{verdict_summary(battle, verdict)} {totals(battle)}".strip()
    return verdict_summary(battle, verdict) if session.is_own() else summary(battle)


def _drawing(shown: Shown, verdict: Verdict, unit: LengthUnit) -> None:
    battle = shown.battle
    picture = draw_table(battle, verdict, Tape(unit, battle.scale), measured=not battle.has_armies)
    table(picture, battle.size, summary(battle), partial(deploy_session.move, shown))


def _faults(shown: Shown, verdict: Verdict) -> None:
    """Why the armies cannot deploy, each fault with its number on the drawing, and a defender who is not at home."""
    rows = zip(verdict.problems, problem_section(verdict).items, strict=True)
    show(
        (problem(sentence(reason)) for reason in shown.reasons),
        ((problem if each.is_error else notice)(f"{row.lead}. {row.title}: {row.text}") for each, row in rows),
    )
    if home := home_elsewhere(shown.battle):
        with st.container(horizontal=True, vertical_alignment="center"):
            show(notice(f"The table is {shown.battle.topography}, but the defender's home is {home}."))
            go_home = partial(session.change, "topography", home, needs_table=True)
            button(f"Roll {home} terrain", go_home, "dba-go-home")


def _question_row(request: Request) -> None:
    def set_wish(name: str) -> None:
        session.change("wish", "" if name == _BY_THE_BOOK else name.lower())

    with st.container(horizontal=True, vertical_alignment="bottom"):
        topography = choice("topography", str(request.topography))
        st.selectbox("Topography", list(map(str, Topography)), format_func=str.capitalize, width=125, **topography)
        edition = bound("dba-edition", str(request.edition), session.set_edition)
        st.segmented_control("Edition", list(map(str, Edition)), required=True, **edition)
        wish = bound("dba-wish", request.wish.capitalize() if request.wish else _BY_THE_BOOK, set_wish)
        st.segmented_control("Lay it", [_BY_THE_BOOK, *map(str.capitalize, Wish)], required=True, help=_WISHES, **wish)


def _roll_row(shown: Shown | None) -> None:
    names = {piece.part: f"{piece.letter}: {piece.kind.noun}" for piece in shown.table.pieces()} if shown else {}
    ticked = [part for part in session.ticked() if part in names]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        roll = partial(session.roll_again, shown.table if shown else None)
        button("Roll the rest" if ticked else "Roll again", roll, "dba-roll")
        if names:
            keep = bound(f"dba-keep-{'-'.join(names.values())}", ticked, session.tick)
            st.pills(
                "Keep at the next roll", list(names), selection_mode="multi", format_func=names.__getitem__, **keep
            )


def _action_row(shown: Shown) -> None:
    table, has_armies = shown.table, shown.battle.has_armies
    label = "Deploy again" if has_armies else "Deploy both armies"
    with st.container(horizontal=True, gap="xsmall"):
        start = partial(deploy_session.start, table)
        button(
            "Deploy the rest" if deploy_session.held(shown) else label, start, "dba-deploy", type="primary", width=160
        )
        if table.edition is Edition.V3:
            button("Deploy by play", partial(deploy_session.start_by_play, table), "dba-deploy-by-play", help=_BY_PLAY)
        if has_armies or deploy_session.is_solved(table):
            button("Take the armies off", partial(deploy_session.take_off, table), "dba-take-off")
        if session.is_own():
            button("Back to the rolled table", session.put_back, "dba-put-back")


def _to_print(shown: Shown, unit: LengthUnit) -> str:
    if shown.is_waiting:
        raise InputError("the armies are still deploying; print when they stand, or press Stop first")
    return sheets_to_print([shown.battle], unit)


def _tabs(request: Request, shown: Shown | None, verdict: Verdict | None, unit: LengthUnit) -> None:
    battle: Battle | None = shown.battle if shown else None
    panels: dict[str, Callable[[], None]] = {
        "Set-up": partial(sheet_panel, battle, verdict, unit),
        "Armies": partial(armies_panel, shown) if shown else partial(sheet_panel, None, None, unit),
        "Odds": partial(odds_panel, battle.edition if battle else request.edition),
        "Choose": partial(settings_panel, request, shown.table if shown else None),
        "My box": partial(box_panel, request),
        "Tournament": partial(tournament_panel, unit),
    }
    tabs(panels, "dba-tab")
