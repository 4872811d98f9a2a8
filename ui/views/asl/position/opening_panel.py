"""Opening a game from VASL, or a scenario.

A save holds both sides' secrets. It waits in the tab's memory only until the player has named his side and its boards
are at hand. From then on there is nothing but the position as that side sees it.
"""

from contextlib import suppress
from functools import partial
from pathlib import PureWindowsPath
from typing import Any, NamedTuple

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

from planner.asl import Library, PlanScenario, Scenario, set_up
from planner.asl.boards.missing import Missing, MissingError
from planner.asl.boards.uploads import keep_upload
from planner.asl.saves.answers import Imported
from planner.asl.saves.opening import nations_in, open_save
from planner.asl.saves.sides import CHINESE, PARTISAN, adjective
from planner.asl.saves.vassal.container import is_save
from planner.asl.saves.vassal.limits import MOST_FILE_BYTES
from planner.files import parse
from planner.progress import Progress, Stopped, stoppable
from rules.asl.conditions import SNOW, Weather
from rules.asl.nations import Nation
from rules.errors import InputError
from rules.prose import listed
from ui.draw.html import aside, notice
from ui.views.asl import session
from ui.views.asl.position.boards_panel import folder_field
from ui.views.controls import uploads
from ui.views.searches import searched
from ui.views.tab import Action, Message, tab, tell, work
from ui.views.text import show
from ui.views.widgets import bound, button, listen

_UNOPENED, _MARKED_WEATHER = "unopened-save", "marked-weather"
_LONGEST_NAME = 60


class _Unopened(NamedTuple):
    """`nations` are those in sight of both players. `missing` is known once the player has chosen his `side`.

    While the save is being read, `reading` tells this reading from every other.
    """

    file_name: str
    content: bytes
    reading: object | None
    nations: tuple[str, ...] = ()
    side: tuple[str, ...] = ()
    missing: tuple[Missing, ...] = ()


class _Read(NamedTuple):
    """What a reading has given. A fault is only its message, because an exception would hold on to the save."""

    nations: tuple[str, ...] = ()
    imported: Imported | None = None
    missing: tuple[Missing, ...] = ()
    fault: str = ""


def opening_panel(scenario: Scenario | None) -> None:
    """Opening a game is where most work begins, so its field stands on the page as well as under Open."""
    tab().bar.open_panel = partial(_file_field, "Open a game from VASL (.vsav or .vlog), or a scenario", "game-file")
    _file_field("Drop your game from VASL here (.vsav or .vlog), or a scenario", "game-upload")
    save = tab().memory.get(_UNOPENED)
    with st.container(key="asl-opening-steps", gap="xsmall"):
        if save and save.reading:
            _wait_for_reading(save)
        elif save and save.missing:
            _ask_for_boards(save)
        elif save:
            _ask_for_side(save)
        elif scenario:
            _offer_weather(scenario)


