"""Each event of a battle in a plain sentence."""

from rules.dba.board import Edge, bw
from rules.dba.bounds import events as bound
from rules.dba.combat.dice import is_doubled
from rules.dba.combat.outcomes import CombatResult
from rules.dba.fighting import events as fight
from rules.dba.fighting.events import Cause, Obstacle
from rules.dba.fighting.high_ground import PALTRY
from rules.dba.fighting.victory import LAST_BOUND
from rules.dba.moves.way.going import DEEP_RIVER, RIVER_MOVE
from rules.dba.play.state import Element, Phase
from rules.dba.side import Place, Role
from rules.prose import counted, listed, sentence
from ui.words.dba.moves import moved

_CAUSES = {
    Cause.COMBAT: "is destroyed",
    Cause.TRAPPED: "cannot give way with an enemy front on its flank or rear, and is destroyed",
    Cause.HEAD_OF_COLUMN: "has an enemy front on its flank or rear, and is destroyed with the head of its column",
    Cause.CANNOT_RECOIL: "cannot recoil because of {by}, and is destroyed",
    Cause.CANNOT_FLEE: "cannot flee because of {by}, and is destroyed",
    Cause.TRAMPLED: "is in the way of {by}, and is destroyed",
    Cause.COLLIDED: "runs into {by}, and is destroyed",
    Cause.DROWNED: "flees into {by}, and is destroyed",
    Cause.LEFT_THE_TABLE: "flees over {by}, and is lost",
    Cause.CITY_FELL: "are lost with {by}",
}
_PLACES = {Place.LOST: "is taken off the table as lost", Place.LANDING: "is held back to land"}
_STAGES = {
    Phase.LANDING: "before the landing",
    Phase.PIPS: "before the PIP roll",
    Phase.MOVES: "during the moves",
    Phase.SHOOTING: "during the shooting",
    Phase.COMBAT: "during the close combats",
    Phase.OVER: "and the battle is over",
}
#: Camp followers and denizens are many.
_PLURALS = {"is": "are", "has": "have", "flees": "flee", "recoils": "recoil", "runs": "run", "turns": "turn"}
_PLURALS |= {"lines": "line", "goes": "go", "enters": "enter", "its": "their", "it": "they", "stops": "stop"}


def tell(event: bound.Event) -> str:
    return sentence(_of_a_fight(event) if isinstance(event, fight.FightEvent) else _of_the_bound(event))


def _of_the_bound(event: bound.Event) -> str:
    match event:
        case bound.PipsRolled(role, die, roughens_plough):
            plough = ", and that first roll turns all plough into rough going" if roughens_plough else ""
            return f"the {role} rolls {counted(die, 'PIP')}{plough}"
        case bound.SackEnded(element):
            return _says(element, "has finished sacking the city")
        case bound.RiverClassed(die):
            return f"the river's die is {die}: {_river(die)}"
        case bound.Moved():
            return moved(event)
        case bound.Conformed(element):
            return _says(element, "lines up with the enemy")
        case bound.CampSacked(owner):
            return f"the {owner}'s camp is sacked"
        case bound.TurnedToFace(element):
            return _says(element, "turns to face the enemy")
        case bound.Aimed(shooter, target):
            return f"{shooter.label} aims at {target.label}" if target else f"{shooter.label} does not shoot"
        case bound.Placed(element):
            return _says(element, _placed(element))
        case bound.ProgressSet(number, role, phase):
            return f"it is now bound {number}, the {role}'s, {_STAGES[phase]}"
        case bound.BoundBegun(number, role):
            return f"bound {number} is the {role}'s"
        case bound.BattleEnded(winner, losses) if winner:
            counts = f"the {winner.enemy}'s losses count {losses[winner.enemy]}, and his own {losses[winner]}"
            return f"the {winner} wins: {counts}"
        case bound.BattleEnded(_, losses):
            counts = f"the defender's losses count {losses[Role.DEFENDER]}, and the invader's {losses[Role.INVADER]}"
            return f"the battle is undecided after {LAST_BOUND} bounds: {counts}"
    raise TypeError(event)


