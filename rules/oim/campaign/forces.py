"""Forming forces, moving PS between them, and keeping their rosters legal."""

from collections.abc import Mapping
from itertools import count

from rules.errors import InputError, collected_notes, within
from rules.names import quote
from rules.oim.armies.army import Army, Kit
from rules.oim.armies.referee import army_problems, detachment_problems, refit_problems, roster_problems, size_problems
from rules.oim.armies.rosters import Priced, Roster, price
from rules.oim.campaign.entries import (
    Absorb,
    Detach,
    Form,
    Placed,
    PlacedByPs,
    Refill,
    Refitting,
    Result,
    Rewrite,
    Withdraw,
)
from rules.oim.campaign.hexes import Hex
from rules.oim.campaign.ps_alone import can_field, require_least, warn_of_collapse
from rules.oim.campaign.state import TAGS, Fate, Fielded, Key, MapForce, Refused, State, refuse_any, titled
from rules.oim.fields import require_distinct
from rules.oim.tables import FACTION_TITLES, KIND_TITLES, Faction, ForceKind
from rules.phrases import phrase, plural_phrase, strung
from rules.problems import Problem
from rules.prose import listed


def form(state: State, entry: Form) -> None:
    """Until the first march a player may form again, which replaces his army."""
    faction = state.setup.player(entry.faction).faction
    if state.started:
        raise Refused("forces are formed before the first march; later, a division can detach")
    require_distinct((force.name for force in entry.forces), "forces")
    rosters = _checked_rosters(state, entry)
    for force in state.forces_of(faction):
        del state.forces[force.key]
    del state.fates[faction, Fate.WITHDRAWN]
    state.raised[faction] = ()
    for placed in entry.forces:
        key, start = Key(faction, placed.name), _start(state, faction, placed)
        if isinstance(placed, PlacedByPs):
            force = _raise(state, key, placed.kind, placed.ps, None, start)
        else:
            priced = rosters[placed.name]
            fielded = Fielded(placed.roster.model_copy(update={"list_name": priced.list_name}), priced)
            force = _raise(state, key, priced.kind, placed.ps or priced.ps, fielded, start)
        force.task = placed.task
    forces = state.forces_of(faction)
    state.formed_ps[faction] = total = sum(force.ps for force in forces)
    if total > state.setup.ps:
        raise Refused(f"the forces have {total} PS with their reserves, and the army has only {state.setup.ps}")
    text = plural_phrase(
        "{faction} formed {count} force: {forces}.",
        "{faction} formed {count} forces: {forces}.",
        len(forces),
        faction=titled(faction),
        forces=strung((_as_formed(state, force) for force in forces), "; "),
    )
    state.tell(text, {faction: text})


def detach(state: State, entry: Detach, division: MapForce) -> MapForce:
    """The new force stands where its division does, and came there when it did."""
    require_detachable(state, division, entry.ps)
    name = entry.name or detachment_name(state, division.faction)
    if state.has_raised(division.faction, name):
        raise Refused(f"{FACTION_TITLES[division.faction]} already had a force called {quote(name)}")
    fielded = parent = None
    if division.fielded and not entry.ps_alone:
        if entry.roster is None:
            raise InputError("a detachment needs a roster")
        fielded, parent = _fielded(state, division.faction, entry.roster, entry.ps), division.fielded.priced
        refuse_any(detachment_problems(parent, fielded.priced))
        refuse_any(size_problems(state.card(division.faction, fielded.roster), entry.ps))
    elif entry.roster:
        raise Refused("this detachment is run by PS alone, so it takes no roster")
    force = _raise(state, Key(division.faction, name), ForceKind.SKIRMISH, entry.ps, fielded, division.hex)
    force.came_from, force.arrived, force.parent_roster = division.came_from, division.arrived, parent
    division.ps -= entry.ps
    require_least(state, division)
    figures = {"division": division, "force": force, "ps": force.ps, "left": division.ps}
    state.tell_owner(division, phrase("{division} detached {force} with {ps} PS, and keeps {left}.", **figures))
    return force


