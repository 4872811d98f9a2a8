"""The odds of a fight where it stands, on which a loser that has no room to recoil or flee is destroyed."""

from planner.dba.armies.odds import Fate, Odds, odds_of, odds_summary
from rules.dba.combat.dice import ROLLS, Chances
from rules.dba.fighting.fight import Fight, Party
from rules.dba.fighting.outcome_moves.aftermath import Aftermath
from rules.dba.fighting.outcome_moves.flight import flee
from rules.dba.fighting.outcome_moves.recoil import can_recoil
from rules.dba.play.state import Element, State
from rules.prose import capital, listed


def table_chances(state: State, fight: Fight) -> tuple[Chances, Chances]:
    ours, theirs = fight.chances
    return _with_room(state, fight, fight.first, ours), _with_room(state, fight, fight.second, theirs)


def table_odds(state: State, fight: Fight) -> Odds:
    odds = odds_of(fight.first.fighter, fight.second.fighter, fight.shooting)
    chances = table_chances(state, fight)
    first, second = map(_fate, (odds.first, odds.second), chances)
    notes = []
    for party, usual, real in zip((fight.first, fight.second), fight.chances, chances, strict=True):
        barred = ["recoils"] if real.recoils < usual.recoils else []
        barred += ["flees"] if real.flees < usual.flees else []
        if barred:
            notes.append(f"{capital(party.element.label)} has no room, and is destroyed if it {listed(barred, 'or')}.")
    summary = odds_summary(first, second, fight.shooting)
    return odds.model_copy(
        update={"summary": summary, "first": first, "second": second, "notes": (*notes, *odds.notes)}
    )


def _fate(fate: Fate, chances: Chances) -> Fate:
    shares = {name: rolls / len(ROLLS) for name, rolls in chances._asdict().items()}
    return fate.model_copy(update=shares | {"rolls": chances._asdict()})


def _with_room(state: State, fight: Fight, party: Party, chances: Chances) -> Chances:
    element = party.element
    if element.place:
        return chances
    destroyed, flees, recoils = chances
    if flees and not _can_flee(state, element):
        destroyed, flees = destroyed + flees, 0
    if fight.shooting and party.fighter.attacked_in_rear:
        element = element.at(element.base.turned_about())
        state = state.with_elements(element)
    if recoils and not can_recoil(state, element):
        destroyed, recoils = destroyed + recoils, 0
    return Chances(destroyed, flees, recoils)


def _can_flee(state: State, element: Element) -> bool:
    trial = Aftermath(state)
    flee(trial, element)
    return trial.now(element).place is None
