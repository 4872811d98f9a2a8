"""What happens to one force at one task, under the player's assumptions about battles."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.oim.loss_table import half_up
from rules.oim.splits.assignments import Assignment
from rules.oim.splits.outlook import WIDEST_RESULT, Assumptions, Limits, Outlook, Task
from rules.oim.tables import HEXES_A_TURN, ForceKind

LUCK = (-1, 0, 1)  # times the assumed size of luck
#: Nine equally likely rows stand in for all combinations of luck: any two of four tasks meet in all nine ways.
LUCK_ROWS = tuple(
    tuple(place % 3 for place in (j, i, i + j, i + 2 * j, j, i)) for i in range(len(LUCK)) for j in range(len(LUCK))
)


class TaskResult(NamedTuple):
    held: bool
    own_pk: int = 0
    enemy_pk: int = 0
    lost: int = 0
    inflicted: int = 0


class Battles(NamedTuple):
    """The battle figures of an outlook, and the limits of the player's forces."""

    skill: int
    assumptions: Assumptions
    limits: tuple[tuple[ForceKind, tuple[int, int]], ...]

    @classmethod
    def of(cls, outlook: Outlook, limits: Limits) -> "Battles":
        return cls(outlook.skill, outlook.assumptions, tuple(limits.items()))

    def play(self, task: Task, force: Assignment, contacts: Sequence[Assignment], luck: int) -> TaskResult:
        """The force meets each contact in turn, until it loses the hex."""
        if force.kind is None:
            return TaskResult(held=False)
        limits, figures = dict(self.limits), self.assumptions
        least, most = limits[force.kind]
        held, ps, own_pk, enemy_pk, inflicted = True, force.ps, 0, 0, 0
        for enemy in contacts:
            alike = force.kind is enemy.kind
            if ps < least:
                held, ps = False, 0
            elif force.kind is ForceKind.SKIRMISH and not alike:
                held = False
            elif alike or (force.detaches and detached_ps(ps, limits)):
                fighting = min(ps, most) if alike else detached_ps(ps, limits)
                steps = figures.edge.division if enemy.kind is ForceKind.DIVISION else figures.edge.skirmish
                result, lost, dealt = fight(fighting, enemy.ps, steps, self.skill + luck * figures.luck, figures.shares)
                ps, inflicted = ps - lost, inflicted + dealt
                own_pk, enemy_pk = own_pk + max(result, 0), enemy_pk + max(-result, 0)
                held = not alike or result > 0 or (result == 0 and not enemy_comes_first(task, force.kind))
            if not held:
                break
        return TaskResult(held, own_pk, enemy_pk, force.ps - ps, inflicted)


@lru_cache(8192)
def fight(ps: int, enemy_ps: int, greatest_edge: int, bonus: int, shares: tuple[int, ...]) -> tuple[int, int, int]:
    """The result, from −3 to 3, the PS lost and the PS inflicted. `bonus` is skill and luck together."""
    edge = half_up(greatest_edge * abs(ps - enemy_ps), max(ps, enemy_ps))
    result = max(-WIDEST_RESULT, min(WIDEST_RESULT, (edge if ps > enemy_ps else -edge) + bonus))
    lost = min(ps, half_up(shares[WIDEST_RESULT + result] * enemy_ps, 100))
    return result, lost, min(enemy_ps, half_up(shares[WIDEST_RESULT - result] * ps, 100))


def detached_ps(ps: int, limits: Limits) -> int:
    """The most that a division of `ps` can detach and still field its own least; 0 if that is no skirmish force."""
    if ForceKind.SKIRMISH not in limits:
        return 0
    least, most = limits[ForceKind.SKIRMISH]
    spare = min(most, ps - limits[ForceKind.DIVISION][0])
    return spare if spare >= least else 0


def fielded_ps(force: Assignment, limits: Limits) -> int:
    return min(force.ps, limits[force.kind][1]) if force.kind else 0


def turns_to(distance: int, kind: ForceKind) -> int:
    return math.ceil(distance / HEXES_A_TURN[kind])


def enemy_comes_first(task: Task, kind: ForceKind) -> bool:
    return turns_to(task.enemy_distance, kind) < turns_to(task.distance, kind)
