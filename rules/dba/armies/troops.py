"""The troop types of both editions: bases, moves and combat factors."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from typing import Self

from rules.dba.editions import Edition, Scale
from rules.dba.features.kinds import GOOD_FOR_CAMELS, FeatureKind, Going


class Family(StrEnum):
    """What a troop type fights as. HCh, for one, fight as Kn."""

    noun: str

    def __new__(cls, code: str, noun: str) -> Self:
        family = str.__new__(cls, code)
        family._value_, family.noun = code, noun
        return family

    El = "El", "elephants"
    Kn = "Kn", "knights"
    Cv = "Cv", "cavalry"
    LH = "LH", "light horse"
    SCh = "SCh", "scythed chariots"
    Cm = "Cm", "camelry"
    Sp = "Sp", "spears"
    Pk = "Pk", "pikes"
    Bd = "Bd", "blades"
    Ax = "Ax", "auxilia"
    Bw = "Bw", "bows"
    Ps = "Ps", "psiloi"
    Wb = "Wb", "warband"
    Hd = "Hd", "hordes"
    Art = "Art", "artillery"
    WWg = "WWg", "war wagons"


MOUNTED, FAST, SOLID, FOOT = "mounted", "fast", "solid", "foot"
MOUNTED_INFANTRY = "Mtd-"

# Codes | the type that they fight as | order | depths in mm on a 40 mm front, the usual one first |
# moves in good and other going (3.0: BW, 2.2: paces) | factors against foot and mounted
_TABLES = {
    Edition.V3: """
        El          | El  | mounted | 40    | 3 1 | 5 4
        3Kn         | Kn  | mounted | 30 40 | 3 1 | 3 4
        4Kn         | Kn  | mounted | 30    | 3 1 | 3 4
        6Kn         | Kn  | mounted | 60    | 3 1 | 3 4
        HCh         | Kn  | mounted | 40    | 3 1 | 3 4
        Cv          | Cv  | mounted | 30    | 4 1 | 3 3
        6Cv         | Cv  | mounted | 60    | 4 1 | 3 3
        LCh         | Cv  | mounted | 40    | 4 1 | 3 3
        LH LCm      | LH  | mounted | 30    | 4 1 | 2 2
        SCh         | SCh | mounted | 40    | 4 1 | 3 4
        Cm          | Cm  | mounted | 30    | 3 1 | 3 3
        Sp          | Sp  | solid   | 15 20 | 2 1 | 4 4
        8Sp         | Sp  | solid   | 30    | 2 1 | 4 4
        4Pk         | Pk  | solid   | 15 20 | 2 1 | 3 4
        3Pk         | Pk  | fast    | 20    | 3 3 | 3 4
        4Bd         | Bd  | solid   | 15 20 | 2 1 | 5 3
        3Bd         | Bd  | fast    | 20    | 3 3 | 5 3
        6Bd         | Bd  | fast    | 40 30 | 3 3 | 5 3
        4Ax         | Ax  | solid   | 20    | 2 2 | 3 3
        3Ax         | Ax  | fast    | 20    | 3 3 | 3 3
        4Bw 4Lb 4Cb | Bw  | solid   | 20    | 2 1 | 2 4
        8Bw 8Lb 8Cb | Bw  | solid   | 40    | 2 1 | 2 4
        3Bw 3Lb 3Cb | Bw  | fast    | 20    | 3 3 | 2 4
        Ps          | Ps  | fast    | 20    | 3 3 | 2 2
        4Wb         | Wb  | solid   | 15 20 | 2 2 | 3 2
        3Wb         | Wb  | fast    | 20    | 3 3 | 3 2
        7Hd         | Hd  | solid   | 30 40 | 2 1 | 3 2
        5Hd         | Hd  | fast    | 30 40 | 3 3 | 3 2
        Art         | Art | solid   | 40    | 2 1 | 4 4
        WWg         | WWg | solid   | 40 80 | 2 1 | 3 4
        CP Lit CWg  | Bd  | solid   | 40 80 | 2 1 | 5 3
    """,
    Edition.V2: """
        El          | El  | mounted | 40 | 300 200 | 4 5
        3Kn 4Kn     | Kn  | mounted | 30 | 300 200 | 3 4
        6Kn         | Kn  | mounted | 60 | 300 200 | 3 4
        HCh         | Kn  | mounted | 40 | 300 200 | 3 4
        Cv          | Cv  | mounted | 30 | 400 200 | 3 3
        6Cv         | Cv  | mounted | 60 | 400 200 | 3 3
        LCh         | Cv  | mounted | 40 | 400 200 | 3 3
        LH LCm      | LH  | mounted | 30 | 500 200 | 2 2
        SCh         | SCh | mounted | 40 | 400 200 | 4 4
        Cm          | Cm  | mounted | 30 | 400 200 | 2 4
        Sp          | Sp  | foot    | 15 | 200 200 | 4 4
        3Sp         | Sp  | foot    | 20 | 200 200 | 4 4
        4Pk         | Pk  | foot    | 15 | 200 200 | 3 4
        4Bd         | Bd  | foot    | 15 | 200 200 | 5 3
        3Bd         | Bd  | foot    | 20 | 200 200 | 5 3
        6Bd         | Bd  | foot | 40 30 | 200 200 | 5 3
        4Ax 3Ax     | Ax  | foot    | 20 | 300 300 | 3 2
        4Bw 4Lb 4Cb | Bw  | foot    | 20 | 200 200 | 2 4
        8Bw 8Lb 8Cb | Bw  | foot    | 40 | 200 200 | 2 4
        3Bw 3Lb 3Cb | Bw  | foot    | 20 | 200 200 | 2 4
        Ps          | Ps  | foot    | 20 | 300 300 | 2 2
        4Wb         | Wb  | foot    | 15 | 200 200 | 3 2
        3Wb         | Wb  | foot    | 20 | 200 200 | 3 2
        5Wb         | Wb  | foot    | 30 | 200 200 | 3 2
        7Hd         | Hd  | foot    | 30 | 200 200 | 3 2
        Art         | Art | foot    | 40 | 200 200 | 4 4
        WWg Lit     | WWg | foot    | 80 | 200 200 | 3 4
    """,
}
_LARGE_DEPTHS_MM = {15: 20, 20: 30, 30: 40, 40: 60, 60: 80, 80: 120}
_RIDERS = (Family.Sp, Family.Pk, Family.Bd, Family.Ax, Family.Bw, Family.Ps, Family.Wb)
_RIDERS_DEPTHS_MM, _RIDERS_MOVE = (40, 60), 3
_CIVILIAN_FACTORS = {Edition.V3: (2, 0), Edition.V2: (1, 1)}
_COMMANDS = ("CP", "Lit", "CWg")
_DOUBLES = ("6Kn", "6Cv", "8Sp", "6Bd", "8Bw", "8Lb", "8Cb")
CIVILIANS = ("camp followers", "denizens")


@dataclass(frozen=True, eq=False)
class Troop:
    """A troop type of one edition. There is one object for each, from `troops`."""

    code: str
    edition: Edition
    family: Family | None  # civilians have none
    order: str
    depths_mm: tuple[int, ...]
    moves: tuple[int, int]
    factors: tuple[int, int]  # against foot, and against mounted

    def __repr__(self) -> str:
        return self.code

    @property
    def letters(self) -> str:
        """`Lb` of `Mtd-4Lb`."""
        return self.code.removeprefix(MOUNTED_INFANTRY).lstrip("0123456789")

    @property
    def mounted(self) -> bool:
        return self.order == MOUNTED

    @property
    def rides(self) -> bool:
        """Whether these are mounted infantry, who fight as foot."""
        return self.code.startswith(MOUNTED_INFANTRY)

    @property
    def double(self) -> bool:
        return self.code.removeprefix(MOUNTED_INFANTRY) in _DOUBLES

    @property
    def command(self) -> bool:
        """Whether it is a general's litter, wagon or post."""
        return self.code in _COMMANDS

    @property
    def shoots(self) -> bool:
        return self.family in (Family.Bw, Family.Art, Family.WWg) and not self.command

    @property
    def wheeled(self) -> bool:
        """Whether it may be in bad going only on a road."""
        return self.family in (Family.Art, Family.WWg)

    @property
    def fights_in_bad_going(self) -> bool:
        return self.family in (Family.Ax, Family.Bw, Family.Wb, Family.Ps)

    def depths(self, scale: Scale) -> tuple[float, ...]:
        """The depths that its base may have, in BW, the usual one first."""
        if scale == Scale.LARGE:
            return tuple(_LARGE_DEPTHS_MM[depth] / scale.base_mm for depth in self.depths_mm)
        return tuple(depth / Scale.SMALL.base_mm for depth in self.depths_mm)  # on any other width, in proportion

    def going_in(self, kind: FeatureKind) -> Going:
        return Going.GOOD if kind in GOOD_FOR_CAMELS and self.code in ("Cm", "LCm") else kind.going


