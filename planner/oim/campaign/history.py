"""The log as people read it."""

from itertools import groupby

from planner.oim.campaign.campaigns import Campaign
from rules.models import Model
from rules.oim.campaign.entries import Entry, Undo, struck_out
from rules.prose import listed


class Logged(Model):
    """An entry of the log, and what came of it. An undone one says only what was ordered."""

    number: int
    do: str
    turn: int
    undone: bool
    lines: tuple[str, ...]


def history(campaign: Campaign) -> list[Logged]:
    events = {number: list(own) for number, own in groupby(campaign.state.events, lambda event: event.entry)}
    struck, turn, logged = struck_out(campaign.log), 1, []
    for number, entry in enumerate(campaign.log, 1):
        own = events.get(number, [])
        turn = own[0].turn if own else turn
        lines = tuple(event.text for event in own) or (_as_ordered(entry),)
        logged.append(Logged(number=number, do=entry.DO, turn=turn, undone=number in struck, lines=lines))
    return logged


def _as_ordered(entry: Entry) -> str:
    if isinstance(entry, Undo):
        first, *later = entry.entries
        if len(later) > 3:
            return f"Entry {first} and {len(later)} more are undone."
        return f"Entries {listed(map(str, entry.entries))} are undone." if later else f"Entry {first} is undone."
    given = entry.model_dump(mode="json", exclude_defaults=True)
    words = [f"{key} {value}" for key, value in given.items() if isinstance(value, str | int)]
    return f"{entry.DO.capitalize()}: {'; '.join(words)}." if words else f"{entry.DO.capitalize()}."
