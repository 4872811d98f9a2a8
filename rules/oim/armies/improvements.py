"""What an upgrade costs in improvement points (PU), and what a unit's rank adds to a roster's quality."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator

from rules.errors import InputError
from rules.models import one_of
from rules.names import find, quote

MULTIPLES = {"normal": 1, "double": 2, "triple": 3}
_MULTIPLE_WORDS = {word: word for word in MULTIPLES} | {
    "normalny": "normal",
    "podwójny": "double",
    "potrójny": "triple",
}
LEAST_REDUCED_PU = 1
RANKS = ("bronze", "silver", "gold")
#: Our own measure: the quality of each PS that is spent on a unit of this rank.
_QUALITY = {"bronze": -1, "silver": 0, "gold": 1}
#: Rank also grows with size, so a large unit of foot is gold just as hussars are. But a card's best units cost PU too.
_RATIONED_QUALITY = {"bronze": 0, "silver": 1, "gold": 3}


def _price(value: Any) -> str:
    text = re.sub(r"[.,]0+$", "", str(value).strip().casefold().replace("−", "-"))
    if multiple := find(text, _MULTIPLE_WORDS):
        return multiple
    if not re.fullmatch(r"[-+]?[0-9]{1,2}", text):
        raise InputError(
            f"{quote(value)} is no price of an upgrade; write normal, double, triple, -1 for one less, or a number"
        )
    return text


UpgradePrice = Annotated[str, BeforeValidator(_price)]
Rank = Annotated[
    str,
    one_of(
        RANKS, "rank", brąz="bronze", brązowa="bronze", srebro="silver", srebrna="silver", złoto="gold", złota="gold"
    ),
]


def upgrade_pu(price: str, improvement_cost: int) -> int:
    """A multiple of the unit's improvement cost; with a sign, so much less or more; with none, that many PU."""
    if price in MULTIPLES:
        return MULTIPLES[price] * improvement_cost
    if price.startswith(("-", "+")):
        return max(improvement_cost + int(price), LEAST_REDUCED_PU)
    return int(price)


def usual_quality(ps: int, pu: int, rank: str | None) -> int:
    """Each PS counts by the rank, and each PU counts 1. An entry with no rank counts as silver."""
    for_each_ps = _RATIONED_QUALITY if pu > 0 else _QUALITY
    return for_each_ps[rank or "silver"] * max(ps, 0) + max(pu, 0)
