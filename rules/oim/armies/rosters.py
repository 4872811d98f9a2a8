"""A roster as a player writes it, and the same priced from its list."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field

from rules.errors import InputError, within
from rules.models import ENTRIES, Line, Model, Typed
from rules.names import choose, find, quote
from rules.oim.armies.lists import MOST_ENTRIES, MOST_UPGRADED
from rules.oim.armies.resolved_lists import OWN, Card, Key
from rules.oim.fields import Name, with_count
from rules.oim.tables import ForceKind, Ps

MOST_TAKEN = 3 * MOST_ENTRIES + MOST_UPGRADED


def _taken(value: Any) -> Any:
    if isinstance(value, str):
        return [word.strip() for word in value.replace(";", ",").split(",") if word.strip()]
    return value


Taken = Annotated[tuple[Line, ...], BeforeValidator(_taken), Field(max_length=MOST_TAKEN)]


class TakenRegiment(Typed):
    name: Name
    take: Taken = ()


_NameOrRegiment = Annotated[TakenRegiment, BeforeValidator(lambda one: {"name": one} if isinstance(one, str) else one)]


class Roster(Typed):
    """Names and no prices, which are always the list's. A core that is no choice goes without saying."""

    list_name: Name = Field(alias="list")
    take: Taken = ()
    regiments: Annotated[tuple[_NameOrRegiment, ...], ENTRIES, Field(max_length=30)] = ()


class _Heading(Typed):
    name: Name | None = None
    ps: Ps | None = None
    task: Name | None = None


class Force(Roster, _Heading):
    """A division or a skirmish force. `ps` includes a division's reserve; without it, it is the roster's price."""

    @property
    def roster(self) -> Roster:
        return Roster(list_name=self.list_name, take=self.take, regiments=self.regiments)


class Block(NamedTuple):
    """One regiment of a roster, or the part outside its regiments, with how often it takes each entry."""

    regiment: str
    counts: Counter[str]


class Item(Model):
    """A line of a roster. `ps` and the rest are for all `count` of it."""

    regiment: str
    name: str
    count: int
    ps: int
    units: dict[str, int]
    cohesion: int
    recon: int
    command: int
    pu: int = 0
    rank: str | None = None
    quality: int = 0


class Priced(Model):
    """A roster with its totals. `ps` is what it fields, and it spends `pu` of its `most_pu` improvement points."""

    list_name: str = Field(serialization_alias="list")
    kind: ForceKind
    illustrative: bool
    ps: int
    bases: int
    cohesion: int
    recon: int
    command: int
    units: dict[str, int]
    items: tuple[Item, ...]
    pu: int = 0
    most_pu: int = 0
    quality: int = 0


def blocks_of(card: Card, roster: Roster) -> list[Block]:
    """A roster in the list's own words. A name that the list lacks is bad input; nothing else is checked here."""
    blocks = [_block(card, OWN, roster.take)]
    for taken in roster.regiments:
        if not card.regiments:
            raise InputError(f"the list {quote(card.name)} has no regiments, so no {quote(taken.name)}")
        name = choose(taken.name, card.regiments, "regiment").name
        with within(name):
            blocks.append(_block(card, name, taken.take))
    return blocks


def known_part(card: Card, roster: Roster) -> tuple[Roster, list[str]]:
    """A roster without the names that its list lacks, and what is wrong with each of those."""
    faults: list[str] = []

    def is_known(**alone: Any) -> bool:
        try:
            blocks_of(card, Roster.model_construct(list_name=card.name, **alone))
        except InputError as error:
            faults.append(str(error))
            return False
        return True

    take = tuple(text for text in roster.take if is_known(take=[text]))
    regiments = []
    for taken in roster.regiments:
        if is_known(regiments=[TakenRegiment(name=taken.name)]):
            known = [text for text in taken.take if is_known(regiments=[TakenRegiment(name=taken.name, take=(text,))])]
            regiments.append(TakenRegiment(name=taken.name, take=tuple(known)))
    return Roster(list_name=card.name, take=take, regiments=tuple(regiments)), faults


