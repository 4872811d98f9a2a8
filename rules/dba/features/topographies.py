"""The features that each topography offers."""

from enum import StrEnum
from typing import Annotated, NamedTuple

from rules.dba.editions import Edition
from rules.dba.features.kinds import FeatureKind, read_kind
from rules.models import one_of


class Topography(StrEnum):
    ARABLE = "arable"
    FOREST = "forest"
    HILLY = "hilly"
    STEPPE = "steppe"
    DRY = "dry"
    TROPICAL = "tropical"
    LITTORAL = "littoral"


ATopography = Annotated[Topography, one_of(Topography, "topography")]


class Row(NamedTuple):
    compulsory: tuple[tuple[FeatureKind, ...], ...]  # the alternatives
    optional: tuple[FeatureKind, ...]
    rivals: tuple[tuple[FeatureKind, ...], ...]  # pairs of optional kinds that exclude each other


def _row(compulsory: str, optional: str) -> Row:
    groups = [tuple(map(read_kind, group.split(" or "))) for group in optional.split(", ")]
    return Row(
        tuple(tuple(map(read_kind, option.split(" + "))) for option in compulsory.split(", ")),
        tuple(kind for group in groups for kind in group),
        tuple(group for group in groups if len(group) > 1),
    )


ROWS = {
    Edition.V3: {
        Topography.ARABLE: _row(
            "bua, plough + plough",
            "boggy, difficult hill, enclosure, gentle hill, plough, river, road, scrub, waterway, wood",
        ),
        Topography.FOREST: _row("wood, wood + wood", "bua, gentle hill, marsh, river, wood"),
        Topography.HILLY: _row(
            "difficult hill, difficult hill + difficult hill", "bua, difficult hill, river, road, wood"
        ),
        Topography.STEPPE: _row("gentle hill, gentle hill + gentle hill", "bua, gully, river, rocky, scrub"),
        Topography.DRY: _row(
            "rocky, scrub, rocky + rocky, rocky + scrub, scrub + scrub", "bua, difficult hill, dunes, oasis"
        ),
        Topography.TROPICAL: _row("wood, wood + wood", "bua, enclosure, gully, marsh, river, road, wood"),
        Topography.LITTORAL: _row("waterway", "bua, river, road, difficult hill or marsh, wood or dunes"),
    },
    Edition.V2: {
        Topography.ARABLE: _row(
            "bua, road, bua + road, road + road", "gentle hill, river, road, steep hill, waterway, wood"
        ),
        Topography.FOREST: _row("wood, wood + wood", "gentle hill, marsh, river"),
        Topography.HILLY: _row("steep hill, steep hill + steep hill", "bua, river, road, wood"),
        Topography.STEPPE: _row("gentle hill, gentle hill + gentle hill", "bua, river, rough"),
        Topography.DRY: _row("rough, rough + rough", "bua, dunes, oasis, steep hill"),
        Topography.TROPICAL: _row("wood, wood + wood", "bua, marsh, river, road, rough"),
        Topography.LITTORAL: _row("waterway", "bua, river, steep hill or marsh, wood or dunes"),
    },
}
OPTIONAL_PICKS = (2, 3)
_ONLY_ONE = (FeatureKind.WATERWAY, FeatureKind.RIVER, FeatureKind.OASIS, FeatureKind.GULLY, FeatureKind.BUA)


def most_of(kind: FeatureKind, edition: Edition) -> int:
    """How many of a kind a battlefield may have, compulsory and optional together."""
    if kind in _ONLY_ONE:
        return 1
    return 2 if kind is FeatureKind.ROAD or edition is Edition.V2 else 3
