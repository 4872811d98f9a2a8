"""Saving a battle file, and opening one in whichever view it belongs to."""

from collections.abc import Callable
from functools import partial

from planner.dba import Battle, battle_data
from planner.dba.battles import parse_battle
from planner.dba.histories import battle_of
from planner.dba.positions.report import position_of
from planner.files import to_yaml
from rules.dba.bounds.history import History
from rules.dba.editions import LengthUnit
from ui.draw.dba.answer_marks import position_marks
from ui.draw.dba.play import play_sheet
from ui.draw.dba.sheet import drawings_to_print
from ui.draw.svg import Markup
from ui.views.controls import opener, save_button
from ui.views.dba.play import play_session
from ui.views.dba.set_up import army_session
from ui.views.tab import tab
from ui.words.dba.play import what_is_due
from ui.words.dba.position import position_document

_UPLOADER = "dba-upload"


def offer_files(whole: History, shown: History, unit: LengthUnit) -> None:
    """Give the bar the `whole` battle to save, and the moment that is `shown` to draw and to print."""

    def drawing() -> Markup:
        position = position_of(shown.state)
        return play_sheet(position_document(position), shown.battle, shown.state, position_marks(position), unit)

    def panel() -> None:
        save_battle(partial(battle_of, whole))
        save_button("Drawing (SVG)", lambda: str(drawing()), "battle.svg")

    tab().bar.save_panels.append(panel)
    tab().bar.to_print = lambda: drawings_to_print(what_is_due(shown.state), [drawing()])


def save_battle(battle: Callable[[], Battle]) -> None:
    save_button("Battle (YAML)", lambda: battle_yaml(battle()), "battle.yaml")


def battle_opener() -> None:
    opener("Open a battle file, to check it, change it or play it on", _UPLOADER, _open)


def battle_yaml(battle: Battle) -> str:
    return to_yaml(battle_data(battle))


def _open(content: bytes, name: str) -> None:
    play_session.open_battle(parse_battle(content, name, army_session.known_armies()))
