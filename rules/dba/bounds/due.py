"""What is legal now, and the usual next action with its dice rolled."""

from random import Random

from rules.answers import require_legal
from rules.dba.bounds.actions import Action, Combat, EndBound, EndMoves, RollPips, RollRiver, Shoot
from rules.dba.bounds.fights import needs_river_die
from rules.dba.bounds.sequence import AT_ANY_TIME, KINDS, act
from rules.dba.combat.dice import FACES
from rules.dba.fighting.close_combat import combat_between, pairs_to_fight
from rules.dba.fighting.fight import Fight
from rules.dba.fighting.shooting import kept_die, shots
from rules.dba.play.state import Phase, State


def legal_kinds(state: State) -> tuple[type, ...]:
    """The kinds of action that are allowed now."""
    barred: list[type] = [RollRiver] if state.river_class or not state.ground.rivers else []
    if state.phase is Phase.COMBAT:
        barred.append(EndBound if pairs_to_fight(state) else Combat)
    return tuple(kind for kind in (*KINDS[state.phase], *AT_ANY_TIME) if kind not in barred)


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


def finish_bound(state: State, random: Random) -> tuple[State, list[Action]]:
    """Play on with no more moves, until the next bound begins or the battle is over."""
    bound, actions = state.bound, []
    while state.bound == bound and state.phase is not Phase.OVER:
        actions.append(next_action(state, random))
        state, _, problems = act(state, actions[-1])
        if problems:
            require_legal(problems, "the usual next action")
    return state, actions
