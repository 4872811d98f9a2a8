"""What the umpire knows, and what one player may know.

A player's text, map and JSON are all made from his `Report` and from nothing else, so only this module decides what he
learns. It builds his report up from what is his, and never by removing things from the umpire's.
"""

from collections.abc import Iterator
from typing import Any

from planner.oim.campaign.answers import ContactSeen, Enemy, ForceSeen, News, Report, Standing
from rules.oim.campaign.contacts import ways_out
from rules.oim.campaign.hexes import Hex
from rules.oim.campaign.score import known_score, ledger, score
from rules.oim.campaign.state import IMPULSES, Contact, MapForce, Stage, State, titled
from rules.oim.scoring import Award
from rules.oim.tables import FACTION_TITLES, Faction, ForceKind
from rules.prose import counted, listed


def umpire_report(state: State) -> Report:
    awards, setup = score(state), state.setup
    standings = tuple(_standing(state, faction, awards[faction]) for faction in setup.factions)
    holders = {name: state.holders.get(hex) for name, hex in state.map.towns.items()}
    return Report(
        **_common(state),
        faction=None,
        summary=_umpire_summary(state, standings),
        towns={name: () if side is None else setup.sides[side] for name, side in holders.items()},
        standings=standings,
        forces=tuple(_force(state, force) for faction in setup.factions for force in state.forces_of(faction)),
        contacts=tuple(_umpire_contact(state, hex, contact) for hex, contact in sorted(state.contacts.items())),
        news=tuple(News(turn=event.turn, text=event.text) for event in state.events),
    )


def player_report(state: State, faction: Faction) -> Report:
    standing = _standing(state, faction, known_score(state, state.setup.player(faction).faction))
    contacts = tuple(_player_contacts(state, faction))
    return Report(
        **_common(state),
        faction=faction,
        summary=_player_summary(state, faction, contacts),
        standings=(standing,),
        forces=tuple(_force(state, force) for force in state.forces_of(faction)),
        contacts=contacts,
        news=tuple(News(turn=event.turn, text=event.told[faction]) for event in state.events if faction in event.told),
    )


def _common(state: State) -> dict[str, Any]:
    return {
        "name": state.setup.name,
        "turn": state.turn,
        "impulse": state.impulse,
        "over": state.over,
        "takes_routes": not (state.over or state.contacts),
        "map": state.map,
    }


def _standing(state: State, faction: Faction, awards: list[Award]) -> Standing:
    setup, player = state.setup, state.setup.player(faction)
    return Standing(
        faction=faction,
        player=player.name,
        allies=tuple(ally for ally in setup.sides[setup.side(faction)] if ally is not faction),
        starts=player.starts,
        secret=player.secret.words(setup.map) if player.secret else None,
        secret_hex=player.secret.hex if player.secret else None,
        ps=ledger(state, faction),
        pk=sum(award.pk for award in awards),
        awards=tuple(awards),
    )


def _force(state: State, force: MapForce) -> ForceSeen:
    roster = force.fielded.priced if force.fielded else None
    return ForceSeen(
        **{name: getattr(force, name) for name in ("tag", "faction", "kind", "ps", "hex", "route", "trail", "task")},
        name=force.key.name,
        reserve=force.ps - roster.ps if roster and force.kind is ForceKind.DIVISION else 0,
        steps_left=0 if state.over else state.steps_left(force),
        roster=roster,
    )


def _time(state: State) -> str:
    halt = f", halted after impulse {state.impulse} of {IMPULSES}" if state.impulse else ""
    return f"Turn {state.turn}{halt}"


def _umpire_summary(state: State, standings: tuple[Standing, ...]) -> str:
    if state.over:
        most = max(each.pk for each in standings)
        winners = listed(FACTION_TITLES[each.faction] for each in standings if each.pk == most)
        return f"The campaign is over, and is won by {winners} with {most} PK."
    if unformed := [FACTION_TITLES[each] for each in state.setup.factions if each not in state.formed_ps]:
        return f"Before the first turn, {listed(unformed)} must form forces."
    if state.contacts:
        return f"{_time(state)}: contact at {listed(map(state.map.title, sorted(state.contacts)))}."
    if state.impulse:
        return f"{_time(state)}: routes may be changed, then the march goes on."
    ordered = sum(bool(force.route) for force in state.forces.values())
    return f"{_time(state)}: routes are given for {ordered} of {counted(len(state.forces), 'force')}."


