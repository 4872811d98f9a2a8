"""What an element has to fear at a place before it can move again: the enemy's attack, and his shots."""

from collections.abc import Collection, Sequence
from math import hypot

from planner.dba.simulation.player.odds import advantage, volley
from planner.dba.worth import worth
from rules.dba.armies.troops import Family
from rules.dba.board import Point
from rules.dba.combat.factors import Fighter
from rules.dba.fighting.line_of_fire import LANE
from rules.dba.fighting.targets import RANGES
from rules.dba.moves.attacks import may_attack
from rules.dba.play.state import Element

_ATTACKS = 0.75  # the chance that an enemy who could attack has the PIPs and the room for it
_SURROUNDED = 0.04  # the chance that each further enemy nearby traps and destroys an element that stands alone
_MOST_AROUND = 3
_SHOTS = 1.5  # Bows shoot in both sides' bounds, unless the first shot drives their target out of range.
_BEYOND_THE_LANE = 0.3  # BW to the side, where they still see enough of an edge


class Peril:
    """It is a rough guess, which knows nothing of what is in the enemy's way."""

    def __init__(self, enemies: Sequence[tuple[Element, Fighter, float]]) -> None:
        """Each free enemy comes with how he fights, and how far he can move."""
        self._attackers = [
            (one.id, *one.base.front, reach, fighter) for one, fighter, reach in enemies if may_attack(one)
        ]
        self._shooters = [
            (one.id, one.base, RANGES[one.troop.family], fighter) for one, fighter, _ in enemies if one.troop.shoots
        ]

    def at(self, ours: Fighter, front: Point, alone: bool, attacked: Collection[int] = ()) -> float:
        """In elements, for one whose front has its middle there. The `attacked` enemies are left out."""
        x, y = front
        near = [
            theirs
            for enemy, its_x, its_y, reach, theirs in self._attackers
            if hypot(its_x - x, its_y - y) <= reach and enemy not in attacked
        ]
        peril = self._fire_at(ours, front, attacked) if self._shooters else 0
        if near:
            peril += _ATTACKS * max(0, *[-advantage(ours, theirs) for theirs in near])
            if alone:
                peril += _SURROUNDED * worth(ours) * min(len(near) if attacked else len(near) - 1, _MOST_AROUND)
        return peril

    def _fire_at(self, ours: Fighter, front: Point, attacked: Collection[int]) -> float:
        shooters = []
        for enemy, base, reach, theirs in self._shooters:
            aside, ahead = base.seen(front)
            if -reach < ahead <= reach and enemy not in attacked:
                if theirs.troop.family is Family.WWg:
                    if hypot(aside, ahead) <= reach:
                        shooters.append(theirs)
                elif abs(aside) <= LANE + _BEYOND_THE_LANE and ahead > 0:
                    shooters.append(theirs)
        return _SHOTS * volley(shooters[0], ours, len(shooters) > 1) if shooters else 0
