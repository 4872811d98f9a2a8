"""The terrain's part of the page's question, and the edits to it."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache

from planner.dba import Battle, InputError, NoBattlefieldError, Request, battlefield
from planner.dba.deployment.by_hand import keeping, with_lists
from planner.dba.terrain.battlefields import new_seed
from planner.dba.terrain.by_hand import taken_to
from planner.dba.terrain.keeping import with_supports
from rules.dba.editions import Edition, LengthUnit, read_unit
from rules.dba.side import Role
from rules.errors import RefereeError
from rules.prose import listed
from ui.views.address import Address, packed, unpacked
from ui.views.dba.address import (
    APART,
    ARMIES,
    BATTLE,
    BOX,
    DEPLOY,
    KEEP,
    NONE,
    ROLLED,
    TICKED,
    UNIT,
    request_of,
    table_in,
)
from ui.views.dba.set_up import way_back
from ui.views.dba.set_up.way_back import OF_THE_TABLE, Change
from ui.views.tab import tell, work

#: An address may come with a slip in these. The page then still opens, so that the slip can be mended.
_TYPED = ("features", "favour", "dice", BOX)
#: A new value of the key leaves no sense in these.
_OUTDATES = {
    "topography": (KEEP, "features", "favour", "dice"),
    "wish": ("favour",),
    "favour": ("wish",),
    "size": (KEEP,),
    "scale": (KEEP, "size"),
    "features": (KEEP, "dice"),
    "dice": ("place_all",),
    "place_all": ("dice",),
    BOX: (KEEP,),
}
#: What the other edition may have no place for.
_CHOICES = {KEEP: "the kept pieces", "features": "your choice of features", "dice": "your dice", "size": "the size"}


def setting(key: str) -> str:
    return work().address.get(key, "")


def request() -> Request:
    return request_of(work().address)


def settings() -> Request:
    """The request, or if the address has a slip in what the player typed, the rest of it."""
    try:
        return request()
    except InputError:
        return _readable(work().address)


def battle() -> Battle:
    """The table that the address holds or asks for. Raises `InputError` if there is none."""
    return _table_of(work().address)


def carried_armies() -> Battle:
    """The sides, with nothing deployed, of the last battle that made way for a rolled table."""
    return unpacked(setting(ARMIES), Battle) if setting(ARMIES) else Battle()


def is_own() -> bool:
    """Whether the table was opened from a file or changed by hand."""
    return bool(setting(BATTLE))


def is_left_to_us() -> bool:
    """Whether the table holds nothing of the player's own making or choice."""
    return not (is_own() or ticked() or any(map(setting, (KEEP, "features", "favour", "dice"))))


def unit() -> LengthUnit:
    return read_unit(setting(UNIT) or LengthUnit.CM)


def set_unit(new: str) -> None:
    work().address[UNIT] = new


def change(key: str, value: object, *, needs_table: bool = False) -> None:
    """Ask for another table. What cannot be read is refused; with `needs_table`, so is what gives no table."""
    text = str(value or "").strip()
    asked = _edited(_for_new_table(), dict.fromkeys(_OUTDATES.get(key, ()), "") | {key: text})
    request_of(dict(asked) | {other: "" for other in _TYPED if other != key})
    new = _first_with_table([_reversed(key, asked), asked])
    if new is None and needs_table:
        _table_of(asked)
    _take(key, asked if new is None else new)


def set_edition(name: str) -> None:
    """A player's own table stays, to be judged under the new edition. So does each choice that it allows."""
    old, edition = settings().edition, Edition(name)
    earlier = way_back.last_left("edition", name)
    before = Address(earlier.before if earlier else {})
    asked = _edited(work().address if is_own() else _for_new_table(), {"edition": name, ROLLED: ""})
    if is_own():
        was = table_in(before[BATTLE]) if BATTLE in before else None
        table = taken_to(battle(), edition, was)
        asked[BATTLE] = packed(table)
        if any(battle().side(role).army and not table.side(role).army for role in Role):
            asked[ARMIES] = _armies_of(battle())
    if KEEP in asked:
        kept = table_in(asked[KEEP]).model_copy(update={"edition": old})
        was = table_in(before[KEEP]) if KEEP in before else None
        asked[KEEP] = packed(Battle(size=kept.size, features=taken_to(kept, edition, was).features))
    asked = _reversed("edition", asked, name)
    choices = list(_with_fewer_choices(asked, edition))
    new = _first_with_table(choices) or choices[0]
    if aside := [words for key, words in _CHOICES.items() if key in asked and key not in new]:
        tell(f"Put aside until you go back to DBA {old}: {listed(aside)}.")
    _take("edition", new)


def ticked() -> list[str]:
    """The pieces to keep at the next roll. Those kept at the last one come first on the table."""
    if TICKED in work().address:
        return [part for part in work().address.get_all(TICKED) if part != NONE]
    return [] if is_own() else [f"feature-{number + 1}" for number in range(len(settings().keep))]


def tick(parts: list[str]) -> None:
    pin_table()
    work().address[TICKED] = parts or NONE