def _of_a_fight(event: fight.FightEvent) -> str:
    match event:
        case fight.Fought():
            return _fought(event)
        case fight.Destroyed(element, cause, by):
            return _says(element, _CAUSES[cause]).format(by=_named(by))
        case fight.TurnedAbout(element):
            return _says(element, "is shot in the rear, and turns about")
        case fight.Recoiled(element, distance, stopped_by, through):
            passing = f", through {listed(one.label for one in through)}" if through else ""
            return _says(element, f"recoils {bw(distance)} BW") + passing + _stop(stopped_by)
        case fight.PushedBack(element, distance, _):
            return _says(element, f"is pushed back {bw(distance)} BW")
        case fight.LostItsPartner(element, friend):
            return f"{element.label} must recoil too, now that {friend.label} has given way at the enemy's front"
        case fight.Fled(element, distance, stopped_by, along_edge):
            along = ", turning along the side of the table" if along_edge else ""
            return _says(element, f"turns about and flees {bw(distance)} BW") + along + _stop(stopped_by)
        case fight.Pursued(element, distance, column):
            behind = f", followed by {listed(one.label for one in column)}" if column else ""
            return f"{element.label} pursues {bw(distance)} BW{behind}"
        case fight.HeldBack(element, by):
            return f"{element.label} does not pursue, because of {_named(by)}"
        case fight.LinedUp(element, other):
            fights = "" if other.role is element.role else ", and any combat waits for the next bound"
            return f"{_says(element, 'lines up')} with {other.label}{fights}"
        case fight.Entered(element, held):
            sacks = "" if held.place is Place.FORT else " and sacks it"
            return f"{_says(element, 'enters')} {held.label}{sacks}"


def _fought(event: fight.Fought) -> str:
    first, second = event.fight.first, event.fight.second
    verb = "assaults" if second.element.place else "fights"
    if event.fight.shooting:
        verb = "shoots at" if second.fighter.silent else "exchanges shots with"
    ours, theirs = (
        f"{die} {'−' if total < die else '+'} {abs(total - die)} = {total}".replace("-", "−")
        for die, total in zip(event.dice, event.totals, strict=True)
    )
    verb = "fight" if first.element.civilian else verb
    return f"{first.element.label} {verb} {second.element.label}, {ours} against {theirs}: {_verdict(event)}"


def _verdict(event: fight.Fought) -> str:
    idle = "" if any(result is not CombatResult.STANDS for result in event.results) else ", and nothing happens"
    lower, higher = sorted(event.totals)
    if lower == higher:
        return f"the scores are equal{idle}"
    loser = event.fight.first if event.totals[0] == lower else event.fight.second
    if event.fight.shooting and loser is event.fight.first and event.fight.second.fighter.silent:
        return "the shot has no effect"
    if is_doubled(lower, higher):
        return f"the {loser.element.role} is doubled{idle}"
    is_quick_kill = CombatResult.DESTROYED in event.results and not loser.fighter.trapped
    return f"the {loser.element.role} is beaten{', which here is a quick kill' if is_quick_kill else idle}"


def _says(element: Element, words: str) -> str:
    """`words` must hold no name of the player's."""
    if element.civilian:
        words = " ".join(_PLURALS.get(word, word) for word in words.split())
    return f"{element.label} {words}"


def _named(obstacle: Obstacle | None) -> str:
    if isinstance(obstacle, Edge):
        return f"the {obstacle} edge of the table"
    return obstacle.label if obstacle else ""


def _stop(obstacle: Obstacle | None) -> str:
    return f", as far as {_named(obstacle)} allows" if obstacle else ""


def _placed(element: Element) -> str:
    if element.place:
        return _PLACES.get(element.place, f"is put in the {element.place.noun}")
    return f"is placed by hand at [{bw(element.base.x)}, {bw(element.base.y)}], facing {element.base.facing:.0f}°"


def _river(die: int) -> str:
    if die in PALTRY:
        return "it is paltry, and is crossed as good going"
    singly = ", it is crossed only singly or in column" if die >= DEEP_RIVER else ""
    return f"a move in it is {RIVER_MOVE} BW{singly}, and its banks give +1"