def roster_of(card: Card, blocks: Sequence[Block]) -> Roster:
    def take(block: Block) -> tuple[str, ...]:
        return tuple(f"{name} x{count}" if count > 1 else name for name, count in block.counts.items() if count)

    regiments = tuple(TakenRegiment(name=block.regiment, take=take(block)) for block in blocks[1:])
    return Roster(list_name=card.name, take=take(blocks[0]), regiments=regiments)


def smallest_roster(card: Card) -> Roster:
    """The cheapest of each compulsory choice, filled up with the cheapest regiments. It may break a tie or a limit."""

    def cost(key: Key) -> int:
        return card.entries[key].ps if key.entry else sum(map(cost, cheapest(key.regiment)))

    def cheapest(regiment: str) -> list[Key]:
        return [min(keys, key=cost) for keys, compulsory in card.rules[regiment].choices if compulsory]

    taken = [key for key in cheapest(OWN) if not key.entry]
    kinds = [min(keys, key=cost) for keys, _ in card.rules[OWN].choices if not keys[0].entry]
    spare = [key for key in kinds for _ in range(taken.count(key), card.regiments[key.regiment].at_most)]
    taken += sorted(spare, key=cost)[: max(card.list.regiment_count[0] - len(taken), 0)]
    parts = [OWN, *(key.regiment for key in taken)]
    return roster_of(card, [Block(part, Counter(key.entry for key in cheapest(part) if key.entry)) for part in parts])


def price(card: Card, roster: Roster) -> Priced:
    """A division's cohesion is its PS, whatever its entries say."""
    blocks = blocks_of(card, roster)
    items = [item for block, label in zip(blocks, labels(blocks), strict=True) for item in _items(card, block, label)]
    units = +bases_in(items)
    return Priced(
        list_name=card.name,
        kind=card.kind,
        illustrative=card.list.illustrative,
        ps=sum(item.ps for item in items),
        bases=units.total(),
        cohesion=sum(item.cohesion for item in items),
        recon=sum(item.recon for item in items),
        command=sum(item.command for item in items),
        units=dict(units),
        items=tuple(items),
        pu=sum(item.pu for item in items if item.pu > 0),
        most_pu=card.list.pu - sum(item.pu for item in items if item.pu < 0),
        quality=sum(item.quality for item in items),
    )


def bases_in(items: Iterable[Item]) -> Counter[str]:
    """The bases of each unit after the swaps. There are fewer than none if more are swapped away than there were."""
    bases = Counter[str]()
    for item in items:
        bases.update(item.units)
    return bases


def cohesion_of(card: Card, key: Key) -> int:
    entry = card.entries[key]
    return entry.ps if card.kind is ForceKind.DIVISION else entry.cohesion


def labels(blocks: Sequence[Block]) -> list[str]:
    """What to call each block: the second regiment of a kind is `Name (2)`."""
    names = [block.regiment for block in blocks]
    places = [names[: index + 1].count(name) for index, name in enumerate(names)]
    return [f"{name} ({place})" if place > 1 else name for name, place in zip(names, places, strict=True)]


def _block(card: Card, regiment: str, take: Iterable[str]) -> Block:
    part = card.parts[regiment]
    names = {entry.name: entry.name for entry in part.entries}
    counts = Counter(dict.fromkeys(names, 0))
    for text in take:
        name, count = (text, 1) if find(text, names) else with_count(text)
        counts[choose(name, names, "entry")] += count
    for choice in card.rules[regiment].choices:
        if choice.compulsory and len(choice.keys) == 1 and (name := choice.keys[0].entry):
            counts[name] = counts[name] or 1
    return Block(regiment, +counts)


def _items(card: Card, block: Block, label: str) -> Iterable[Item]:
    for name, count in block.counts.items():
        key = Key(block.regiment, name)
        entry = card.entries[key]
        yield Item(
            regiment=label,
            name=name,
            count=count,
            ps=count * entry.ps,
            units={unit: count * bases for unit, bases in entry.units.items()},
            cohesion=count * cohesion_of(card, key),
            recon=count * entry.recon,
            command=count * entry.command,
            pu=count * entry.pu,
            rank=entry.rank,
            quality=count * entry.counted_quality,
        )
