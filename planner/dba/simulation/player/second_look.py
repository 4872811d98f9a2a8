"""The last look at an attack, on the table as the referee would leave it."""

from collections.abc import Sequence

from planner.dba.simulation.player.odds import advantage_as_it_stands, shot
from planner.dba.simulation.player.survey import Survey
from rules.dba.fighting.close_combat import combat_between
from rules.dba.fighting.melee import melee_of
from rules.dba.moves.conforming import turn_to_face
from rules.dba.moves.move import Move
from rules.dba.play.bases import TOUCH, faces, overlap
from rules.dba.play.contacts import near
from rules.dba.play.state import Element, State
from rules.dba.play.touching import Face

_SLACK = 0.03  # for each attacker: how much worse than even the real fights may be


def turns_out_well(survey: Survey, moves: Sequence[Move], after: State) -> bool:
    """An attack is chosen by a guess. This looks at its real fights, after conforming and turning."""
    melee, movers = melee_of(after), {one for move in moves for one in move.elements}
    if any(melee.edge.get(second) is not Face.FRONT for first, second in melee.pairs if first in movers):
        after = turn_to_face(after)
        melee = melee_of(after)
    total = _SLACK * len(movers)
    for first, second in melee.pairs:
        if first in movers:
            fight = combat_between(after, first, second)
            ours, theirs = fight.first.fighter, fight.second.fighter
            total += shot(theirs.untrapped, ours.untrapped) + survey.boldness
            if _cannot_recoil(after, fight.first.element):
                ours = ours._replace(hemmed_in=True)
            total += advantage_as_it_stands(ours, theirs)
    return total > 0


def _cannot_recoil(state: State, one: Element) -> bool:
    """Whether it has its back to an enemy, or to a friend who faces another way and so cannot be pushed."""
    stepped_back = one.base.advanced(-4 * TOUCH)
    behind = (
        other for other in near(one.base, state.elements) if other is not one and overlap(stepped_back, other.base)
    )
    return any(other.role is not one.role or not faces(one.base, other.base) for other in behind)
