"""An advised bound in words."""

from collections.abc import Iterator, Sequence

from planner.dba.advice.advise import Advice, AdvisedMove
from planner.dba.advice.evaluation import Aim
from planner.dba.armies.odds import Fate
from planner.dba.positions.report import FightReport
from rules.dba.features.kinds import Going
from rules.dba.moves.move import MoveKind
from rules.dba.play.bases import turn_between
from rules.dba.play.state import Element, State
from rules.dba.play.touching import behind, beside
from rules.prose import counted, listed, percent, sentence, signed
from ui.words.dba.moves import moved
from ui.words.dba.position import fight_section, name
from ui.words.document import Document, Item, Section, filled

_AIMS = {
    Aim.COMBAT: "improves the odds of a combat",
    Aim.SHOOTING: "improves the balance of the shooting",
    Aim.SAFETY: "leaves the enemy less to gain by attacking",
    Aim.FLANK: "threatens an enemy's flank",
    Aim.APPROACH: "closes with the enemy",
    Aim.GROUND: "gains better ground",
    Aim.LINE: "keeps the line together",
    Aim.COMMAND: "keeps troops in the general's command",
    Aim.PLACES: "takes or holds a camp, city or fort",
}
_RIVER = "Roll the river's die before move {number}. We have reckoned on a 3 or 4, so ask again after any other roll."


def advice_document(advice: Advice) -> Document:
    moves = [Item(explained(advice, move), lead=str(number)) for number, move in enumerate(advice.moves, 1)]
    fights = fight_section("Then the shooting", advice.shots), fight_section("Then the close combats", advice.combats)
    wet = [number for number, move in enumerate(advice.moves, 1) if move.needs_river_die]
    left = advice.pips - advice.spent
    return Document(
        advice.summary,
        [f"We found no move that is worth the {counted(left, 'PIP')} left over."] if left and moves else [],
        filled(Section("Moves, in this order", items=moves), *fights),
        warnings=[_RIVER.format(number=wet[0])] if wet else [],
        notes=[advice.meaning],
    )


def explained(advice: Advice, move: AdvisedMove) -> str:
    """Who moves how and for how many PIPs, where it ends, and why."""
    reasons = list(_parts_in_fights(advice, move)) or [_aim(advice.after, move)]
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

    if fighting := [one for one in advice.combats if has_a_mover(one.fight.first.element)]:
        yield _combats(fighting)
        return
    for report in advice.combats:
        own, enemy = report.fight.first, report.fight.second
        odds = f"so that your {name(own.element)} {_harm(report.second)}"
        if has_a_mover(*enemy.attackers):
            yield f"{'joins the assault on' if enemy.element.place else 'traps'} {enemy.element.label}, {odds}"
        elif has_a_mover(*enemy.overlappers):
            yield f"overlaps {enemy.element.label}, {odds}"
        elif has_a_mover(*own.supporters):
            yield f"supports {name(own.element)}"
    if move.aim is Aim.SHOOTING:
        shot = [one.fight.second for one in advice.shots if one.fight.first.element.role is advice.to_move]
        shooters = [one.fight.first.element for one in advice.shots if one.fight.first.element.role is advice.to_move]
        targets = [its.element for own, its in zip(shooters, shot, strict=True) if has_a_mover(own, *its.attackers)]
        if targets:
            yield f"gives a shot at {listed(one.label for one in targets)}"


def _combats(reports: Sequence[FightReport]) -> str:
    if len(reports) > 1:
        wins, losses = sum(one.second.destroyed for one in reports), sum(one.first.destroyed for one in reports)
        return f"starts {len(reports)} combats, which on average destroy {wins:.2f} enemies and lose {losses:.2f}"
    own, enemy = reports[0].first, reports[0].second
    risk = f"a {percent(own.destroyed)} risk of being destroyed" if own.destroyed else "no risk of being destroyed"
    return f"fights at {signed(own.factor)} against {signed(enemy.factor)} and {_harm(enemy)}, with {risk}"


def _harm(enemy: Fate) -> str:
    if enemy.destroyed:
        return f"destroys the enemy {percent(enemy.destroyed)} of the time"
    if driven := enemy.recoils + enemy.flees:
        return f"drives the enemy back {percent(driven)} of the time"
    return "holds the enemy in place"


def _aim(state: State, move: AdvisedMove) -> str:
    """The reason for a move that takes no part in a fight."""
    if move.kind is MoveKind.DISMOUNT:
        return "suits it better to the enemies near it"
    if move.aim is Aim.GROUND:
        left = [state.going(was) for was, now in zip(move.before, move.after, strict=True) if _is_out(state, was, now)]
        if left:
            return f"gets clear of the {left[0]} going"
    return _AIMS[move.aim]


def _is_out(state: State, was: Element, now: Element) -> bool:
    return state.going(was) is not Going.GOOD and state.going(now) is Going.GOOD
