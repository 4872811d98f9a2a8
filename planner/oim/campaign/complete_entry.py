"""Completing an entry before it is logged: full names, and the rosters that only a solver can choose.

The solver is imported when a roster is needed, so routes, marches and replays never wait for it.
"""

from rules.oim.armies.rosters import Roster
from rules.oim.campaign import entries
from rules.oim.campaign.battles import contact_to_detach_for
from rules.oim.campaign.entries import Detach, Entry, Refit, Refitting
from rules.oim.campaign.forces import detachment_name, require_detachable, require_roster
from rules.oim.campaign.hexes import hexes_text
from rules.oim.campaign.marching import checked_route
from rules.oim.campaign.replay import require_time_for, rosters_needed
from rules.oim.campaign.state import MapForce, Refused, State


def completed(state: State, entry: Entry) -> Entry:
    require_time_for(state, entry)
    names = {field: text for field in ("force", "division") if (text := getattr(entry, field, None))}
    entry = entry.model_copy(update={field: str(state.force(text).key) for field, text in names.items()})
    if isinstance(entry, entries.Route):
        route = checked_route(state, state.force(entry.force), entry.hexes)
        return entry.model_copy(update={"hexes": hexes_text(route)})
    if isinstance(entry, Detach):  # were its name left open, an undo could pass it to another force
        name = entry.name or detachment_name(state, state.force(entry.division).faction)
        entry = entry.model_copy(update={"name": name, "roster": entry.roster or _detachment(state, entry)})
    if isinstance(entry, Refitting) and not entry.refits:
        refits = (_refit(state, force, grown) for force, grown in rosters_needed(state, entry))
        entry = entry.model_copy(update={"refits": tuple(refits)})
    return entry


def _detachment(state: State, entry: Detach) -> Roster:
    division = state.force(entry.division)
    require_detachable(division, entry.ps)
    contact_to_detach_for(state, division)
    from planner.oim.rosters.best import detachment

    answer = detachment(state.kits[division.faction], require_roster(division).roster, entry.ps)
    if answer.force is None:
        raise Refused(" ".join([f"{division} cannot detach {entry.ps} PS.", *answer.why_not]).removesuffix("."))
    if answer.unused:
        raise Refused(f"the kinds of unit in {division} fill only {entry.ps - answer.unused} PS of the {entry.ps}")
    return answer.force.roster


def _refit(state: State, force: MapForce, grown: bool) -> Refit:
    """Losses are cut from today's roster. New PS first restore the roster with which the force was formed.

    That one is also the last resort after losses, as an earlier cut may have dropped its cheapest regiment.
    """
    from planner.oim.rosters.best import refit

    for base in filter(None, [force.formed] if grown else [force.fielded, force.formed]):
        if found := refit(state.kits[force.faction], base.roster, force.ps).force:
            return Refit(force=str(force.key), ps=force.ps, roster=found.roster)
    return Refit(force=str(force.key), ps=force.ps, roster=None)