def _file_field(label: str, name: str) -> None:
    st.file_uploader(label, max_upload_size=MOST_FILE_BYTES // 1_000_000, **uploads(name, _take))


def _take(file: Any) -> None:
    content, file_name = file.getvalue(), file.name
    _drop_streamlits_copy(file)
    _forget()
    if is_save(content, file_name):
        tab().memory[_UNOPENED] = _Unopened(file_name, content, reading=object())
    else:
        session.open_scenario(_scenario_in(content, file_name))


def _drop_streamlits_copy(file: Any) -> None:
    """Streamlit would hold the upload until the tab is closed."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)


def _forget() -> None:
    tab().memory.pop(_UNOPENED, None)


def _scenario_in(content: bytes, file_name: str) -> Scenario:
    """A scenario of either kind. If it is neither, the fault is told for the kind that the page is showing."""
    shown = Scenario
    with suppress(InputError):
        shown = type(session.scenario())
    with suppress(InputError):  # first, because a route's scenario would take `stacks` for its `stack`
        if (plan := parse(content, PlanScenario, file_name)).stacks:
            return plan
    for kind in (Scenario, PlanScenario):
        with suppress(InputError):
            return parse(content, kind, file_name)
    return parse(content, shown, file_name)


def _ask_for_side(save: _Unopened) -> None:
    def choose(nations: list[str]) -> None:
        tab().memory[_UNOPENED] = tab().memory[_UNOPENED]._replace(side=tuple(nations))

    def play(nation: str) -> None:
        choose([nation])
        _open()

    show(notice(f"Which side do you play in {save.file_name}? You will see only what that side sees."))
    with st.container(horizontal=True):
        for nation in save.nations:
            button(adjective(nation), partial(play, nation), f"play-{nation}", type="primary")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.multiselect(
            "Or several nations, or another",
            list(dict.fromkeys([*save.nations, *map(str, Nation), CHINESE, PARTISAN])),
            format_func=adjective,
            select_all=False,
            width=210,
            **bound("own-nations", list(save.side), choose),
        )
        button("Open", _open, "open-save")
        button("Cancel", _forget, "forget-save", type="tertiary")


def _ask_for_boards(save: _Unopened) -> None:
    needed = listed(f"{each.kind} {each.name} ({each.file})" for each in save.missing)
    folder = session.library().boards_folder
    advice = f"That is not in {folder}. Open the game in VASL to fetch it." if folder else "Where does VASL keep them?"
    show(notice(f"{save.file_name} needs {needed}. {advice}"))
    folder_field("folder-for-save", then=_open)
    st.file_uploader("Or upload those files", accept_multiple_files=True, **uploads("boards-for-save", _keep_boards))
    with st.container(horizontal=True):
        button("Open the game", _open, "open-save", type="primary")
        button("Cancel", _forget, "forget-save", type="tertiary")


def _keep_boards(files: list[Any]) -> None:
    for file in files:
        try:
            session.add_upload(keep_upload(file.name, file.getvalue()))
        except InputError as error:
            tab().messages.append(Message(str(error), is_problem=True))
    _open()


def _open() -> None:
    save = tab().memory[_UNOPENED]
    if not save.side:
        raise InputError("first choose the nations that you play")
    tab().memory[_UNOPENED] = save._replace(reading=object())


def _wait_for_reading(save: _Unopened) -> None:
    """Boards that are met for the first time take some seconds."""
    if read := searched("opening", save.reading, partial(_read, save, session.library())):
        tab().queue.append(Action(listen("save-is-read", lambda _: _go_on(save, read))))


def _read(save: _Unopened, library: Library, progress: Progress) -> _Read:
    try:
        with stoppable(progress):
            progress.begin("Reading the saved game")
            if not save.side:
                return _Read(nations=nations_in(save.content, save.file_name, library))
            imported = open_save(save.content, save.file_name, ", ".join(save.side), library)
            if not imported.boards:
                return _Read(fault=f"{save.file_name} has no boards; choose them in VASL, and save the game again")
            set_up(imported.scenario, library)
            return _Read(imported=imported)
    except MissingError as error:
        return _Read(nations=save.nations, missing=error.missing)
    except InputError as error:
        return _Read(fault=str(error))
    except Stopped:
        return _Read(fault=f"{save.file_name} was not opened, because you stopped its reading")


def _go_on(save: _Unopened, read: _Read) -> None:
    if tab().memory.get(_UNOPENED) is not save:  # another file has come since
        return
    _forget()
    if read.fault:
        raise InputError(read.fault)
    if read.imported:
        _show(save, read.imported)
    else:
        tab().memory[_UNOPENED] = save._replace(reading=None, nations=read.nations, missing=read.missing)


def _show(save: _Unopened, imported: Imported) -> None:
    stem = " ".join(PureWindowsPath(save.file_name).stem.split())[:_LONGEST_NAME]
    name = f"{stem} ({listed(map(adjective, save.side))})"
    session.open_scenario(
        imported.scenario.model_copy(update={"name": name, "best_odds": bool(imported.scenario.enemies)})
    )
    work().kept[_MARKED_WEATHER] = {"game": name, "kinds": list(map(str, imported.marked_weather))}
    if not imported.scenario.friends and imported.scenario.waiting:
        work().kept[session.TAB] = session.WAITING_TAB
    tell(imported.summary)


def _offer_weather(scenario: Scenario) -> None:
    """Players keep spare markers at hand, so a marker is applied only when the player says so."""

    def apply(kind: Weather) -> None:
        wet = {Weather.MUD, Weather.RAIN}
        excluded = SNOW | wet if kind in SNOW else SNOW if kind in wet else set()
        session.change(weather=[*(other for other in scenario.weather if other not in excluded), kind])

    marked = work().kept.get(_MARKED_WEATHER, {})
    kinds = [kind for kind in Weather if kind in marked.get("kinds", ()) and kind not in scenario.weather]
    if kinds and marked["game"] == scenario.name:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            show(aside("The save has a marker for this weather:"))
            for kind in kinds:
                button(f"Apply {kind.replace('-', ' ')}", partial(apply, kind))
            button("Leave it", lambda: work().kept.pop(_MARKED_WEATHER), "leave-weather", type="tertiary")
