"""A list with its cross-references resolved: the one reading of it that the referee and the solver share."""

from collections.abc import Iterable, Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import NamedTuple

from rules.errors import InputError, within
from rules.names import choose, fold, hint, quote
from rules.oim.armies.lists import ArmyList, Entry, Option, Part, Upgraded, alternatives

OWN = ""  # stands for the regiment of what a list has outside its regiments


class Key(NamedTuple):
    """An entry of a regiment or of the list itself. With no entry, the regiment."""

    regiment: str
    entry: str = ""

    def __str__(self) -> str:
        return " / ".join(filter(None, self))

    def is_in(self, regiment: str) -> bool:
        """Whether this is one of that regiment's own entries."""
        return bool(self.entry) and self.regiment == regiment


class OneOf(NamedTuple):
    """At most one of `keys`; if `compulsory`, exactly one."""

    keys: tuple[Key, ...]
    compulsory: bool


class Tie(NamedTuple):
    """`key` needs any of `others`, or excludes them all."""

    key: Key
    others: tuple[Key, ...]


class Cap(NamedTuple):
    keys: tuple[Key, ...]
    most: int


class Rules(NamedTuple):
    """What binds one part of a roster. Inside a regiment, its own entries are counted in that regiment alone."""

    choices: list[OneOf]
    needs: list[Tie]
    excludes: list[Tie]
    caps: list[Cap]
    upgrades: list[Tie]  # each may be taken as often as the one entry that it is for


class Card:
    """Refuses a list whose rules name nothing, or need each other in a circle."""

    def __init__(self, army_list: ArmyList, spellings: dict[str, str]) -> None:
        self.list = army_list
        self.name, self.kind = army_list.name, army_list.kind
        self.regiments = {regiment.name: regiment for regiment in army_list.regiments}
        self.parts: dict[str, Part] = {OWN: army_list, **self.regiments}
        self.entries = {
            Key(name, entry.name): _respelled(entry, spellings)
            for name, part in self.parts.items()
            for entry in part.entries
        }
        self.swapped = list(  # the units that some entry takes away
            dict.fromkeys(unit for entry in self.entries.values() for unit, bases in entry.units.items() if bases < 0)
        )
        self.lowers_cost = any(entry.ps < 0 for entry in self.entries.values())
        self._options: dict[Key, Option] = {Key(name): each for name, each in self.regiments.items()}
        self._options |= self.entries
        with within(f"the list {quote(self.name)}"):
            self.rules = {name: self._rules(name, part) for name, part in self.parts.items()}
            self._refuse_circles()

    def named(self, text: str, regiment: str = OWN) -> tuple[Key, ...]:
        """The options that `text` names, seen from `regiment`: one option, or all those of a choice."""
        found = self.matching(text)
        if not found:
            raise InputError(f"{quote(text)} is not in the list{hint(text, self.words)}")
        own = [key for key in found if key.is_in(regiment)]
        outside_regiments = [key for key in found if not (key.entry and key.regiment)]
        return tuple(own or outside_regiments or found)

    def matching(self, text: str) -> list[Key]:
        """Every option with this name, choice or upgrade. `Regiment / Entry` names an entry of one regiment."""
        wanted = fold(text)
        named = [key for key, option in self._options.items() if wanted in (fold(option.name), fold(str(key)))]
        return named or [key for key, option in self._options.items() if fold(_group(option)) == wanted]

    @property
    def words(self) -> list[str]:
        return list(
            dict.fromkeys(each.upgrade if isinstance(each, Upgraded) else each.name for each in self._options.values())
        )

    def _rules(self, name: str, part: Part) -> Rules:
        def keys(options: Iterable[Option]) -> tuple[Key, ...]:
            return tuple(Key(name, option.name) for option in options)

        steps = [keys(step) for step in alternatives(part.levels)]
        upgraded = list(part.upgraded())
        rules = Rules(
            choices=[OneOf(keys(group), True) for group in alternatives(part.core)]
            + [OneOf(step, False) for step in steps if len(step) > 1]
            + [OneOf(keys(group), False) for group in alternatives(part.extras) if len(group) > 1],
            needs=[Tie(key, before) for before, step in pairwise(steps) for key in step],
            excludes=[],
            caps=[Cap((Key(name, entry.name),), entry.at_most) for entry in part.entries],
            upgrades=[Tie(Key(name, each.name), (Key(name, each.target),)) for each in upgraded],
        )
        for upgrade in part.upgrades:
            if upgrade.at_most:
                rules.caps.append(Cap(keys(each for each in upgraded if each.upgrade == upgrade.name), upgrade.at_most))
        for key in keys(part.entries):
            self._add_ties(rules, key, name)
        for limit in part.limits:
            with within("a limit"):
                members = dict.fromkeys(key for text in limit.of for key in self.named(text, name))
            rules.caps.append(Cap(tuple(members), limit.at_most))
        if name == OWN:
            self._add_regiment_rules(rules)
        return rules

    def _add_regiment_rules(self, rules: Rules) -> None:
        for group in alternatives(self.list.regiments):
            compulsory = any(self.regiments[regiment.name].compulsory for regiment in group)
            rules.choices.append(OneOf(tuple(Key(regiment.name) for regiment in group), compulsory))
        for name, regiment in self.regiments.items():
            rules.caps.append(Cap((Key(name),), regiment.at_most))
            self._add_ties(rules, Key(name), OWN)

    def _add_ties(self, rules: Rules, key: Key, regiment: str) -> None:
        option = self._options[key]
        with within(quote(key)):
            for text in option.needs:
                rules.needs.append(Tie(key, self._any_of(text, regiment)))
            for text in option.excludes:
                others = tuple(other for other in self._any_of(text, regiment) if other != key)
                if not others:
                    raise InputError("it excludes itself")
                rules.excludes.append(Tie(key, others))

    def _any_of(self, text: str, regiment: str) -> tuple[Key, ...]:
        words = [text] if self.matching(text) else text.replace(" lub ", " or ").replace(" albo ", " or ").split(" or ")
        return tuple(dict.fromkeys(key for word in words for key in self.named(word, regiment)))

    def _refuse_circles(self) -> None:
        waiting = [tie for rules in self.rules.values() for tie in (*rules.needs, *rules.upgrades)]
        waiting += [Tie(key, (Key(key.regiment),)) for key in self.entries if key.regiment]
        while waiting:
            blocked = {tie.key for tie in waiting}
            unmet = [tie for tie in waiting if blocked.issuperset(tie.others)]
            if len(unmet) == len(waiting):
                break
            waiting = unmet
        try:
            TopologicalSorter({tie.key: tie.others for tie in waiting}).prepare()
        except CycleError as error:
            circle = " needs ".join(map(quote, reversed(error.args[1])))
            raise InputError(f"these need each other in a circle: {circle}") from None


class Cards:
    """All of a player's lists. `spellings` has the first spelling of each unit under its folded name."""

    def __init__(self, lists: Sequence[ArmyList]) -> None:
        self.spellings: dict[str, str] = {}
        self._cards = {each.name: Card(each, self.spellings) for each in lists}
        self.units = list(self.spellings.values())

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards.values())

    def card(self, name: str) -> Card:
        return choose(name, self._cards, "list")


def _group(option: Option) -> str:
    return option.upgrade if isinstance(option, Upgraded) else option.choice or ""


def _respelled(entry: Entry, spellings: dict[str, str]) -> Entry:
    units: dict[str, int] = {}
    for typed, bases in entry.units.items():
        if bases:
            unit = spellings.setdefault(fold(typed), typed)
            units[unit] = units.get(unit, 0) + bases
    return entry.model_copy(update={"units": units})
