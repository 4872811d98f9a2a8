"""The armies on the table: what stays in place, what the optimiser is asked, and moves by hand.

A deployment never takes the place of the player's own in the address until he moves something in it. So while the
optimiser searches, and if it finds nothing, his elements are all still there.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from shapely import union_all

from planner import dba
from planner.dba import Battle, InputError, NoDeploymentError
from planner.dba.deployment.appraisal import appraise
from planner.dba.deployment.by_hand import (
    are_in_list,
    is_complete,
    keeping,
    moved_by_hand,
    owner_of,
    parts_of,
    same_parts,
    with_lists,
)
from planner.dba.deployment.landing import with_landing
from planner.dba.terrain.by_hand import moved as moved_feature
from planner.files import validate
from rules.dba.board import Point
from rules.dba.deployment.referee import partial_side_problems
from rules.dba.side import Role, Side
from rules.errors import RefereeError
from rules.prose import sentence
from ui.draw.dba.deployment import party_part, shown_party
from ui.views.address import packed
from ui.views.dba import orders
from ui.views.dba.address import AGAIN, DEPLOY, EDGE, HELD, NONE, table_in
from ui.views.dba.set_up import army_session, session
from ui.views.searches import last_good, searched
from ui.views.tab import tab, work

_BOTH = "both"  # in `AGAIN`: the player has asked for it, whatever else he changes
_STARTS = "dba-starts"  # counted, so that a search that was stopped can be started again
_BY_PLAY = "dba-by-play"
_appraised = lru_cache(8)(appraise)


class Shown(NamedTuple):
    """The `table` as the address has it, and the `battle` that is drawn on it.

    During a search, and while there are `reasons` why the armies cannot deploy, that is the last one that we had.
    """

    table: Battle
    battle: Battle
    reasons: tuple[str, ...] = ()
    is_waiting: bool = False

    @property
    def in_hand(self) -> Battle:
        """What a move by hand starts from."""
        is_same = all(self.battle.side(role).elements == self.table.side(role).elements for role in Role)
        return self.table if is_same else self.battle


def is_solved(table: Battle) -> bool:
    """Whether the optimiser is asked to place anything."""
    return bool(session.setting(AGAIN if is_complete(table) else DEPLOY))


def answer(table: Battle) -> Shown:
    new, reasons = None, tuple[str, ...]()
    try:
        new = _deployed(table) if is_solved(table) else _as_it_stands(table)
    except NoDeploymentError as refusal:
        reasons = refusal.reasons
    except (InputError, RefereeError) as error:
        reasons = (str(error),)
    last = last_good("armies", lambda: Shown(table, new) if new else None)
    battle = last.battle if last and last.table == table else table
    if reasons and battle.has_armies:
        tab().out_of_date.append("the armies stand as they did before")
    return Shown(table, battle, reasons, is_waiting=not (new or reasons))


def held(shown: Shown) -> list[str]:
    """What stays in place at the next deployment, by its names on the drawing."""
    return same_parts(shown.table, _held(shown.table), shown.in_hand)


def hold(shown: Shown, parts: Iterable[str]) -> None:
    _take_in_hand(shown, shown.in_hand, parts)


def start(table: Battle) -> None:
    """Deploy, or deploy again round what is held."""
    work().address[DEPLOY] = "1"
    if is_complete(table):
        work().address[AGAIN] = dict.fromkeys([*work().address.get_all(AGAIN), _BOTH])
    if faults := [each.message for each in partial_side_problems(_question(table)) if each.is_error]:
        raise InputError(sentence(f"nothing has moved, as what is kept in place is not legal: {'; '.join(faults)}"))
    session.pin_table()
    tab().memory[_STARTS] = tab().memory.get(_STARTS, 0) + 1
    orders.cancel(_BY_PLAY)


def start_by_play(table: Battle) -> None:
    """It takes a minute, so any later change to the question is answered by the usual deployment."""
    start(table)
    orders.place(_BY_PLAY, _question(session.battle()).model_dump_json())


def take_off(table: Battle) -> None:
    if session.is_own():
        session.show_own(keeping(with_lists(table), ()))
    for key in (DEPLOY, AGAIN, HELD):
        work().address.pop(key, None)


def move(shown: Shown, part: str, by: Point, degrees: float) -> None:
    """Move a feature, an element, a camp or a landing party. What is moved is kept at the next deployment."""
    current, parts = shown.in_hand, held(shown)
    if (role := owner_of(part)) and part == party_part(role):
        moved = _landed(current, role, by, degrees)
        parts += [one.part for one in shown_party(current, role)]
    elif role:
        moved = moved_by_hand(current, role, part, by, degrees)
        pairs = zip(parts_of(moved, role), moved.side(role).elements, current.side(role).elements, strict=False)
        parts += [part, *(name for name, new, old in pairs if new != old)]
    else:
        moved = moved_feature(current, part, by, degrees)
    _take_in_hand(shown, moved, parts)


def _landed(battle: Battle, role: Role, by: Point, degrees: float) -> Battle:
    party = shown_party(battle, role)
    if not party:
        raise InputError("that is no longer on the table")
    middle = union_all([one.shape for one in party]).centroid
    x, y = (min(max(at + shift, 0), battle.size) for at, shift in zip((middle.x, middle.y), by, strict=True))
    facing = party[0].facing + degrees if degrees or party[0].lands_at else None
    return with_landing(battle, role, (x, y), facing)


def _deployed(table: Battle) -> Battle | None:
    question = _question(table)
    if orders.is_placed(_BY_PLAY, question.model_dump_json()):
        found = orders.answer(_BY_PLAY, lambda progress: packed(dba.deploy_by_play(question, progress=progress)))
        return table_in(found) if found else None
    order = question, tab().memory.get(_STARTS)
    return searched("dba-deployment", order, lambda progress: dba.deploy(question, progress=progress))


def _as_it_stands(table: Battle) -> Battle:
    """An army that is chosen and has yet to deploy goes into the print-out and the battle file too."""
    if is_complete(table):
        return _appraised(army_session.asked(table))
    for role in Role:
        if army_session.is_chosen(table, role) and not table.side(role).elements:
            with suppress(InputError):  # the list's own field says what is wrong with it
                if not army_session.army(table, role).fault:
                    table = table.model_copy(update={role.value: army_session.side(table, role)})
    return _appraised(table) if table.has_armies else table


def _question(table: Battle) -> Battle:
    question = with_lists(army_session.asked(table))
    parts = [part for role in Role for part in _staying(question, role)]
    if is_complete(table) or set(parts) != set(_all_parts(table)):
        question = keeping(question, parts)
    if edge := session.setting(EDGE):
        return question.model_copy(
            update={"invader": validate(dict(question.side(Role.INVADER)) | {"edge": edge}, Side)}
        )
    return question


def _staying(asked: Battle, role: Role) -> list[str]:
    """A side that nothing was asked of stays whole. What is held gives way only to another edge or list."""
    again = work().address.get_all(AGAIN)
    if is_complete(asked) and role not in again and _BOTH not in again:
        return parts_of(asked, role)
    parts = [part for part in _held(asked) if owner_of(part) is role]
    if role in again and (army_session.changes_edge(asked) or not are_in_list(asked, role, parts)):
        return []
    return parts


def _all_parts(table: Battle) -> list[str]:
    return [part for role in Role for part in parts_of(table, role)]


def _held_at_first(table: Battle) -> list[str]:
    return [] if is_complete(table) else _all_parts(table)


def _held(table: Battle) -> list[str]:
    named = work().address.get_all(HELD)
    return [part for part in _all_parts(table) if part in named] if named else _held_at_first(table)


def _take_in_hand(shown: Shown, table: Battle, parts: Iterable[str]) -> None:
    """Make `table` the player's own. A list or a wish that it does not meet yet is still asked for."""
    wanted, was_solved = list(dict.fromkeys(parts)), is_solved(shown.table)
    session.show_own(table)
    work().address[HELD] = [] if wanted == _held_at_first(table) else wanted or [NONE]
    if was_solved:
        work().address.pop(AGAIN, None)
        army_session.deploy_if_changed(table, *Role)
