"""Whether a side's elements are a legal army, and come from its list."""

from collections.abc import Iterable, Iterator, Sequence

from rules.dba.armies.army import Army, as_allied, why_not_allies
from rules.dba.armies.lists import ARMY_SIZE, Variant, together, unmatched
from rules.dba.armies.notation.spelling import read_troop
from rules.dba.battle import Battle
from rules.dba.editions import Edition
from rules.dba.elements import PlacedElement
from rules.dba.marks import fault
from rules.dba.side import Role
from rules.problems import Problem
from rules.prose import counted, listed


def army_problems(battle: Battle, role: Role, elements: Sequence[PlacedElement]) -> Iterator[Problem]:
    if len(elements) != ARMY_SIZE:
        yield fault("army", f"the {role} has {counted(len(elements), 'element')}; an army has {ARMY_SIZE}")
    leaders = [element.part for element in elements if element.general]
    if len(leaders) != 1:
        yield fault("army", f"the {role} has {counted(len(leaders), 'general')}; an army has one", *leaders)
    allied = [element.part for element in elements if element.ally]
    if allied and battle.edition is Edition.V2:
        yield fault("allies", f"the {role} has allied elements; 2.2 has no allies", *allied)
    elif why := why_not_allies(len(allied)):
        yield fault("allies", f"the {role} has {why}", *allied)


def type_problems(battle: Battle, role: Role, elements: Sequence[PlacedElement]) -> Iterator[Problem]:
    assumed: dict[str, list[str]] = {}
    for element, stored in zip(elements, battle.side(role).elements, strict=True):
        if element.troop.edition is not battle.edition:
            yield fault("army", f"{element.label} is of a type that {battle.edition} does not have", element.part)
        elif words := read_troop(stored.type, battle.edition).assumed:
            assumed.setdefault(words, []).append(element.part)
        if element.general and element.ally:
            yield fault("allies", f"{element.label} is an ally; allies never replace the general", element.part)
    for words, parts in assumed.items():
        yield fault("army", f"in the {role}'s army, {words.removesuffix('.')}", *parts, soft=True)


def list_problems(role: Role, elements: Sequence[PlacedElement], army: Army) -> Iterator[Problem]:
    """Each element must have a place of its own in the list. Some of the twelve may be missing."""
    if army.fault:
        yield fault("army", f"in the {role}'s army, {army.fault}")
        return
    own = [element for element in elements if not (element.ally and army.allies)]
    if strangers := _left_over(army.variants, own):
        yield from _not_listed(army, own, strangers)
    allied = [element for element in elements if element.ally and army.allies]
    lists = [[as_allied(way, number) for way in ally.sendable] for number, ally in enumerate(army.allies, 1)]
    if strangers := _left_over(together(lists), allied):
        labels = listed(element.label for element in strangers)
        yield fault("allies", f"the ally's list has no place for {labels}", *(element.part for element in strangers))
    elif _left_over(together(army.contingents), allied):
        message = f"the {role}'s ally should send its general's element and one from its largest entry"
        yield fault("allies", message, *(element.part for element in allied), soft=True)


def _not_listed(army: Army, own: Sequence[PlacedElement], strangers: Sequence[PlacedElement]) -> Iterator[Problem]:
    """In 2.2 an element that starts dismounted is doubtful, where any other stranger is wrong."""
    labels, parts = listed(element.label for element in strangers), [element.part for element in strangers]
    if _left_over(army.variants, own, on_foot=True):
        yield fault("army", f"the list has no place for {labels}", *parts)
    else:
        yield fault("army", f"{labels} should deploy mounted, and dismount in play", *parts, soft=True)


def _left_over(
    ways: Iterable[Variant], elements: Sequence[PlacedElement], on_foot: bool = False
) -> list[PlacedElement]:
    """The elements that have no place in the variant that suits them best."""
    fielded = [element.fielded for element in elements]
    fewest = list(range(len(elements)))
    for way in ways:
        fewest = min(fewest, unmatched(way, fielded, on_foot), key=len)
        if not fewest:
            break
    return [elements[index] for index in fewest]