def detachment_name(state: State, faction: Faction) -> str:
    names = (f"Detachment {number}" for number in count(1))
    return next(name for name in names if not state.has_raised(faction, name))


def require_detachable(state: State, division: MapForce, ps: int) -> None:
    """Whether a force is a division that can spare so many PS, for a detachment or a refill."""
    if division.kind is not ForceKind.DIVISION:
        raise Refused(f"only a division can detach, and {division} is a skirmish force")
    if not can_field(state, division):
        raise Refused(f"{division} can no longer field its smallest roster")
    if ps >= division.ps:
        raise Refused(f"{division} has {division.ps} PS, and cannot give up {ps}")


def absorb(state: State, entry: Absorb) -> None:
    force = state.force(entry.force)
    rejoin(state, force, division_beside(state, force, entry.division))


def rejoin(state: State, force: MapForce, division: MapForce) -> None:
    division.ps += force.ps
    del state.forces[force.key]
    figures = {"force": force, "division": division, "ps": force.ps, "total": division.ps}
    state.tell_owner(force, phrase("{force} joined {division} with {ps} PS, which makes {total}.", **figures))


def refill(state: State, entry: Refill) -> None:
    force = state.force(entry.force)
    division = division_beside(state, force, entry.division)
    require_detachable(state, division, entry.ps)
    if force.formed:
        refuse_any(size_problems(state.card(force.faction, force.formed.roster), force.ps + entry.ps))
    division.ps -= entry.ps
    force.ps += entry.ps
    require_least(state, division)
    figures = {"division": division, "force": force, "ps": entry.ps, "left": division.ps, "total": force.ps}
    state.tell_owner(force, phrase("{division} gave {ps} PS to {force}: they now have {left} and {total}.", **figures))


def division_beside(state: State, force: MapForce, name: str | None) -> MapForce:
    """The division that a skirmish force joins or draws on: one of its own faction, in its hex."""
    if force.kind is not ForceKind.SKIRMISH:
        raise Refused(f"only a skirmish force is absorbed or refilled, and {force} is a division")
    there = [own for own in state.forces_of(force.faction) if own.kind is ForceKind.DIVISION and own.hex == force.hex]
    if name and (named := state.force(name)) not in there:
        raise Refused(f"{named} is not a division of {FACTION_TITLES[force.faction]} at {force.hex}, where {force} is")
    if not there:
        raise Refused(f"no division of {FACTION_TITLES[force.faction]} is at {force.hex}, where {force} is")
    if not name and len(there) > 1:
        raise InputError(f"say which division: {listed(map(str, there), 'or')}")
    return named if name else there[0]


def withdraw(state: State, entry: Withdraw) -> None:
    force = state.force(entry.force)
    starts = state.setup.player(force.faction).starts
    if force.hex not in starts:
        raise Refused(f"{force} is at {force.hex}, and may withdraw only from {listed(map(str, starts), 'or')}")
    state.remove(force, Fate.WITHDRAWN)
    text = phrase("{force} withdrew from the campaign. Its {ps} PS do not count as lost.", force=force, ps=force.ps)
    state.tell_owner(force, text)


def rewrite(state: State, entry: Rewrite) -> None:
    """A detachment cannot come by a kind of unit in this way that neither it nor its division had."""
    force = state.force(entry.force)
    had = force.fielded.priced.units if force.fielded else {}
    priced = _field(state, force, entry.roster)
    if parent := force.parent_roster:
        allowed = parent.model_copy(update={"units": parent.units | had})
        refuse_any(detachment_problems(allowed, priced))


def refits_due(state: State, before: Mapping[Key, int]) -> list[MapForce]:
    """The forces that need a new roster now that their PS are no longer as `before`. The reserve pays first."""

    def due(force: MapForce) -> bool:
        if force.formed is None:
            return False
        if force.ps < before.get(force.key, 0):
            return force.fielded is not None and force.fielded.priced.ps > force.ps
        whole = force.fielded and force.kind is ForceKind.DIVISION and force.fielded.priced.ps >= force.formed.priced.ps
        return force.ps > before.get(force.key, force.ps) and not whole

    return list(filter(due, state.forces.values()))


