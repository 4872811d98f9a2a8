"""Places and rosters as phrases, for the campaign's news and for the sheets that players receive."""

import re
from collections import Counter

from rules.oim.armies.rosters import Item, Priced
from rules.oim.fields import units_text
from rules.phrases import arranged, named, phrase, strung

_GIVEN_BY_US = re.compile(r"Core|Level \d+")
_UPGRADE_OF_OURS = re.compile(rf"(.+) \(({_GIVEN_BY_US.pattern})\)")


def card_name(roster: Priced, name: str) -> str:
    """A name from a roster's list. Those on a player's own cards stay as he typed them, in any language."""
    if (upgrade := _UPGRADE_OF_OURS.fullmatch(name)) and not roster.illustrative:
        return arranged("{name} ({entry})", name=upgrade[1], entry=named(upgrade[2]))
    return named(name) if roster.illustrative or _GIVEN_BY_US.fullmatch(name) else name


def item_title(roster: Priced, item: Item) -> str:
    name = card_name(roster, item.name)
    return arranged("{name} ×{count}", name=name, count=item.count) if item.count > 1 else name


def roster_line(roster: Priced) -> str:
    """A roster in one sentence, regiment by regiment."""
    blocks: dict[str, tuple[list[str], Counter[str]]] = {}
    for item in roster.items:
        names, units = blocks.setdefault(item.regiment, ([], Counter()))
        units.update(item.units)
        if not item.units:
            names.append(item_title(roster, item))
    parts = []
    for regiment, (names, units) in blocks.items():
        held = strung([*names, units_text({unit: bases for unit, bases in units.items() if bases})], ", ")
        parts.append(arranged("{name} ({held})", name=card_name(roster, regiment), held=held) if regiment else held)
    title = card_name(roster, roster.list_name)
    if roster.illustrative:
        title = phrase("{name} (illustrative list, not the publisher's)", name=title)
    return arranged("{title}, {ps} PS: {parts}.", title=title, ps=roster.ps, parts=strung(parts, "; "))
