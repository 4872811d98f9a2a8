"""Changing a list, so that whatever names the list, or a regiment, an entry or a unit of it, follows the change."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from difflib import SequenceMatcher
from itertools import product
from typing import TypeVar

from planner.files import validate
from planner.oim.library import lists_of
from rules.errors import note
from rules.names import find, fold, quote
from rules.oim.armies.army import Army
from rules.oim.armies.lists import ArmyList, Entry, Part, Regiment, Upgrade
from rules.oim.armies.resolved_lists import Cards
from rules.oim.armies.rosters import Force
from rules.oim.fields import with_count

T = TypeVar("T")
Named = TypeVar("Named", Entry, Regiment, Upgrade)

_ALIKE = 0.75  # two spellings of one unit have at least this share of their letters in common


class ListEdit:
    """`army` is the army with `new` in place of its list of this `number`, which counts from 0."""

    def __init__(self, army: Army, number: int, new: ArmyList) -> None:
        lists = list(lists_of(army))
        self._old, self._new, self._before = lists[number], new, Cards(lists)
        lists[number] = new
        changed = validate(dict(army) | {"lists": lists}, Army)
        self._after = Cards(lists)
        self._regiments = list(_pairs(self._old.regiments, new.regiments))
        parts: list[tuple[Part, Part]] = [(self._old, new), *self._regiments]
        self._entries = [pair for was, now in parts for pair in _pairs(was.entries, now.entries)]
        self._upgrades = [pair for was, now in parts for pair in _pairs(was.upgrades, now.upgrades)]
        followed = {
            "forces": list(map(self._force, army.forces)),
            "miniatures": army.miniatures and self._by_unit(army.miniatures, "miniatures"),
            "priorities": dict(army.priorities) | {"units": self._by_unit(army.priorities.units, "priorities")},
        }
        self.army = validate(dict(changed) | followed, Army)

    def list_name(self, name: str) -> str:
        return self._new.name if fold(name) == fold(self._old.name) else name

    def wish(self, text: str, list_name: str | None) -> str:
        """What a roster must or must not have, of one list or of any. A wish that still names something stays."""
        cards = [card for card in self._after if not list_name or fold(card.name) == fold(self.list_name(list_name))]
        units = {fold(unit) for card in cards for entry in card.entries.values() for unit in entry.units}
        if fold(text) in units or any(card.matching(text) for card in cards):
            return text
        names = _new_names(self._regiments) | _new_names(self._upgrades) | _new_names(self._entries)
        return find(text, names) or self._unit(text)

    def _force(self, force: Force) -> Force:
        if fold(force.list_name) != fold(self._old.name):
            return force
        regiments = []
        for taken in force.regiments:
            if pair := find(taken.name, {old.name: (old, new) for old, new in self._regiments}):
                taken = taken.model_copy(update={"name": pair[1].name, "take": _taken(taken.take, *pair)})
            regiments.append(taken)
        take = _taken(force.take, self._old, self._new)
        return force.model_copy(update={"list_name": self._new.name, "take": take, "regiments": tuple(regiments)})

    def _by_unit(self, values: Mapping[str, T], what: str) -> dict[str, T]:
        """A unit that already has a value of its own keeps it, and the old name then keeps its value too."""
        followed: dict[str, T] = {}
        for name, value in values.items():
            new = name if fold(name) in self._after.spellings else self._unit(name)
            if fold(new) in map(fold, [*values, *followed]):
                followed[name] = value
            else:
                followed[new] = value
                note(f"among your {what}, {quote(name)} is now {quote(new)} too")
        return followed

    def _unit(self, name: str) -> str:
        """The unit in the place of one that is gone. One that the lists had before must be spelt much like it.

        A cell may be emptied by one edit and filled by the next, so a new unit of like spelling counts in any place.
        """
        added = [unit for unit in self._after.units if fold(unit) not in self._before.spellings]
        for old, new in self._entries:
            unit = find(name, dict(_renamed(old.units, new.units)))
            if unit and (unit in added or _likeness(name, unit) >= _ALIKE):
                return unit
        return next((unit for unit in added if _likeness(name, unit) >= _ALIKE), name)


def without_lost_priorities(army: Army) -> Army:
    """The army less the worth of each unit that its lists no longer have, which would keep it from any answer."""
    spellings = Cards(lists_of(army)).spellings
    units = {unit: worth for unit, worth in army.priorities.units.items() if fold(unit) in spellings}
    for unit in (unit for unit in army.priorities.units if unit not in units):
        note(f"priorities: no list has the unit {quote(unit)}, so it is passed over")
    return army.model_copy(update={"priorities": army.priorities.model_copy(update={"units": units})})


def _taken(take: Iterable[str], old: Part, new: Part) -> tuple[str, ...]:
    names = _new_names(_pairs(old.entries, new.entries))

    def followed(text: str) -> str:
        name, count = (text, 1) if find(text, names) else with_count(text)
        now = find(name, names)
        if now is None or now == name:
            return text
        return f"{now} x{count}" if count > 1 else now

    return tuple(map(followed, take))


def _new_names(pairs: Iterable[tuple[Named, Named]]) -> dict[str, str]:
    return {old.name: new.name for old, new in pairs}


def _pairs(old: Iterable[Named], new: Iterable[Named]) -> Iterator[tuple[Named, Named]]:
    """Each entry, upgrade or regiment that is still there, as it was and as it is."""
    was, now = {each.name: each for each in old}, {each.name: each for each in new}
    renamed = dict(_renamed(was, now))
    for name, each in was.items():
        if same := find(renamed.get(name, name), now):
            yield each, same


def _renamed(old: Collection[str], new: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each name that is gone, with the new one in its place. Among several, a like spelling goes first."""
    was, now = list(old), list(new)
    old_keys, new_keys = list(map(fold, was)), list(map(fold, now))
    for _, start, end, new_start, new_end in SequenceMatcher(None, old_keys, new_keys, autojunk=False).get_opcodes():
        gone = [name for name in was[start:end] if fold(name) not in new_keys]
        come = [name for name in now[new_start:new_end] if fold(name) not in old_keys]
        while gone and come:
            pair = max(product(gone, come), key=lambda pair: _likeness(*pair))
            if len(gone) == len(come) and _likeness(*pair) < _ALIKE:
                pair = gone[0], come[0]
            gone.remove(pair[0])
            come.remove(pair[1])
            yield pair


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, fold(one), fold(other)).ratio()
