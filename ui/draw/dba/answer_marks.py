"""The marks that show a position, an advised bound and the last action."""

from collections.abc import Iterable

from planner.dba.advice.advise import Advice
from planner.dba.positions.report import Position
from rules.dba.bounds.history import History
from rules.dba.fighting.fight import Fight
from rules.dba.play.state import Element
from rules.dba.side import Role
from ui.draw.dba.play_marks import Arrow, Marks


def position_marks(position: Position) -> Marks:
    state = position.state
    reports = {(role, one.number): one for role in Role for one in position.side(role).elements}
    unled = [one for one in state.elements if not one.civilian and reports[one.role, one.number].out_of_command]
    lines = lines_of_fire(one.fight for one in position.shots)
    return Marks(tuple(Role), unled, [one.fight for one in position.combats], lines)


def advice_marks(advice: Advice) -> Marks:
    """For the table after the moves."""
    arrows = [Arrow(move.before, move.after, str(number)) for number, move in enumerate(advice.moves, 1)]
    fights = [one.fight for one in advice.combats]
    return Marks(combats=fights, lines_of_fire=lines_of_fire(one.fight for one in advice.shots), arrows=arrows)


def lines_of_fire(shots: Iterable[Fight]) -> list[tuple[Element, Element]]:
    lines = []
    for first, second, _ in shots:
        lines += [(shooter, second.element) for shooter in (first.element, *second.attackers)]
        if not second.fighter.silent:
            lines += [(shooter, first.element) for shooter in (second.element, *first.attackers)]
    return lines


def last_moves(history: History) -> list[Arrow]:
    """Whatever the last action moved, recoils and pursuits too. The destroyed leave only their outline."""
    pairs = zip(history.undone().state.elements, history.state.elements, strict=True)
    moved = [(was, now) for was, now in pairs if not was.place and (now.place or was.base != now.base)]
    return [Arrow([was], [was if now.place else now]) for was, now in moved]
