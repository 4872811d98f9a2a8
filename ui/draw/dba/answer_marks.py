"""The marks that show a position and an advised bound."""

from planner.dba.advice.advise import Advice
from planner.dba.positions.report import FightReport, Position
from rules.dba.play.state import Element
from rules.dba.side import Role
from ui.draw.dba.play_marks import Arrow, Marks


def position_marks(position: Position) -> Marks:
    state = position.state
    reports = {(role, one.number): one for role in Role for one in position.side(role).elements}
    unled = [one for one in state.elements if not one.civilian and reports[one.role, one.number].out_of_command]
    return Marks(tuple(Role), unled, [one.fight for one in position.combats], _lines_of_fire(position.shots))


def advice_marks(advice: Advice) -> Marks:
    """For the table after the moves."""
    arrows = [Arrow(move.before, move.after, str(number)) for number, move in enumerate(advice.moves, 1)]
    fights = [one.fight for one in advice.combats]
    return Marks(combats=fights, lines_of_fire=_lines_of_fire(advice.shots), arrows=arrows)


def _lines_of_fire(shots: tuple[FightReport, ...]) -> list[tuple[Element, Element]]:
    lines = []
    for first, second, _ in (shot.fight for shot in shots):
        lines += [(shooter, second.element) for shooter in (first.element, *second.attackers)]
        if not second.fighter.silent:
            lines += [(shooter, first.element) for shooter in (second.element, *first.attackers)]
    return lines
