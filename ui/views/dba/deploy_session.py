"""The armies' part of the page's state. It lives in the address, apart from uploaded armies and what is to be kept."""

import re
from collections.abc import Iterable
from typing import Any

import streamlit as st

from planner import dba
from planner.dba import Army, Battle
from planner.dba.armies.library import SAMPLE, NamedArmy, as_pasted, named_army, own_armies, samples
from planner.dba.deployment.appraisal import appraise, army_in
from planner.dba.deployment.by_hand import keeping, moved_by_hand, owner_of, parts_of
from planner.dba.terrain.by_hand import moved as moved_feature
from planner.files import validate
from rules.dba.armies.army import read_army
from rules.dba.armies.lists import ARMY_SIZE
from rules.dba.board import Point
from rules.dba.editions import Edition
from rules.dba.side import Role, Side
from rules.errors import within
from ui.views.dba import session
from ui.views.dba.address import BATTLE, DEPLOY, EDGE, KEEP
from ui.views.searches import searched
from ui.views.tab import work

WEIGHTS = "weights"
_UPLOADED, _KEPT = "dba-armies", "dba-kept"


def known_armies() -> list[NamedArmy]:
    """The player's own armies, and then the samples."""
    return [*st.session_state.get(_UPLOADED, ()), *own_armies(), *samples()]


def add_armies(armies: Iterable[NamedArmy]) -> None:
    st.session_state[_UPLOADED] = [*armies, *st.session_state.get(_UPLOADED, ())]


def ally_keys(role: Role) -> tuple[str, str]:
    return f"{role}_ally", f"{role}_second_ally"


def wishes_key(role: Role) -> str:
    return f"{role}_wishes"


def is_on() -> bool:
    return bool(session.setting(DEPLOY))


def is_complete(battle: Battle) -> bool:
    return all(len(battle.side(role).elements) >= ARMY_SIZE for role in Role)


def is_solved() -> bool:
    """Whether the armies shown are the optimiser's, and not a player's own."""
    return is_on() and not is_complete(session.battle())


def source(table: Battle, role: Role) -> str:
    """The army as the player gave it, or else the table's own, or else a sample."""
    if typed := session.setting(role):
        return typed
    side = table.side(role)
    if (side.army or len(side.elements) >= ARMY_SIZE) and (army := army_in(table, role)):
        return as_pasted(army)
    return samples()[list(Role).index(role)].text.name


def army(table: Battle, role: Role) -> Army:
    return read_army(
        _side(table, role).army or named_army(source(table, role), table.edition, folder=None), table.edition
    )


def asked(table: Battle) -> Battle:
    """The table with the armies, wishes and weights of the address laid over it."""
    return table.model_copy(update={role.value: _side(table, role) for role in Role})


def answer(table: Battle) -> Battle:
    """What the page shows of `table`. It waits for the optimiser if a side is still to deploy."""
    if is_solved():
        question = asked(table)
        return searched("dba-deployment", question, lambda progress: dba.deploy(question, progress=progress))
    if not table.has_armies:
        return table
    return appraise(asked(table) if is_complete(table) else table)


def kept(table: Battle) -> list[str]:
    """What stays in place at the next deployment: at first, all that an unfinished table has on it."""
    given = [] if is_complete(table) else [part for role in Role for part in parts_of(table, role)]
    table_id, parts = st.session_state.get(_KEPT, (None, given))
    return list(parts) if table_id == session.setting(BATTLE) else given


def keep(parts: Iterable[str]) -> None:
    st.session_state[_KEPT] = session.setting(BATTLE), list(dict.fromkeys(parts))


def start(shown: Battle) -> None:
    """Deploy, or deploy again round what is kept."""
    _clear(shown, kept(session.battle()))
    work().address[DEPLOY] = "1"


def take_off(shown: Battle) -> None:
    _clear(shown, ())
    work().address.pop(DEPLOY, None)


def change(key: str, value: str, shown: Battle, *roles: Role) -> None:
    """Set part of the question. The sides in `roles` lose what they had in place."""
    parts = [part for part in kept(session.battle()) if owner_of(part) not in roles]
    was_deployed = is_on() or is_complete(shown)
    _set(key, value)
    _clear(shown, parts)
    _set(DEPLOY, "1" if was_deployed else "")


def choose(role: Role, name: str, shown: Battle) -> None:
    """Take an army by its name, or a typed list. A rolled table follows the defender to his home."""
    edition = Edition(shown.edition)
    text = named_army(name, edition, own=known_armies(), folder=None)
    found = read_army(text, edition)
    is_named = any(army.text == text and army.source == SAMPLE for army in known_armies())
    change(role, found.name if is_named else as_pasted(found) if text.name else name, shown, role)
    for key, ally in zip(ally_keys(role), (*found.allies, None, None), strict=False):
        _set(key, as_pasted(ally).replace("\n", ": ", 1).replace("\n", ". ") if ally else "")
    is_free = not (session.is_own() or any(map(session.setting, (KEEP, "features", "dice"))))
    if role is Role.DEFENDER and is_free and found.topography not in (None, shown.topography):
        session.change("topography", found.topography)


def set_weight(term: str, weight: float, table: Battle) -> None:
    weights = dict(_side(table, Role.DEFENDER).weights) | {term: weight}
    work().address[WEIGHTS] = ",".join(f"{name}:{value:g}" for name, value in weights.items())


def move(shown: Battle, part: str, by: Point, degrees: float) -> None:
    """Move a feature, an element or a camp. What is moved is kept at the next deployment."""
    table = session.battle()
    parts = kept(table)
    current = table if is_complete(table) or not is_complete(shown) else shown
    if role := owner_of(part):
        moved = moved_by_hand(current, role, part, by, degrees)
        pairs = zip(parts_of(moved, role), moved.side(role).elements, current.side(role).elements, strict=False)
        parts += [part, *(name for name, new, old in pairs if new != old)]
        session.show_own(moved)
    else:
        session.show_own(moved_feature(current, part, by, degrees))
    keep(parts)


def _clear(shown: Battle, parts: Iterable[str]) -> None:
    """Leave only `parts` of the armies on the table."""
    wanted = list(parts)
    if session.is_own() or wanted:
        table = session.battle()
        session.show_own(keeping(shown if is_complete(shown) else table, wanted))


def _set(key: str, value: str) -> None:
    if value.strip():
        work().address[key] = value.strip()
    else:
        work().address.pop(key, None)


def _side(table: Battle, role: Role) -> Side:
    side = table.side(role)
    given: dict[str, Any] = {
        "wishes": session.setting(wishes_key(role)),
        "weights": dict(re.findall(r"(\w+):([^,]*)", session.setting(WEIGHTS))),
        "edge": session.setting(EDGE) if role is Role.INVADER and not is_complete(table) else "",
    }
    allies = list(filter(None, map(session.setting, ally_keys(role))))
    with within(f"the {role}"):
        if session.setting(role) or allies or not (side.army or len(side.elements) >= ARMY_SIZE):
            given["army"] = named_army(source(table, role), table.edition, allies, known_armies(), folder=None)
        return validate(dict(side) | {key: value for key, value in given.items() if value}, Side)
