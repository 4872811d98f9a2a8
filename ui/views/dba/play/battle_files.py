"""Saving a battle file, and opening one in whichever view it belongs to."""

from collections.abc import Callable

from planner.dba import Battle, battle_data
from planner.dba.battles import parse_battle
from planner.files import to_yaml
from ui.views.controls import opener, save_button
from ui.views.dba.play import play_session
from ui.views.dba.set_up import army_session

_UPLOADER = "dba-upload"


def save_battle(battle: Callable[[], Battle]) -> None:
    save_button("Save the battle file", lambda: battle_yaml(battle()), "battle.yaml")


def battle_opener(label: str) -> None:
    opener(label, _UPLOADER, _open)


def battle_yaml(battle: Battle) -> str:
    return to_yaml(battle_data(battle))


def _open(content: bytes, name: str) -> None:
    play_session.open_battle(parse_battle(content, name, army_session.known_armies()))
