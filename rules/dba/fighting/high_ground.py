"""Who is uphill of his opponent, or defends a river bank against him."""

from rules.dba.board import TOLERANCE
from rules.dba.play.bases import Base, Segment
from rules.dba.play.outlines import segment_gap
from rules.dba.play.state import Element, State

PALTRY = (1, 2)
# Two front edges in contact lie on one line, so each is measured this far inside its own base.
_INSIDE = 0.05


def is_uphill(state: State, own: Element, enemy: Element) -> bool:
    for hill in state.ground.hills:
        if hill.crest and hill.outline.near(own.base.x, own.base.y, 1):
            ours, theirs = _just_behind_the_front(own.base), _just_behind_the_front(enemy.base)
            if hill.outline.crossed_by(ours):
                is_nearer = segment_gap(ours, hill.crest) < segment_gap(theirs, hill.crest) - TOLERANCE
                if is_nearer or not hill.outline.crossed_by(theirs):
                    return True
    return False


def holds_a_bank(state: State, own: Element, enemy: Element) -> bool:
    """A river whose die has yet to be rolled is taken not to be paltry."""
    return state.river_class not in PALTRY and _is_wading(state, enemy) and not _is_wading(state, own)


def _is_wading(state: State, element: Element) -> bool:
    return any(river.outline.overlaps(element.base) for river in state.ground.rivers)


def _just_behind_the_front(base: Base) -> Segment:
    return base.at(TOLERANCE - 0.5, -_INSIDE), base.at(0.5 - TOLERANCE, -_INSIDE)
