"""The choices that are made by play: the defender's terrain, and the options of a list."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from planner.dba import Army, Battle, InputError, ListChoice, NoBattlefieldError, TerrainChoice, choose, choose_terrain
from planner.dba.armies.library import as_pasted, find_army
from planner.dba.choices.comparing import MOST_TRIALS, USUAL_TRIALS
from planner.progress import MOST_TIME_LIMIT_S, Progress
from rules.dba.armies.army import read_army
from rules.dba.editions import Edition
from rules.dba.side import Role
from rules.errors import RefereeError
from ui.draw.html import aside, details
from ui.draw.svg import tag
from ui.views.dba import orders
from ui.views.dba.address import BOX, request_of
from ui.views.dba.set_up import army_session, session
from ui.views.tab import work
from ui.views.text import problem, show
from ui.views.widgets import button, keep, kept_text, typed
from ui.words.dba.choices import list_document, terrain_document
from ui.words.document import Document

_TERRAIN, _OPTIONS, _OPPONENTS = "dba-terrain-choice", "dba-list-choice", "dba-opponents"
_ONLY_3 = "This is chosen by playing the battle, which we do only for DBA 3.0."
_TRIALS = "About how many tables the choices are played on. More take longer, and give a surer answer."


def terrain_panel(table: Battle) -> None:
    _for_3(table, partial(_terrain, table))


def options_panel(table: Battle, role: Role) -> None:
    _for_3(table, partial(_options, table, role))


def _for_3(table: Battle, panel: Callable[[], None]) -> None:
    if table.edition is not Edition.V3:
        show(aside(_ONLY_3))
        return
    try:
        panel()
    except (InputError, NoBattlefieldError, RefereeError) as error:
        show(problem(str(error)))


def _terrain(table: Battle) -> None:
    defender, invader = (army_session.army(table, role) for role in Role)
    question = [*map(_whole, (defender, invader)), *map(session.setting, (BOX, "size"))]
    show(aside(f"Automatic players try a few legal choices for {_name(defender)} against {_name(invader)}."))
    _order_row("Choose the defender's terrain", _TERRAIN, question, partial(_terrain_settings, table, defender))
    if not orders.is_placed(_TERRAIN, question):
        return
    trials, settings = orders.details(_TERRAIN)
    request = request_of(settings)

    def job(progress: Progress) -> dict[str, Any]:
        effort: dict[str, Any] = {"trials": trials, "time_limit_s": MOST_TIME_LIMIT_S, "progress": progress}
        return choose_terrain(request, defender, invader, **effort).as_json()

    if found := orders.answer(_TERRAIN, job):
        answer = TerrainChoice(**found, request=request)
        chosen = {"topography": request.topography, "features": answer.tried[0].features}
        roll = partial(session.roll_with, chosen | {"favour": answer.tried[0].favour})
        _answer(terrain_document(answer), "Roll this terrain", roll)


def _terrain_settings(table: Battle, defender: Army) -> dict[str, str]:
    """The player's own features are kept, unless they are for another topography or came from an earlier choice."""
    now = session.settings().topography
    home = defender.topography or table.topography or now
    features = session.setting("features") if home is now and not session.setting("favour") else ""
    return {"topography": home, "features": features} | {key: session.setting(key) for key in (BOX, "size", "scale")}


def _options(table: Battle, role: Role) -> None:
    army, enemy = army_session.army(table, role), army_session.army(table, role.enemy)
    others = typed(_OPPONENTS, work().kept.get(_OPPONENTS, ""), _set_opponents)
    label = f"Opponents besides {_name(enemy)}, one on each line"
    st.text_area(label, placeholder="A name, a number such as II/33, or a list", height=70, **others)
    opponents = [enemy, *_opponents(work().kept.get(_OPPONENTS, ""))]
    question = list(map(_whole, (army, *opponents)))
    _order_row("Choose the options", _OPTIONS, question, dict)
    if not orders.is_placed(_OPTIONS, question):
        return
    trials, _ = orders.details(_OPTIONS)

    def job(progress: Progress) -> dict[str, Any]:
        return choose(army, opponents, trials=trials, time_limit_s=MOST_TIME_LIMIT_S, progress=progress).as_json()

    if found := orders.answer(_OPTIONS, job):
        answer = ListChoice(**found, army=army.as_text().model_copy(update={"troops": found["list"]}))
        take = partial(army_session.set_list, table, role, as_pasted(read_army(answer.army, Edition.V3)))
        _answer(list_document(answer), "Take these twelve", take)


def _opponents(lines: str) -> list[Army]:
    known = army_session.known_armies()
    return [find_army(line, Edition.V3, own=known, folder=None) for line in lines.splitlines() if line.strip()]


def _set_opponents(lines: str) -> None:
    _opponents(lines)
    keep(_OPPONENTS, lines)


def _order_row(label: str, name: str, question: object, settings: Callable[[], dict[str, str]]) -> None:
    key = f"{name}-trials"

    def order() -> None:
        orders.place(name, question, [work().kept.get(key) or USUAL_TRIALS, settings()])

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.number_input("Trials", 1, MOST_TRIALS, width=140, help=_TRIALS, **kept_text(key, USUAL_TRIALS))
        button(label, order, f"{name}-start")


def _answer(document: Document, label: str, take: Callable[[], object]) -> None:
    show(tag("p", tag("strong", document.headline)), (tag("p", line) for line in document.lines))
    button(label, take, type="primary")
    show(details(document))


def _whole(army: Army) -> str:
    return army.as_text().model_dump_json()


def _name(army: Army) -> str:
    return army.name or "the typed list"
