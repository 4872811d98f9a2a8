"""`planner oim losses` and `planner oim score`: the campaign's arithmetic."""

import re
from typing import Annotated

from rules.errors import InputError
from rules.names import quote
from rules.oim.loss_table import skirmish_loss
from rules.oim.scoring import awards
from rules.oim.tables import FACTION_TITLES, Faction, allies_of, faction_named, victory_named
from rules.prose import listed
from ui.cli.oim.options import pairs
from ui.cli.options import JsonFlag, option
from ui.cli.output import emit
from ui.words.document import Document, Section


def losses(
    ps: Annotated[int, option("--ps", "N", "The skirmish force's PS before the battle.")],
    cohesion: Annotated[int, option("--cohesion", "N", "Its cohesion before the battle.")],
    lost: Annotated[int, option("--lost", "N", "The cohesion that it lost.")],
    as_json: JsonFlag = False,
) -> None:
    """The PS that a skirmish force loses in a battle."""
    loss = skirmish_loss(ps, cohesion, lost)
    share = f"{ps * lost * 1000 // cohesion / 1000:g}"
    working = f"{ps} PS × {lost} cohesion lost ÷ {cohesion} cohesion = {share}, and halves round up."
    document = Document(f"The force loses {loss} PS and keeps {ps - loss}.", [working])
    emit({"lost": loss, "left": ps - loss}, document, as_json)


def score(
    lost: Annotated[list[str], option("--lost", "FACTION=N", "The PS lost, as in crown=7. The others lost none.")],
    towns: Annotated[str | None, option("--towns", "FACTION", "Either member of an alliance with both towns.")] = None,
    secret: Annotated[list[str] | None, option("--secret", "FACTIONS", "Those that did their secret task.")] = None,
    won: Annotated[list[str] | None, option("--won", "FACTION=VICTORIES", "Such as crown=historic+tactical.")] = None,
    ps: Annotated[int, option("--ps", "N", "Each faction's starting PS; by default 60.")] = 60,
    as_json: JsonFlag = False,
) -> None:
    """Each faction's campaign points (PK), with the reasons."""
    ps_lost: dict[Faction, int] = {}
    for name, number in pairs("--lost", lost, "crown=7"):
        if faction_named(name) in ps_lost:
            raise InputError(f"--lost: {quote(name)} is given twice")
        if not re.fullmatch(r"-?[0-9]{1,9}", number):
            raise InputError(f"--lost {name}: {quote(number)} is not a whole number")
        ps_lost[faction_named(name)] = int(number)
    victories: dict[Faction, list[str]] = {}
    for name, text in pairs("--won", won, "crown=historic"):
        victories.setdefault(faction_named(name), []).extend(map(victory_named, re.findall(r"[^\s,+]+", text)))
    secrets = [faction_named(name) for text in secret or () for name in text.split(",")]
    holder, *allies = [faction_named(name) for name in re.split("[,+]", towns)] if towns else [None]
    if holder and not set(allies) <= set(allies_of(holder)):
        raise InputError("--towns: only one alliance can hold both towns")
    earned = awards(ps_lost, ps, towns=holder, secrets=secrets, victories=victories)
    pk = {faction: sum(award.pk for award in each) for faction, each in earned.items()}
    leaders = listed(FACTION_TITLES[faction] for faction in pk if pk[faction] == max(pk.values()))
    why = {faction: "; ".join(f"{award.reason}: {award.pk}" for award in each) for faction, each in earned.items()}
    rows = [(each.capitalize(), str(pk[each]), why[each]) for each in sorted(pk, key=lambda faction: -pk[faction])]
    table = Section("", ("Faction", "PK", "Why"), rows)
    document = Document(f"In the lead, with {max(pk.values())} PK: {leaders}.", sections=[table])
    emit({"pk": pk, "reasons": {faction: list(map(dict, each)) for faction, each in earned.items()}}, document, as_json)
