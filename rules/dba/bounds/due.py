"""The usual next action, with its dice rolled."""

from random import Random

from rules.dba.bounds.actions import Action, Combat, EndBound, EndMoves, RollPips, RollRiver, Shoot
from rules.dba.bounds.fights import needs_river_die
from rules.dba.combat.dice import FACES
from rules.dba.fighting.close_combat import combat_between, pairs_to_fight
from rules.dba.fighting.fight import Fight
from rules.dba.fighting.shooting import kept_die, shots
from rules.dba.play.state import Phase, State


def next_action(state: State, random: Random) -> Action:
    """What follows if the players have no more moves or choices to make. The battle must not be over."""
    if state.phase is Phase.MOVES:
        return EndMoves()
    if state.phase is Phase.SHOOTING:
        return rolled(state, shots(state)[0], random)
    if state.phase is Phase.COMBAT:
        pairs = pairs_to_fight(state)
        return rolled_combat(state, pairs[0], random) if pairs else EndBound()
    return RollPips(random.choice(FACES))


def rolled_combat(state: State, pair: tuple[int, int], random: Random) -> Action:
    """As `rolled`, for the close combat of two elements. It is worked out only if a river's die may be needed."""
    if state.river_class is None and state.ground.rivers:
        return rolled(state, combat_between(state, *pair), random)
    return Combat(*pair, (random.choice(FACES), random.choice(FACES)))


def rolled(state: State, fight: Fight, random: Random) -> Shoot | Combat | RollRiver:
    """A fight with its dice, or the river's die if that must come first."""
    if needs_river_die(state, fight):
        return RollRiver(random.choice(FACES))
    first, second = random.choice(FACES), random.choice(FACES)
    if fight.shooting:
        return Shoot(*fight.ids, (kept_die(state, fight.first.element.id) or first, second))
    return Combat(*fight.ids, (first, second))
