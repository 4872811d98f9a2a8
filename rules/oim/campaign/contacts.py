"""Who meets whom in a hex, in what order, and where a force that must leave may go."""

from collections.abc import Collection
from itertools import combinations

from rules.oim.campaign.hexes import OFF, Hex
from rules.oim.campaign.marching import claim_hexes, end_turn
from rules.oim.campaign.ps_alone import can_field
from rules.oim.campaign.state import IMPULSES, Contact, Fate, Key, MapForce, Refused, Stage, State
from rules.oim.tables import ForceKind
from rules.phrases import phrase
from rules.prose import listed

WAITS_FOR = {
    Stage.DETACH: "the division to detach a force or decline",
    Stage.BATTLE: "the result of the battle",
    Stage.RETREAT: "the winner to name a hex for the loser",
    Stage.EVADE: "the skirmish force to choose a hex to move to",
}


def settle(state: State) -> None:
    """Do all that needs no decision, and open the next contact in each hex that enemies share."""
    for hex, contact in sorted(state.contacts.items()):
        if contact.stage.is_leaving:
            leaving = state.forces[contact.second]
            leaving.route, leaving.ordered = (), False
            if not ways_out(state, hex):
                del state.contacts[hex]
                _destroy(state, leaving, _trapped(state, leaving), [contact.first])
    for hex, stack in sorted(state.stacks().items()):
        if state.contested(stack):
            stack = _without_the_broken(state, hex, stack)
            if hex not in state.contacts and state.contested(stack):
                _open(state, hex, stack)
    claim_hexes(state)
    if state.impulse == IMPULSES and not state.contacts:
        end_turn(state)


def contact_at(state: State, where: str, *stages: Stage) -> tuple[Hex, Contact]:
    hex = state.map.read_one(where)
    if hex not in state.contacts:
        others = f"; there is one at {listed(map(str, sorted(state.contacts)))}" if state.contacts else ""
        raise Refused(f"there is no contact at {hex}{others}")
    if state.contacts[hex].stage not in stages:
        raise Refused(f"the contact at {hex} waits for {WAITS_FOR[state.contacts[hex].stage]}")
    return hex, state.contacts[hex]


def ways_out(state: State, hex: Hex) -> list[Hex]:
    """Where the force that must leave `hex` may go. This depends on hidden forces, so it is for the umpire alone."""
    contact = state.contacts[hex]
    force = state.forces[contact.second]
    if contact.stage is Stage.RETREAT and force.kind is ForceKind.SKIRMISH:
        if state.setup.adjacent_retreat:
            return state.map.neighbours(hex)
        return [each for each in state.map.open_hexes if each != hex]
    stacks, beside = state.stacks(), state.map.neighbours(hex)
    off = [OFF] if state.map.on_edge(hex) else []
    safe = [each for each in beside if all(state.side(other) == state.side(force) for other in stacks.get(each, ()))]
    empty = [each for each in beside if each not in stacks]
    return (empty if empty and contact.stage is Stage.RETREAT else safe) + off


def _without_the_broken(state: State, hex: Hex, stack: list[MapForce]) -> list[MapForce]:
    """A force with no roster is destroyed on meeting an enemy. One that is about to leave the hex meets nobody."""
    contact = state.contacts.get(hex)
    leaving = contact.second if contact and contact.stage.is_leaving else None
    staying = [force for force in stack if force.key != leaving]
    for force in staying:
        enemies = [other.key for other in staying if state.side(other) != state.side(force)]
        if enemies and not can_field(state, force):
            _destroy(state, force, _collapsed(state, force), enemies)
    return [force for force in stack if force.key in state.forces]


def _trapped(state: State, force: MapForce) -> tuple[str, str]:
    place = state.map.title(force.hex)
    own = phrase(
        "{force} had nowhere to go at {place}, and is destroyed: {ps} PS lost.", force=force, place=place, ps=force.ps
    )
    return own, phrase("At {place}, {enemy} had nowhere to go, and is destroyed.", place=place, enemy=force.as_seen)


def _collapsed(state: State, force: MapForce) -> tuple[str, str]:
    own = phrase(
        "{force} met the enemy without the PS for its smallest roster at {place}, and is destroyed: {ps} PS lost.",
        force=force,
        place=state.map.title(force.hex),
        ps=force.ps,
    )
    seen = phrase(
        "At {place}, {enemy} met the enemy without the PS for its smallest roster, and is destroyed.",
        place=state.map.title(force.hex),
        enemy=force.as_seen,
    )
    return own, seen


def _destroy(state: State, force: MapForce, news: tuple[str, str], witnesses: Collection[Key]) -> None:
    """The `news` are for its owner, and for the enemies who see it."""
    own, seen = news
    state.tell(own, {key.faction: seen for key in witnesses} | {force.faction: own})
    state.remove(force, Fate.LOST)


def _open(state: State, hex: Hex, stack: list[MapForce]) -> None:
    """Skirmish forces fight first, then they meet divisions, and divisions fight last; earlier arrivals first."""
    queue = sorted(stack, key=lambda force: (force.arrived, force.faction, len(force.tag), force.tag))
    pairs = (pair for pair in combinations(queue, 2) if state.side(pair[0]) != state.side(pair[1]))
    pair = min(pairs, key=lambda pair: sum(force.kind is ForceKind.DIVISION for force in pair))
    first, second = sorted(pair, key=lambda force: force.kind is ForceKind.SKIRMISH)
    state.contacts[hex] = Contact(Stage.BATTLE if first.kind is second.kind else Stage.DETACH, first.key, second.key)
    where = state.map.title(hex)
    told = {
        own.faction: phrase("{force} met {enemy} at {place}.", force=own, enemy=other.as_seen, place=where)
        for own, other in [pair, pair[::-1]]
    }
    state.tell(f"Contact at {where}: {first} met {second}.", told)
