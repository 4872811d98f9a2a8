"""What a player asks of a battlefield."""

import re
from enum import StrEnum
from typing import Annotated, Any, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from planner.dba.terrain.pieces.box import Box
from planner.dba.terrain.pieces.typed_lines import read_model_kind
from rules.dba.battle import MOST_FEATURES, Battle
from rules.dba.board import QUARTERS, USUAL_SIZE
from rules.dba.editions import AnEdition, AScale, Edition, Scale, read_length
from rules.dba.features.feature import Feature
from rules.dba.features.kinds import HILLS, STAND_INS, FeatureKind
from rules.dba.features.topographies import ATopography, Topography
from rules.dba.terrain.sizes import board_fault
from rules.errors import InputError, within
from rules.models import Line, Typed, one_of
from rules.names import quote

MOST_SEED = 2**63 - 1
NOTHING = "nothing"
AND_MORE = ("...", "…")
#: The first of two equal sides, as in `60 x 60 cm`.
_SQUARE = r"^([\d.,]+)([^\d.,x×]*)[x×] ?(?=\1(?![\d.,]))"


class Wish(StrEnum):
    FAIR = "fair"
    OPEN = "open"
    DENSE = "dense"


class Wanted(NamedTuple):
    """One piece of the player's choice. A city or fort may stand `on` a hill."""

    kind: FeatureKind
    on: FeatureKind | None = None


class Die(NamedTuple):
    """A roll, and for a 5 or 6 the quarter that the player picked, if he has."""

    number: int
    picked: int | None = None

    @property
    def quarter(self) -> int | None:
        return self.number if self.number in QUARTERS else self.picked


def _text(value: Any) -> Any:
    return ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


Text = Annotated[Line, BeforeValidator(_text)]


class Request(Typed):
    """The battlefield that is wanted. The fields are the options of `planner dba battlefield`."""

    topography: ATopography = Topography.ARABLE
    edition: AnEdition = Edition.V3
    scale: AScale = Scale.SMALL
    size: Text = str(USUAL_SIZE)  # base widths, or a length with its unit
    seed: Annotated[int, Field(ge=0, le=MOST_SEED)] | None = None
    features: Text = ""  # "city on gentle hill, 2 woods"; with "..." we choose the rest
    favour: Text = ""  # "wood, marsh" or "nothing": these are large and central, and the rest small and out of the way
    dice: Text = ""  # "3 1 6:2", in the order of placing
    wish: Annotated[Wish, one_of(Wish, "wish")] | None = None
    place_all: bool = False
    box: Box | None = None
    keep: tuple[Feature, ...] = ()

    @property
    def table(self) -> Battle:
        """The board, with only the kept pieces on it."""
        with within("size"):
            size = round(read_length(re.sub(_SQUARE, "", self.size), self.scale), 4)
            if message := board_fault(size, self.edition, self.scale):
                raise InputError(message)
        empty = Battle(edition=self.edition, topography=self.topography, size=size, scale=self.scale)
        return empty.model_copy(update={"features": self.keep})

    @property
    def wanted(self) -> list[Wanted]:
        phrases = [phrase.strip(" .…") for phrase in re.split(r"[,;+]|\band\b", self.features, flags=re.IGNORECASE)]
        with within("features"):
            return [piece for phrase in phrases if phrase for piece in _read_wanted(phrase)]

    @property
    def favoured(self) -> set[FeatureKind] | None:
        """Nothing at all if sizes and places are left to chance."""
        if not self.favour:
            return None
        words = [word.strip() for word in re.split(r"[,;+]|\band\b", self.favour, flags=re.IGNORECASE)]
        with within("favour"):
            kinds = [read_model_kind(word) for word in words if word and word.casefold() not in (NOTHING, "none")]
        return {same for kind in kinds for same in STAND_INS[self.edition].get(kind, (kind,))}

    @property
    def open_choice(self) -> bool:
        """Whether we choose some or all of the features."""
        return not self.wanted or self.features.endswith(AND_MORE)

    @property
    def rolled(self) -> list[Die]:
        with within("dice"):
            return [_read_die(word) for word in re.split(r"[,;\s]+", re.sub(r" ?: ?", ":", self.dice)) if word]

    @model_validator(mode="after")
    def _check(self) -> Self:
        table = self.table
        if len(self.wanted) + len(table.features) > MOST_FEATURES:
            raise InputError(f"that is more than {MOST_FEATURES} features; a battlefield has 3 to 5")
        if self.favoured is not None and self.wish:
            raise InputError("favour: a wish settles the sizes and places itself; leave out one of the two")
        if self.rolled and self.edition is Edition.V2:
            raise InputError(f"dice: terrain is not diced for in {self.edition}; leave the dice out")
        if self.rolled and self.place_all:
            raise InputError("dice: to place every piece the solver must choose the quarters; leave the dice out")
        return self


def _read_wanted(phrase: str) -> list[Wanted]:
    found = re.fullmatch(r"(?:([1-9])\s*[x×]?\s*|(?:an?|one) )?(.+?)(?:\s+[x×]\s*([1-9]))?", phrase, re.IGNORECASE)
    assert found
    place, *under = re.split(r" on (?:an? )?", found[2], maxsplit=1, flags=re.IGNORECASE)
    piece = Wanted(read_model_kind(place), *map(read_model_kind, under))
    if piece.on and (piece.kind not in (FeatureKind.CITY, FeatureKind.FORT) or piece.on not in HILLS):
        raise InputError(f"{quote(phrase)}: only a city or fort may stand on another feature, and only on a hill")
    return [piece] * int(found[1] or found[3] or 1)


def _read_die(word: str) -> Die:
    if not re.fullmatch(r"[1-6]|[56]:[1-4]", word):
        raise InputError(f"{quote(word)} is not a roll; write 1 to 6, or 6:2 for a 6 on which quarter 2 was picked")
    return Die(*map(int, word.split(":")))
