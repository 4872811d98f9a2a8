"""What each of two elements adds to its die in one round of combat."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.dba.armies.troops import SOLID, Troop
from rules.dba.editions import Edition
from rules.dba.features.kinds import Going

GARRISON_BONUS = {"camp": 2, "city": 4, "fort": 4, "bua": 3}
_BAD_GOING = -2
_BLADES_SHOT_AT = 4
_ARTILLERY_CRAMPED = 2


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
