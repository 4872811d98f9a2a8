"""What becomes of two elements after one round of combat, for every fall of the dice."""

from collections import Counter
from enum import Enum, auto
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from rules.dba.armies.troops import FAST, SOLID, Troop
from rules.dba.combat.factors import Fighter, fight_modifiers
from rules.dba.editions import Edition
from rules.dba.features.kinds import Going

ROLLS = list(product(range(1, 7), repeat=2))

# Who destroys a loser that is beaten but not doubled. A star means only if the loser is in good going.
_QUICK_KILLS = {
    Edition.V3: {
        "El": "Ps Ax LH",
        "Kn": "El SCh Cm LH",
        "Cm": "SCh",
        "Sp": "Kn* SCh* Wb",
        "Pk": "Kn* SCh* Wb",
        "Bd": "Kn* SCh* Wb",
        "Ax": "Kn*",
        "Wb": "Kn* SCh*",
        "Bw": "El Kn Cv LH SCh Cm",
        "Ps": "Kn* Cv* Cm*",
        "Hd": "Kn* El* Wb",
        "WWg": "El",
    }
}
_QUICK_KILLS[Edition.V2] = _QUICK_KILLS[Edition.V3] | {
    "Kn": "El SCh LH",
    "Cm": "",
    "Sp": "Kn* SCh* LH* El* Wb",
    "Pk": "Kn* SCh* LH* El* Wb",
    "Wb": "Kn* SCh* El*",
    "Hd": "Kn* El* SCh* Wb",
}
_DIES_IN_BAD_GOING = {Edition.V3: "Cm", Edition.V2: "Kn"}
# In close combat: those who destroy psiloi that they double, and those from whom doubled cavalry flee.
_PSILOI_DOUBLED = "Ax Bw Ps Kn* Cv* Cm* LH*"
_CAVALRY_OUTRUN = "Pk* Sp* Hd* Art"


class CombatResult(Enum):
    STANDS = auto()
    RECOILS = auto()
    FLEES = auto()
    DESTROYED = auto()


class CombatResults(NamedTuple):
    """What becomes of an element whose total equals the enemy's, is less than it, or is half of it or less."""

    tied: CombatResult = CombatResult.STANDS
    beaten: CombatResult = CombatResult.STANDS
    doubled: CombatResult = CombatResult.STANDS


class Losses(NamedTuple):
    """Of the 36 rolls, those that bring each of the `Outcomes`."""

    tied: int
    beaten: int
    doubled: int


class Chances(NamedTuple):
    """Of the 36 rolls, those in which one element is destroyed, flees or recoils."""

    destroyed: int
    flees: int
    recoils: int


@lru_cache(50_000)
def chances(first: Fighter, second: Fighter, shooting: bool = False) -> tuple[Chances, Chances]:
    """If `shooting`, the first shoots at the second."""
    ours, theirs = map(_chances, outcomes(first, second, shooting), _losses(first, second, shooting))
    return ours, theirs


def idle_rolls(first: Fighter, second: Fighter, shooting: bool = False) -> int:
    """The rolls that leave both where they are."""
    fates, losses = outcomes(first, second, shooting), _losses(first, second, shooting)
    ties = losses[0].tied * all(fate.tied is CombatResult.STANDS for fate in fates)
    return ties + sum(
        lost.beaten * (fate.beaten is CombatResult.STANDS) + lost.doubled * (fate.doubled is CombatResult.STANDS)
        for fate, lost in zip(fates, losses, strict=True)
    )


def outcomes(first: Fighter, second: Fighter, shooting: bool = False) -> tuple[CombatResults, CombatResults]:
    """A shooter comes to no harm unless its target shoots back."""
    ours, theirs = (
        CombatResults(_tied(own, enemy, shooting), _beaten(own, enemy, shooting), _doubled(own, enemy.troop, shooting))
        for own, enemy in ((first, second), (second, first))
    )
    return CombatResults() if shooting and not second.troop.shoots else ours, theirs


def _losses(first: Fighter, second: Fighter, shooting: bool) -> tuple[Losses, Losses]:
    ours, theirs = (sum(one.value for one in side) for side in fight_modifiers(first, second, shooting))
    return _losing_rolls(ours, theirs), _losing_rolls(theirs, ours)


