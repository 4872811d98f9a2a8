"""Changes to all of one terrain on a board, in plain words or by VASL's names: `grain to brush`, `NoStairwells`."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from rules.asl.boards.board_file import HIGHEST_LEVEL, LOWEST_LEVEL
from rules.asl.map.terrain import DEPRESSIONS, TERRAIN_NAMES, WALLS_AND_HEDGES, Barrier, Material, Road, Terrain
from rules.names import find, fold, hint, quote


class Detail(StrEnum):
    """What a change can name, beside terrain, hexsides, roads, materials and levels."""

    STAIRWELLS = "stairwells"
    WOODS_ROADS = "woods roads"
    LEAFLESS_ORCHARD = "orchard out of season"
    BUILDING = "building"
    # Routes keep out of the rest, as they do where a board prints them.
    SWAMP = "swamp"
    SCRUB = "scrub"
    HAMMADA = "hammada"
    BAMBOO = "bamboo"
    FLOODED_STREAM = "flooded stream"


UNMODELLED = (Detail.SWAMP, Detail.SCRUB, Detail.HAMMADA, Detail.BAMBOO, Detail.FLOODED_STREAM)
#: A number is a level.
Kind = Terrain | Barrier | Road | Material | Detail | int


class Swap(NamedTuple):
    """All that was `old` becomes `new`. To become open ground is to be taken away."""

    old: Kind
    new: Kind = Terrain.OPEN


_COVERS = [kind for kind in Terrain if kind.slot == "cover"]
_KINDS: dict[str, Kind] = {
    **TERRAIN_NAMES,
    **{str(kind): kind for kind in (*WALLS_AND_HEDGES, Barrier.CLIFF, *Detail)},
    **dict.fromkeys(("og", "valley", "plowed field"), Terrain.OPEN),
    **dict.fromkeys(("rowhouse bar", "rowhouse wall"), Barrier.ROWHOUSE),
    "river": Terrain.WATER,
    "paved road": Road.PAVED,
    "dirt road": Road.DIRT,
    "path": Road.PATH,
}
_NO_ROADS = (Swap(Detail.WOODS_ROADS), Swap(Road.PAVED), Swap(Road.DIRT))
_NAMED: dict[str, tuple[Swap, ...]] = {
    "all stone": (Swap(Material.WOODEN, Material.STONE),),
    "all wood": (Swap(Material.STONE, Material.WOODEN),),
    "all wooden": (Swap(Material.STONE, Material.WOODEN),),
    "all paved": (Swap(Road.DIRT, Road.PAVED),),
    "all dirt": (Swap(Road.PAVED, Road.DIRT),),
    "no roads": _NO_ROADS,
    "roads to paths": (Swap(Road.PAVED, Road.PATH), Swap(Road.DIRT, Road.PATH)),
    "walls only": (Swap(Barrier.HEDGE, Barrier.WALL),),
    "hedges only": (Swap(Barrier.WALL, Barrier.HEDGE),),
    "dry streams": (Swap(Terrain.STREAM, Terrain.DRY_STREAM),),
    "flooded streams": (Swap(Terrain.STREAM, Detail.FLOODED_STREAM),),
    "flooded": (Swap(Terrain.STREAM, Detail.FLOODED_STREAM),),
    "bamboo": (Swap(Terrain.BRUSH, Detail.BAMBOO),),
    "bridge to ford": (Swap(Terrain.BRIDGE),),
    "plowed fields": (Swap(Terrain.GRAIN),),
    "orchard out of season": (Swap(Terrain.ORCHARD, Detail.LEAFLESS_ORCHARD),),
    "orchards out of season": (Swap(Terrain.ORCHARD, Detail.LEAFLESS_ORCHARD),),
    # These change only the picture.
    **dict.fromkeys(("no white hex IDs", "no hill nums", "DTO to ETO", "ETO to DTO", "swamp to swamp pattern"), ()),
}
#: What the answer says of a change that we make only in part, or not at all.
_CAVEATS = {
    "winter": "only colours the board in VASL; set the season and any snow yourself",
    "mud": "only colours the board in VASL; set the weather yourself",
    "bridge to ford": "takes the bridges away, but fords are not modelled",
    "light woods": "is not modelled, so the woods count as ordinary woods",
    "dense jungle": "is not modelled, so the woods count as ordinary woods",
    "palm trees": "is not modelled, so the palm trees count as orchards",
}
_GUTTED = "is not modelled, so the buildings count as whole"


def read_swaps(names: Iterable[str]) -> tuple[tuple[Swap, ...], list[str]]:
    """The swaps that these changes make, in their order, and what the answer has to say of them.

    Of two changes to one terrain, a change into a terrain beats a removal, and otherwise the first is made.
    """
    warnings = []
    named: dict[Swap, str] = {}
    for name in names:
        swaps = _swaps(name)
        if caveat := _GUTTED if "gutted" in fold(name) else find(name, _CAVEATS):
            warnings.append(f"the change {quote(name)} {caveat}")
        elif swaps is None:
            close = hint(name, [*_NAMED, "grain to brush", "no grain", "no stairwells"], most_listed=0)
            warnings.append(f"the change {quote(name)} is not known, and is left out{close}")
        for swap in swaps or ():
            named.setdefault(swap, name)
    made = []
    for swap, name in named.items():
        winner = min(
            (rival for rival in named if rival.old == swap.old), key=lambda rival: _outcome(rival) is Terrain.OPEN
        )
        if winner == swap:
            made.append(swap)
        elif _outcome(winner) != _outcome(swap):
            warnings.append(
                f"the changes {quote(named[winner])} and {quote(name)} conflict, and {quote(named[winner])} is made"
            )
    return tuple(made), list(dict.fromkeys(warnings))


def _outcome(swap: Swap) -> Kind:
    """VASL names one removal in two ways: as open ground, and as level 0."""
    return Terrain.OPEN if swap.new == 0 else swap.new


def _swaps(name: str) -> tuple[Swap, ...] | None:
    if (swaps := find(name, _NAMED)) is not None:
        return swaps
    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", " ", name).casefold()
    if removed := re.fullmatch(r"no (.+)", words):
        old, new = _kind(removed[1]), _kind("open")
    elif pair := re.fullmatch(r"(?:all )?(.+?) (?:to|is|are|becomes?|->|→) (.+)", words):
        old, new = _kind(pair[1]), _kind(pair[2])
    else:
        return None
    if old is None or new is None:
        return None
    if isinstance(old, int) and new is Terrain.OPEN:
        new = 0
    return (Swap(old, new),) if _can_become(old, new) else None


def _kind(words: str) -> Kind | None:
    if level := re.fullmatch(r"level ?([-−_]?)([0-9]{1,2})", words):
        number = -int(level[2]) if level[1] else int(level[2])
        return number if LOWEST_LEVEL <= number <= HIGHEST_LEVEL else None
    return find(words, _KINDS)


def _can_become(old: Kind, new: Kind) -> bool:
    ground = [*_COVERS, *(kind for kind in UNMODELLED if kind is not Detail.FLOODED_STREAM)]
    if old in (Terrain.OPEN, Terrain.SUNKEN_ROAD) or new is Terrain.SUNKEN_ROAD:
        return False
    if isinstance(old, int):
        return isinstance(new, int) or new in (Terrain.WOODS, Terrain.BRUSH, Terrain.GRAIN, Terrain.MARSH)
    if old in ground:
        return isinstance(new, int) or new in ground
    if old in DEPRESSIONS:
        return new in DEPRESSIONS
    if old is Barrier.ROWHOUSE and new is Detail.BUILDING:
        return True
    if (old in WALLS_AND_HEDGES and new in WALLS_AND_HEDGES) or (isinstance(old, Road) and isinstance(new, Road)):
        return True
    removable = isinstance(old, Barrier | Road) or old in (Terrain.BRIDGE, Detail.STAIRWELLS, Detail.WOODS_ROADS)
    return removable and new is Terrain.OPEN
