"""The battle on the page, and the edits to it.

The address holds the whole battle file with its log, so Undo, Back, a reload and a link work as they do everywhere.
What is only in the player's hand, such as a refused move or one die of two, is kept beside it until the battle changes.
"""

from collections.abc import Sequence
from random import SystemRandom

from planner.dba import Battle
from planner.dba.histories import battle_of, history_of
from planner.dba.play.drops import Ids, is_correctable, pose_of
from rules.dba.bounds.actions import Action, RollRiver
from rules.dba.bounds.battle_file import starting_battle
from rules.dba.bounds.fights import RIVER_DIE
from rules.dba.bounds.history import History, IllegalActionError
from rules.dba.bounds.log import action_of, entry_of
from rules.dba.combat.dice import FACES
from rules.dba.moves.move import Move, Pose
from rules.dba.play.bases import Base
from rules.dba.play.state import State
from rules.dba.record import Entry
from rules.dba.side import Place
from rules.errors import within
from rules.models import Model
from rules.problems import Problem
from ui.views.address import packed, unpacked
from ui.views.dba.address import APART, PLAY, PLAYED_FROM, PLAYING, TICKED, VIEW
from ui.views.dba.orders import checksum
from ui.views.dba.set_up import session
from ui.views.tab import tab, tell, work
from ui.views.widgets import keep

FREE = "dba-free"
_SELECTED, _HAND, _REPLAYED = "dba-selected", "dba-hand", "dba-replayed"
_MOST_REPLAYED = 12
dice_cup = SystemRandom()


class Hand(Model):
    """What the player has begun and not finished."""

    at: str = ""  # the battle that this belongs to
    ghost: tuple[Pose, ...] = ()  # where he dropped the selected elements, if they may not go there
    refusals: tuple[Problem, ...] = ()
    waiting: Entry | None = None  # a move that waits for the river's die
    corrects: bool = False  # whether that move takes the place of the last one
    fight: tuple[int, int] | None = None  # the one that he has chosen to settle next
    dice: tuple[int | None, int | None] = (None, None)
    wants_advice: bool = False


def is_playing() -> bool:
    return session.setting(VIEW) == PLAYING


def show_view(is_play: bool) -> None:
    work().address[VIEW] = PLAYING if is_play else ""


def is_under_way() -> bool:
    return PLAY in work().address


def under_way() -> History:
    """The battle that the address holds. A log is replayed only if this tab has not seen it lately."""
    text = session.setting(PLAY)
    if text not in _replayed():
        battle = unpacked(text, Battle)
        with within("the address"):
            _remember(text, history_of(battle))
    return _replayed()[text]


def has_other_set_up() -> bool:
    """Whether the table under "Set up" has been changed since the battle began."""
    return is_under_way() and session.setting(PLAYED_FROM) not in ("", _set_up())


def start_anew() -> None:
    """Until its first action, a battle is whatever stands under "Set up"."""
    if is_under_way():
        tell("This is a new battle. Undo brings the other one back.")
    for key in (PLAY, PLAYED_FROM):
        work().address.pop(key, None)
    keep(FREE, False)
    select(())
    show_view(True)


def open_battle(battle: Battle) -> None:
    """A battle under way opens for play, with the table that it began on under "Set up"."""
    if not battle.play:
        was_playing = is_playing()
        session.open_battle(battle)
        if was_playing:
            start_anew()
        return
    history = history_of(battle)
    session.open_battle(starting_battle(battle).model_copy(update={"play": None}))
    start_anew()
    go_on(history)


def go_on(history: History) -> None:
    if not is_under_way():
        work().address[PLAYED_FROM] = _set_up()
    text = work().address[PLAY] = packed(battle_of(history))
    _remember(text, history)
    work().kept.pop(_HAND, None)


def do(history: History, action: Action, corrects: bool = False, ghost: Sequence[Base] = ()) -> None:
    """Carry out an action, in the place of the last one if it `corrects` that. A refusal is kept to be shown."""
    before = history.undone() if corrects else history
    try:
        after = before.then(action, rounded=True)
        go_on(after)
        if isinstance(action, Move) and not is_correctable(after, action.elements):
            select(())
    except IllegalActionError as refusal:
        if isinstance(action, Move) and refusal.problems[0].rule == RIVER_DIE:
            hold(
                waiting=entry_of(before.state, action), corrects=corrects, ghost=tuple(map(pose_of, ghost)), refusals=()
            )
        else:
            refuse(refusal.problems, ghost)


def refuse(problems: Sequence[Problem], ghost: Sequence[Base] = ()) -> None:
    hold(refusals=tuple(problems), ghost=tuple(map(pose_of, ghost)), waiting=None)


def class_the_river(history: History, die: int) -> None:
    """The die stands, even if the move that asked for it then proves too long."""
    held = hand()
    before = history.undone() if held.waiting and held.corrects else history
    after = before.then(RollRiver(die))
    corrects = before is not history
    if corrects:
        after = after.then(history.actions[-1])
    go_on(after)
    hold(fight=held.fight)
    if held.waiting:
        do(after, action_of(before.state, held.waiting), corrects)
        if hand().refusals:
            hold(ghost=held.ghost)


def roll() -> int:
    return dice_cup.choice(FACES)


def is_free() -> bool:
    return bool(work().kept.get(FREE))


def set_free(is_on: bool) -> None:
    keep(FREE, is_on)
    select(())


def selected(state: State) -> Ids:
    """Undo may lead to another battle, in which the selection means nothing."""
    ids = [index for index in work().kept.get(_SELECTED, ()) if index < len(state.elements)]
    return tuple(index for index in ids if is_free() or state.elements[index].place is not Place.LOST)


def select(ids: Sequence[int]) -> None:
    keep(_SELECTED, list(ids))
    hold(ghost=(), refusals=(), waiting=None)


def hand() -> Hand:
    held = Hand.model_validate(work().kept.get(_HAND, {}))
    return held if held.at == _battle() else Hand()


def hold(**changes: object) -> None:
    keep(_HAND, hand().model_copy(update=changes | {"at": _battle()}).model_dump(mode="json", exclude_defaults=True))


def undo() -> None:
    """What is in the player's hand is put down before anything that he has done is taken back."""
    held = hand()
    if held.ghost or held.waiting or any(held.dice):
        work().kept.pop(_HAND)
    else:
        work().undo()


def can_undo() -> bool:
    held = hand()
    return bool(work().can_undo or held.ghost or held.waiting or any(held.dice))


def _battle() -> str:
    return checksum(session.setting(PLAY)) if is_under_way() else _set_up()


def _set_up() -> str:
    return checksum({key: values for key, values in work().address.lists.items() if key not in (*APART, TICKED)})


def _replayed() -> dict[str, History]:
    replayed: dict[str, History] = tab().memory.setdefault(_REPLAYED, {})
    return replayed


def _remember(text: str, history: History) -> None:
    replayed = _replayed()
    replayed.pop(text, None)
    replayed[text] = history
    for old in list(replayed)[:-_MOST_REPLAYED]:
        del replayed[old]
