"""Opening lists, miniatures, armies and splits, and the illustrative lists that stand in for a player's own."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

from pydantic import RootModel

from planner.files import parse, read_bytes, stored_data, validate
from planner.files.sheets import is_sheet
from planner.oim.list_sheet import lists_from_sheet, miniatures_from_sheet
from rules.errors import InputError, note, within
from rules.names import quote
from rules.oim.armies.army import Army, Holdings, Kit
from rules.oim.armies.lists import ArmyList
from rules.oim.splits.outlook import Outlook
from rules.oim.tables import Faction, faction_named

C = TypeVar("C", bound=Holdings)

_Anything = RootModel[dict[str, Any]]


def sample_lists(faction: str) -> tuple[ArmyList, ...]:
    """A faction's illustrative lists, which are ours and not the publisher's."""
    return _samples(faction_named(faction))


def lists_of(holdings: Holdings) -> tuple[ArmyList, ...]:
    return holdings.lists or (_samples(holdings.faction) if holdings.faction else ())


def kit_of(holdings: Holdings) -> Kit:
    """The lists, miniatures and priorities of an army, a split or bare holdings, ready for `best_roster`."""
    if holdings.lists_file:
        raise InputError(f"the lists are in another file, {holdings.lists_file}; open that too")
    if not lists_of(holdings):
        raise InputError(f"name a faction ({', '.join(Faction)}), or give lists of your own")
    return Kit(holdings, lists_of(holdings))


def open_lists(content: bytes, name: str) -> tuple[ArmyList, ...]:
    """The lists in a workbook, or in a CSV, YAML or JSON file."""
    lists = lists_from_sheet(content, name) if is_sheet(name) else parse(content, Holdings, name).lists
    if not lists:
        raise InputError(f"{name} holds no lists")
    for each in lists:
        prices = [entry.pu for part in (each, *each.regiments) for entry in part.entries if entry.pu]
        if prices and min(prices) > 0 and not each.pu:
            where = f"in the pu of a row of type {each.kind}" if is_sheet(name) else "as the list's own pu"
            note(f"{name}: {quote(each.name)} has no PU, so nothing that costs PU can be taken; give them {where}")
    return lists


def open_miniatures(content: bytes, name: str) -> dict[str, int]:
    """The bases that a player owns, from a workbook, or from a CSV, YAML or JSON file."""
    owned = miniatures_from_sheet(content, name) if is_sheet(name) else parse(content, Holdings, name).miniatures
    if not owned:
        raise InputError(f"{name} holds no miniatures")
    return owned


def open_data(content: bytes, name: str) -> dict[str, Any]:
    """The keys and values of a file whose kind is not yet known."""
    return parse(content, _Anything, name).root


def open_army(content: bytes, name: str) -> Army:
    """An army file, or the army in the saved JSON answer of `split` or `roster`."""
    data = open_data(content, name)
    if "optimal" not in data:
        return parse(content, Army, name)
    if not isinstance(data.get("army"), dict):
        raise InputError(f"{name} is an answer with no rosters; work it out again with a faction")
    with within(name):
        return validate(data["army"], Army)


def read_army(path: Path) -> Army:
    """An army file or a saved answer, with the lists file that it names."""
    return with_lists_read(open_army(read_bytes(path), str(path)), path.parent)


def read_outlook(path: Path) -> Outlook:
    """A split file."""
    return with_lists_read(parse(read_bytes(path), Outlook, str(path)), path.parent)


def outlook_data(outlook: Outlook) -> dict[str, Any]:
    """A split file that spells out each assumption, so that the player sees what he can change."""
    spelt_out = {name: getattr(outlook, name).model_dump(mode="json") for name in ("sizes", "assumptions")}
    for name in ("tasks", "enemy_plans"):
        spelt_out[name] = [each.model_dump(mode="json", exclude_defaults=True) for each in getattr(outlook, name)]
    return stored_data(outlook, always=("ps", "skill", "rivalry", *spelt_out)) | spelt_out


def with_lists_read(holdings: C, folder: Path) -> C:
    """`holdings` with the lists of its `lists_file`, which is relative to `folder`."""
    if not holdings.lists_file:
        return holdings
    if holdings.lists:
        raise InputError("give either lists or lists_file, not both")
    path = folder / holdings.lists_file
    return holdings.model_copy(update={"lists": open_lists(read_bytes(path), str(path)), "lists_file": None})


@cache
def _samples(faction: Faction) -> tuple[ArmyList, ...]:
    return open_lists((files("planner.oim") / "samples" / f"{faction}.csv").read_bytes(), f"{faction}.csv")
