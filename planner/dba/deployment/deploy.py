"""The question "how do these armies deploy?": what it needs, and what makes it impossible from the start."""

from collections.abc import Iterator
from textwrap import shorten

from planner.dba.deployment.appraisal import army_in, wishes_of
from planner.dba.refusals import NoDeploymentError, refuse_faults
from planner.progress import USUAL_TIME_LIMIT_S, Clock, Progress
from rules.dba.armies.army import Army
from rules.dba.armies.lists import ARMY_SIZE
from rules.dba.battle import Battle, changed
from rules.dba.deployment.garrisons_landings import garrison_problems
from rules.dba.deployment.referee import army_of, partial_side_problems
from rules.dba.elements import elements_of
from rules.dba.planned_landing import planned_landing_problems
from rules.dba.side import Role
from rules.errors import InputError

MOST_SIZE = 30
_LONGEST_NOTE = 900
#: Without a limit from the player, a job that has no answer at all goes on for this long.
_FIRST_ANSWER_S = 60
#: The searches for two ordinary lists have their first answers by then.
_QUICK_ANSWERS_S = 0.9


def deploy(
    battle: Battle,
    defender: Army | None = None,
    invader: Army | None = None,
    *,
    time_limit_s: float | None = USUAL_TIME_LIMIT_S,
    progress: Progress | None = None,
) -> Battle:
    """`battle` with both sides deployed, scored and explained.

    An army that is not given here comes from the battle's own side. Whatever that side already has is kept: its
    edge, camp and elements. Its `wishes` and `weights` steer the rest. A `time_limit_s` of None is the usual one.
    At the limit or a stop, a side that the search has not reached gets a plain legal set-up.

    Raises
    ------
    NoDeploymentError
        If what is fixed is illegal, or the rest has no room, or none was found in the time.
    """
    clock = Clock(time_limit_s, progress, grace_s=_FIRST_ANSWER_S)
    late = _with_margin(clock)
    if battle.is_under_way:
        raise InputError("this battle is under way; to deploy on its table again, clear both sides first")
    if battle.size > MOST_SIZE:
        raise InputError(f"the board is {battle.size:g} BW square; we deploy on boards of up to {MOST_SIZE}")
    for role, given in zip(Role, (defender, invader), strict=True):
        army = given or army_of(battle, role)
        notes = tuple(shorten(note, _LONGEST_NOTE) for note in _army_notes(battle, role, army)) if army else ()
        battle = changed(battle, role, army=army.as_text() if army else None, score=None, groups=(), notes=notes)
    armies = {role: _army(battle, role) for role in Role}
    wishes = {role: wishes_of(battle, role) for role in Role}
    problems = list(partial_side_problems(battle))
    for role in Role:
        problems += planned_landing_problems(battle, role)
        # A fixed garrison may wait for a camp that has yet to be pitched.
        with_camp = changed(battle, role, camp=battle.side(role).camp or ((0, 0),))
        problems += garrison_problems(with_camp, role, elements_of(battle, role))
    refuse_faults(problems)
    from planner.dba.deployment.both_sides import deploy_both  # loads the solver

    return deploy_both(battle, armies, wishes, clock, late)


def _with_margin(clock: Clock) -> Clock:
    """A limit too short for any first answer is stretched, to twice at most: that answer beats a plain one by far."""
    left_s = clock.left_s
    return Clock(min(2 * left_s, _QUICK_ANSWERS_S), clock.progress) if 0 < left_s < _QUICK_ANSWERS_S else clock


def _army_notes(battle: Battle, role: Role, army: Army) -> Iterator[str]:
    yield from army.notes
    yield from (f"In the ally's list: {note}" for ally in army.allies for note in ally.notes)
    if role is Role.DEFENDER and army.topography and battle.topography not in (None, army.topography):
        yield f"The table is {battle.topography}; by the rules it would be {army.topography}, the defender's home."


def _army(battle: Battle, role: Role) -> Army:
    side, army = battle.side(role), army_in(battle, role)
    if not army or not (side.army or len(side.elements) >= ARMY_SIZE):
        raise InputError(
            f"the {role} has no army; name one, or give all {ARMY_SIZE} of his elements in the battle file"
        )
    if army.fault:
        raise NoDeploymentError(f"in the {role}'s army, {army.fault}")
    return army
