"""A first estimate, from the odds alone, of how a troop type fares against an army."""

from collections.abc import Mapping
from functools import cache

from planner.dba.deployment.scoring.opposition import expected_troops
from planner.dba.simulation.player.odds import advantage, shot
from rules.dba.armies.army import Army
from rules.dba.armies.troops import Family, Troop
from rules.dba.combat.factors import Fighter
from rules.dba.features.kinds import FeatureKind, Going

#: Each type's share of an army.
Mix = Mapping[Troop, float]

_SHOTS_TO_A_FIGHT = 1.0
_PACE = 0.03  # what a base width of movement is worth, in elements to a round


def mix_of(army: Army) -> Mix:
    """On average over the list's choices."""
    numbers = expected_troops(army)
    total = sum(numbers.values())
    return {troop: number / total for troop, number in numbers.items()}


def worth_against(troop: Troop, enemies: Mix, ground: FeatureKind | None = None) -> float:
    """The elements won less those lost in a round, with both sides on this `ground`, or else in the open."""
    return sum(share * _lead(troop, enemy, ground) for enemy, share in enemies.items())


def army_worth(own: Mix, enemies: Mix, ground: FeatureKind | None = None) -> float:
    return sum(share * worth_against(troop, enemies, ground) for troop, share in own.items())


@cache
def _lead(troop: Troop, enemy: Troop, ground: FeatureKind | None) -> float:
    ours, theirs = _fighter(troop, ground), _fighter(enemy, ground)
    fighting = (advantage(ours, theirs) - advantage(theirs, ours)) / 2
    if Family.Pk in (troop.family, enemy.family):
        fighting /= 2  # Two ranks of pikes share one fight.
    shooting = 0.0 if ground is FeatureKind.WOOD else shot(ours, theirs) - shot(theirs, ours)
    return fighting + _SHOTS_TO_A_FIGHT * shooting + _PACE * (_pace(ours) - _pace(theirs))


def _fighter(troop: Troop, ground: FeatureKind | None) -> Fighter:
    going = troop.going_in(ground) if ground else Going.GOOD
    return Fighter(troop, going, rear=troop.family is Family.Pk, beside=troop.family is Family.Sp)


def _pace(fighter: Fighter) -> float:
    good, other = fighter.troop.moves
    return good if fighter.going is Going.GOOD else other
