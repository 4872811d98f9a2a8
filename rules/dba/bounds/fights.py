"""The actions of shooting and close combat."""

from rules.dba.armies.troops import Family
from rules.dba.bounds.actions import ChooseTarget, Combat, Shoot
from rules.dba.bounds.events import Aimed, Step, refused
from rules.dba.fighting.close_combat import combat_between, pairs_to_fight
from rules.dba.fighting.events import Entered, FightEvent, Fought, LostItsPartner
from rules.dba.fighting.fight import Fight
from rules.dba.fighting.high_ground import holds_a_bank
from rules.dba.fighting.melee import melee_of
from rules.dba.fighting.results import is_second_hand, settle
from rules.dba.fighting.shooting import after_shooting, aim_of, kept_die, shots, targets, with_aim
from rules.dba.play.state import Phase, State
from rules.dba.side import Place
from rules.problems import Problem

#: The rule of a refusal that asks for the river's die, after which the same action can be tried again.
RIVER_DIE = "river die"


def _soft(rule: str, what: str) -> Problem:
    return Problem(level="warning", rule=rule, message=f"we have no printed source for {what}; check it in your book")


_SOFT_RESULT = _soft("combat results", "this result")
_SOFT_PARTNER = _soft("flank attacks", "the recoil of a flank or rear attacker whose friend has given way")
SOFT_SACK = _soft(
    "sack", "the rule that a city's taker cannot move, shoot or use its walls until his side rolls 5 or 6 for PIPs"
)


def with_fights_due(state: State) -> State:
    """The state once the moves are over. A contact that arises later in the bound is fought in the next."""
    if state.fighting.to_fight is None:
        state = state._replace(fighting=state.fighting._replace(to_fight=frozenset(pairs_to_fight(state))))
    return state if state.phase is not Phase.SHOOTING or shots(state) else state._replace(phase=Phase.COMBAT)


def needs_river_die(state: State, fight: Fight) -> bool:
    """Whether the factors depend on a river that has yet to be classed."""
    one, other = fight.first.element, fight.second.element
    if state.river_class or fight.shooting or one.place or other.place:
        return False
    return holds_a_bank(state, one, other) or holds_a_bank(state, other, one)


def aim(state: State, action: ChooseTarget) -> Step:
    shooter = state.elements[action.shooter]
    target = None if action.target is None else state.elements[action.target]
    options = targets(state, shooter)
    if not options or (target and target not in options):
        return refused(
            state, "shooting", f"{shooter.label} has no shot{f' at {target.label}' if target else ''}", shooter
        )
    after = with_aim(state, action.shooter, action.target)
    forced = aim_of(after, action.shooter)
    if forced == action.target:
        return Step(with_fights_due(after), (Aimed(shooter, target),))
    if forced is None or shooter.troop.family is Family.Art:
        rule = "in the enemy's bound, artillery only answers artillery that shoots at it"
        return refused(state, "choice of target", f"{shooter.label} cannot choose; {rule}", shooter)
    rule = "bows and war wagons take a target in their threat zone, or else one that shoots at them"
    message = f"{shooter.label} must shoot at {state.elements[forced].label}; {rule}"
    return refused(state, "choice of target", message, shooter, state.elements[forced])


def shoot(state: State, action: Shoot) -> Step:
    shooter, target = state.elements[action.shooter], state.elements[action.target]
    due = shots(state)
    fight = next((one for one in due if one.ids == (action.shooter, action.target)), None)
    if not fight:
        message = f"{shooter.label} does not roll for a shot at {target.label} now"
        if due:
            message += f"; the next shot is by {due[0].first.element.label} at {due[0].second.element.label}"
        return refused(state, "shooting", message, shooter, target)
    kept = kept_die(state, action.shooter)
    if kept not in (None, action.dice[0]):
        message = f"{shooter.label} rolled {kept} when it was shot at, and keeps that die for its own shot"
        return refused(state, "shooting", message, shooter)
    after, events = settle(after_shooting(state, fight, action.dice), fight, action.dice, action.long_recoil)
    return Step(with_fights_due(after), tuple(events), _warnings(events))


def combat(state: State, action: Combat) -> Step:
    pair, due = (action.first, action.second), pairs_to_fight(state)
    one, other = state.elements[action.first], state.elements[action.second]
    if pair not in due:
        why = "have no more fighting to do in this bound" if pair in melee_of(state).pairs else "are not opponents"
        why = "must be given with the mover's element first" if pair[::-1] in due else why
        return refused(state, "close combat", f"{one.label} and {other.label} {why}", one, other)
    fight = combat_between(state, *pair)
    if needs_river_die(state, fight):
        return refused(
            state, RIVER_DIE, "a bank counts only if the river is not paltry, so roll its die first", one, other
        )
    left = frozenset(due if state.fighting.to_fight is None else state.fighting.to_fight) - {pair}
    state = state._replace(fighting=state.fighting._replace(to_fight=left))
    after, events = settle(state, fight, action.dice, action.long_recoil)
    return Step(after, tuple(events), _warnings(events))


def _warnings(events: list[FightEvent]) -> tuple[Problem, ...]:
    found = []
    for event in events:
        if isinstance(event, Fought) and is_second_hand(event):
            found.append(_SOFT_RESULT)
        elif isinstance(event, LostItsPartner) and _SOFT_PARTNER not in found:
            found.append(_SOFT_PARTNER)
        elif isinstance(event, Entered) and event.place.place is Place.CITY:
            found.append(SOFT_SACK)
    return tuple(found)
