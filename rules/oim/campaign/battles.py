"""Settling a contact: detaching or declining, a battle's result, and the retreat."""

from rules.errors import InputError, within
from rules.oim.campaign import forces
from rules.oim.campaign.contacts import contact_at, ways_out
from rules.oim.campaign.entries import Decline, Detach, Result, Retreat
from rules.oim.campaign.hexes import OFF, Hex
from rules.oim.campaign.marching import farewell, step
from rules.oim.campaign.state import Contact, Fate, MapForce, Refused, Stage, State, Victory, titled
from rules.oim.fields import require_within
from rules.oim.loss_table import skirmish_loss
from rules.oim.tables import FACTION_TITLES, VICTORY_PK, ForceKind
from rules.prose import listed


def detach(state: State, entry: Detach) -> None:
    """A division detaches at the start of a turn, or to fight the skirmishers that it has met."""
    division = state.force(entry.division)
    contact = contact_to_detach_for(state, division)
    force = forces.detach(state, entry, division)
    if contact:
        state.contacts[division.hex] = Contact(Stage.BATTLE, force.key, contact.second, division.key)
        seen = f"The division at {state.map.title(division.hex)} sent out a skirmish force to fight."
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
    roster = forces.roster_line(forces.require_roster(division).priced)
    told = {
        division.faction: f"{division} detached nobody, so the enemy has seen its roster.",
        scouts.faction: f"{scouts} saw the roster of {division.as_seen} at {state.map.title(hex)}. {roster}.",
    }
    state.tell(f"{division} detached nobody, so {scouts} has seen its roster.", told)


def result(state: State, entry: Result) -> None:
    hex, contact = contact_at(state, entry.hex, Stage.BATTLE)
    pair = state.forces[contact.first], state.forces[contact.second]
    _require_the_two_sides(entry, hex, pair)
    _announce(state, entry, hex, pair)
    for force in pair:
        _take_losses(state, force, entry)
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
        raise Refused(f"{force} cannot go to {to}: {_rule_for_leaving(contact, force, ways)}")
    del state.contacts[hex]
    state.clock += 1
    step(state, force, to)
    whither = "off the map" if to == OFF else f"to {state.map.title(to)}"
    if contact.stage is Stage.RETREAT:
        own = f"{force} retreated {whither}.{farewell(force)}"
        seen = f"You sent the beaten force {whither}."
    else:
        own = f"{force} moved away {whither}.{farewell(force)}"
        seen = f"The enemy's skirmish force left {state.map.title(hex)}."
    state.tell(own, {force.faction: own, contact.first.faction: seen})


def _rule_for_leaving(contact: Contact, force: MapForce, ways: list[Hex]) -> str:
    if contact.stage is Stage.EVADE:
        return f"it needs an adjacent hex that is free of its enemies, which leaves {listed(map(str, ways), 'or')}"
    if force.kind is ForceKind.DIVISION:
        return f"a beaten division needs an empty adjacent hex, which leaves {listed(map(str, ways), 'or')}"
    return "a beaten skirmish force goes to another hex of the map that is not impassable"


def _require_the_two_sides(entry: Result, hex: Hex, pair: tuple[MapForce, MapForce]) -> None:
    fought = [force.faction for force in pair]
    sides = listed(FACTION_TITLES[faction] for faction in fought)
    for faction in filter(None, (entry.winner, *entry.lost, *entry.cohesion)):
        if faction not in fought:
            raise Refused(f"the battle at {hex} is between {sides}, without {FACTION_TITLES[faction]}")
    if len(entry.lost) < len(pair):
        what = "cohesion lost" if pair[0].kind is ForceKind.SKIRMISH else "loss points"
        raise InputError(f"give the {what} of both {sides}, even if 0")
    if entry.cohesion and pair[0].kind is ForceKind.DIVISION:
        raise InputError("a division's loss points are PS, so its cohesion is not needed")


def _announce(state: State, entry: Result, hex: Hex, pair: tuple[MapForce, MapForce]) -> None:
    text = f"The battle at {state.map.title(hex)} was a draw."
    if entry.winner and entry.victory:
        state.victories.append(Victory(entry.winner, entry.victory, hex, state.turn))
        text = f"{titled(entry.winner)} won a {entry.victory} victory at {state.map.title(hex)}"
        text += f": {VICTORY_PK[entry.victory]} PK."
    state.tell(text, {force.faction: text for force in pair})


def _take_losses(state: State, force: MapForce, entry: Result) -> None:
    points = entry.lost[force.faction]
    with within(str(force)):
        if force.kind is ForceKind.DIVISION:
            require_within("the loss points", points, 0, force.ps)
            loss, sum_text = points, ""
        else:
            cohesion = entry.cohesion.get(force.faction, forces.require_roster(force).priced.cohesion)
            if not cohesion and force.faction not in entry.cohesion:
                raise InputError("its list gives no cohesion, so give the force's full cohesion with the result")
            loss = skirmish_loss(force.ps, cohesion, points)
            sum_text = f" ({force.ps} PS × {points} ÷ {cohesion} cohesion)"
    force.ps -= loss
    state.fates[force.faction, Fate.LOST] += loss
    rest = f"has {force.ps} left" if force.ps else "is wiped out"
    state.tell_owner(force, f"{force} lost {loss} PS{sum_text} and {rest}.")
    if not force.ps:
        state.remove(force, Fate.LOST)


def _division_stays(state: State, hex: Hex, contact: Contact, pair: tuple[MapForce, MapForce], beaten: bool) -> None:
    """The detachment did not win, and the enemy's skirmishers must still leave the hex."""
    assert contact.detached_from
    division, (detachment, scouts) = state.forces[contact.detached_from], pair
    if beaten:
        if detachment.ps:
            forces.rejoin(state, detachment, division)
        told = {
            division.faction: f"The enemy has learnt that {division} has {division.ps} PS.",
            scouts.faction: f"You learnt that the division at {state.map.title(hex)} has {division.ps} PS.",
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
        own = f"{force} fell back to {state.map.title(force.hex)}."
        state.tell(own, {force.faction: own, other.faction: "The enemy fell back."})
