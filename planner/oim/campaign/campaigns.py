"""A campaign as a value: its set-up, its log, and the state that follows from them.

The solver is imported when a roster is needed, so routes, marches and replays never wait for it.
"""

import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import sha256
from importlib.resources import files
from typing import Any

from pydantic import RootModel

from planner.files import validate
from planner.oim.campaign.answers import Report
from planner.oim.campaign.file_format import campaign_text, open_record
from planner.oim.campaign.forming import form_entry, is_by_ps_alone, without_cards
from planner.oim.campaign.graph import require_joined
from planner.oim.campaign.reports import player_report, umpire_report
from planner.oim.translations import language_named
from rules.errors import InputError, RefereeError, within
from rules.oim.armies.army import Army
from rules.oim.armies.rosters import Roster
from rules.oim.campaign.battles import contact_to_detach_for
from rules.oim.campaign.entries import AnEntry, Detach, Entry, Refit, Refitting, Route, Undo, struck_out
from rules.oim.campaign.forces import detachment_name, require_detachable
from rules.oim.campaign.hexes import hexes_text
from rules.oim.campaign.marching import checked_route
from rules.oim.campaign.replay import BrokenLog, apply, replay, require_time_for, rosters_needed
from rules.oim.campaign.score import ledger
from rules.oim.campaign.setup import Setup
from rules.oim.campaign.state import MapForce, Refused, State
from rules.oim.fields import require_within
from rules.oim.tables import faction_named

_STAYS = re.compile(r"(stays?|stoi|stoją|zostaje|zostań|[-–])\.?", re.IGNORECASE)
_BY_PS_ALONE = "if the player's real cards allow it, detach it by PS alone"
_OneEntry = RootModel[AnEntry]


@dataclass(frozen=True)
class Campaign:
    """It never changes: each order gives a new campaign, or raises `Refused` or `InputError`.

    Only `setup` and the methods are public; `log` and `state` are the program's own.
    """

    setup: Setup
    log: tuple[Entry, ...]
    state: State

    @classmethod
    def start(cls, setup: Setup) -> "Campaign":
        """A set-up with no seed gets one that no player can guess."""
        setup.require_playable()
        require_joined(setup)
        if setup.seed is None:
            setup = setup.model_copy(update={"seed": secrets.randbelow(10**9)})
        setup = setup.model_copy(update={"version": 1})  # that of its file follows from the keys that it uses
        return cls(setup, (), State(setup))

    @classmethod
    def open(cls, content: bytes, name: str) -> "Campaign":
        """Replay a campaign file. `name` stands for it in messages."""
        record = open_record(content, name)
        with within(name):
            (setup := record.setup).require_playable()
            return cls(setup, record.log, replay(setup, record.log))

    @cached_property
    def text(self) -> str:
        """The campaign's file."""
        return campaign_text(self.setup, self.log, {event.entry: event.turn for event in reversed(self.state.events)})

    @property
    def revision(self) -> str:
        """Tells this campaign from any earlier or later form of it."""
        return sha256(self.text.encode()).hexdigest()[:12]

    def report(self, faction: str | None = None, language: str = "en") -> Report:
        """What one player may know, in `en` or `pl`; or with no faction all that the umpire knows, in English."""
        if faction is None:
            return umpire_report(self.state)
        return player_report(self.state, faction_named(faction), language_named(language))

    def after(self, entry: Entry | Mapping[str, Any]) -> "Campaign":
        """With one more entry, given as in the file. The solver adds any rosters that it needs and lacks."""
        order = entry if isinstance(entry, Entry) else validate(entry, _OneEntry).root
        if isinstance(order, Undo):
            return self._replayed((*self.log, order))
        order, state = _completed(self.state, order), self.state.copy()
        apply(state, order, len(self.log) + 1)
        if not all(ledger(state, faction).balances for faction in self.setup.factions):
            raise RefereeError(f"the PS no longer add up after an entry of {order.DO}")
        return Campaign(self.setup, (*self.log, order), state)

    def form(self, faction: str, army: Army, at: Mapping[str, str] | None = None) -> "Campaign":
        """With a faction's forces placed where `at` says, or else on the start hexes nearest to their tasks."""
        entry = form_entry(self.setup, faction_named(faction), army, at)
        return self.after(without_cards(entry) if is_by_ps_alone(self.setup, army) else entry)

    def undo(self, number: int | None = None, with_later: bool = False) -> "Campaign":
        """With an entry struck out, by default the last order that stands. Undoing an undo brings its entries back.

        The later entries must still hold without it, unless they are struck out too.
        """
        struck = struck_out(self.log)
        orders = [n for n, entry in enumerate(self.log, 1) if n not in struck and not isinstance(entry, Undo)]
        if number is None and not orders:
            raise Refused("there is nothing to undo")
        number = orders[-1] if number is None else self._require_entry(number, 1)
        if number in struck:
            raise Refused(f"entry {number} is already undone; to bring it back, undo the entry that undid it")
        return self.after(Undo(entries=(number, *(later for later in orders if with_later and later > number))))

    def at(self, number: int) -> "Campaign":
        """As it stood when entry `number` was its last."""
        return self._replayed(self.log[: self._require_entry(number, 0)])

    def _require_entry(self, number: int, least: int) -> int:
        if not self.log and number:
            raise InputError("the log has no entries")
        require_within("the number of an entry", number, least, len(self.log))
        return number

    def _replayed(self, log: tuple[Entry, ...]) -> "Campaign":
        try:
            return Campaign(self.setup, log, replay(self.setup, log))
        except BrokenLog as error:
            later = f"entry {error.number} would no longer hold ({error.cause})"
            raise Refused(f"{later}; undo that one first, or undo the later entries too") from None