@cache
def _losing_rolls(factor: int, enemy_factor: int) -> Losses:
    totals = [(factor + own, enemy_factor + theirs) for own, theirs in ROLLS]
    lost = [2 * own <= theirs for own, theirs in totals if own < theirs]
    return Losses(sum(own == theirs for own, theirs in totals), lost.count(False), lost.count(True))


def _chances(fates: CombatResults, losses: Losses) -> Chances:
    rolls: Counter[CombatResult] = Counter()
    for fate, number in zip(fates, losses, strict=True):
        rolls[fate] += number
    return Chances(rolls[CombatResult.DESTROYED], rolls[CombatResult.FLEES], rolls[CombatResult.RECOILS])


def _tied(own: Fighter, enemy: Fighter, shooting: bool) -> CombatResult:
    troop, foe = own.troop, enemy.troop
    if own.garrison or enemy.garrison:
        return CombatResult.STANDS
    if troop.family == "SCh" and not shooting:
        return CombatResult.DESTROYED
    if troop.edition is Edition.V2:
        return CombatResult.STANDS
    fights_mounted = troop.mounted and not shooting
    if fights_mounted and troop.family in ("Kn", "Cm") and (foe.family == "Bd" or foe.letters in ("Lb", "Cb")):
        return CombatResult.DESTROYED
    gives_way = (fights_mounted or troop.order == FAST) and foe.order == SOLID
    return CombatResult.RECOILS if gives_way or (troop.code, foe.code) == ("4Kn", "3Kn") else CombatResult.STANDS


def _beaten(own: Fighter, enemy: Fighter, shooting: bool) -> CombatResult:
    troop = own.troop
    if _shot_to_pieces(troop, enemy.troop) if shooting else _quick_killed(own, enemy.troop):
        return CombatResult.DESTROYED
    if _routed(own, enemy.troop, shooting):
        return CombatResult.FLEES
    holds = troop.family == "WWg" or troop.command or (troop.family == "Hd" and not shooting)
    return CombatResult.STANDS if holds else CombatResult.RECOILS


def _doubled(own: Fighter, enemy: Troop, shooting: bool) -> CombatResult:
    match own.troop.family:
        case "Cv":
            flees = not shooting and _among(enemy, _CAVALRY_OUTRUN, own.going)
        case "LH":
            is_caught = enemy.mounted or enemy.family in ("Bw", "Ps") or (shooting and enemy.family == "Art")
            flees = own.going is not Going.BAD and not is_caught
        case "Ps" if enemy.family in ("El", "SCh"):
            return CombatResult.RECOILS
        case "Ps":
            flees = shooting or not _among(enemy, _PSILOI_DOUBLED, own.going)
        case _:
            flees = False
    return CombatResult.FLEES if flees else CombatResult.DESTROYED


def _shot_to_pieces(troop: Troop, shooter: Troop) -> bool:
    if troop.family in ("El", "WWg"):
        return shooter.family == "Art"
    return troop.edition is Edition.V2 and troop.family in ("Hd", "SCh")


def _quick_killed(own: Fighter, enemy: Troop) -> bool:
    family, edition = own.troop.family, own.troop.edition
    if family in ("SCh", "Art", "civilians") or (family == _DIES_IN_BAD_GOING[edition] and own.going is Going.BAD):
        return True
    if (family, edition, enemy.family) == ("Kn", Edition.V2, "Bw"):
        return own.charging
    if own.troop.command and family == "Bd":
        return False
    return _among(enemy, _QUICK_KILLS[edition].get(family, ""), own.going)


def _routed(own: Fighter, enemy: Troop, shooting: bool) -> bool:
    """Whether a loser that is neither doubled nor destroyed flees."""
    family = own.troop.family
    if family == "Cm" and own.troop.edition is Edition.V3:
        return enemy.family == "El"
    if family in ("Cv", "LH", "Cm"):
        is_shelled = family == "LH" and shooting and enemy.family == "Art"
        return is_shelled or enemy.family == "SCh" or own.going is Going.BAD
    return family == "SCh"


def _among(enemy: Troop, types: str, going: Going) -> bool:
    return enemy.family in types.split() or (going is Going.GOOD and f"{enemy.family}*" in types.split())
