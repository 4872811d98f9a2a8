"""The kinds of terrain feature, and their going."""

from enum import StrEnum
from functools import cached_property
from typing import Annotated

from pydantic import BeforeValidator

from rules.dba.editions import Edition
from rules.names import choose, find


class Going(StrEnum):
    GOOD = "good"
    ROUGH = "rough"
    BAD = "bad"
    OTHER = "other"  # water, roads and walls have rules of their own


class FeatureKind(StrEnum):
    WATERWAY = "waterway"
    RIVER = "river"
    ROAD = "road"
    BUA = "bua"
    CITY = "city"
    FORT = "fort"
    HAMLET = "hamlet"
    EDIFICE = "edifice"
    GENTLE_HILL = "gentle hill"
    DIFFICULT_HILL = "difficult hill"
    STEEP_HILL = "steep hill"
    WOOD = "wood"
    MARSH = "marsh"
    GULLY = "gully"
    DUNES = "dunes"
    OASIS = "oasis"
    ROUGH = "rough"
    ROCKY = "rocky"
    SCRUB = "scrub"
    BOGGY = "boggy"
    ENCLOSURE = "enclosure"
    PLOUGH = "plough"

    @cached_property
    def going(self) -> Going:
        return next(going for going, kinds in _GOING.items() if self in kinds)

    @property
    def is_area(self) -> bool:
        return self not in (FeatureKind.WATERWAY, *LINES)

    @property
    def pick(self) -> "FeatureKind":
        """What the topography's row calls it."""
        return FeatureKind.BUA if self in BUAS else self

    @property
    def noun(self) -> str:
        return _NOUNS.get(self, self.value)


LINES = (FeatureKind.RIVER, FeatureKind.ROAD)
_KINDS_OF_BUA = (FeatureKind.CITY, FeatureKind.FORT, FeatureKind.HAMLET, FeatureKind.EDIFICE)
BUAS = (*_KINDS_OF_BUA, FeatureKind.BUA)
WALLED = (FeatureKind.CITY, FeatureKind.FORT, FeatureKind.BUA)
HILLS = (FeatureKind.GENTLE_HILL, FeatureKind.DIFFICULT_HILL, FeatureKind.STEEP_HILL)
GOOD_FOR_CAMELS = (FeatureKind.DUNES, FeatureKind.OASIS)
RIVER_BARS = (*HILLS, FeatureKind.DUNES, FeatureKind.OASIS, *BUAS)
#: These may reach into a second quarter.
SPILLING = (FeatureKind.GENTLE_HILL, FeatureKind.PLOUGH)

_GOING = {
    Going.GOOD: {FeatureKind.GENTLE_HILL, FeatureKind.PLOUGH},
    Going.ROUGH: {FeatureKind.ROCKY, FeatureKind.SCRUB, FeatureKind.BOGGY, FeatureKind.ENCLOSURE, FeatureKind.HAMLET},
    Going.BAD: {
        FeatureKind.DIFFICULT_HILL,
        FeatureKind.STEEP_HILL,
        FeatureKind.WOOD,
        FeatureKind.MARSH,
        FeatureKind.GULLY,
        FeatureKind.ROUGH,
        FeatureKind.EDIFICE,
        *GOOD_FOR_CAMELS,
    },
    Going.OTHER: {FeatureKind.WATERWAY, *LINES, *WALLED},
}
_NOUNS = {
    FeatureKind.BUA: "BUA",
    FeatureKind.ROCKY: "rocky ground",
    FeatureKind.BOGGY: "boggy ground",
    FeatureKind.ROUGH: "rough ground",
}

#: The kinds that an edition lacks, each with what a model of it could serve as there.
STAND_INS: dict[Edition, dict[FeatureKind, tuple[FeatureKind, ...]]] = {
    Edition.V3: {
        FeatureKind.STEEP_HILL: (FeatureKind.DIFFICULT_HILL,),
        FeatureKind.ROUGH: (FeatureKind.SCRUB, FeatureKind.ROCKY, FeatureKind.BOGGY),
        FeatureKind.BUA: _KINDS_OF_BUA,
    },
    Edition.V2: {
        FeatureKind.DIFFICULT_HILL: (FeatureKind.STEEP_HILL,),
        **dict.fromkeys((FeatureKind.ROCKY, FeatureKind.SCRUB, FeatureKind.BOGGY), (FeatureKind.ROUGH,)),
        **dict.fromkeys(_KINDS_OF_BUA, (FeatureKind.BUA,)),
        **dict.fromkeys((FeatureKind.GULLY, FeatureKind.ENCLOSURE, FeatureKind.PLOUGH), ()),
    },
}

_NAMES = {kind.value: kind for kind in FeatureKind}
_ALIASES = {noun: kind for kind, noun in _NOUNS.items()} | {
    "built-up area": FeatureKind.BUA,
    "plow": FeatureKind.PLOUGH,
    "oases": FeatureKind.OASIS,
    "bog": FeatureKind.BOGGY,
    "forest": FeatureKind.WOOD,
    "sea": FeatureKind.WATERWAY,
    "village": FeatureKind.HAMLET,
}


def read_kind(text: str) -> FeatureKind:
    return find(text, _ALIASES) or choose(text, _NAMES, "kind of feature")


AFeatureKind = Annotated[FeatureKind, BeforeValidator(lambda value: read_kind(str(value)))]
