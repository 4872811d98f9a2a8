"""An army list: its entries, its choices, and the armies that it allows."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

from rules.dba.armies.troops import Troop
from rules.dba.editions import Edition

ARMY_SIZE = 12


class Option(NamedTuple):
    """A troop type. Mounted troops may have a `foot` type, and `in_play` lets them dismount during the game."""

    troop: Troop
    foot: Troop | None = None
    in_play: bool = False

    def __str__(self) -> str:
        slash = "//" if self.in_play else "/"
        return f"{self.troop}{slash}{self.foot}" if self.foot else self.troop.code

    @property
    def deployable(self) -> tuple[Troop, ...]:
        """What it may start the game as."""
        return (self.troop, self.foot) if self.foot and self.troop.edition is Edition.V3 else (self.troop,)


class Entry(NamedTuple):
    """`number` elements in any mix of the `options`. `ally` is 0 for an army's own troops."""

    number: int
    options: tuple[Option, ...]
    general: bool = False
    ally: int = 0

    def __str__(self) -> str:
        marks = (" (Gen)" if self.general else "") + (" (ally)" if self.ally else "")
        return f"{self.number}x{' or '.join(map(str, self.options))}{marks}"

    @property
    def deployable(self) -> tuple[Troop, ...]:
        return tuple(dict.fromkeys(troop for option in self.options for troop in option.deployable))


class Choice(NamedTuple):
    """All of one alternative, and none of the others."""

    alternatives: tuple["Series", ...]

    def __str__(self) -> str:
        return " or ".join(
            str(parts[0]) if len(parts) == 1 and isinstance(parts[0], Entry) else f"({' + '.join(map(str, parts))})"
            for parts in self.alternatives
        )


Series = tuple[Entry | Choice, ...]
#: What is left of a list when each of its choices has been made.
Variant = tuple[Entry, ...]


class Fielded(NamedTuple):
    """An element as a list knows it."""

    troop: Troop
    general: bool = False
    allied: bool = False


def variants(series: Series) -> list[Variant]:
    ways = [
        [(part,)] if isinstance(part, Entry) else [way for one in part.alternatives for way in variants(one)]
        for part in series
    ]
    return list(together(ways))


def together(choices: Sequence[Sequence[Variant]]) -> Iterator[Variant]:
    """Every way to take one variant from each of the `choices`."""
    return (tuple(entry for way in ways for entry in way) for ways in product(*choices))


def count_variants(series: Series) -> int:
    return prod(sum(map(count_variants, part.alternatives)) for part in series if isinstance(part, Choice))


def entries(series: Series) -> Iterator[Entry]:
    for part in series:
        if isinstance(part, Entry):
            yield part
        else:
            yield from (entry for alternative in part.alternatives for entry in entries(alternative))


def size(variant: Variant) -> int:
    return sum(entry.number for entry in variant)


def generals(variant: Variant) -> int:
    return sum(entry.number for entry in variant if entry.general)


@lru_cache(1024)
def _offered(entry: Entry, on_foot: bool) -> set[Fielded]:
    dismounted = [option.foot for option in entry.options if option.foot and on_foot]
    return {Fielded(troop, entry.general, bool(entry.ally)) for troop in (*entry.deployable, *dismounted)}


def unmatched(variant: Variant, elements: Sequence[Fielded], on_foot: bool = False) -> list[int]:
    """The elements, by index, that are left over when as many as can be are given places in `variant`.

    This is bipartite matching by augmenting paths. `on_foot` lets any that can dismount start dismounted.
    """
    offers = [_offered(entry, on_foot) for entry in variant for _ in range(entry.number)]
    taken: dict[int, int] = {}

    def augment(index: int, tried: set[int]) -> bool:
        for place, offer in enumerate(offers):
            if place not in tried and elements[index] in offer:
                tried.add(place)
                if place not in taken or augment(taken[place], tried):
                    taken[place] = index
                    return True
        return False

    return [index for index in range(len(elements)) if not augment(index, set())]
