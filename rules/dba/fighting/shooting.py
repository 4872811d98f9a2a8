"""Who shoots at whom in this bound, and in what order.

Every shooter has an aim: the target that its player has chosen, or else the nearest, as far as the rules allow.
The shots follow from the aims, and are worked out again after each, because a recoil may uncover a target.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules.dba.armies.troops import Family
from rules.dba.combat.factors import MOST_HELPERS
from rules.dba.fighting.fight import Fight, Party, lone_fighter
from rules.dba.fighting.melee import melee_of
from rules.dba.fighting.memory import remembering_the_last
from rules.dba.fighting.targets import RANGES, Target, is_ready, visible_targets
from rules.dba.play.state import Element, State
from rules.dba.play.threat_zones import in_zone_of, in_zone_round

Aims = dict[int, Target]


def targets(state: State, shooter: Element) -> list[Element]:
    """Whom an element can shoot at now, the nearest first. Out of its own bound, artillery only answers artillery."""
    return [target.element for target in _options(state).get(shooter.id, ())]


def allowed_targets(state: State, shooter: Element) -> list[Element]:
    """Those of its targets that it may choose, given its threat zone and who is shooting at it."""
    options = _options(state)
    return [
        target.element
        for target in options.get(shooter.id, ())
        if _aimed_at(_aims(with_aim(state, shooter.id, target.element.id), options), shooter.id) == target.element.id
    ]


def aim_of(state: State, shooter: int) -> int | None:
    """The target of an element that has yet to shoot."""
    return _aimed_at(_aims(state, _options(state)), shooter)


def with_aim(state: State, shooter: int, target: int | None) -> State:
    """The state with a player's choice recorded. Where the rules demand another target, it has no effect."""
    aims = tuple((dict(state.fighting.aims) | {shooter: target}).items())
    return state._replace(fighting=state.fighting._replace(aims=aims))


@remembering_the_last
def shots(state: State) -> Sequence[Fight]:
    """The shots that may be settled next. One whose shooter is itself shot at by a third element must wait."""
    volleys = _volleys(_aims(state, _options(state)))
    found = list(_fights(state, volleys))
    free = [fight for fight in found if fight.first.element.id not in volleys or not fight.second.fighter.silent]
    return tuple(free or found)


def kept_die(state: State, shooter: int) -> int | None:
    """The die that an element rolled when it was shot at, and must use for its own shot."""
    return dict(state.fighting.kept_dice).get(shooter)


def after_shooting(state: State, fight: Fight, dice: tuple[int, int]) -> State:
    """The state with a shot recorded. Its results are yet to be applied."""
    shooter, target = fight.ids
    have_shot, shot_at, kept = (
        {shooter, *(one.id for one in fight.second.attackers)},
        {target},
        state.fighting.kept_dice,
    )
    if not fight.second.fighter.silent:
        have_shot |= {target, *(one.id for one in fight.first.attackers)}
        shot_at.add(shooter)
    elif fight.second.element.troop.shoots and aim_of(state, target) is not None:
        kept = (*kept, (target, dice[1]))
    before = state.fighting
    fighting = before._replace(
        have_shot=before.have_shot | have_shot, were_shot_at=before.were_shot_at | shot_at, kept_dice=kept
    )
    return state._replace(fighting=fighting)


@remembering_the_last
def _options(state: State) -> dict[int, list[Target]]:
    """The targets of each element that has any."""
    done = state.fighting.have_shot
    ready = [
        one for one in state.elements if one.troop.family in RANGES and one.id not in done and is_ready(state, one)
    ]
    options = {}
    if ready:
        busy = melee_of(state).involved()
        barred = busy | state.fighting.were_shot_at
        for shooter in ready:
            found = [] if shooter.id in busy else visible_targets(state, shooter, barred)
            if _only_answers(state, shooter):
                found = [target for target in found if target.element.troop.family is Family.Art]
            if found:
                options[shooter.id] = found
    return options


