"""What the score measures, and what each measure is worth. 100 points are one element in the final victory count."""

import csv
from collections.abc import Mapping
from enum import Enum
from functools import cache
from math import inf
from pathlib import Path
from random import Random
from typing import Self

WORTHS_FILE = Path(__file__).with_name("worths.csv")


class Criterion(Enum):
    """One measure of a set-up. It has its term of the score, our guess at its worth, and how far off that may be.

    The fit starts from the guess, and is then cut to `least` and `most`. Those limits keep the signs that the
    model relies on, and rule out blunders that a person would punish although the automatic player does not.
    """

    term: str
    guess: float
    spread: float
    least: float
    most: float

    def __new__(cls, term: str, guess: float, spread: float, least: float = -inf, most: float = inf) -> Self:
        criterion = object.__new__(cls)
        criterion._value_ = len(cls.__members__)
        criterion.term, criterion.guess, criterion.spread = term, guess, spread
        criterion.least, criterion.most = least, most
        return criterion

    # One round against the troops opposite, in the going, on the hill or at the bank where they would meet.
    KILLS = "combat", 70, 40, 25
    LOSSES = "combat", -70, 40, -inf, -25
    PUSHES = "combat", 15, 15, 0
    SHOTS = "combat", 70, 50, 10
    UNDER_FIRE = "combat", -50, 50, -inf, 0
    # One round against his whole army, since lines shift before they meet.
    KILLS_AT_LARGE = "combat", 70, 50, 0
    LOSSES_AT_LARGE = "combat", -70, 50, -inf, 0
    PUSHES_AT_LARGE = "combat", 15, 20, 0
    SHOTS_AT_LARGE = "combat", 50, 50, 0
    # What a support adds to the odds.
    REAR_SUPPORT = "combat", 100, 50, 30
    FLANK_SUPPORT = "combat", 100, 50, 30
    # Each element of a type that takes the field, beyond its odds.
    ELEPHANTS = "combat", 0, 15
    KNIGHTS = "combat", 0, 15
    CAVALRY = "combat", 0, 15
    LIGHT_HORSE = "combat", 0, 15
    SCYTHED_CHARIOTS = "combat", 0, 15
    CAMELRY = "combat", 0, 15
    SPEARS = "combat", 0, 15
    PIKES = "combat", 0, 15
    BLADES = "combat", 0, 15
    AUXILIA = "combat", 0, 15
    BOWS = "combat", 0, 15
    PSILOI = "combat", 0, 15
    WARBAND = "combat", 0, 15
    HORDES = "combat", -30, 15, -inf, -30
    ARTILLERY = "combat", 0, 15
    WAR_WAGONS = "combat", 0, 15
    FAST_FOOT = "combat", 0, 10
    DOUBLE_ELEMENT = "combat", 0, 15

    # For a whole strip of that going ahead.
    MOUNTED_FACING_BAD_GOING = "ground", -45, 25, -inf, -25
    HEAVY_FOOT_FACING_BAD_GOING = "ground", -30, 20, -inf, -15
    FAST_FOOT_FACING_BAD_GOING = "ground", -10, 15, -inf, 0
    BOWS_OR_WARBAND_FACING_BAD_GOING = "ground", 0, 15
    LIGHT_FOOT_FACING_BAD_GOING = "ground", 15, 15, 5
    MOUNTED_FACING_ROUGH_GOING = "ground", -25, 20, -inf, -5
    SLOW_FOOT_FACING_ROUGH_GOING = "ground", -10, 15, -inf, 0
    MOUNTED_IN_BAD_GOING = "ground", -60, 20, -inf, -60
    HEAVY_FOOT_IN_BAD_GOING = "ground", -40, 20, -inf, -35
    SLOWED_AT_THE_START = "ground", -15, 15, -inf, -5
    LIGHT_FOOT_NEAR_COVER = "ground", 10, 10, 5
    PSILOI_OPEN_TO_HORSE = "ground", -25, 20, -inf, -15
    WAY_BARRED = "ground", -30, 25, -inf, -5
    RIVER_TO_CROSS = "ground", -5, 15, -inf, 0
    HIGHER_GROUND = "ground", 10, 15, 0

    GROUP = "groups", -25, 15, -inf, -8
    STRAGGLER = "groups", -40, 20, -inf, -25
    SAME_PACE = "groups", 4, 6, 0
    HORSE_BESIDE_CRAWLING_FOOT = "groups", -60, 10, -inf, -55
    UNWIELDY_GROUP = "groups", -10, 10, -inf, 0
    PARTED_BY_A_RIVER = "groups", -25, 15, -inf, -15

    SAME_ARM = "order", 5, 5, 5
    SAME_TYPE = "order", 5, 5, 4
    PHALANX = "order", 15, 10, 10
    THIN_PIKES = "order", -40, 20, -inf, -30
    SECOND_RANK = "order", 10, 20
    BOWS_BESIDE_BLADES = "order", 15, 10, 10
    HORSE_OFF_CENTRE = "order", 2, 3
    HEAVY_FOOT_OFF_CENTRE = "order", -1, 3, -inf, 0
    LIGHT_FOOT_OFF_CENTRE = "order", 1, 3, 0

    OUT_OF_COMMAND = "command", -20, 15, -inf, -15
    ABSENT_GENERAL = "command", -500, 1, -inf, -300
    GENERAL_OFF_CENTRE = "command", -3, 2, -inf, -2.5
    GENERAL_IN_FRONT = "command", 10, 35

    FRONTAGE = "flanks", 25, 20, 5
    FACING_THE_ENEMY = "flanks", 15, 15, 0
    HORSE_BEYOND_HIS_FLANK = "flanks", 0, 15
    OPEN_FLANK = "flanks", -10, 15, -inf, 0
    EXPOSED_GENERAL = "flanks", -25, 25, -inf, 0

    SECOND_LINE = "reserve", 5, 15
    UNSCREENED = "reserve", -25, 10, -inf, -15
    RESERVE_OFF_CENTRE = "reserve", -2, 3, -inf, 0
    HEAVY_FOOT_IN_RESERVE = "reserve", -15, 15, -inf, -15
    MASKED_SHOOTERS = "reserve", -20, 15, -inf, -10
    MASKED_ARTILLERY = "reserve", -60, 15, -inf, -50
    A_RESERVE = "reserve", 15, 20, 5
    A_MOBILE_RESERVE = "reserve", 15, 20, 10

    A_CAMP = "camp", -10, 5, -inf, -6
    CAMP_AREA = "camp", 2, 0.5, 1, 2.5
    CAMP_OFF_CENTRE = "camp", -2, 1, -inf, -1
    CAMP_GUARD = "camp", -50, 20, -inf, -40
    CAMP_GUARD_AGAINST_RAIDERS = "camp", 3, 3, 0
    WALL_GUARD_FACTOR = "camp", 3, 5, 0
    CITY_GUARD = "camp", 50, 20, 40
    LANDING = "camp", 30, 25, 15
    SWIFT_LANDING = "camp", 10, 15, 0

    def limited(self, worth: float) -> float:
        return min(max(worth, self.least), self.most)


#: The points for one unit of each criterion.
Worths = Mapping[Criterion, float]
#: How many units of each criterion something has.
Amounts = dict[Criterion, float]


@cache
def fitted_worths() -> Worths:
    with WORTHS_FILE.open(encoding="utf-8", newline="") as file:
        return {Criterion[row["criterion"].upper()]: float(row["points"]) for row in csv.DictReader(file)}


def varied(worths: Worths, random: Random, boldness: float) -> Worths:
    """Another opinion of the worths. Each is off by about `boldness` times its spread, and within its limits."""
    return {one: one.limited(random.gauss(worths[one], boldness * one.spread)) for one in Criterion}
