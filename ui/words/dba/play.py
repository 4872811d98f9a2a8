"""A battle that is being played, in words: what is due, what is selected, the moves on offer, and the log."""

from collections.abc import Iterator, Sequence

from planner.dba.play.choices import fights_due
from planner.dba.play.offers import Manoeuvre, Offer
from rules.dba.board import bw
from rules.dba.bounds.actions import Combat, Shoot
from rules.dba.bounds.events import BoundBegun, Step
from rules.dba.bounds.history import History
from rules.dba.features.kinds import Going
from rules.dba.fighting.fight import Fight
from rules.dba.fighting.victory import losses, winner
from rules.dba.moves.move import Move
from rules.dba.moves.pips import price
from rules.dba.play.contacts import in_frontal_combat
from rules.dba.play.ground import Stronghold
from rules.dba.play.paces import allowance
from rules.dba.play.state import Element, Phase, State
from rules.dba.play.threat_zones import threatened_by
from rules.dba.side import Role
from rules.problems import Problem
from rules.prose import capital, counted, listed, sentence
from ui.words.dba.events import tell
from ui.words.dba.moves import movers
from ui.words.dba.position import name
from ui.words.document import Item, Section

_MANOEUVRES = {
    Manoeuvre.AHEAD: "Ahead {far} BW",
    Manoeuvre.ROAD: "Along the road {far} BW",
    Manoeuvre.BACK: "Straight back {far} BW",
    Manoeuvre.BACK_BY_ROAD: "Turn about on the road",
    Manoeuvre.ATTACK: "Attack the {face} of {target}",
    Manoeuvre.ASSAULT: "Assault the {target}",
    Manoeuvre.ENTER: "Enter the {target}",
    Manoeuvre.GATES: "Through the city's gates",
    Manoeuvre.DISMOUNT: "Dismount as {troop}",
    Manoeuvre.COLUMN: "Form a column behind {target}",
}


def what_is_due(state: State) -> str:
    """The headline."""
    role, due = state.to_move, len(fights_due(state))
    if state.phase is Phase.OVER:
        won = winner(state)
        if not won:
            return f"The battle is over, and is undecided after {counted(state.bound, 'bound')}."
        return f"The {won} has won in bound {state.bound}, by {losses(state, won.enemy)} to {losses(state, won)}."
    doings = {
        Phase.LANDING: f"the {role}'s landing party arrives",
        Phase.PIPS: f"the {role} rolls for PIPs",
        Phase.MOVES: f"the {role} moves, with {counted(state.pips or 0, 'PIP')} left",
        Phase.SHOOTING: "both sides shoot",
        Phase.COMBAT: f"{counted(due, 'close combat')} to fight" if due else "the fighting is over",
    }
    return f"Bound {state.bound}: {doings[state.phase]}."


def score(state: State) -> str:
    won = winner(state) if state.phase is not Phase.OVER else None
    outlook = f" The {won} wins if the bound ends now." if won else ""
    return (
        f"The defender has lost {losses(state, Role.DEFENDER)}, and the invader {losses(state, Role.INVADER)}.{outlook}"
    )


def ruled(problem: Problem) -> str:
    """A refusal or a warning, led by the name of its rule."""
    lead = "Not allowed" if problem.is_error else "Warning"
    return f"{lead} ({problem.rule}): {sentence(problem.message)}"


def selection_lines(state: State, selected: Sequence[Element]) -> Iterator[str]:
    """The state is in the moves of their side."""
    if fighting := [one for one in selected if in_frontal_combat(state, one)]:
        yield f"{capital(movers(fighting))} cannot break off from close combat."
        return
    charges, who = price(state, selected), capital(movers(selected))
    good, other = (min(allowance(one.troop, going) for one in selected) for going in (Going.GOOD, Going.ROUGH))
    far = f"{good} BW" if good == other else f"{good} BW in good going and {other} in rough or bad"
    yield f"{who}: a move is {far}, for {counted(sum(charge.pips for charge in charges), 'PIP')}."
    yield from (sentence(charge.reason) for charge in charges[1:])
    if have_moved := [one for one in selected if one.moves]:
        yield f"{capital(movers(have_moved))} moved earlier in this bound."
    if threats := {enemy.id: enemy for one in selected for enemy in threatened_by(state, one)}:
        subject = "They are" if len(selected) > 1 or selected[0].civilian else "It is"
        yield f"{subject} in the threat zone of {listed(map(name, threats.values()))}."


def offered(offer: Offer) -> str:
    target = offer.target.place.noun if isinstance(offer.target, Stronghold) else offer.target and name(offer.target)
    far = bw(round(abs(offer.ruling.move.distance), 2))
    troop = offer.ruling.after.elements[offer.ruling.move.elements[0]].troop
    words = _MANOEUVRES[offer.manoeuvre].format(far=far, target=target, face=offer.face, troop=troop)
    if offer.ruling.contacts and offer.manoeuvre not in (Manoeuvre.ATTACK, Manoeuvre.ASSAULT):
        words += ", into contact"
    return f"{words} ({counted(offer.ruling.pips, 'PIP') if offer.ruling.pips else 'free'})"


def fight_name(fight: Fight) -> str:
    return f"{name(fight.first.element)} {'at' if fight.shooting else 'against'} {name(fight.second.element)}"


def choice_words(state: State, other: Move | Shoot | Combat) -> tuple[str, str]:
    """Why there is a choice, and the words of the button that makes it the `other` way."""
    if isinstance(other, Move):
        why = f"The attacker cannot line up, so the {state.to_move.enemy} chooses whether his element does."
        return why, "Conform instead" if other.conforms else "Stand, and fight as if overlapped"
    why = "Mounted troops choose how far they recoil."
    return why, "Recoil 1 BW instead" if other.long_recoil else "Recoil a base depth instead"


def happenings(step: Step) -> list[str]:
    return [tell(event) for event in step.events]


def log_sections(history: History) -> list[Section]:
    """One for each bound."""
    bounds: list[tuple[State, list[Item]]] = []
    for before, step in zip(history.states, history.steps, strict=False):
        if not bounds or bounds[-1][0].bound != before.bound:
            bounds.append((before, []))
        told = [tell(event) for event in step.events if not isinstance(event, BoundBegun)]
        if words := " ".join([*told, *map(ruled, step.problems)]):
            bounds[-1][1].append(Item(words))
    return [Section(f"Bound {state.bound}, the {state.to_move}'s", items=items) for state, items in bounds]
