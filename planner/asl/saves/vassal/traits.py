"""What a counter shows, read from its traits: its name, its pictures, its nation, and who has hidden it.

A player's own labels are never read, because they often name what is concealed.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from planner.asl.saves.vassal.container import BYTE_BY_BYTE
from planner.asl.saves.vassal.limits import damaged
from planner.asl.saves.vassal.splitting import fields, split

_LONGEST_NAME = 60
_NOBODY = ("", "null")


class Trait(NamedTuple):
    type: str
    state: str

    @property
    def keyword(self) -> str:
        return self.type[:20].partition(";")[0]


@dataclass(frozen=True)
class Face:
    """One counter as it lies.

    `layers` names the optional layers that are switched on. `concealer` and `hider` are players' passwords, which
    serve only to tell whose a hidden counter is. The `concealer` of a `?` is its owner.
    """

    name: str
    base_name: str
    pictures: tuple[str, ...] = ()
    layers: frozenset[str] = frozenset()
    marks: frozenset[str] = frozenset()
    nation_code: str = ""
    is_question_mark: bool = False
    concealer: str | None = field(default=None, repr=False)
    hider: str | None = field(default=None, repr=False)


def traits_of(types: list[str], states: list[str]) -> list[Trait]:
    """A counter's traits, outermost first."""
    if len(types) != len(states):
        raise damaged("a counter's traits do not match their states")
    return list(map(Trait, types, states))


def hider_of(traits: list[Trait]) -> str | None:
    return next((trait.state for trait in traits if trait.state not in _NOBODY and trait.keyword == "hide"), None)


def face_of(traits: list[Trait]) -> Face:
    """The base name is only the palette's entry. The layers that are on change it, from the inside outwards."""
    keyword, _, _, picture, base_name = fields(traits[-1].type, ";", 5)
    if keyword != "piece":
        return Face("deck of cards", "deck of cards", hider=hider_of(traits))
    name, pictures, layers, marks = base_name, [picture], set(), set()
    nation, concealer, is_question_mark = "", None, False
    for trait in reversed(traits):
        if trait.keyword == "emb2" and (shown := _shown_entry(trait)):
            picture, entry, layer = shown
            name = _renamed(name, entry)
            pictures.append(picture)
            if picture.strip():
                layers.add(layer)
        elif trait.keyword in ("conceal", "obs"):
            if trait.keyword == "conceal":
                nation = nation or fields(trait.type, ";", 4)[3]
            if (player := fields(trait.state, ";", 1)[0]) not in _NOBODY:
                concealer = player
        elif trait.keyword == "concealment":
            _, concealer, nation = fields(trait.type, ";", 3)
            is_question_mark = True
        elif trait.keyword == "mark":
            marks.add(fields(trait.type, ";", 2)[1].casefold())
    shown_pictures = tuple(filter(None, map(str.strip, pictures)))
    return Face(
        _tidied(name),
        _tidied(base_name),
        shown_pictures,
        frozenset(layers),
        frozenset(marks),
        nation.strip().casefold(),
        is_question_mark,
        concealer,
        hider_of(traits),
    )


def _shown_entry(layer: Trait) -> tuple[str, str, str] | None:
    """The picture and the name that a layer shows, and the layer's own name. None if it is switched off."""
    value = re.match(r"[1-9][0-9]{0,3}(?![0-9])", layer.state)
    if not value:
        return None
    number = int(value[0])
    pictures, names, _, own_name = fields(layer.type, ";", 20)[16:]
    return fields(pictures, ",", number)[-1], fields(names, ",", number)[-1], own_name


def _renamed(name: str, entry: str) -> str:
    """`4-4-7` replaces the name, `broken +` goes in front of it, and `+ Level 1` behind it."""
    parts = split(entry, "+", 2)
    if len(parts) == 1:
        return parts[0] or name
    return parts[0] + name + parts[1]


def _tidied(name: str) -> str:
    text = name[: 4 * _LONGEST_NAME].encode(BYTE_BY_BYTE).decode("utf-8", "replace")
    printable = "".join(each if each.isprintable() else " " for each in text)
    return " ".join(printable.split())[:_LONGEST_NAME].strip()
