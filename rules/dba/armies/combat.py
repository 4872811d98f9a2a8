"""One round of combat between two elements, for every fall of the dice."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from rules.dba.armies.troops import SOLID, Troop
from rules.dba.editions import Edition
from rules.dba.kinds import Going

ROLLS = list(product(range(1, 7), repeat=2))
GARRISON_BONUS = {"camp": 2, "city": 4, "fort": 4, "bua": 3}
_BAD_GOING = -2
_BLADES_SHOT_AT = 4
_ARTILLERY_CRAMPED = 2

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
_PSILOI_DOUBLED = "Ax Bw Ps Kn* Cv* Cm* LH*"


class Fighter(NamedTuple):
    """An element in a fight."""

    troop: Troop
    going: Going = Going.GOOD
    general: bool = False
    rear: bool = False  # one of its own type is directly behind it
    beside: bool = False  # it has a neighbour that gives flank support
    psiloi: bool = False  # 2.2: Ps are behind it, or behind a neighbour of its type
    uphill: bool = False  # or holding a river bank
    overlaps: int = 0
    charging: bool = False  # 2.2: it moved into contact this bound
    garrison: str = ""  # camp, city, fort or bua


class Modifier(NamedTuple):
    value: int
    why: str


class Losses(NamedTuple):
    """Of the 36 rolls, those in which a total equals the enemy's, is less than it, or is half of it or less."""

    tied: int
    beaten: int
    doubled: int


class Chances(NamedTuple):
    """Of the 36 rolls, those in which one element is destroyed, flees or recoils."""

    destroyed: int
    flees: int
    recoils: int


def gives_flank_support(neighbour: Troop, troop: Troop) -> bool:
    if troop.edition is Edition.V2 or not troop.order == neighbour.order == SOLID:
        return False
    return neighbour.family in {"Sp": ("Sp", "Bd"), "Bw": ("Bd",)}.get(troop.family, ())


def takes_psiloi_support(troop: Troop) -> bool:
    return troop.edition is Edition.V2 and troop.family in ("Sp", "Bd", "Ax")


def rear_support(troop: Troop, enemy: Troop) -> int:
    """What a second rank of its own type adds in good going."""
    if troop.edition is Edition.V2:
        if troop.family == "Sp":
            return int(enemy.family in ("Kn", "Sp"))
        return {"Pk": 3, "Wb": 1}.get(troop.family, 0) * (enemy.family not in ("Cv", "LH", "SCh", "Bw", "Ps"))
    if troop.family == "LH" or (troop.family == "Pk" and enemy.family in ("Kn", "El", "SCh")):
        return 1
    return {"Pk": 3, "Wb": 1}.get(troop.family, 0) * (not enemy.mounted and enemy.family != "Ps")


def modifiers(own: Fighter, enemy: Fighter, shooting: bool = False, shot_at: bool = False) -> list[Modifier]:
    """The combat factor, and then all that is added to it. With neither flag the fight is close combat."""
    close = not (shooting or shot_at)
    found = [_factor(own, enemy, close, shot_at)]
    if close and own.going is Going.GOOD and not (own.garrison or enemy.garrison):
        found += _support(own, enemy.troop)
    if close or shot_at:
        found += [Modifier(int(own.general), "general")]
        if own.garrison and (own.garrison != "camp" or not own.troop.mounted):
            found += [Modifier(GARRISON_BONUS[own.garrison], f"defending a {own.garrison.replace('bua', 'BUA')}")]
        found += [Modifier(-own.overlaps, "overlapped or flanked" if close else "more enemies shoot at it")]
    if close:
        found += [Modifier(int(own.uphill), "uphill or on a river bank")]
        mired = own.going is Going.BAD or (
            own.troop.edition is Edition.V2 and own.troop.mounted and enemy.going is Going.BAD
        )
        found += [Modifier(_BAD_GOING * (mired and not own.troop.fights_in_bad_going), "bad going")]
    return found[:1] + [modifier for modifier in found[1:] if modifier.value]


def fight_modifiers(first: Fighter, second: Fighter, shooting: bool) -> tuple[list[Modifier], list[Modifier]]:
    """Both sides' modifiers. If `shooting`, the first shoots at the second, which shoots back if it can."""
    answered = shooting and second.troop.shoots
    return modifiers(first, second, shooting, answered), modifiers(second, first, answered, shooting)


@lru_cache(50_000)
def chances(first: Fighter, second: Fighter, shooting: bool = False) -> tuple[Chances, Chances]:
    ours, theirs = (sum(one.value for one in side) for side in fight_modifiers(first, second, shooting))
    is_safe = shooting and not second.troop.shoots
    own = Chances(0, 0, 0) if is_safe else _fate(first, second, losing_rolls(ours, theirs), shooting)
    return own, _fate(second, first, losing_rolls(theirs, ours), shooting)


