"""The kinds of terrain feature, and their going."""

from enum import StrEnum
from typing import Annotated

from pydantic import BeforeValidator

from rules.dba.editions import Edition
from rules.names import choose, find


class Going(StrEnum):
    GOOD = "good"
    ROUGH = "rough"
    BAD = "bad"
    OTHER = "other"  # water, roads and walls have rules of their own


class Kind(StrEnum):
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

    @property
    def going(self) -> Going:
        return next(going for going, kinds in _GOING.items() if self in kinds)

    @property
    def is_area(self) -> bool:
        return self not in (Kind.WATERWAY, *LINES)

    @property
    def pick(self) -> "Kind":
        """What the topography's row calls it."""
        return Kind.BUA if self in BUAS else self

    @property
    def noun(self) -> str:
        return _NOUNS.get(self, self.value)


LINES = (Kind.RIVER, Kind.ROAD)
BUAS = (Kind.CITY, Kind.FORT, Kind.HAMLET, Kind.EDIFICE, Kind.BUA)
WALLED = (Kind.CITY, Kind.FORT, Kind.BUA)
HILLS = (Kind.GENTLE_HILL, Kind.DIFFICULT_HILL, Kind.STEEP_HILL)
GOOD_FOR_CAMELS = (Kind.DUNES, Kind.OASIS)
RIVER_BARS = (*HILLS, Kind.DUNES, Kind.OASIS, *BUAS)
#: These may reach into a second quarter.
SPILLING = (Kind.GENTLE_HILL, Kind.PLOUGH)

_GOING = {
    Going.GOOD: {Kind.GENTLE_HILL, Kind.PLOUGH},
    Going.ROUGH: {Kind.ROCKY, Kind.SCRUB, Kind.BOGGY, Kind.ENCLOSURE, Kind.HAMLET},
    Going.BAD: {Kind.DIFFICULT_HILL, Kind.STEEP_HILL, Kind.WOOD, Kind.MARSH, Kind.GULLY, Kind.ROUGH, Kind.EDIFICE}
    | set(GOOD_FOR_CAMELS),
    Going.OTHER: {Kind.WATERWAY, *LINES, *WALLED},
}
_NOUNS = {Kind.BUA: "BUA", Kind.ROCKY: "rocky ground", Kind.BOGGY: "boggy ground", Kind.ROUGH: "rough ground"}

#: The kinds that an edition lacks, each with what a model of it could serve as there.
STAND_INS: dict[Edition, dict[Kind, tuple[Kind, ...]]] = {
    Edition.V3: {
        Kind.STEEP_HILL: (Kind.DIFFICULT_HILL,),
        Kind.ROUGH: (Kind.SCRUB, Kind.ROCKY, Kind.BOGGY),
        Kind.BUA: (Kind.CITY, Kind.FORT, Kind.HAMLET, Kind.EDIFICE),
    },
    Edition.V2: {
        Kind.DIFFICULT_HILL: (Kind.STEEP_HILL,),
        **dict.fromkeys((Kind.ROCKY, Kind.SCRUB, Kind.BOGGY), (Kind.ROUGH,)),
        **dict.fromkeys((Kind.CITY, Kind.FORT, Kind.HAMLET, Kind.EDIFICE), (Kind.BUA,)),
        **dict.fromkeys((Kind.GULLY, Kind.ENCLOSURE, Kind.PLOUGH), ()),
    },
}

_NAMES = {kind.value: kind for kind in Kind}
_ALIASES = {noun: kind for kind, noun in _NOUNS.items()} | {
    "built-up area": Kind.BUA,
    "plow": Kind.PLOUGH,
    "oases": Kind.OASIS,
    "bog": Kind.BOGGY,
    "forest": Kind.WOOD,
    "sea": Kind.WATERWAY,
    "village": Kind.HAMLET,
}


def read_kind(text: str) -> Kind:
    return find(text, _ALIASES) or choose(text, _NAMES, "kind of feature")


AKind = Annotated[Kind, BeforeValidator(lambda value: read_kind(str(value)))]
