"""The page's state. The question lives in the address; only the pieces ticked to keep live in the session."""

from contextlib import suppress
from functools import lru_cache

import streamlit as st

from planner.dba import Battle, InputError, NoBattlefieldError, Request, battlefield
from planner.dba.terrain.battlefields import new_seed
from planner.dba.terrain.by_hand import with_riders
from rules.dba.editions import Edition, LengthUnit, read_unit
from rules.dba.other_edition import in_edition
from rules.errors import RefereeError
from ui.views.address import packed
from ui.views.dba.address import BATTLE, BOX, EDGE, KEEP, ROLLED, request_of, table_in
from ui.views.tab import tell, work

_TICKED, _UNIT = "dba-ticked", "unit"
#: These stay as they were typed even if they cannot be read, so that a slip does not cost the whole text.
_TYPED = ("features", "dice", BOX)
_LONGEST_TABLE = 30_000  # characters of an address; servers and browsers refuse much more
#: A new value of the key leaves no sense in these.
_OUTDATES = {
    "topography": (KEEP, "features", "dice"),
    "edition": (KEEP, "features", "dice", "size"),
    "size": (KEEP,),
    "scale": (KEEP, "size"),
    "features": (KEEP, "dice"),
    "dice": ("place_all",),
    "place_all": ("dice",),
    BOX: (KEEP,),
}

_generated = lru_cache(32)(battlefield)


def request() -> Request:
    return request_of(dict(work().address))


def settings() -> Request:
    """The request, or while there is a slip in what the player typed, the rest of it."""
    try:
        return request()
    except InputError:
        return _readable(dict(work().address))


def _readable(query: dict[str, str]) -> Request:
    return request_of(query | dict.fromkeys(_TYPED, ""))


def battle() -> Battle:
    if is_own():
        return table_in(setting(BATTLE))
    asked = request()
    if setting(ROLLED) and (rolled := table_in(setting(ROLLED))).seed == asked.seed:
        return rolled
    return _generated(asked)


def is_own() -> bool:
    """Whether the table was opened from a file or changed by hand."""
    return bool(work().address.get(BATTLE))


def setting(key: str) -> str:
    return work().address.get(key, "")


def unit() -> LengthUnit:
    return read_unit(setting(_UNIT) or LengthUnit.CM)


def set_unit(new: str) -> None:
    work().address[_UNIT] = new


def change(key: str, value: object) -> None:
    """Ask another question. One that cannot be read is refused, and the page stays as it was."""
    _ask(dict.fromkeys(_OUTDATES.get(key, ()), "") | {key: str(value or "").strip()})


def set_edition(name: str) -> None:
    """A player's own table stays, to be judged under the new edition."""
    own = {BATTLE: packed(in_edition(battle(), Edition(name)))} if is_own() else {}
    _ask(dict.fromkeys(_OUTDATES["edition"], "") | {"edition": name} | own)


def ticked() -> list[str]:
    """The pieces to keep at the next roll. Those kept at the last one come first on the table."""
    kept = [] if is_own() else [f"feature-{number + 1}" for number in range(len(settings().keep))]
    return list(st.session_state.get(_TICKED, kept))


def tick(parts: list[str]) -> None:
    st.session_state[_TICKED] = parts


def roll_again(shown: Battle | None) -> None:
    kept = tuple(piece.feature for piece in with_riders(shown, ticked())) if shown else ()
    table = packed(Battle(size=shown.size, features=kept)) if shown and kept else ""
    _ask({"seed": str(new_seed()), KEEP: table} | ({"dice": ""} if table != setting(KEEP) else {}))


def show_own(table: Battle) -> None:
    """Show a table that has been changed by hand."""
    tick(ticked())
    work().address[BATTLE] = _fitting(table)


def put_back() -> None:
    _ask({})


def open_battle(new: Battle) -> None:
    """Show a table from a file. The settings follow it, so that the next roll is for the same game."""
    table = _fitting(new)
    same_game = {"topography": new.topography or "", "edition": new.edition, "scale": new.scale}
    query = same_game | {key: setting(key) for key in (_UNIT, BOX)}
    try:
        _readable(query | {"size": f"{new.size:g}"})
        query["size"] = f"{new.size:g}"
    except InputError:
        pass  # the verdict will say that the board is not of a legal size
    _go(query | {BATTLE: table})


def _ask(changes: dict[str, str]) -> None:
    query = dict(work().address) | {BATTLE: "", EDGE: ""} | changes
    _readable(query)
    if is_own() and not query[BATTLE]:
        tell("Your own table has made way for this one. The browser's Back brings it back.")
    _go(query)


def _go(query: dict[str, str]) -> None:
    st.session_state.pop(_TICKED, None)
    query = query | {ROLLED: ""}
    if not query.get(BATTLE):
        with suppress(InputError, NoBattlefieldError, RefereeError):  # the page will say why there is no table
            query[ROLLED] = _fitting(_generated(request_of(query)))
    work().address.replace({key: str(value) for key, value in query.items() if value})


def _fitting(table: Battle) -> str:
    if len(text := packed(table)) > _LONGEST_TABLE:
        raise InputError("this table has too many points to fit in the page's address; use planner dba check")
    return text
