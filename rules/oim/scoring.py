"""Losses in PS, and the campaign's score in PK."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from rules.errors import InputError
from rules.models import Model
from rules.oim.tables import (
    ALLIANCES,
    FACTION_TITLES,
    LOSS_BANDS,
    MOST_PS,
    SECRET_PK,
    STARTING_PS,
    TOWNS_PK,
    VICTORY_PK,
    Alliances,
    Band,
    Faction,
    allies_of,
    enemies_of,
)

MOST_COHESION = 1000


class Award(Model):
    pk: int
    reason: str


def half_up(numerator: int, denominator: int) -> int:
    """A fraction that is not negative, rounded with halves going up."""
    return (2 * numerator + denominator) // (2 * denominator)


def skirmish_loss(ps: int, cohesion: int, cohesion_lost: int) -> int:
    """The PS that a skirmish force loses: the same share of its PS as it lost of its cohesion."""
    require_within("PS", ps, 1, MOST_PS)
    require_within("cohesion", cohesion, 1, MOST_COHESION)
    require_within("the cohesion lost", cohesion_lost, 0, cohesion)
    return half_up(ps * cohesion_lost, cohesion)


def band_ends(starting_ps: int) -> list[int]:
    """The most PS lost in each band but the last, which has no end."""
    return [starting_ps * band.up_to_percent // 100 for band in LOSS_BANDS if band.up_to_percent is not None]


def loss_band(lost: int, starting_ps: int = STARTING_PS) -> Band:
    return LOSS_BANDS[sum(lost > end for end in band_ends(starting_ps))]


def awards(
    lost: Mapping[Faction, int],
    starting_ps: int = STARTING_PS,
    *,
    towns: Faction | None = None,
    secrets: Collection[Faction] = (),
    victories: Mapping[Faction, Sequence[str]] | None = None,
    alliances: Alliances = ALLIANCES,
) -> dict[Faction, list[Award]]:
    """Each faction's PK with their reasons. `towns` is either member of an alliance that holds both towns."""
    require_within("the starting PS", starting_ps, 1, MOST_PS)
    for faction, ps in lost.items():
        require_within(f"the PS lost by {FACTION_TITLES[faction]}", ps, 0, starting_ps)

    def of(faction: Faction) -> Iterator[Award]:
        if towns in allies_of(faction, alliances):
            yield Award(pk=TOWNS_PK, reason="the alliance holds both towns")
        if faction in secrets:
            yield Award(pk=SECRET_PK, reason="the secret task")
        for victory in (victories or {}).get(faction, ()):
            yield Award(pk=VICTORY_PK[victory], reason=f"a {victory} victory")
        yield from _loss_awards(faction, enemies_of(faction, alliances), lost, starting_ps)

    return {faction: list(of(faction)) for faction in Faction if any(faction in each for each in alliances)}


def require_within(what: str, value: float, least: float, most: float) -> None:
    if not least <= value <= most:
        raise InputError(f"{what} must be from {least} to {most}, not {value}")


def _loss_awards(
    faction: Faction, enemies: Sequence[Faction], lost: Mapping[Faction, int], starting_ps: int
) -> Iterator[Award]:
    own = loss_band(lost.get(faction, 0), starting_ps)
    yield Award(pk=own.keep, reason=f"lost {lost.get(faction, 0)} PS ({own.name})")
    for enemy in enemies:
        band = loss_band(lost.get(enemy, 0), starting_ps)
        if band.gift:
            yield Award(pk=band.gift, reason=f"{FACTION_TITLES[enemy]} lost {lost[enemy]} PS ({band.name})")
