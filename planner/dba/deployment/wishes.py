"""What a player asks of a set-up in words: `knights on the left`, `general in reserve`, `2 Ps landing`, `no Art`."""

import re
from collections.abc import Callable
from typing import NamedTuple

from planner.dba.deployment.candidates.placements import Placement, Rank
from planner.dba.deployment.scoring.troop_kinds import Arm, arm_of
from rules.dba.armies.notation.spelling import read_troop
from rules.dba.armies.troops import LETTERS, Family
from rules.dba.deployment.limits import LANDING_SIZES
from rules.dba.editions import Edition
from rules.dba.side import WALLS, Place
from rules.errors import InputError, within
from rules.names import choose, find, quote

_CENTRE = 2  # BW either side of the middle
_WHERE: dict[str, Callable[[Placement, float], bool]] = {
    "left": lambda placement, off: not placement.place and off <= -0.5,
    "right": lambda placement, off: not placement.place and off >= 0.5,
    "centre": lambda placement, off: not placement.place and abs(off) <= _CENTRE,
    "wings": lambda placement, off: not placement.place and abs(off) > _CENTRE,
    "front": lambda placement, off: placement.rank in (Rank.FRONT, Rank.SUPPORT),
    "reserve": lambda placement, off: placement.rank is Rank.SECOND,
    "camp": lambda placement, off: placement.place is Place.CAMP,
    "walls": lambda placement, off: placement.place in WALLS,
    "landing": lambda placement, off: placement.place is Place.LANDING,
}
_PLACES = {name: name for name in _WHERE} | {
    "center": "centre",
    "middle": "centre",
    "flanks": "wings",
    "rear": "reserve",
    "second line": "reserve",
    "land": "landing",
    **dict.fromkeys(("city", "fort", "BUA"), "walls"),
}
_KINDS: dict[str, Callable[[Placement], bool]] = {
    "general": lambda one: one.general,
    "gen": lambda one: one.general,
    "mounted": lambda one: one.troop.mounted,
    "foot": lambda one: not one.troop.mounted,
    "light foot": lambda one: arm_of(one.troop) is Arm.LIGHT_FOOT,
    "heavy foot": lambda one: arm_of(one.troop) is Arm.HEAVY_FOOT,
    "chariots": lambda one: one.troop.code.endswith("Ch"),
}
_WISH = re.compile(
    r"(?:(?P<none>no)\s+|(?P<number>\d\d?)(?:\s*[x×]\s*|\s+)|(?:the|my|all|with)\s+)?(?P<who>.*?)"
    rf"(?:\s+(?:on|in|at|to|for)\s+(?:the\s+|my\s+|a\s+)?(?P<where>.+?)|\s*\b(?P<bare>{'|'.join(_PLACES)}))?"
    r"(?:(?<=left|ight|ront)t?\s+(?:flank|wing|line|rank))?\.?",
    re.IGNORECASE,
)


class Wish(NamedTuple):
    """At least `number` of some troops are in some place. With `every` all of them are, and with `none` none is."""

    text: str
    about: Callable[[Placement], bool]
    where: str
    number: int
    every: bool
    none: bool
    of_general: bool
    of_landing: bool

    def granted(self, placement: Placement, middle: float) -> bool:
        off_centre = placement.spot.along - middle
        return self.about(placement) and (not self.where or _WHERE[self.where](placement, off_centre))


def read_wish(text: str, edition: Edition) -> Wish:
    match = _WISH.fullmatch(text.strip()[:100])
    with within(f"the wish {quote(text)}"):
        if not match or not (match["who"] or match["none"] or match["number"]):
            raise InputError("write it like 'knights on the left', 'general in reserve' or 'no landing'")
        place = match["where"] or match["bare"]
        where = choose(place, _PLACES, "place") if place else ""
        about = _about(match["who"], edition) if match["who"] else lambda one: True
    of_general, of_landing = about in (_KINDS["general"], _KINDS["gen"]), where == "landing"
    fewest = LANDING_SIZES[edition][0] if of_landing else 1
    number = 0 if match["none"] else int(match["number"] or fewest)
    every = not (match["none"] or match["number"]) and where not in ("camp", "walls", "landing", "")
    return Wish(text, about, where, number, every, number == 0, of_general, of_landing)


def _about(who: str, edition: Edition) -> Callable[[Placement], bool]:
    """A name or a bare code stands for all troops of its kind, and a full code for just that type."""
    if kind := find(who, _KINDS):
        return kind
    (troop,), assumed = read_troop(who, edition)
    if find(who, {name: family for family in Family for name in (family.noun, family.value)}):
        return lambda one: one.troop.family is troop.family
    if assumed or find(who, {letters: letters for letters in LETTERS}):
        return lambda one: one.troop.letters == troop.letters
    return lambda one: one.troop is troop