@cache
def sample_campaign() -> Campaign:
    """A short campaign of our own, on a map of our own, that shows each kind of contact."""
    return Campaign.open((files("planner.oim.campaign") / "sample.yaml").read_bytes(), "the sample campaign")


def usual_setup() -> Setup:
    """The sample's map and start hexes, without its secret tasks, which anyone can read."""
    sample = sample_campaign().setup
    return Setup(map=sample.map, players=tuple(each.model_copy(update={"secret": None}) for each in sample.players))


def _completed(state: State, entry: Entry) -> Entry:
    """An entry as it is logged: with full names, and the rosters that only a solver can choose."""
    require_time_for(state, entry)
    names = {field: text for field in ("force", "division") if (text := getattr(entry, field, None))}
    entry = entry.model_copy(update={field: str(state.force(text).key) for field, text in names.items()})
    if isinstance(entry, Route):
        stays = _STAYS.fullmatch(entry.hexes) and not state.map.place(entry.hexes)
        route = checked_route(state, state.force(entry.force), "" if stays else entry.hexes)
        return entry.model_copy(update={"hexes": hexes_text(route)})
    if isinstance(entry, Detach):  # were its name left open, an undo could pass it to another force
        name = entry.name or detachment_name(state, state.force(entry.division).faction)
        entry = entry.model_copy(update={"name": name, "roster": entry.roster or _detachment(state, entry)})
    if isinstance(entry, Refitting) and not entry.refits:
        refits = (_refit(state, force, grown) for force, grown in rosters_needed(state, entry))
        entry = entry.model_copy(update={"refits": tuple(refits)})
    return entry


def _detachment(state: State, entry: Detach) -> Roster | None:
    division = state.force(entry.division)
    require_detachable(state, division, entry.ps)
    contact_to_detach_for(state, division)
    if entry.ps_alone or division.fielded is None:
        return None
    from planner.oim.rosters.best import detachment

    answer = detachment(state.kits[division.faction], division.fielded.roster, entry.ps)
    if answer.force is None:
        raise Refused(" ".join([f"{division} cannot detach {entry.ps} PS.", *answer.why_not]).removesuffix("."))
    if answer.unused:
        filled = entry.ps - answer.unused
        raise Refused(f"the kinds of unit in {division} fill only {filled} PS of the {entry.ps}; {_BY_PS_ALONE}")
    return answer.force.roster


def _refit(state: State, force: MapForce, grown: bool) -> Refit:
    """Losses are cut from today's roster. New PS first restore the roster with which the force was formed.

    That one is also the last resort after losses, as an earlier cut may have dropped its cheapest regiment.
    """
    from planner.oim.rosters.refits import refit

    for base in filter(None, [force.formed] if grown else [force.fielded, force.formed]):
        if found := refit(state.kits[force.faction], base.roster, force.ps).force:
            return Refit(force=str(force.key), ps=force.ps, roster=found.roster)
    return Refit(force=str(force.key), ps=force.ps, roster=None)
