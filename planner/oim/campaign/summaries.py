"""The sentence at the head of a report: what the campaign waits for, or who has won it."""

from collections.abc import Sequence

from rules.oim.campaign.hexes import Hex
from rules.oim.campaign.score import score, winners
from rules.oim.campaign.state import IMPULSES, State
from rules.oim.scoring import total_pk
from rules.oim.tables import FACTION_TITLES, Faction
from rules.phrases import all_of, phrase
from rules.prose import counted, listed


def umpire_summary(state: State) -> str:
    if state.over:
        return _outcome(state)
    if unformed := [FACTION_TITLES[each] for each in state.setup.factions if each not in state.formed_ps]:
        return f"Before the first turn, {listed(unformed)} must form forces."
    if state.contacts:
        return f"{_time(state)}: contact at {listed(map(state.map.title, sorted(state.contacts)))}."
    owing = listed(FACTION_TITLES[faction] for faction in state.setup.factions if state.owing(faction))
    due = f" Orders are due from {owing}." if owing else ""
    if state.impulse:
        return f"{_time(state)}: routes may be changed, then the march goes on.{due}"
    ordered = sum(force.ordered for force in state.forces.values())
    return f"{_time(state)}: routes are given for {ordered} of {counted(len(state.forces), 'force')}.{due}"


def player_summary(state: State, faction: Faction, contacts: Sequence[Hex]) -> str:
    """`contacts` are the player's own."""
    if state.over:
        return _outcome(state)
    if faction not in state.formed_ps:
        return phrase("Form your forces, with up to {ps} PS, and place them on your start hexes.", ps=state.setup.ps)
    time = _time(state)
    if contacts:
        places = all_of(map(state.map.title, dict.fromkeys(contacts)))
        return phrase("{time}: you have met the enemy at {places}.", time=time, places=places)
    if not state.forces_of(faction):
        return phrase("{time}: you have no force left on the map.", time=time)
    if state.contacts:
        return phrase("{time}: wait for word from the umpire.", time=time)
    if state.owing(faction):
        return phrase("{time}: give your routes.", time=time)
    return phrase("{time}: you may change your routes.", time=time)


def _time(state: State) -> str:
    if not state.impulse:
        return phrase("Turn {turn}", turn=state.turn)
    figures = {"turn": state.turn, "impulse": state.impulse, "impulses": IMPULSES}
    return phrase("Turn {turn}, halted after impulse {impulse} of {impulses}", **figures)


def _outcome(state: State) -> str:
    won = winners(state)
    titles, pk = all_of(FACTION_TITLES[faction] for faction in won), total_pk(score(state)[won[0]])
    if len(won) > 1:
        return phrase(
            "The campaign is over, and is won jointly by {factions} with {pk} PK each.", factions=titles, pk=pk
        )
    return phrase("The campaign is over, and is won by {faction} with {pk} PK.", faction=titles, pk=pk)