def roll_again(shown: Battle | None) -> None:
    kept = tuple(piece.feature for piece in with_supports(shown, ticked())) if shown else ()
    table = packed(Battle(size=shown.size, features=kept)) if shown and kept else ""
    dice = setting("dice") if table == setting(KEEP) else ""
    _go(_with_table(_edited(_for_new_table(), {"seed": str(new_seed()), KEEP: table, "dice": dice})))


def roll_with(choice: Mapping[str, str]) -> None:
    """Roll a table by the book for these settings, with nothing kept."""
    cleared = dict.fromkeys((KEEP, "dice", "wish", "place_all"), "")
    _go(_with_table(_edited(_for_new_table(), cleared | dict(choice) | {"seed": str(new_seed())})))


def pin_table() -> None:
    """Put the table itself into the address, which until the first edit may hold only its seed."""
    with suppress(InputError):
        work().address.replace(_with_table(work().address).lists)


def show_own(table: Battle) -> None:
    """Show a table that has been changed by hand."""
    if parts := ticked():
        work().address[TICKED] = parts
    work().address[BATTLE] = packed(table)


def put_back() -> None:
    _go(_with_table(_edited(_for_new_table(), {ROLLED: setting(ROLLED)})))


def open_battle(new: Battle) -> None:
    """Show a table from a file. The settings follow it, so that the next roll is for the same game."""
    query = {"topography": new.topography or "", "edition": new.edition, "scale": new.scale, BATTLE: packed(new)}
    with suppress(InputError):  # the verdict will say that the board is not of a legal size
        _readable(query | {"size": f"{new.size:g}"})
        query["size"] = f"{new.size:g}"
    work().address.replace(
        {key: str(value) for key, value in query.items()} | {key: setting(key) for key in (BOX, *APART)}
    )


def _readable(query: Mapping[str, str]) -> Request:
    return request_of(dict(query) | dict.fromkeys(_TYPED, ""))


def _edited(address: Address, changes: Mapping[str, str]) -> Address:
    return Address({**address.lists, **changes})


def _table_of(address: Address) -> Battle:
    if BATTLE in address:
        return table_in(address[BATTLE])
    asked = request_of(address)
    if ROLLED in address and (rolled := table_in(address[ROLLED])).seed == asked.seed:
        return rolled
    if isinstance(table := _generated(asked), str):
        raise InputError(table)
    return table


@lru_cache(32)
def _generated(asked: Request) -> Battle | str:
    """The table, or why there is none, which takes as long to find out."""
    try:
        return battlefield(asked)
    except (NoBattlefieldError, RefereeError) as refusal:
        return str(refusal)


def _with_table(address: Address) -> Address:
    return address if BATTLE in address else _edited(address, {ROLLED: packed(_table_of(address))})


def _first_with_table(addresses: Iterable[Address]) -> Address | None:
    for address in addresses:
        with suppress(InputError):
            _readable(address)
            return _with_table(address)
    return None


def _for_new_table() -> Address:
    """The address without its table. The armies that stood on that will deploy on the next."""
    address = _edited(work().address, dict.fromkeys(OF_THE_TABLE, ""))
    if is_own():
        address[ARMIES] = _armies_of(battle())
        if battle().has_armies:
            address[DEPLOY] = "1"
    return address


def _armies_of(table: Battle) -> str:
    """The value of `ARMIES` with the lists, wishes and weights of this table put into it."""
    bare, earlier = keeping(with_lists(table), ()), carried_armies()
    sides = {role.value: getattr(bare, role) for role in Role if bare.side(role).army or not earlier.side(role).army}
    armies = earlier.model_copy(update=sides)
    return packed(armies) if armies.defender or armies.invader else ""


def _with_fewer_choices(asked: Address, edition: Edition) -> Iterator[Address]:
    """`asked` less what the edition never allows, and then less the choices that may leave it no table."""
    if edition is Edition.V2:
        asked = _edited(asked, {"dice": ""})
    try:
        _readable(asked)
    except InputError:
        asked = _edited(asked, {"size": "", KEEP: ""})
    for keys in ((), ("features", "dice"), (KEEP,), (KEEP, "features", "dice")):
        yield _edited(asked, dict.fromkeys(keys, ""))


def _value(address: Address, key: str) -> str:
    """A setting in one spelling, whether or not the address names it."""
    return address.get(key, "") if key in _TYPED else str(getattr(_readable(address), key))


def _reversed(key: str, asked: Address, value: str | None = None) -> Address:
    earlier = way_back.last_left(key, value or _value(asked, key))
    return Address(earlier.reversed(work().address.lists, asked.lists)) if earlier else asked


def _take(key: str, new: Address) -> None:
    way_back.remember(_value(work().address, key), Change(key, dict(work().address.lists), dict(new.lists)))
    _go(new)


def _go(new: Address) -> None:
    if is_own() and BATTLE not in new:
        tell("Your own table has made way for this one. Undo brings it back.")
    work().address.replace(new.lists)
