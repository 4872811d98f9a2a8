"""What the umpire knows, and what one player may know.

A player's text, map and JSON are all made from his `Report` and from nothing else, so only this module decides what he
learns. It builds his report up from what is his, and never by removing things from the umpire's.
"""

from collections.abc import Iterator
from typing import Any

from planner.oim.campaign.answers import ContactSeen, Enemy, ForceSeen, News, Report, Standing
from planner.oim.campaign.summaries import player_summary, umpire_summary
from planner.oim.translations import Language
from rules.oim.campaign.contacts import ways_out
from rules.oim.campaign.hexes import Hex
from rules.oim.campaign.ps_alone import can_field
from rules.oim.campaign.score import known_score, ledger, score, winners
from rules.oim.campaign.state import Contact, MapForce, Stage, State, titled
from rules.oim.scoring import Award, total_pk
from rules.oim.tables import Faction, ForceKind
from rules.phrases import all_of, phrase
from rules.prose import listed


def umpire_report(state: State) -> Report:
    awards, setup = score(state), state.setup
    holders = {name: state.holders.get(hex) for name, hex in state.map.towns.items()}
    return Report(
        **_common(state),
        faction=None,
        summary=str(umpire_summary(state)),
        towns={name: () if side is None else setup.sides[side] for name, side in holders.items()},
        standings=tuple(_standing(state, faction, awards[faction], Language.ENGLISH) for faction in setup.factions),
        forces=tuple(_force(state, force) for faction in setup.factions for force in state.forces_of(faction)),
        contacts=tuple(_umpire_contact(state, hex, contact) for hex, contact in sorted(state.contacts.items())),
        news=tuple(News(turn=event.turn, text=event.text) for event in state.events),
        owes_orders=tuple(faction for faction in setup.factions if state.owing(faction)),
    )


def player_report(state: State, faction: Faction, language: Language) -> Report:
    state.setup.player(faction)
    awards = score(state)[faction] if state.over else known_score(state, faction)
    contacts = tuple(_player_contacts(state, faction, language))
    told = (event for event in state.events if faction in event.told)
    return Report(
        **_common(state),
        faction=faction,
        language=language,
        summary=language.say(player_summary(state, faction, [contact.hex for contact in contacts])),
        standings=(_standing(state, faction, awards, language),),
        forces=tuple(_force(state, force) for force in state.forces_of(faction)),
        contacts=contacts,
        news=tuple(News(turn=event.turn, text=language.say(event.told[faction])) for event in told),
    )


def _common(state: State) -> dict[str, Any]:
    common = {
        "name": state.setup.name,
        "turn": state.turn,
        "impulse": state.impulse,
        "over": state.over,
        "takes_routes": not (state.over or state.contacts),
        "map": state.map,
    }
    if state.over:
        common["winners"] = winners(state)
        common["final_pk"] = {faction: total_pk(own) for faction, own in score(state).items()}
    return common


def _standing(state: State, faction: Faction, awards: list[Award], language: Language) -> Standing:
    setup, player = state.setup, state.setup.player(faction)
    return Standing(
        faction=faction,
        player=player.name,
        allies=tuple(ally for ally in setup.sides[setup.side(faction)] if ally is not faction),
        starts=player.starts,
        secret=language.say(player.secret.words(setup.map)) if player.secret else None,
        secret_hex=player.secret.hex if player.secret else None,
        ps=ledger(state, faction),
        pk=total_pk(awards),
        awards=tuple(Award(pk=award.pk, reason=language.say(award.reason)) for award in awards),
    )


def _force(state: State, force: MapForce) -> ForceSeen:
    roster = force.fielded.priced if force.fielded else None
    return ForceSeen(
        **{name: getattr(force, name) for name in ("tag", "faction", "kind", "ps", "hex", "route", "trail", "task")},
        name=force.key.name,
        reserve=force.ps - roster.ps if roster and force.kind is ForceKind.DIVISION else 0,
        steps_left=0 if state.over else state.steps_left(force),
        roster=roster,
        can_field=can_field(state, force),
        ps_alone=not force.has_cards,
        least_ps=None if force.has_cards else force.least_ps or state.setup.least_ps.get(force.kind),
        owes_orders=state.owes_orders(force),
    )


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
        choices=tuple(ways_out(state, hex)) if contact.stage.is_leaving else None,
    )


def _player_contacts(state: State, faction: Faction, language: Language) -> Iterator[ContactSeen]:
    for hex, contact in sorted(state.contacts.items()):
        stack = state.stacks()[hex]
        if faction in (contact.first.faction, contact.second.faction):
            yield _own_contact(state, hex, contact, faction, language)
        waiting = [force for force in stack if force.faction is faction and force.key not in contact]
        if waiting and any(state.side(other) != state.side(waiting[0]) for other in stack):
            text = phrase(
                "The enemy is in the hex with {forces}. Another contact there is settled first.",
                forces=all_of(map(str, waiting)),
            )
            tags = tuple(force.tag for force in waiting)
            yield ContactSeen(hex=hex, waits_for=None, text=language.say(text), forces=tags)


def _own_contact(state: State, hex: Hex, contact: Contact, faction: Faction, language: Language) -> ContactSeen:
    first, second = state.forces.get(contact.first), state.forces[contact.second]
    is_first = contact.first.faction is faction
    own, enemy = (first, second) if is_first else (second, first)
    text = _for_first(state, contact.stage, first, second) if is_first else _for_second(contact.stage, second, first)
    return ContactSeen(
        hex=hex,
        waits_for=contact.stage,
        decides=_decides(contact),
        text=language.say(text),
        forces=(own.tag,) if own else (),
        enemy=Enemy(faction=enemy.faction, kind=enemy.kind) if enemy else None,
    )


def _for_first(state: State, stage: Stage, own: MapForce | None, enemy: MapForce) -> str:
    met = {"force": own, "enemy": enemy.as_seen}
    if stage is Stage.DETACH:
        return phrase(
            "{force} has met {enemy}. Say how many PS you detach to fight it, "
            "or detach none and let it see your roster.",
            **met,
        )
    if stage is Stage.BATTLE:
        return phrase("{force} must fight {enemy}. Report the result and both sides' losses.", **met)
    if stage is Stage.EVADE:
        return phrase("The enemy's skirmish force must leave the hex.")
    if enemy.kind is ForceKind.DIVISION:
        return phrase("You have beaten {enemy}. Name an empty adjacent hex for it to retreat to.", enemy=enemy.as_seen)
    if state.setup.adjacent_retreat:
        return phrase("You have beaten {enemy}. Name an adjacent hex for it to retreat to.", enemy=enemy.as_seen)
    return phrase("You have beaten {enemy}. Name a hex for it to retreat to.", enemy=enemy.as_seen)


def _for_second(stage: Stage, own: MapForce, enemy: MapForce | None) -> str:
    met = {"force": own, "enemy": enemy.as_seen if enemy else ""}
    if stage is Stage.DETACH:
        return phrase("{force} has met {enemy}, which must decide whether to detach a force to fight.", **met)
    if stage is Stage.BATTLE:
        return phrase("{force} must fight {enemy}. Report the result and both sides' losses.", **met)
    if stage is Stage.RETREAT:
        return phrase("{force} is beaten, and goes where the winner says.", force=own)
    return phrase("{force} must leave. Choose an adjacent hex; the umpire will say if it is not free.", force=own)
