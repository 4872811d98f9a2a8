"""The few different ways to take a list's options that are worth trying."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import product
from statistics import fmean
from typing import NamedTuple

from planner.dba.choices.matchups import mix_of, worth_against
from rules.dba.armies.army import Army
from rules.dba.armies.lists import Entry, Option, Variant
from rules.dba.features.kinds import FeatureKind

#: The lead in losses at the end of a battle, for each element to a round that one element is worth.
_LEAD_FOR_AN_ELEMENT = 2.0
_USUAL_BAD_GOING, _MUCH_BAD_GOING = 0.15, 0.6  # the share of the fights
_LEANING = 0.15  # in elements to a round
_VARIANTS_VARIED = 8

Worth = Callable[[Option], float]


class Selection(NamedTuple):
    """Twelve elements: each entry has one option. `estimate` is the lead in losses that they promise."""

    entries: Variant
    estimate: float

    def __str__(self) -> str:
        return ", ".join(map(str, self.entries))


def selections_of(army: Army, opponents: Sequence[Army]) -> list[Selection]:
    """First the best by the odds, and those that lean to foot, to mounted and to bad going. Then small changes."""
    mixes = [mix_of(opponent) for opponent in opponents]

    @cache
    def worth(option: Option, bad_going: float = _USUAL_BAD_GOING) -> float:
        return fmean(
            max(
                (1 - bad_going) * worth_against(troop, mix) + bad_going * worth_against(troop, mix, FeatureKind.WOOD)
                for troop in option.deployable
            )
            for mix in mixes
        )

    leanings: list[Worth] = [
        worth,
        lambda option: worth(option) + (0 if option.troop.mounted else _LEANING),
        lambda option: worth(option) + (_LEANING if option.troop.mounted else 0),
        lambda option: worth(option, _MUCH_BAD_GOING),
    ]
    ways = [max((_best(way, leaning) for way in army.variants), key=_total(leaning)) for leaning in leanings]
    variants = sorted(army.variants, key=lambda way: -_total(worth)(_best(way, worth)))[:_VARIANTS_VARIED]
    ways += sorted((way for variant in variants for way in _changes(variant, worth)), key=_total(worth), reverse=True)
    different = {frozenset(merged := _merged(way)): merged for way in ways}
    return [Selection(way, _LEAD_FOR_AN_ELEMENT * _total(worth)(way)) for way in different.values()]


def _total(worth: Worth) -> Callable[[Variant], float]:
    return lambda way: sum(entry.number * worth(entry.options[0]) for entry in way)


def _best(variant: Variant, worth: Worth) -> Variant:
    return tuple(entry._replace(options=(max(entry.options, key=worth),)) for entry in variant)


def _changes(variant: Variant, worth: Worth) -> Iterator[Variant]:
    """The variant at its best, and with all or half of one entry taken as another option."""
    yield (best := _best(variant, worth))
    for index, (offered, taken) in enumerate(zip(variant, best, strict=True)):
        for option, number in product(offered.options, (taken.number, (taken.number + 1) // 2)):
            parts = (taken._replace(number=taken.number - number), taken._replace(number=number, options=(option,)))
            yield (*best[:index], *parts, *best[index + 1 :])


def _merged(way: Variant) -> Variant:
    """Like with like, the general first and the allies last."""
    numbers: Counter[Entry] = Counter()
    for entry in way:
        numbers[entry._replace(number=1)] += entry.number
    entries = (entry._replace(number=number) for entry, number in numbers.items() if number)
    return tuple(sorted(entries, key=lambda entry: (not entry.general, entry.ally)))