def _player_summary(state: State, faction: Faction, contacts: tuple[ContactSeen, ...]) -> str:
    if state.over:
        return "The campaign is over."
    if faction not in state.formed_ps:
        return f"Form your forces, with up to {state.setup.ps} PS, and place them on your start hexes."
    if contacts:
        places = dict.fromkeys(state.map.title(contact.hex) for contact in contacts)
        return f"{_time(state)}: you have met the enemy at {listed(places)}."
    if not state.forces_of(faction):
        return f"{_time(state)}: you have no force left on the map."
    if state.contacts:
        return f"{_time(state)}: wait for word from the umpire."
    return f"{_time(state)}: {'you may change' if state.impulse else 'give'} your routes."


def _decides(contact: Contact) -> Faction | None:
    return {Stage.BATTLE: None, Stage.EVADE: contact.second.faction}.get(contact.stage, contact.first.faction)


def _umpire_contact(state: State, hex: Hex, contact: Contact) -> ContactSeen:
    first, second = state.forces.get(contact.first), state.forces[contact.second]
    one, other = titled(contact.first.faction), titled(second.faction)
    text = {
        Stage.DETACH: f"{one} must decide whether {first} detaches a force to fight {second}.",
        Stage.BATTLE: f"{first} must fight {second}.",
        Stage.RETREAT: f"{one} must name the hex to which {second} retreats.",
        Stage.EVADE: f"{other} must choose an adjacent hex for {second}.",
    }[contact.stage]
    others = [str(force) for force in state.stacks()[hex] if force.key not in contact]
    return ContactSeen(
        hex=hex,
        waits_for=contact.stage,
        decides=_decides(contact),
        text=f"{text} Also in the hex: {listed(others)}." if others else text,
        forces=tuple(force.tag for force in (first, second) if force),
        choices=tuple(ways_out(state, hex)) if contact.stage in (Stage.RETREAT, Stage.EVADE) else None,
    )


def _player_contacts(state: State, faction: Faction) -> Iterator[ContactSeen]:
    for hex, contact in sorted(state.contacts.items()):
        stack = state.stacks()[hex]
        if faction in (contact.first.faction, contact.second.faction):
            yield _own_contact(state, hex, contact, faction)
        waiting = [force for force in stack if force.faction is faction and force.key not in contact]
        if waiting and any(state.side(other) != state.side(waiting[0]) for other in stack):
            text = f"The enemy is in the hex with {listed(map(str, waiting))}. Another contact there is settled first."
            yield ContactSeen(hex=hex, waits_for=None, text=text, forces=tuple(force.tag for force in waiting))


def _own_contact(state: State, hex: Hex, contact: Contact, faction: Faction) -> ContactSeen:
    is_first = contact.first.faction is faction
    first, second = state.forces.get(contact.first), state.forces[contact.second]
    own, enemy = (first, second) if is_first else (second, first)
    seen = enemy.as_seen if enemy else ""
    beaten = "an empty adjacent hex" if second.kind is ForceKind.DIVISION else "a hex"
    for_second, for_first = {
        Stage.DETACH: (
            f"{own} has met {seen}, which must decide whether to detach a force to fight.",
            f"{own} has met {seen}. Say how many PS you detach to fight it, or detach none and let it see your roster.",
        ),
        Stage.BATTLE: (f"{own} must fight {seen}. Report the result and both sides' losses.",) * 2,
        Stage.RETREAT: (
            f"{own} is beaten, and goes where the winner says.",
            f"You have beaten {seen}. Name {beaten} for it to retreat to.",
        ),
        Stage.EVADE: (
            f"{own} must leave. Choose an adjacent hex; the umpire will say if it is not free.",
            "The enemy's skirmish force must leave the hex.",
        ),
    }[contact.stage]
    return ContactSeen(
        hex=hex,
        waits_for=contact.stage,
        decides=_decides(contact),
        text=for_first if is_first else for_second,
        forces=(own.tag,) if own else (),
        enemy=Enemy(faction=enemy.faction, kind=enemy.kind) if enemy else None,
    )