def idle_rolls(first: Fighter, second: Fighter, shooting: bool = False) -> int:
    """The rolls that leave both where they are. A tie may destroy both."""
    ours, theirs = (sum(one.value for one in side) for side in fight_modifiers(first, second, shooting))
    both_die = not shooting and dies_on_a_tie(first.troop, second.troop) and dies_on_a_tie(second.troop, first.troop)
    return len(ROLLS) - sum(map(sum, chances(first, second, shooting))) + losing_rolls(ours, theirs).tied * both_die


@cache
def losing_rolls(factor: int, enemy_factor: int) -> Losses:
    totals = [(factor + own, enemy_factor + theirs) for own, theirs in ROLLS]
    lost = [2 * own <= theirs for own, theirs in totals if own < theirs]
    return Losses(sum(own == theirs for own, theirs in totals), lost.count(False), lost.count(True))


def _fate(own: Fighter, enemy: Fighter, rolls: Losses, shooting: bool) -> Chances:
    tied = rolls.tied * (not shooting and dies_on_a_tie(own.troop, enemy.troop))
    killed = rolls.beaten * quick_killed(own, enemy, shooting)
    fled = rolls.doubled * flees_when_doubled(own, enemy.troop)
    return Chances(tied + killed + rolls.doubled - fled, fled, rolls.beaten - killed)


def dies_on_a_tie(troop: Troop, enemy: Troop) -> bool:
    deadly = enemy.family == "Bd" or enemy.letters in ("Lb", "Cb")
    return troop.family == "SCh" or (troop.edition is Edition.V3 and troop.family in ("Kn", "Cm") and deadly)


def flees_when_doubled(own: Fighter, enemy: Troop) -> bool:
    match own.troop.family:
        case "Cv":
            return own.going is Going.GOOD and enemy.family in ("Pk", "Sp", "Hd")
        case "LH":
            return own.going is not Going.BAD and not enemy.mounted and enemy.family not in ("Bw", "Ps")
        case "Ps":
            return not _among(enemy, _PSILOI_DOUBLED, own.going)
    return False


def quick_killed(own: Fighter, enemy: Fighter, shooting: bool = False) -> bool:
    """Whether any loss destroys `own`."""
    family, edition = own.troop.family, own.troop.edition
    if family == "SCh":
        return True
    if shooting:
        return (family in ("El", "WWg") and enemy.troop.family == "Art") or (family, edition) == ("Hd", Edition.V2)
    if family in ("Art", "civilians") or (family == _DIES_IN_BAD_GOING[edition] and own.going is Going.BAD):
        return True
    if (family, edition, enemy.troop.family) == ("Kn", Edition.V2, "Bw"):
        return own.charging
    if own.troop.command and family == "Bd":
        return False
    return _among(enemy.troop, _QUICK_KILLS[edition].get(family, ""), own.going)


def _among(enemy: Troop, killers: str, going: Going) -> bool:
    return enemy.family in killers.split() or (going is Going.GOOD and f"{enemy.family}*" in killers.split())


def _factor(own: Fighter, enemy: Fighter, close: bool, shot_at: bool) -> Modifier:
    troop, latest = own.troop, own.troop.edition is Edition.V3
    if troop.family == "Art" and (own.garrison in ("city", "fort") if latest else close):
        return Modifier(_ARTILLERY_CRAMPED, f"in a {own.garrison}" if latest else "in close combat")
    if latest and shot_at and troop.family == "Bd":
        return Modifier(_BLADES_SHOT_AT, "when shot at")
    if latest and close and (own.garrison or enemy.garrison):
        return Modifier(troop.factors[0], "in an assault, as against foot")
    return Modifier(troop.factors[enemy.troop.mounted], "against mounted" if enemy.troop.mounted else "against foot")


def _support(own: Fighter, enemy: Troop) -> Iterator[Modifier]:
    troop = own.troop
    rear = rear_support(troop, enemy) * own.rear
    yield Modifier(rear, "rear support")
    if troop.edition is Edition.V3 and not enemy.mounted:
        yield Modifier(int(troop.double), "double element")
        yield Modifier(int(own.beside and troop.order == SOLID and troop.family in ("Sp", "Bw")), "flank support")
    elif own.psiloi and not rear and takes_psiloi_support(troop):
        yield Modifier(int(enemy.mounted or enemy.family == "Wb"), "psiloi behind")
