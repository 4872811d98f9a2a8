"""What each of two elements adds to its die in one round of combat."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import compress
from typing import NamedTuple

from rules.dba.armies.troops import SOLID, Family, Troop
from rules.dba.editions import Edition
from rules.dba.features.kinds import FeatureKind, Going
from rules.dba.side import Place

GARRISON_BONUS = {Place.CAMP: 2, Place.CITY: 4, Place.FORT: 4, Place.BUA: 3}
#: In 3.0 nobody shoots from these: from a gully if he is wholly in it, and from the others if partly.
BARS_SHOOTING = (FeatureKind.RIVER, FeatureKind.MARSH, FeatureKind.GULLY)
MOST_HELPERS = 2  # beside the nearest shooter, or the assaulter whose turn it is
MOST_ASSAULTERS = MOST_HELPERS + 1
_DENIZENS_BONUS = 2
_SECOND_RANK: dict[Family | None, int] = {Family.Pk: 3, Family.Wb: 1}
_BAD_GOING = -2
_BLADES_SHOT_AT = 4
_ARTILLERY_CRAMPED = 2


class Support(StrEnum):
    REAR = "rear support"
    FLANK = "flank support"
    PSILOI = "psiloi behind"


class Fighter(NamedTuple):
    """An element in a fight."""

    troop: Troop
    going: Going = Going.GOOD
    general: bool = False
    rear: bool = False  # one of its own type is directly behind it
    beside: bool = False  # it has a neighbour that gives flank support
    psiloi: bool = False  # 2.2: Ps are behind it, or behind a neighbour of its type
    uphill: bool = False  # or holding a river bank
    overlaps: int = 0  # or the further enemies that shoot at it, or that assault the place that it holds
    charging: bool = False  # 2.2: it moved into contact this bound
    garrison: Place | None = None
    flanked: int = 0  # the enemy fronts on its flanks
    attacked_in_rear: bool = False  # by an enemy's front, or by shooting
    hemmed_in: bool = False  # an enemy front touches its flank or rear without being lined up, so it gives no -1
    in_sand: bool = False  # its going is bad only for dunes or an oasis, which camels count as good
    silent: bool = False  # it cannot shoot back, though its type shoots
    plundering: bool = False  # it is sacking the place that it is in, and the defences do not help it
    faces_away: bool = False  # it is fought on its flank or rear, and has not been able to turn

    @property
    def trapped(self) -> bool:
        """Whether it has an enemy front on its flank or rear, if it is in close combat."""
        return bool(self.flanked) or self.attacked_in_rear or self.hemmed_in

    @property
    def is_attacked_on_two_edges(self) -> bool:
        if self.faces_away:
            return self.flanked > 1 or (self.flanked > 0 and self.attacked_in_rear)
        return self.trapped

    @property
    def untrapped(self) -> "Fighter":
        return self._replace(flanked=0, attacked_in_rear=False, hemmed_in=False)

    @property
    def supports(self) -> list[Support]:
        """What its friends offer. Whether that counts depends on the enemy and the going."""
        return list(compress(Support, (self.rear, self.beside, self.psiloi)))


class Modifier(NamedTuple):
    value: int
    why: str


def shoots_back(shooter: Fighter, target: Fighter) -> bool:
    """It is the shooter's bound, and out of its own bound artillery answers only artillery."""
    must_wait = target.troop.family is Family.Art and shooter.troop.family is not Family.Art
    return target.troop.shoots and not target.silent and not (must_wait and target.troop.edition is Edition.V3)


def takes_psiloi_support(troop: Troop) -> bool:
    return troop.edition is Edition.V2 and troop.family in (Family.Sp, Family.Bd, Family.Ax)


def rear_support(troop: Troop, enemy: Troop) -> int:
    """What a second rank of its own type adds in good going."""
    if troop.edition is Edition.V2:
        if troop.family is Family.Sp and enemy.family in (Family.Kn, Family.Sp):
            return 1
        is_useless = enemy.family in (Family.Cv, Family.LH, Family.SCh, Family.Bw, Family.Ps)
    else:
        stops_a_charge = troop.family is Family.Pk and enemy.family in (Family.Kn, Family.El, Family.SCh)
        if troop.family is Family.LH or stops_a_charge:
            return 1
        is_useless = enemy.mounted or enemy.family is Family.Ps
    return 0 if is_useless else _SECOND_RANK.get(troop.family, 0)


