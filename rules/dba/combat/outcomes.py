"""The table of results: what becomes of an element that ties, is beaten or is doubled."""

from enum import Enum, auto
from typing import NamedTuple

from rules.dba.armies.troops import FAST, SOLID, Family, Troop
from rules.dba.combat.factors import Fighter, shoots_back
from rules.dba.editions import Edition
from rules.dba.features.kinds import FeatureKind, Going
from rules.dba.side import Place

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


def outcomes(first: Fighter, second: Fighter, shooting: bool = False) -> tuple[CombatResults, CombatResults]:
    """A shooter comes to no harm unless its target shoots back."""
    is_safe = shooting and not shoots_back(first, second)
    return CombatResults() if is_safe else _results(first, second, shooting), _results(second, first, shooting)


def is_doubtful(own: Fighter, enemy: Fighter, shooting: bool) -> bool:
    """Whether the result for `own`, beaten but not doubled, rests on second-hand sources or none."""
    troop = own.troop
    if own.garrison or (enemy.garrison and not shooting):
        return True
    is_shot_artillery = shooting and troop.family is Family.Art
    return is_shot_artillery or troop.family is enemy.troop.family is Family.El or _is_caught_riding(own)


def _results(own: Fighter, enemy: Fighter, shooting: bool) -> CombatResults:
    if own.garrison:
        return _garrison_results(own, enemy, shooting)
    results = CombatResults(
        _tied(own, enemy, shooting), _beaten(own, enemy, shooting), _doubled(own, enemy.troop, shooting)
    )
    if shooting:
        return results
    if enemy.garrison and own.troop.edition is Edition.V3:
        dies_at_the_gate = own.troop.family is Family.El and enemy.garrison is not Place.CAMP
        results = results._replace(beaten=CombatResult.DESTROYED if dies_at_the_gate else CombatResult.RECOILS)
    return _with_nowhere_to_go(results) if own.trapped else results


def _garrison_results(own: Fighter, enemy: Fighter, shooting: bool) -> CombatResults:
    if own.troop.edition is Edition.V3:
        return CombatResults(CombatResult.STANDS, CombatResult.DESTROYED, CombatResult.DESTROYED)
    beaten, doubled = _beaten(own, enemy, shooting), _doubled(own, enemy.troop, shooting)
    return _with_nowhere_to_go(CombatResults(CombatResult.STANDS, beaten, doubled))


def _with_nowhere_to_go(results: CombatResults) -> CombatResults:
    return CombatResults(*(result if result is CombatResult.STANDS else CombatResult.DESTROYED for result in results))


def _tied(own: Fighter, enemy: Fighter, shooting: bool) -> CombatResult:
    troop, foe = own.troop, enemy.troop
    if enemy.garrison:
        return CombatResult.STANDS
    if troop.family is Family.SCh and not shooting:
        return CombatResult.DESTROYED
    if troop.edition is Edition.V2:
        return CombatResult.STANDS
    if troop.command and own.is_attacked_on_two_edges and not shooting:
        return CombatResult.DESTROYED
    fights_mounted = troop.mounted and not shooting
    is_shock = fights_mounted and troop.family in (Family.Kn, Family.Cm)
    if is_shock and (foe.family is Family.Bd or foe.letters in ("Lb", "Cb")):
        return CombatResult.DESTROYED
    is_fast = troop.order == FAST or troop.family is None
    gives_way = (fights_mounted or is_fast) and foe.order == SOLID
    return CombatResult.RECOILS if gives_way or (troop.code, foe.code) == ("4Kn", "3Kn") else CombatResult.STANDS


def _beaten(own: Fighter, enemy: Fighter, shooting: bool) -> CombatResult:
    troop = own.troop
    if _shot_to_pieces(own, enemy.troop) if shooting else _quick_killed(own, enemy.troop):
        return CombatResult.DESTROYED
    if _is_caught_riding(own):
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
            flees = shooting or not _among(enemy, _PSILOI_DOUBLED, _going_for_a_kill(own, enemy))
        case _:
            flees = False
    return CombatResult.FLEES if flees else CombatResult.DESTROYED


def _is_caught_riding(own: Fighter) -> bool:
    return own.troop.rides and own.going is Going.BAD


def _going_for_a_kill(own: Fighter, enemy: Troop) -> Going:
    """Camels ride down psiloi in dunes and oases, which they count as good going."""
    is_hunted = own.troop.family is Family.Ps and own.in_sand and own.troop.edition is Edition.V3
    return enemy.going_in(FeatureKind.DUNES) if is_hunted else own.going


def _shot_to_pieces(own: Fighter, shooter: Troop) -> bool:
    troop = own.troop
    if troop.family in (Family.El, Family.WWg):
        return shooter.family is Family.Art
    if troop.edition is Edition.V2:
        return troop.family in (Family.Hd, Family.SCh)
    if troop.family is Family.SCh:
        return own.attacked_in_rear
    return troop.family is None or (troop.family is Family.Cm and own.going is Going.BAD)


def _quick_killed(own: Fighter, enemy: Troop) -> bool:
    family, edition = own.troop.family, own.troop.edition
    is_bogged_down = family is _DIES_IN_BAD_GOING[edition] and own.going is Going.BAD
    if not family or family in (Family.SCh, Family.Art) or is_bogged_down:
        return True
    if (family, edition, enemy.family) == (Family.Kn, Edition.V2, Family.Bw):
        return own.charging
    if own.troop.command and family is Family.Bd:
        return False
    return _among(enemy, _QUICK_KILLS[edition].get(family, ""), _going_for_a_kill(own, enemy))


def _routed(own: Fighter, enemy: Troop, shooting: bool) -> bool:
    """Whether a loser that is neither doubled nor destroyed flees."""
    family = own.troop.family
    if family in (Family.Cm, Family.El) and own.troop.edition is Edition.V3:
        return enemy.family is Family.El
    if family in (Family.Cv, Family.LH, Family.Cm):
        is_shelled = family is Family.LH and shooting and enemy.family is Family.Art
        return is_shelled or enemy.family is Family.SCh or own.going is Going.BAD
    return family is Family.SCh


def _among(enemy: Troop, types: str, going: Going) -> bool:
    return enemy.family in types.split() or (going is Going.GOOD and f"{enemy.family}*" in types.split())
