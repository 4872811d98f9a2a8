"""What a fight is worth to the automatic player, in elements won less elements lost in one round."""

from functools import lru_cache

from planner.dba.worth import worth
from rules.dba.combat.dice import ROLLS, Chances, chances
from rules.dba.combat.factors import Fighter

_RECOIL, _FLIGHT = 0.18, 0.3  # as shares of a destroyed element
_CAUTION = 1.7  # how much more he minds a loss than he prizes a gain


@lru_cache(100_000)
def advantage(own: Fighter, enemy: Fighter, overlapped: int = 0, overlapping: int = 0, flanking: int = 0) -> float:
    """Of close combat. `overlapped` counts the enemy's overlaps, and the other two count ours and our flank attacks."""
    own, enemy = own._replace(overlaps=overlapped), enemy._replace(overlaps=overlapping, flanked=flanking)
    return advantage_as_it_stands(own, enemy)


def advantage_as_it_stands(own: Fighter, enemy: Fighter) -> float:
    ours, theirs = chances(own, enemy)
    return _harm(enemy, theirs) - _CAUTION * _harm(own, ours)


@lru_cache(20_000)
def volley(shooter: Fighter, target: Fighter, is_helped: bool) -> float:
    """How much more a target stands to lose than those who shoot at it."""
    theirs, ours = chances(shooter, target._replace(overlaps=1 if is_helped else 0), True)
    return max(_CAUTION * _harm(target, ours._replace(recoils=0)) - _harm(shooter, theirs._replace(recoils=0)), 0)


def promise(own: Fighter, enemy: Fighter) -> int:
    """In how many more of the 36 rolls the enemy gives way than we do."""
    ours, theirs = chances(own, enemy)
    return sum(theirs) - sum(ours)


@lru_cache(10_000)
def shot(shooter: Fighter, target: Fighter) -> float:
    """Of a shot that is not answered, which is nothing if the type does not shoot."""
    if not shooter.troop.shoots:
        return 0.0
    return _harm(target, chances(shooter, target._replace(silent=True), True)[1])


def _harm(fighter: Fighter, suffers: Chances) -> float:
    rolls = suffers.destroyed * worth(fighter) + suffers.flees * _FLIGHT + suffers.recoils * _RECOIL
    return rolls / len(ROLLS)
