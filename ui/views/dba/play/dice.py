"""The dice that are due. Each is rolled for the player, or given by him from his table."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import streamlit as st

from planner.dba.play.choices import fights_due
from rules.dba.bounds.actions import Combat, RollPips, Shoot
from rules.dba.bounds.history import History
from rules.dba.combat.dice import FACES
from rules.dba.fighting.fight import Fight
from rules.dba.fighting.shooting import kept_die
from rules.dba.play.state import State
from ui.draw.svg import tag
from ui.views.dba.play import play_session
from ui.views.text import show
from ui.views.widgets import button, listen
from ui.words.dba.position import name

DIE_KEY = "dba-die"


class Die(NamedTuple):
    """`face` is what it is already known to show. One that `is_kept` from an earlier roll cannot be changed."""

    label: str
    give: Callable[[int], None]
    face: int | None = None
    is_kept: bool = False


def step_key(history: History, name: str) -> str:
    """A key that is gone once the battle goes on, so that a late second click finds nothing to act on."""
    return f"dba-{name}-{len(history.actions)}"


def next_fight(state: State) -> Fight | None:
    due, chosen = fights_due(state), play_session.hand().fight
    return next((fight for fight in due if fight.ids == chosen), due[0] if due else None)


def pip_die(history: History) -> None:
    def give(face: int) -> None:
        play_session.select(())
        play_session.do(history, RollPips(face))

    _dice(history, "Roll for PIPs", [Die("Or your own die", give)], lambda: give(play_session.roll()))


def river_die(history: History) -> None:
    give = partial(play_session.class_the_river, history)
    _dice(history, "Roll for the river", [Die("Or your own die", give)], lambda: give(play_session.roll()))


def fight_dice(history: History, fight: Fight) -> None:
    """The fight is settled as soon as both dice are known."""
    kept = kept_die(history.state, fight.ids[0]) if fight.shooting else None
    given = play_session.hand().dice
    first, second = kept or given[0], given[1]

    def give(one: int | None, other: int | None) -> None:
        if one and other:
            play_session.select(())
            play_session.do(history, (Shoot if fight.shooting else Combat)(*fight.ids, (one, other)))
        else:
            play_session.hold(dice=(one, other))

    def roll() -> None:
        give(first or play_session.roll(), second or play_session.roll())

    ours, theirs = (f"{one.element.role.capitalize()}: {name(one.element)}" for one in (fight.first, fight.second))
    dice = [
        Die(f"{ours} keeps its die" if kept else ours, lambda face: give(face, second), first, bool(kept)),
        Die(theirs, partial(give, first), second),
    ]
    _dice(history, "Roll the other die" if first or second else "Roll both dice", dice, roll)


def _dice(history: History, label: str, dice: Sequence[Die], roll: Callable[[], None]) -> None:
    button(label, roll, step_key(history, "roll"), type="primary", width="stretch")
    due = next(die for die in dice if not die.face)
    listen(DIE_KEY, lambda typed: due.give(int(typed["face"])))
    for number, die in enumerate(dice):
        with st.container(key=f"dba-die-{number}", horizontal=True, vertical_alignment="center", gap="xxsmall"):
            show(tag("p", die.label, class_="die-label"))
            for face in FACES:
                key, kind = step_key(history, f"face-{number}-{face}"), "primary" if face == die.face else "secondary"
                button(str(face), partial(die.give, face), key, type=kind, disabled=die.is_kept, width=42)