def _only_answers(state: State, shooter: Element) -> bool:
    return shooter.troop.family is Family.Art and shooter.role is not state.to_move


def _aimed_at(aims: Aims, shooter: int) -> int | None:
    return aims[shooter].element.id if shooter in aims else None


def _aims(state: State, options: dict[int, list[Target]]) -> Aims:
    chosen = dict(state.fighting.aims)
    aims: Aims = {}
    must_answer: list[tuple[int, list[Target]]] = []
    crowd: Counter[int] = Counter()
    # The side that is not moving answers first, so that the mover's choices stand where they can.
    for shooter in sorted((state.elements[one] for one in options), key=lambda one: one.role is state.to_move):
        is_artillery = shooter.troop.family is Family.Art
        close = [] if is_artillery else [one for one in options[shooter.id] if _threatens(state, shooter, one.element)]
        allowed = close or options[shooter.id]
        wanted = [one for one in allowed if one.element.id == chosen.get(shooter.id)]
        holds_fire = shooter.id in chosen and chosen[shooter.id] is None and not close
        if _only_answers(state, shooter):
            must_answer += [] if holds_fire else [(shooter.id, allowed)]
            continue
        if not holds_fire:
            with_room = [one for one in allowed if crowd[one.element.id] <= MOST_HELPERS]
            aims[shooter.id] = (wanted or with_room or allowed)[0]
            crowd[aims[shooter.id].element.id] += 1
        if not is_artillery and not (close and wanted):
            must_answer.append((shooter.id, allowed))
    while _answer(aims, must_answer, chosen):
        pass
    return aims


def _answer(aims: Aims, must_answer: list[tuple[int, list[Target]]], chosen: dict[int, int | None]) -> bool:
    """Turn shooters on those who shoot at them, and say whether any turned. Two that face each other stay so."""
    has_turned = False
    for shooter, allowed in must_answer:
        assailants = [one for one in allowed if _aimed_at(aims, one.element.id) == shooter]
        if assailants and aims.get(shooter) not in assailants:
            wanted = [one for one in assailants if one.element.id == chosen.get(shooter)]
            aims[shooter], has_turned = (wanted or assailants)[0], True
    return has_turned


def _threatens(state: State, shooter: Element, enemy: Element) -> bool:
    if held := state.stronghold_of(shooter) if shooter.place else None:
        return not enemy.place and in_zone_round(enemy.base, held)
    return not enemy.place and in_zone_of(enemy.base, shooter)


def _volleys(aims: Aims) -> dict[int, list[tuple[int, Target]]]:
    """For each target, the three shooters at most that count, the nearest first."""
    volleys: dict[int, list[tuple[int, Target]]] = {}
    for shooter, target in sorted(aims.items(), key=lambda aim: (aim[1].distance, aim[1].aside, aim[0])):
        volley = volleys.setdefault(target.element.id, [])
        if len(volley) <= MOST_HELPERS:
            volley.append((shooter, target))
    return volleys


def _fights(state: State, volleys: dict[int, list[tuple[int, Target]]]) -> Iterator[Fight]:
    for target, volley in sorted(volleys.items()):
        shooter = state.elements[volley[0][0]]
        answer = volleys.get(shooter.id)
        if not answer or answer[0][0] != target:
            yield Fight(Party(shooter, lone_fighter(state, shooter)), _under_fire(state, volley, silent=True), True)
        elif shooter.role is state.to_move:
            yield Fight(_under_fire(state, answer, silent=False), _under_fire(state, volley, silent=False), True)


def _under_fire(state: State, volley: list[tuple[int, Target]], silent: bool) -> Party:
    element = volley[0][1].element
    helpers = tuple(state.elements[shooter] for shooter, _ in volley[1:])
    in_the_rear = any(target.in_the_rear for _, target in volley)
    fighter = lone_fighter(state, element)._replace(overlaps=len(helpers), attacked_in_rear=in_the_rear, silent=silent)
    return Party(element, fighter, attackers=helpers)
