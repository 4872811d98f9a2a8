"""What each thing is worth in the score. A certain kill is 100 points."""

from enum import IntEnum, auto
from functools import cache, lru_cache

from rules.dba.armies.troops import FAST, Family, Troop
from rules.dba.combat.dice import ROLLS, Chances, chances
from rules.dba.combat.factors import Fighter
from rules.dba.features.kinds import Going

KILL, PUSH = 100, 25  # an enemy destroyed, and one that recoils or flees
GENERAL_LOST, EXPENDABLE_LOST = 2, 0.5  # in kills

GROUP, STRAGGLER = -45, -80
UNWILLING = -15  # hordes in the line, who cost an extra PIP to move
SAME_ARM, SAME_TYPE, SAME_BASE = 8, 12, 2  # two neighbours
PHALANX = 3  # times SAME_TYPE, for files of pikes
BEST_NEIGHBOUR = SAME_ARM + PHALANX * SAME_TYPE + SAME_BASE
SECOND_RANK = 12
THIN_PIKES = -60
OFF_CENTRE_FOOT, OFF_CENTRE_HORSE = -1, 4  # for each BW

OUT_OF_COMMAND = -50
ABSENT_GENERAL = -500
OFF_CENTRE_GENERAL = -4  # for the square of the BW

FRONTAGE, FACING_ENEMY = 22, 22
OPEN_FLANK, EXPOSED_GENERAL = -14, -30

SECOND_LINE, UNSCREENED = 8, -40
IDLE = -14  # skirmishers and shooters in the second line
OFF_CENTRE_RESERVE = -3  # for each BW
RESERVE, MOBILE_RESERVE = 35, 35  # each once
RESERVE_REACH = 2.5  # BW from the middle

LIGHT_FOOT_IN_COVER, LIGHT_FOOT_PULL = 30, 20
BLOCKED = -70
STUCK = 0.6  # of a strip's worst points, for starting in that going

CAMP, CAMP_AREA, OFF_CENTRE_CAMP = -10, 2, -2
CAMP_GUARD, RAIDER, IDLE_GUARD, MOUNTED_GUARD = -20, 4, 20, -30
WALL_GUARD = 3  # for each point of its factor against foot
LANDING, SWIFT_LANDING = 22, 12


class Arm(IntEnum):
    """Troops that like to stand together."""

    HEAVY_FOOT = auto()
    LIGHT_FOOT = auto()
    MOUNTED = auto()


def arm_of(troop: Troop) -> Arm:
    if troop.mounted:
        return Arm.MOUNTED
    return Arm.LIGHT_FOOT if troop.family in (Family.Ax, Family.Ps) else Arm.HEAVY_FOOT


@cache
def going_points(troop: Troop) -> dict[Going, int]:
    """For a strip of bad or of rough going ahead."""
    if troop.mounted:
        bad, rough = -80, -50
    elif arm_of(troop) is Arm.LIGHT_FOOT:
        bad, rough = LIGHT_FOOT_IN_COVER, 20
    elif troop.wheeled:
        bad, rough = -90, -25
    elif troop.fights_in_bad_going:
        is_slowed = troop.moves[1] < troop.moves[0]
        bad, rough = (-10, -15) if is_slowed else (10, 5)
    else:
        bad, rough = (-25, 0) if troop.order == FAST else (-55, -25)
    return {Going.BAD: bad, Going.ROUGH: rough, Going.GOOD: 0}


def outward(troop: Troop) -> int:
    """Points for each BW from the middle: heavy foot belong in the centre, and cavalry on the wings."""
    if troop.family in (Family.Cv, Family.LH, Family.Cm):
        return OFF_CENTRE_HORSE
    return OFF_CENTRE_FOOT if arm_of(troop) is Arm.HEAVY_FOOT else 0


def is_skirmisher(troop: Troop) -> bool:
    return troop.family in (Family.Ps, Family.LH)


def is_mobile(troop: Troop) -> bool:
    """Whether it can get to where a reserve is needed."""
    return troop.rides or (troop.mounted and troop.family not in (Family.El, Family.SCh))


@lru_cache(50_000)
def fight_points(own: Fighter, enemy: Fighter) -> float:
    """One round of close combat, after one of shooting if either shoots."""
    rounds = [chances(own, enemy)]
    if own.troop.shoots:
        rounds.append(chances(own, enemy, shooting=True))
    elif enemy.troop.shoots:
        theirs, ours = chances(enemy, own, shooting=True)
        rounds.append((ours, theirs))
    return sum(_harm(enemy, theirs) - _harm(own, ours) for ours, theirs in rounds)


def _harm(fighter: Fighter, fate: Chances) -> float:
    worth = EXPENDABLE_LOST if fighter.troop.family in (Family.SCh, Family.Hd) else 1
    kill = KILL * (GENERAL_LOST if fighter.general else worth)
    return (kill * fate.destroyed + PUSH * (fate.flees + fate.recoils)) / len(ROLLS)
