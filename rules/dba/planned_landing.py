"""Where a player has said that his landing party will come ashore, judged as that move will be in the battle."""

from collections.abc import Iterator

from rules.dba.battle import Battle
from rules.dba.deployment.limits import AT_THE_WATER, SHORE_GAP
from rules.dba.editions import Edition
from rules.dba.elements import elements_of
from rules.dba.features.kinds import FeatureKind
from rules.dba.marks import fault
from rules.dba.moves.move import IllegalMoveError
from rules.dba.moves.places import landed
from rules.dba.play.start import state_of
from rules.dba.side import Place, Role
from rules.problems import Problem
from rules.prose import listed


def planned_landing_problems(battle: Battle, role: Role) -> Iterator[Problem]:
    """An enemy in the way earns only a warning, since he may stand where he likes, and may yet move."""
    party = [one for one in elements_of(battle, role) if one.place is Place.LANDING]
    poses, parts = [one.lands_at for one in party if one.lands_at], [one.part for one in party]
    if not poses:
        return
    if unplaced := [one.label for one in party if not one.lands_at]:
        yield fault("landing", f"a party lands all at once, so give lands_at for {listed(unplaced)} too", *parts)
        return
    table = state_of(battle)._replace(to_move=role)
    waiting = [one for one in table.elements if one.role is role and one.place is Place.LANDING]
    unopposed = table.with_elements(*(one._replace(place=Place.LOST) for one in table.standing(role.enemy)))
    for state in (unopposed, table):
        try:
            landed(state, waiting, poses)
        except IllegalMoveError as error:
            message = f"the {role} cannot land as planned: {error.message}"
            yield fault("landing", message, *parts, soft=state is table)
            return
    if battle.edition is Edition.V2:
        water = battle.pieces(FeatureKind.WATERWAY)[0].shape
        if sum(1 for one in party if one.ashore.distance(water) <= SHORE_GAP) < min(AT_THE_WATER, len(party)):
            message = f"in 2.2 at least {AT_THE_WATER} elements of the {role}'s landing party must touch the waterway"
            yield fault("landing", message, *parts)
