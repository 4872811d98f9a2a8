"""What becomes of two elements after one round of combat, for every fall of the dice."""

from collections import Counter
from enum import Enum, auto
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from rules.dba.armies.troops import FAST, SOLID, Family, Troop
from rules.dba.combat.factors import Fighter, fight_modifiers
from rules.dba.editions import Edition
from rules.dba.features.kinds import Going

ROLLS = list(product(range(1, 7), repeat=2))

# Who destroys a loser that is beaten but not doubled. A star means only if the loser is in good going.
_QUICK_KILLS = {
    Edition.V3: {
        Family.El: "Ps Ax LH",
        Family.Kn: "El SCh Cm LH",
        Family.Cm: "SCh",
        Family.Sp: "Kn* SCh* Wb",
        Family.Pk: "Kn* SCh* Wb",
        Family.Bd: "Kn* SCh* Wb",
        Family.Ax: "Kn*",
        Family.Wb: "Kn* SCh*",
        Family.Bw: "El Kn Cv LH SCh Cm",
        Family.Ps: "Kn* Cv* Cm*",
        Family.Hd: "Kn* El* Wb",
        Family.WWg: "El",
    }
}
_QUICK_KILLS[Edition.V2] = _QUICK_KILLS[Edition.V3] | {
    Family.Kn: "El SCh LH",
    Family.Cm: "",
    Family.Sp: "Kn* SCh* LH* El* Wb",
    Family.Pk: "Kn* SCh* LH* El* Wb",
    Family.Wb: "Kn* SCh* El*",
    Family.Hd: "Kn* El* SCh* Wb",
}
_DIES_IN_BAD_GOING = {Edition.V3: Family.Cm, Edition.V2: Family.Kn}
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
    """Of the 36 rolls, those that bring each of the `CombatResults`."""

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
    idle = losses[0].tied if all(fate.tied is CombatResult.STANDS for fate in fates) else 0
    for fate, lost in zip(fates, losses, strict=True):
        cases = (fate.beaten, lost.beaten), (fate.doubled, lost.doubled)
        idle += sum(rolls for result, rolls in cases if result is CombatResult.STANDS)
    return idle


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
    if troop.family is Family.SCh and not shooting:
        return CombatResult.DESTROYED
    if troop.edition is Edition.V2:
        return CombatResult.STANDS
    fights_mounted = troop.mounted and not shooting
    is_shock = fights_mounted and troop.family in (Family.Kn, Family.Cm)
    if is_shock and (foe.family is Family.Bd or foe.letters in ("Lb", "Cb")):
        return CombatResult.DESTROYED
    gives_way = (fights_mounted or troop.order == FAST) and foe.order == SOLID
    return CombatResult.RECOILS if gives_way or (troop.code, foe.code) == ("4Kn", "3Kn") else CombatResult.STANDS


def _beaten(own: Fighter, enemy: Fighter, shooting: bool) -> CombatResult:
    troop = own.troop
    if _shot_to_pieces(troop, enemy.troop) if shooting else _quick_killed(own, enemy.troop):
        return CombatResult.DESTROYED
    if _routed(own, enemy.troop, shooting):
        return CombatResult.FLEES
    holds = troop.family is Family.WWg or troop.command or (troop.family is Family.Hd and not shooting)
    return CombatResult.STANDS if holds else CombatResult.RECOILS


def _doubled(own: Fighter, enemy: Troop, shooting: bool) -> CombatResult:
    match own.troop.family:
        case Family.Cv:
            flees = not shooting and _among(enemy, _CAVALRY_OUTRUN, own.going)
        case Family.LH:
            is_shelled = shooting and enemy.family is Family.Art
            is_caught = is_shelled or enemy.mounted or enemy.family in (Family.Bw, Family.Ps)
            flees = own.going is not Going.BAD and not is_caught
        case Family.Ps if enemy.family in (Family.El, Family.SCh):
            return CombatResult.RECOILS
        case Family.Ps:
            flees = shooting or not _among(enemy, _PSILOI_DOUBLED, own.going)
        case _:
            flees = False
    return CombatResult.FLEES if flees else CombatResult.DESTROYED


def _shot_to_pieces(troop: Troop, shooter: Troop) -> bool:
    if troop.family in (Family.El, Family.WWg):
        return shooter.family is Family.Art
    return troop.edition is Edition.V2 and troop.family in (Family.Hd, Family.SCh)


def _quick_killed(own: Fighter, enemy: Troop) -> bool:
    family, edition = own.troop.family, own.troop.edition
    is_bogged_down = family is _DIES_IN_BAD_GOING[edition] and own.going is Going.BAD
    if not family or family in (Family.SCh, Family.Art) or is_bogged_down:
        return True
    if (family, edition, enemy.family) == (Family.Kn, Edition.V2, Family.Bw):
        return own.charging
    if own.troop.command and family is Family.Bd:
        return False
    return _among(enemy, _QUICK_KILLS[edition].get(family, ""), own.going)


def _routed(own: Fighter, enemy: Troop, shooting: bool) -> bool:
    """Whether a loser that is neither doubled nor destroyed flees."""
    family = own.troop.family
    if family is Family.Cm and own.troop.edition is Edition.V3:
        return enemy.family is Family.El
    if family in (Family.Cv, Family.LH, Family.Cm):
        is_shelled = family is Family.LH and shooting and enemy.family is Family.Art
        return is_shelled or enemy.family is Family.SCh or own.going is Going.BAD
    return family is Family.SCh


def _among(enemy: Troop, types: str, going: Going) -> bool:
    return enemy.family in types.split() or (going is Going.GOOD and f"{enemy.family}*" in types.split())