def fit(state: State, entry: Refitting, before: Mapping[Key, int]) -> None:
    """Give each force its logged roster. Only a battle may leave a force with less than its compulsory parts."""
    due = refits_due(state, before)
    given = {state.force(refit.force).key: refit for refit in entry.refits}
    if {key: refit.ps for key, refit in given.items()} != {force.key: force.ps for force in due}:
        needed = listed(f"{force} at {force.ps} PS" for force in due) or "no force"
        raise Refused(f"the rosters logged with it do not fit: a new roster is due for {needed}")
    for force in due:
        if roster := given[force.key].roster:
            _field(state, force, roster)
        elif force.ps >= min(each.priced.ps for each in (force.formed, force.fielded) if each):
            raise Refused(f"{force} is logged with no roster, but its {force.ps} PS pay for one")
        elif not isinstance(entry, Result) and force.ps < before[force.key]:
            raise Refused(f"{force} would be left with {force.ps} PS, too few for its compulsory regiments")
        else:
            force.fielded = None
            warn_of_collapse(state, force)


def _checked_rosters(state: State, entry: Form) -> dict[str, Priced]:
    """The rosters of the forces that have cards, by the forces' names. The faction's lists are kept for its refits."""
    with_cards = tuple(force for force in entry.forces if isinstance(force, Placed))
    if not with_cards:
        return {}
    with collected_notes():  # every replay would repeat them, even one for an enemy's report
        state.kits[entry.faction] = kit = Kit(entry, entry.lists)
    rosters, problems = army_problems(kit, Army(ps=state.setup.ps, forces=with_cards))
    refuse_any(problems)
    return {force.name: priced for force, priced in zip(with_cards, rosters, strict=True)}


def _as_formed(state: State, force: MapForce) -> str:
    kind, place = KIND_TITLES[force.kind], state.map.title(force.hex)
    return phrase("{force} ({kind}, {ps} PS) at {place}", force=force, kind=kind, ps=force.ps, place=place)


def _raise(state: State, key: Key, kind: ForceKind, ps: int, fielded: Fielded | None, hex: Hex) -> MapForce:
    state.raised[key.faction] += (key.name,)
    tag = f"{TAGS[key.faction]}{len(state.raised[key.faction])}"
    state.forces[key] = force = MapForce(key, tag, kind, ps, fielded, fielded, hex)
    require_least(state, force)
    return force


def _start(state: State, faction: Faction, placed: Placed | PlacedByPs) -> Hex:
    starts = state.setup.player(faction).starts
    with within(placed.name):
        hex = state.map.read_one(placed.at)
    if hex not in starts:
        raise Refused(f"{placed.name} cannot start at {hex}: the start hexes are {listed(map(str, starts))}")
    return hex


def _fielded(state: State, faction: Faction, roster: Roster, ps: int) -> Fielded:
    card = state.card(faction, roster)
    priced = price(card, roster)
    problems = roster_problems(card, roster)
    if priced.ps > ps:
        problems.insert(0, Problem(rule="cost", message=f"it costs {priced.ps} PS, and the force has {ps}"))
    refuse_any(problems, "the roster is not legal: ")
    return Fielded(roster.model_copy(update={"list_name": card.name}), priced)


def _field(state: State, force: MapForce, roster: Roster) -> Priced:
    if force.formed is None:
        raise Refused(f"{force} is run by PS alone, so it takes no roster")
    fielded = _fielded(state, force.faction, roster, force.ps)
    refuse_any(refit_problems(state.card(force.faction, force.formed.roster), force.formed.roster, fielded.roster))
    force.fielded = fielded
    state.tell_owner(force, phrase("{force} has a new roster of {ps} PS.", force=force, ps=fielded.priced.ps))
    return fielded.priced
