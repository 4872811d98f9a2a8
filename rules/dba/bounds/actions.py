"""All that a player can do. Elements are given by their ids, and dice as they fell."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.dba.armies.troops import Troop
from rules.dba.combat.dice import Dice
from rules.dba.moves.move import Move
from rules.dba.record import Progress
from rules.dba.side import Place


@dataclass(frozen=True, slots=True)
class RollPips:
    die: int


@dataclass(frozen=True, slots=True)
class RollRiver:
    die: int


@dataclass(frozen=True, slots=True)
class EndMoves:
    """Those met in flank or rear turn to face, and shooting begins."""


@dataclass(frozen=True, slots=True)
class ChooseTarget:
    """Choose a target other than the usual one. With none, the shooter holds its fire."""

    shooter: int
    target: int | None


@dataclass(frozen=True, slots=True)
class Shoot:
    """With `long_recoil`, mounted troops that recoil go 1 BW, and otherwise their depth if that is less."""

    shooter: int
    target: int
    dice: Dice
    long_recoil: bool = False


@dataclass(frozen=True, slots=True)
class Combat:
    """`first` is the mover's element, and has the first die."""

    first: int
    second: int
    dice: Dice
    long_recoil: bool = False


@dataclass(frozen=True, slots=True)
class EndBound:
    """Victory is tested, and the other side's bound begins."""


class FreePlace(NamedTuple):
    """Where an element is put: in a `place`, or `to` an x, a y and a facing. It may also change its type."""

    element: int
    to: tuple[float, float, float] | None = None
    place: Place | None = None
    troop: Troop | None = None


@dataclass(frozen=True, slots=True)
class PlaceFreely:
    """Copy a position from a real table. No rule applies, and only what cannot be is refused."""

    spots: tuple[FreePlace, ...]


@dataclass(frozen=True, slots=True)
class SetProgress:
    """Copy the bound, the PIPs and the rest from a real table."""

    progress: Progress


Action = RollPips | RollRiver | Move | EndMoves | ChooseTarget | Shoot | Combat | EndBound | PlaceFreely | SetProgress
