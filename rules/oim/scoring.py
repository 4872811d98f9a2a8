"""The campaign's score in PK."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from rules.models import Model
from rules.oim import tables
from rules.oim.fields import require_within
from rules.oim.loss_table import loss_band
from rules.oim.tables import Faction
from rules.phrases import Text, phrase


class Award(Model):
    pk: int
    reason: Text


def total_pk(awards: Iterable[Award]) -> int:
    return sum(award.pk for award in awards)


def awards(
    lost: Mapping[Faction, int],
    starting_ps: int = tables.STARTING_PS,
    *,
    towns: Faction | None = None,
    secrets: Collection[Faction] = (),
    victories: Mapping[Faction, Sequence[str]] | None = None,
    alliances: tables.Alliances = tables.ALLIANCES,
) -> dict[Faction, list[Award]]:
    """Each faction's PK with their reasons. `towns` is either member of an alliance that holds both towns."""
    require_within("the starting PS", starting_ps, 1, tables.MOST_PS)
    for faction, ps in lost.items():
        require_within(f"the PS lost by {tables.FACTION_TITLES[faction]}", ps, 0, starting_ps)

    def of(faction: Faction) -> Iterator[Award]:
        if towns in tables.allies_of(faction, alliances):
            yield Award(pk=tables.TOWNS_PK, reason=phrase("the alliance holds both towns"))
        if faction in secrets:
            yield Award(pk=tables.SECRET_PK, reason=phrase("the secret task"))
        for victory in (victories or {}).get(faction, ()):
            yield Award(pk=tables.VICTORY_PK[victory], reason=tables.VICTORY_TITLES[victory])
        own = loss_band(lost.get(faction, 0), starting_ps)
        yield Award(pk=own.keep, reason=phrase("lost {ps} PS ({band})", ps=lost.get(faction, 0), band=own.name))
        for enemy in (enemy for alliance in alliances if faction not in alliance for enemy in alliance):
            band = loss_band(lost.get(enemy, 0), starting_ps)
            if band.gift:
                title = tables.FACTION_TITLES[enemy]
                reason = phrase("{faction} lost {ps} PS ({band})", faction=title, ps=lost[enemy], band=band.name)
                yield Award(pk=band.gift, reason=reason)

    return {faction: list(of(faction)) for faction in Faction if any(faction in each for each in alliances)}
