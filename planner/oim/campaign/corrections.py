"""Correcting the set-up of a campaign that has started. The log is replayed, and must still hold."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from planner.oim.campaign.campaigns import Campaign
from planner.oim.campaign.history import history
from rules.errors import InputError
from rules.oim.campaign.entries import Entry, Form, Note
from rules.oim.campaign.hexes import CampaignMap
from rules.oim.campaign.replay import BrokenLog, replay
from rules.oim.campaign.setup import Setup
from rules.oim.campaign.state import Refused, titled
from rules.oim.tables import FACTION_TITLES

_LONGEST_NOTE = 990


class Correction(NamedTuple):
    """`effects` say how the campaign now stands otherwise than before."""

    campaign: Campaign
    effects: list[str]


def corrected(campaign: Campaign, setup: Setup) -> Correction:
    """The campaign with another set-up, and with a note in its log of what was changed.

    A set-up with no seed keeps the campaign's die.
    """
    if setup.seed is None:
        setup = setup.model_copy(update={"seed": campaign.setup.seed or 0})
    setup = Campaign.start(setup).setup
    if not (changes := list(_changes(campaign.setup, setup))):
        raise InputError("this is the set-up that the campaign already has")
    log = tuple(_with_numbered_hexes(entry, campaign.setup.map) for entry in campaign.log)
    try:
        state = replay(setup, log)
    except BrokenLog as error:
        entry = history(campaign)[error.number - 1]
        raise Refused(
            f"this correction would break entry {entry.number} ({entry.do}, turn {entry.turn}): {error.cause}. "
            "To make it all the same, first undo that entry, and any later ones that depend on it"
        ) from None
    said = "; ".join(changes)
    new = Campaign(setup, log, state).after(Note(text=f"the set-up was corrected: {said}."[:_LONGEST_NOTE]))
    return Correction(new, list(_effects(campaign, new)))


def _with_numbered_hexes(entry: Entry, area: CampaignMap) -> Entry:
    """A battle that was logged at a place's name stays in its hex, though that place is moved or renamed."""

    def numbered(where: str) -> str:
        with suppress(InputError):  # an undone entry need not hold
            return str(area.read_one(where))
        return where

    if isinstance(entry, Form):
        forces = tuple(force.model_copy(update={"at": numbered(force.at)}) for force in entry.forces)
        return entry.model_copy(update={"forces": forces})
    if isinstance(entry, Note):
        return entry
    return entry.model_copy(update={key: numbered(value) for key, value in entry if key in ("hex", "to")})


def _changes(old: Setup, new: Setup) -> Iterator[str]:
    before, after = _settings(old), _settings(new)
    for name in before | after:
        if before.get(name) != after.get(name):
            yield f"{name} from {_words(before.get(name))} to {_words(after.get(name))}"


def _settings(setup: Setup) -> dict[str, Any]:
    data = setup.model_dump(mode="json", exclude={"version", "map", "players"}) | setup.map.model_dump(mode="json")
    settings = {key.replace("_", " ").replace("ps", "PS"): value for key, value in data.items()}
    settings["seed"] = setup.seed or 0
    for player in setup.players:
        title = FACTION_TITLES[player.faction]
        settings[f"the player of {title}"] = player.name
        settings[f"the start hexes of {title}"] = [str(hex) for hex in player.starts]
        settings[f"the secret task of {title}"] = player.secret and player.secret.model_dump(
            mode="json", exclude_defaults=True
        )
    return settings


def _words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        value = [f"{name} {each}" for name, each in value.items()]
    if isinstance(value, list) and value:
        return f"[{', '.join(map(_words, value))}]"
    return str(value) if value or value == 0 else "none"


def _effects(old: Campaign, new: Campaign) -> Iterator[str]:
    before, after = old.report(), new.report()
    if before.over != after.over:
        yield "The campaign is now over." if after.over else f"The campaign goes on, in turn {after.turn}."
    hexes = {force.tag: force.hex for force in before.forces}
    for force in after.forces:
        if hexes.get(force.tag, force.hex) != force.hex:
            yield f"{force.tag} {force.name} is now at {force.hex}, and was at {hexes[force.tag]}."
    if [each.hex for each in before.contacts] != [each.hex for each in after.contacts]:
        yield "The open contacts are no longer the same."
    pk = {each.faction: each.pk for each in before.standings}
    for each in after.standings:
        if pk.get(each.faction, each.pk) != each.pk:
            yield f"{titled(each.faction)}: {each.pk} PK in place of {pk[each.faction]}."
