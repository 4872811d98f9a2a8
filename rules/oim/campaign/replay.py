"""The referee of a campaign: it applies an entry or refuses it, and replays a log. It never calls a solver."""

from collections.abc import Callable, Sequence
from typing import Any

from rules.errors import InputError
from rules.oim.campaign import battles, entries, forces, marching, ps_alone
from rules.oim.campaign.contacts import WAITS_FOR, settle
from rules.oim.campaign.entries import Entry, Refitting, struck_out
from rules.oim.campaign.setup import Setup
from rules.oim.campaign.state import MapForce, Refused, State
from rules.oim.tables import FACTION_TITLES
from rules.phrases import phrase
from rules.prose import listed


class BrokenLog(InputError):
    """An entry that does not follow from those before it."""

    def __init__(self, message: str, number: int = 0, cause: str = "") -> None:
        super().__init__(message)
        self.number, self.cause = number, cause


def replay(setup: Setup, log: Sequence[Entry]) -> State:
    state, struck = State(setup), struck_out(log)
    for number, entry in enumerate(log, 1):
        if number not in struck and not isinstance(entry, entries.Undo):
            try:
                apply(state, entry, number)
            except InputError as error:
                message = f"entry {number} ({entry.DO}) cannot be replayed: {error}"
                raise BrokenLog(message, number, str(error)) from None
    return state


def apply(state: State, entry: Entry, number: int) -> None:
    """Change `state` by `entry`. A refusal may leave it half changed, so a live campaign passes a copy."""
    state.entry = number
    before = {key: force.ps for key, force in state.forces.items()} if isinstance(entry, Refitting) else {}
    in_contact = bool(state.contacts)
    _carry_out(state, entry)
    if isinstance(entry, Refitting):
        forces.fit(state, entry, before)
    if isinstance(entry, _MAY_CHANGE_CONTACTS) or (isinstance(entry, entries.PsAlone) and in_contact):
        settle(state)


def rosters_needed(state: State, entry: Refitting) -> list[tuple[MapForce, bool]]:
    """The forces that `entry` would leave in need of a new roster, each with whether it has gained PS."""
    before = {key: force.ps for key, force in state.forces.items()}
    _carry_out(trial := state.copy(), entry)
    return [(force, force.ps > before[force.key]) for force in forces.refits_due(trial, before)]


def require_time_for(state: State, entry: Entry) -> None:
    if state.over and not isinstance(entry, entries.Ruling | entries.Note):
        raise Refused("the campaign is over")
    if state.contacts and isinstance(entry, _ONLY_BETWEEN_CONTACTS):
        waits = (f"{hex} waits for {WAITS_FOR[contact.stage]}" for hex, contact in sorted(state.contacts.items()))
        raise Refused(f"all contacts must be settled first: {listed(waits)}")


def _carry_out(state: State, entry: Entry) -> None:
    require_time_for(state, entry)
    _EFFECTS[type(entry)](state, entry)


def _ruling(state: State, entry: entries.Ruling) -> None:
    faction = state.setup.player(entry.faction).faction
    state.rulings[faction] = entry.done
    if entry.done:
        text = phrase("The umpire ruled that the secret task of {faction} is done.", faction=FACTION_TITLES[faction])
    else:
        text = phrase(
            "The umpire ruled that the secret task of {faction} is not done.", faction=FACTION_TITLES[faction]
        )
    state.tell(text, {faction: text})


def _note(state: State, entry: entries.Note) -> None:
    if entry.to is None:
        state.tell(f"Note: {entry.text}")
    else:
        faction = state.setup.player(entry.to).faction
        told = phrase("From the umpire: {text}", text=entry.text)
        state.tell(f"Message to {FACTION_TITLES[faction]}: {entry.text}", {faction: told})


def _end(state: State, _: entries.End) -> None:
    state.over = True
    for force in state.forces.values():
        force.route = ()
    state.tell_all(phrase("The umpire ended the campaign."))


_EFFECTS: dict[type[Entry], Callable[[State, Any], None]] = {
    entries.Form: forces.form,
    entries.Route: marching.route,
    entries.March: marching.march,
    entries.Detach: battles.detach,
    entries.Decline: battles.decline,
    entries.Result: battles.result,
    entries.Retreat: battles.retreat,
    entries.Absorb: forces.absorb,
    entries.Refill: forces.refill,
    entries.Rewrite: forces.rewrite,
    entries.PsAlone: ps_alone.run_by_ps_alone,
    entries.Withdraw: forces.withdraw,
    entries.Ruling: _ruling,
    entries.Note: _note,
    entries.End: _end,
}
_MAY_CHANGE_CONTACTS = (entries.March, entries.Decline, entries.Result, entries.Retreat)
_ONLY_BETWEEN_CONTACTS = (entries.Route, entries.March, entries.Absorb, entries.Refill, entries.Withdraw, entries.End)
