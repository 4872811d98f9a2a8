"""The kinds into which the score sorts troops."""

from enum import IntEnum, auto

from rules.dba.armies.troops import Family, Troop


class Arm(IntEnum):
    """Troops that like to stand together."""

    HEAVY_FOOT = auto()
    LIGHT_FOOT = auto()
    MOUNTED = auto()


def arm_of(troop: Troop) -> Arm:
    if troop.mounted:
        return Arm.MOUNTED
    return Arm.LIGHT_FOOT if troop.family in (Family.Ax, Family.Ps) else Arm.HEAVY_FOOT


def is_skirmisher(troop: Troop) -> bool:
    return troop.family in (Family.Ps, Family.LH)


def is_mobile(troop: Troop) -> bool:
    """Whether it can get to where a reserve is needed."""
    return troop.rides or (troop.mounted and troop.family not in (Family.El, Family.SCh))


def is_slowed(troop: Troop) -> bool:
    """Whether rough and bad going shorten its move."""
    return troop.moves[1] < troop.moves[0]


def is_at_home_in_bad_going(troop: Troop) -> bool:
    return troop.fights_in_bad_going and not is_slowed(troop)
