"""An advised bound in words."""

from collections.abc import Iterator

from planner.dba.advice.advise import Advice, AdvisedMove
from planner.dba.advice.evaluation import Aim
from rules.dba.moves.move import MoveKind
from rules.dba.play.bases import turn_between
from rules.dba.play.state import Element, State
from rules.dba.play.touching import behind, beside
from rules.prose import counted, listed, percent, sentence
from ui.words.dba.moves import moved
from ui.words.dba.position import fight_section, name
from ui.words.document import Document, Item, Section, filled

_AIMS = {
    Aim.COMBAT: "betters the odds of a combat",
    Aim.SHOOTING: "betters the odds of this bound's shooting",
    Aim.SAFETY: "leaves the enemy less to gain by attacking",
    Aim.FLANK: "threatens an enemy's flank",
    Aim.APPROACH: "closes with the enemy",
    Aim.GROUND: "gains better ground",
    Aim.LINE: "keeps the line together",
    Aim.COMMAND: "keeps troops in the general's command",
    Aim.PLACES: "takes the enemy's place",
}
_RIVER = (
    "Roll the river's die before move {number}. The advice holds whatever it shows, but ask again if it is under 5."
)


def advice_document(advice: Advice) -> Document:
    moves = [Item(explained(advice, move), lead=str(number)) for number, move in enumerate(advice.moves, 1)]
    fights = fight_section("Then the shooting", advice.shots), fight_section("Then the close combats", advice.combats)
    wet = [number for number, move in enumerate(advice.moves, 1) if move.needs_river_die]
    left = advice.pips - advice.spent
    return Document(
        advice.summary,
        [f"We found no move that is worth the other {counted(left, 'PIP')}."] if left and moves else [],
        filled(Section("Moves, in this order", items=moves), *fights),
        warnings=[_RIVER.format(number=wet[0])] if wet else [],
        notes=[advice.meaning],
    )


def explained(advice: Advice, move: AdvisedMove) -> str:
    """Who moves how and for how many PIPs, where it ends, and why."""
    reasons = list(_parts_in_fights(advice, move)) or [_AIMS[move.aim]]
    where = _where(advice.after, move) if move.kind is MoveKind.SINGLE and not move.contacts else ""
    return f"{sentence(moved(move.event))} {where}This {listed(reasons)}."


def _where(state: State, move: AdvisedMove) -> str:
    (was,), (now,) = move.before, move.after
    for friend in state.standing(now.role):
        if beside(now.base, friend.base):
            return f"It ends in line beside {name(friend)}. "
        if behind(now.base, friend.base):
            return f"It ends behind {name(friend)}. "
    turn = round(turn_between(was.base.facing, now.base.facing))
    turned = f", turned {abs(turn)}° to the {'right' if turn > 0 else 'left'}" if turn else ""
    return f"It ends with its front at [{now.base.x:.1f}, {now.base.y:.1f}]{turned}. "


def _parts_in_fights(advice: Advice, move: AdvisedMove) -> Iterator[str]:
    """What the movers do in this bound's combats and shots, with the odds."""
    ids = set(move.move.elements)

    def has_a_mover(*elements: Element) -> bool:
        return any(one.id in ids for one in elements)

    fighting = [one for one in advice.combats if has_a_mover(one.fight.first.element)]
    if fighting:
        wins, losses = (
            sum(fate.destroyed for fate in fates)
            for fates in zip(*((f.second, f.first) for f in fighting), strict=True)
        )
        if len(fighting) == 1:
            yield f"destroys the enemy {percent(wins)} of the time, at a risk of {percent(losses)}"
        else:
            yield f"starts {len(fighting)} combats, which on average destroy {wins:.2f} enemies and lose {losses:.2f}"
        return
    for report in advice.combats:
        own, enemy = report.fight.first, report.fight.second
        odds = f"which is then destroyed {percent(report.second.destroyed)} of the time"
        if has_a_mover(*enemy.attackers):
            yield f"{'joins the assault on' if enemy.element.place else 'traps'} {name(enemy.element)}, {odds}"
        elif has_a_mover(*enemy.overlappers):
            yield f"overlaps {name(enemy.element)}, {odds}"
        elif has_a_mover(*own.supporters):
            yield f"supports {name(own.element)}"
    if move.aim is Aim.SHOOTING:
        shot = [one.fight.second for one in advice.shots if one.fight.first.element.role is advice.to_move]
        shooters = [one.fight.first.element for one in advice.shots if one.fight.first.element.role is advice.to_move]
        targets = [its.element for own, its in zip(shooters, shot, strict=True) if has_a_mover(own, *its.attackers)]
        if targets:
            yield f"gives a shot at {listed(map(name, targets))}"
