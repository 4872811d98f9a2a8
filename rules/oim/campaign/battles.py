"""Settling a contact: detaching or declining, a battle's result, and the retreat."""

from rules.oim.campaign import forces
from rules.oim.campaign.contacts import contact_at, ways_out
from rules.oim.campaign.entries import Decline, Detach, Result, Retreat
from rules.oim.campaign.hexes import OFF, Hex
from rules.oim.campaign.losses import require_the_two_sides, take_losses
from rules.oim.campaign.marching import farewell, step
from rules.oim.campaign.state import Contact, MapForce, Refused, Stage, State, Victory, titled
from rules.oim.tables import VICTORY_PK, VICTORY_TITLES, ForceKind
from rules.oim.wording import roster_line
from rules.phrases import phrase, strung
from rules.prose import listed


def detach(state: State, entry: Detach) -> None:
    """A division detaches at the start of a turn, or to fight the skirmishers that it has met."""
    division = state.force(entry.division)
    contact = contact_to_detach_for(state, division)
    force = forces.detach(state, entry, division)
    if contact:
        state.contacts[division.hex] = Contact(Stage.BATTLE, force.key, contact.second, division.key)
        place = state.map.title(division.hex)
        seen = phrase("The division at {place} sent out a skirmish force to fight.", place=place)
        state.tell(f"{force} is to fight {state.forces[contact.second]}.", {contact.second.faction: seen})


def contact_to_detach_for(state: State, division: MapForce) -> Contact | None:
    """Nothing at the start of a turn. At any other time, the division must have met skirmishers."""
    contact = state.contacts.get(division.hex)
    if contact and contact.stage is Stage.DETACH and contact.first == division.key:
        return contact
    if state.impulse:
        raise Refused("a division detaches only at the start of a turn, or when it meets a skirmish force")
    return None


def decline(state: State, entry: Decline) -> None:
    hex, contact = contact_at(state, entry.hex, Stage.DETACH)
    division, scouts = state.forces[contact.first], state.forces[contact.second]
    state.contacts[hex] = contact._replace(stage=Stage.EVADE)
    met = {"force": scouts, "enemy": division.as_seen, "place": state.map.title(hex)}
    if division.fielded:
        own = phrase("{force} detached nobody, so the enemy has seen its roster.", force=division)
        seen = strung(
            [phrase("{force} saw the roster of {enemy} at {place}.", **met), roster_line(division.fielded.priced)]
        )
    else:
        own = phrase("{force} detached nobody, so you must show its roster to the enemy.", force=division)
        seen = phrase("{force} may see the roster of {enemy} at {place}. Its player must show it to you.", **met)
    told = {division.faction: own, scouts.faction: seen}
    state.tell(f"{division} detached nobody, so {scouts} has seen its roster.", told)


def result(state: State, entry: Result) -> None:
    hex, contact = contact_at(state, entry.hex, Stage.BATTLE)
    pair = state.forces[contact.first], state.forces[contact.second]
    require_the_two_sides(entry, hex, pair)
    _announce(state, entry, hex, pair)
    for force in pair:
        take_losses(state, force, entry)
    del state.contacts[hex]
    winner = next((force for force in pair if force.faction is entry.winner), None)
    if contact.detached_from and winner is not pair[0]:
        _division_stays(state, hex, contact, pair, beaten=winner is not None)
    elif winner:
        loser = pair[1] if winner is pair[0] else pair[0]
        if loser.ps:
            state.contacts[hex] = Contact(Stage.RETREAT, winner.key, loser.key)
    elif all(force.ps for force in pair):
        _fall_back(state, pair)


def retreat(state: State, entry: Retreat) -> None:
    hex, contact = contact_at(state, entry.hex, Stage.RETREAT, Stage.EVADE)
    force, to = state.forces[contact.second], state.map.read_one(entry.to)
    if to not in (ways := ways_out(state, hex)):
        raise Refused(f"{force} cannot go to {to}: {_rule_for_leaving(state, contact, force, ways)}")
    del state.contacts[hex]
    state.clock += 1
    step(state, force, to)
    if contact.stage is Stage.EVADE:
        seen = phrase("The enemy's skirmish force left {place}.", place=state.map.title(hex))
        if to == OFF:
            own = phrase("{force} moved away off the map.", force=force)
        else:
            own = phrase("{force} moved away to {place}.", force=force, place=state.map.title(to))
    elif to == OFF:
        own = phrase("{force} retreated off the map.", force=force)
        seen = phrase("You sent the beaten force off the map.")
    else:
        own = phrase("{force} retreated to {place}.", force=force, place=state.map.title(to))
        seen = phrase("You sent the beaten force to {place}.", place=state.map.title(to))
    own = strung([own, farewell(force)])
    state.tell(own, {force.faction: own, contact.first.faction: seen})


def _rule_for_leaving(state: State, contact: Contact, force: MapForce, ways: list[Hex]) -> str:
    if contact.stage is Stage.EVADE:
        return f"it needs an adjacent hex that is free of its enemies, which leaves {listed(map(str, ways), 'or')}"
    if force.kind is ForceKind.DIVISION:
        return f"a beaten division needs an empty adjacent hex, which leaves {listed(map(str, ways), 'or')}"
    if state.setup.adjacent_retreat:
        return f"in this campaign a beaten skirmish force goes to an adjacent hex: {listed(map(str, ways), 'or')}"
    return "a beaten skirmish force goes to another hex of the map that is not impassable"


def _announce(state: State, entry: Result, hex: Hex, pair: tuple[MapForce, MapForce]) -> None:
    text = phrase("The battle at {place} was a draw.", place=state.map.title(hex))
    if entry.winner and entry.victory:
        state.victories.append(Victory(entry.winner, entry.victory, hex, state.turn))
        text = phrase(
            "{faction} won {victory} at {place}: {pk} PK.",
            faction=titled(entry.winner),
            victory=VICTORY_TITLES[entry.victory],
            place=state.map.title(hex),
            pk=VICTORY_PK[entry.victory],
        )
    state.tell(text, {force.faction: text for force in pair})


def _division_stays(state: State, hex: Hex, contact: Contact, pair: tuple[MapForce, MapForce], beaten: bool) -> None:
    """The detachment did not win, and the enemy's skirmishers must still leave the hex."""
    assert contact.detached_from
    division, (detachment, scouts) = state.forces[contact.detached_from], pair
    if beaten:
        if detachment.ps:
            forces.rejoin(state, detachment, division)
        place, ps = state.map.title(hex), division.ps
        told = {
            division.faction: phrase("The enemy has learnt that {force} has {ps} PS.", force=division, ps=ps),
            scouts.faction: phrase("You learnt that the division at {place} has {ps} PS.", place=place, ps=ps),
        }
        state.tell(f"{titled(scouts.faction)} learnt that {division} has {division.ps} PS.", told)
    if scouts.ps:
        state.contacts[hex] = Contact(Stage.EVADE, division.key, scouts.key)


def _fall_back(state: State, pair: tuple[MapForce, MapForce]) -> None:
    """After a draw the later arrival goes back where it came from. Both do if they arrived together."""
    latest = max(force.arrived for force in pair)
    late = [(own, other) for own, other in (pair, pair[::-1]) if own.arrived == latest]
    state.clock += 1
    for force, other in late:
        assert force.came_from, "enemies never start in one hex, so the later one has marched"
        step(state, force, force.came_from)
        force.ordered = False
        own = phrase("{force} fell back to {place}.", force=force, place=state.map.title(force.hex))
        state.tell(own, {force.faction: own, other.faction: phrase("The enemy fell back.")})
