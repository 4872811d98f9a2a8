"""The campaign's loss table: the bands of PS lost with their PK, and the PS that a skirmish force loses in a battle."""

from bisect import bisect_left
from typing import NamedTuple

from rules.oim.fields import require_within
from rules.oim.tables import MOST_PS, STARTING_PS
from rules.phrases import phrase

MOST_COHESION = 1000


class Band(NamedTuple):
    """A band of losses: where it ends, the PK that the player keeps, and the PK that each enemy is given."""

    name: str
    up_to_percent: int | None
    keep: int
    gift: int


LOSS_BANDS = (
    Band(phrase("none"), 0, keep=6, gift=0),
    Band(phrase("light"), 10, keep=3, gift=0),
    Band(phrase("acceptable"), 25, keep=1, gift=0),
    Band(phrase("heavy"), 50, keep=0, gift=0),
    Band(phrase("very heavy"), 75, keep=0, gift=2),
    Band(phrase("rout"), None, keep=0, gift=4),
)


def band_ends(starting_ps: int) -> list[int]:
    """The most PS lost in each band but the last, which has no end."""
    return [starting_ps * band.up_to_percent // 100 for band in LOSS_BANDS if band.up_to_percent is not None]


def loss_band(lost: int, starting_ps: int = STARTING_PS) -> Band:
    return LOSS_BANDS[bisect_left(band_ends(starting_ps), lost)]


def leads_by_loss(starting_ps: int, rivalry: int) -> tuple[list[int], list[int]]:
    """What each number of PS adds to the player's lead in PK: when he loses them, and when the enemy does."""
    bands = [loss_band(lost, starting_ps) for lost in range(starting_ps + 1)]
    return [band.keep - rivalry * band.gift for band in bands], [band.gift - rivalry * band.keep for band in bands]


def half_up(numerator: int, denominator: int) -> int:
    """A fraction that is not negative, rounded with halves going up."""
    return (2 * numerator + denominator) // (2 * denominator)


def skirmish_loss(ps: int, cohesion: int, cohesion_lost: int) -> int:
    """The PS that a skirmish force loses: the same share of its PS as it lost of its cohesion."""
    require_within("PS", ps, 1, MOST_PS)
    require_within("cohesion", cohesion, 1, MOST_COHESION)
    require_within("the cohesion lost", cohesion_lost, 0, cohesion)
    return half_up(ps * cohesion_lost, cohesion)
