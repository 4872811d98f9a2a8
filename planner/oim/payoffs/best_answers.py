"""The game between the player and an enemy who thinks: a split's score against a plan, and each side's best answer."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from planner.oim.payoffs.branch_and_bound import Array, Branches, Objective, best_choice, undominated
from planner.progress import Clock
from rules.oim.loss_table import leads_by_loss
from rules.oim.splits.assignments import Assignment, Assignments
from rules.oim.splits.battle_estimate import LUCK, LUCK_ROWS, Battles
from rules.oim.splits.outlook import Limits, Outlook
from rules.oim.splits.thinking_enemy import Enemy
from rules.oim.tables import SECRET_PK, TOWNS, TOWNS_PK

_HIS, _NOBODYS, _OURS = range(3)  # a town; it is his if he comes to it and we do not hold it
_PER_PS = 1e-10  # among equals, each side commits fewer PS


class BestAnswer(NamedTuple):
    """A split or a plan with the player's score. No other answer takes the score beyond `bound`.

    There are no `forces` if none was found that passes the score that was to be beaten.
    """

    forces: Assignments | None
    score: float
    bound: float
    proved: bool


class Payoffs:
    """A force's outcomes against all the other side's options are worked out when it is first met, and kept."""

    def __init__(self, outlook: Outlook, limits: Limits, enemy: Enemy) -> None:
        self.outlook, self.limits, self.enemy = outlook, limits, enemy
        self._battles = Battles.of(outlook, limits)
        self._his = [tuple(enemy.forces(task, outlook.ps)) for task in outlook.tasks]
        self._known: dict[tuple[int, Assignments, Assignments], Array] = {}
        self._luck = np.array(LUCK_ROWS).T
        for_lost, for_inflicted = np.array(leads_by_loss(outlook.ps, outlook.rivalry))
        for_towns = np.zeros(_OURS * len(TOWNS) + 1)
        for_towns[0], for_towns[-1] = -outlook.rivalry * TOWNS_PK, TOWNS_PK
        self._table = (for_towns[:, None, None] + for_lost[:, None] + for_inflicted).ravel()
        self._strides = np.array([len(for_lost) ** 2, -len(for_lost), 1], dtype=np.int32)

    def scores(self, splits: Sequence[Assignments], plans: Sequence[Assignments]) -> Array:
        """By split and plan."""
        total = np.zeros((len(splits), len(plans), len(LUCK_ROWS), 4), dtype=np.int32)
        for number, his in enumerate(self._his):
            places = [his.index(plan[number]) for plan in plans]
            outcomes = np.array([self._outcomes(number, (split[number],), his)[places] for split in splits])
            total += outcomes[:, :, self._luck[number]]
        scores: Array = (total[..., 0] + self._table[total[..., 1:] @ self._strides]).mean(axis=2)
        return scores

    def best_reply(self, splits: Sequence[Assignments], weights: Sequence[float], clock: Clock) -> BestAnswer:
        """The plan that makes the mean score of the `splits` least."""
        outcomes = [
            np.stack([self._outcomes(number, (split[number],), his) for split in splits], axis=1)
            for number, his in enumerate(self._his)
        ]
        return self._best(self._his, outcomes, _shares(weights), -1, -math.inf, clock)

    def best_split(
        self,
        options: Sequence[Assignments],
        plans: Sequence[Assignments],
        weights: Sequence[float] | None,
        to_beat: float,
        clock: Clock,
    ) -> BestAnswer:
        """The split of these `options` with the best mean against the `plans`; with no weights, the best worst."""
        outcomes = [
            np.stack([self._outcomes(number, own, (plan[number],)) for plan in plans], axis=1)
            for number, own in enumerate(options)
        ]
        goals = np.eye(len(plans)) if weights is None else _shares(weights)
        return self._best(options, outcomes, goals, 1, to_beat, clock)

    def _best(
        self, options: Sequence[Assignments], outcomes: list[Array], goals: Array, sign: int, floor: float, clock: Clock
    ) -> BestAnswer:
        """`sign` is 1 for the player, and −1 for the enemy, to whom less of each outcome is better."""
        tasks, kept = [], []
        for number, (forces, signed) in enumerate(zip(options, (sign * each for each in outcomes), strict=True)):
            ps = np.array([force.ps for force in forces])
            points, merits = signed[..., 0].mean(axis=2) @ goals, signed[..., 1:]
            kept.append(rows := undominated(points, merits))
            by_case = merits[rows][:, :, self._luck[number]].reshape(len(rows), -1, len(self._strides))
            tasks.append(Branches(ps[rows], points[rows] - _PER_PS * ps[rows, None], by_case))
        weights = goals.sum(axis=1).repeat(len(LUCK_ROWS)) / len(LUCK_ROWS)
        tally = sign * weights.reshape(goals.shape[1], -1)
        objective = Objective(self._table, sign * self._strides, tally)
        # The bound is weakest where it knows least of the towns, so they are chosen first.
        order = sorted(range(len(tasks)), key=lambda n: (self.outlook.tasks[n].role != "town", -len(kept[n])))
        best = best_choice([tasks[n] for n in order], objective, self.outlook.ps, clock, floor)
        chosen = sorted(zip(order, best.choice or (), strict=False))
        answer = tuple(options[number][kept[number][row]] for number, row in chosen)
        return BestAnswer(answer or None, sign * best.value, sign * best.bound, best.proved)

    def _outcomes(self, number: int, own: Assignments, his: Assignments) -> Array:
        """By pair of forces and luck: the player's points, who has the town, the PS lost (negated) and inflicted."""
        if (key := (number, own, his)) not in self._known:
            pairs = [(force, met) for force in own for met in his]
            rows = [self._outcome(number, force, met, luck) for force, met in pairs for luck in LUCK]
            self._known[key] = np.array(rows, dtype=np.int16).reshape(len(pairs), len(LUCK), -1)
        return self._known[key]

    def _outcome(self, number: int, force: Assignment, met: Assignment, luck: int) -> tuple[int, int, int, int]:
        task = self.outlook.tasks[number]
        held, own_pk, enemy_pk, lost, inflicted = self._battles.play(task, force, (met,) if met.kind else (), luck)
        points, town = own_pk - self.outlook.rivalry * enemy_pk, 0
        if task.role == "secret" and held:
            points += SECRET_PK
        elif task.role == "town" and held:
            town = _OURS
        elif task.role == "town":
            town = _HIS if met.kind else _NOBODYS
        return points, town, -lost, inflicted


def _shares(weights: Sequence[float]) -> Array:
    shares: Array = np.array(weights, dtype=float)[:, None] / sum(weights)
    return shares