@cache
def troops(edition: Edition) -> dict[str, Troop]:
    """An edition's types, by code."""
    found = [troop for row in _TABLES[edition].strip().splitlines() for troop in _row(row, edition)]
    if edition is Edition.V3:
        found += [_riding(troop) for troop in found if troop.family in _RIDERS and not troop.command]
    return {troop.code: troop for troop in found}


@cache
def civilians(name: str, edition: Edition) -> Troop:
    """Camp followers or denizens, who are no part of the twelve."""
    return Troop(name, edition, None, FOOT, (), (0, 0), _CIVILIAN_FACTORS[edition])


def _row(row: str, edition: Edition) -> list[Troop]:
    codes, (family,), (order,), *numbers = (cell.split() for cell in row.split("|"))
    depths, (good, other), (foot, mounted) = (tuple(map(int, cell)) for cell in numbers)
    return [Troop(code, edition, Family[family], order, depths, (good, other), (foot, mounted)) for code in codes]


def _riding(foot: Troop) -> Troop:
    code = MOUNTED_INFANTRY + foot.code
    return replace(foot, code=code, depths_mm=_RIDERS_DEPTHS_MM, moves=(_RIDERS_MOVE, foot.moves[1]))


#: The codes without their figure counts.
LETTERS = tuple(dict.fromkeys(troop.letters for troop in troops(Edition.V3).values()))