def supports_that_count(own: Fighter, enemy: Fighter) -> dict[Support, int]:
    """What an element's friends add in close combat."""
    troop, foe, found = own.troop, enemy.troop, {}
    if not _fights_in_formation(own, enemy):
        return {}
    if own.rear and (bonus := rear_support(troop, foe)):
        found[Support.REAR] = bonus
    if troop.edition is Edition.V3:
        if own.beside and not foe.mounted and troop.order == SOLID and troop.family in (Family.Sp, Family.Bw):
            found[Support.FLANK] = 1
    elif own.psiloi and not found and takes_psiloi_support(troop) and (foe.mounted or foe.family is Family.Wb):
        found[Support.PSILOI] = 1
    return found


def modifiers(own: Fighter, enemy: Fighter, shooting: bool = False, shot_at: bool = False) -> Iterator[Modifier]:
    """The combat factor, and then all that is added to it. With neither flag the fight is close combat."""
    troop, close = own.troop, not (shooting or shot_at)
    yield _factor(own, enemy, close, shot_at)
    if close:
        is_double = troop.double and troop.edition is Edition.V3
        if is_double and not enemy.troop.mounted and _fights_in_formation(own, enemy):
            yield Modifier(1, "double element")
        yield from (Modifier(bonus, support) for support, bonus in supports_that_count(own, enemy).items())
    if close or shot_at:
        if own.general:
            yield Modifier(1, "general")
        yield from _defences(own)
        yield from _outnumbered(own, enemy, close)
    if close and own.uphill:
        yield Modifier(1, "uphill or on a river bank")
    rides_into_it = troop.edition is Edition.V2 and troop.mounted and enemy.going is Going.BAD
    if close and (own.going is Going.BAD or rides_into_it) and not troop.fights_in_bad_going:
        yield Modifier(_BAD_GOING, "bad going")


def fight_modifiers(first: Fighter, second: Fighter, shooting: bool) -> tuple[list[Modifier], list[Modifier]]:
    """Both sides' modifiers. If `shooting`, the first shoots at the second, which shoots back if it can."""
    answered = shooting and shoots_back(first, second)
    return list(modifiers(first, second, shooting, answered)), list(modifiers(second, first, answered, shooting))


def _factor(own: Fighter, enemy: Fighter, close: bool, shot_at: bool) -> Modifier:
    troop, latest = own.troop, own.troop.edition is Edition.V3
    against_foot, against_mounted = troop.factors
    if troop.family is Family.Art and (own.garrison in (Place.CITY, Place.FORT) if latest else close):
        return Modifier(_ARTILLERY_CRAMPED, f"in a {own.garrison}" if latest else "in close combat")
    if latest and shot_at and troop.family is Family.Bd:
        return Modifier(_BLADES_SHOT_AT, "when shot at")
    if latest and close and (own.garrison or enemy.garrison):
        return Modifier(against_foot, "in an assault, as against foot")
    if enemy.troop.mounted:
        return Modifier(against_mounted, "against mounted")
    return Modifier(against_foot, "against foot")


def _defences(own: Fighter) -> Iterator[Modifier]:
    if not own.garrison or own.plundering or (own.garrison is Place.CAMP and own.troop.mounted):
        return
    if own.garrison is Place.CITY and own.troop.family is None:
        yield Modifier(_DENIZENS_BONUS, "defending their city")
    else:
        yield Modifier(GARRISON_BONUS[own.garrison], f"defending a {own.garrison.noun}")


def _outnumbered(own: Fighter, enemy: Fighter, close: bool) -> Iterator[Modifier]:
    if own.garrison or not close:
        if helpers := min(own.overlaps + own.flanked, MOST_HELPERS):
            yield Modifier(-helpers, "more enemies assault it" if close else "more enemies shoot at it")
        return
    if own.overlaps and not (enemy.garrison and own.troop.edition is Edition.V3):
        yield Modifier(-own.overlaps, "overlapped")
    if own.flanked:
        yield Modifier(-own.flanked, "attacked in the flank" if own.flanked == 1 else "attacked in both flanks")
    if own.attacked_in_rear:
        yield Modifier(-1, "attacked in the rear")


def _fights_in_formation(own: Fighter, enemy: Fighter) -> bool:
    return own.going is Going.GOOD and not (own.garrison or enemy.garrison or own.faces_away)
