"""The least risk that can still lie ahead, from a relaxation that is solved backwards from the goals.

In the relaxation a walk is as risky as its one worst moment, nobody tires, and a concealed stack stays concealed for
as long as it could. Assault movement, the Dash, the advance, Prep Fire and mines count in full.
"""

from collections.abc import Mapping
from math import gcd
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from planner.asl.routes.best_odds.costs import TURN_COST
from planner.asl.routes.best_odds.ground import When
from planner.asl.routes.best_odds.moves import NO_ROAD_YET, OFF_ROAD, SEEN, Moves
from planner.asl.search.bounds.edge_arrays import Edges
from planner.progress import Clock, in_time
from rules.asl.units import NOBODY

Risks = NDArray[np.float64]


class Ahead(NamedTuple):
    """The least cost that is still to come, with some number of turns left after this one.

    `walking[left, node]` is for a walk with `left` units of MF, and `later` the same without the enemy's shots in
    this turn. `ended[node]` is for a turn that has ended there.
    """

    walking: Risks
    later: Risks
    ended: Risks


class Bounds:
    """They hold for routes of at most `turns`. `unit` is the number of half MF that all prices are multiples of."""

    def __init__(self, moves: Moves, turns: int, clock: Clock) -> None:
        ground, concealed = moves.ground, moves.ground.defence.concealed
        harm = NO_ROAD_YET if concealed else NO_ROAD_YET | SEEN
        most, off_road = moves.most(NOBODY, harm), moves.most(NOBODY, OFF_ROAD)
        strides: list[tuple[int, int, int, float, float]] = []
        wholes: list[tuple[int, int, float]] = []
        advances: list[tuple[int, int, float]] = []
        nodes: list[tuple[float, float, int]] = []
        depths, deepest = {0: 0}, turns * (max(most, 0) // 2 + 2)
        for node, _ in in_time(enumerate(ground.places), clock):  # which grow as the steps are listed
            near, on_road = depths.get(node, deepest) < deepest, False
            strides.append((node, node, 2, 0, 0))
            wholes.append((node, node, np.inf))
            advances.append((node, node, np.inf if ground.is_corner[node] else 0))
            if near:
                for half_mf, to, risk, openings, after, _ in moves.strides(node, When.LATER, harm):
                    if half_mf <= most:
                        strides.append((node, to, half_mf, risk, ground.quiet.then(openings).risk))
                        on_road = on_road or not after & OFF_ROAD
            onward = [step.to for step in ground.steps(node)] if near else []
            if ground.is_corner[node]:
                nodes.append((np.inf, np.inf, 0))
            else:
                if near:
                    wholes += [(node, each.to, each.risk) for each in moves.whole(node, When.LATER, concealed, NOBODY)]
                    tops = [ground.number(turns[-1].stands) for turns in moves.climbs(node)]
                    wholes += [(node, top, 0) for top in tops]
                    advances += [(node, each.to, each.risk) for each in ground.advances(node)]
                    onward += [*tops, *(each.to for each in ground.advances(node))]
                final_fire = ground.quiet.then(ground.final_fire(node, When.LATER, concealed)).risk
                nodes.append((final_fire, ground.prep_fire_risk(node, concealed), most if on_road else off_road))
            for to in onward:
                depths.setdefault(to, depths[node] + 1)

        self._strides, self._wholes, self._advances = Edges(strides), Edges(wholes), Edges(advances)
        self.unit = gcd(*{stride[2] for stride in strides})
        self._rows = max(most, 0) // self.unit + 1
        self._final_fire, self._prep_fire, allowances = np.array(nodes).T
        self._allowances = np.maximum(allowances, 0).astype(np.intp) // self.unit
        self._at_goal = np.array([0 if ground.is_goal(node) else np.inf for node in range(len(nodes))])
        self._ahead = [self._solve(self._at_goal)]
        for _ in in_time(range(1, turns), clock):
            ended = np.minimum(self._at_goal, self._prep_fire + TURN_COST + self._setting_out(self._ahead[-1]))
            if np.array_equal(ended, self._ahead[-1].ended):
                break
            self._ahead.append(self._solve(ended))

    def ahead(self, turns_left: int) -> Ahead:
        return self._ahead[min(turns_left, len(self._ahead) - 1)]

    def against(self, turn: int, costs: Mapping[int, float]) -> Ahead:
        """What lies ahead in a turn, less the cost to beat. `costs` gives that for each limit on turns that matters.

        A way can better some route only while its cost and these values add up to less than 0.
        """
        open_limits = [(self.ahead(limit - turn), cost) for limit, cost in costs.items() if limit >= turn]
        parts = zip(*([table - cost for table in ahead] for ahead, cost in open_limits), strict=True)
        return Ahead(*(np.minimum.reduce(tables) for tables in parts))

    def _after_moving(self, ended: Risks) -> Risks:
        return self._advances.least(self._advances.values[0] + ended[self._advances.to])

    def _setting_out(self, ahead: Ahead) -> Risks:
        whole = self._wholes.least(self._wholes.values[0] + self._after_moving(ahead.ended)[self._wholes.to])
        found: Risks = np.minimum(whole, ahead.walking[self._allowances, np.arange(len(whole))])
        return found

    def _solve(self, ended: Risks) -> Ahead:
        """Rows of infinity in front stand for the steps that a walk cannot afford."""
        edges, size, rows = self._strides, len(ended), self._rows
        half_mf, dice, fire = edges.values
        units = np.minimum(half_mf.astype(np.intp) // self.unit, rows)
        moved = self._after_moving(ended)
        walking, later = np.full((2, 2 * rows, size), np.inf)
        for row in range(rows, 2 * rows):
            onward = (row - units) * size + edges.to
            beyond = later.take(onward)
            later[row] = np.minimum(moved, edges.least(dice + beyond))
            going_on = edges.least(dice + np.maximum(walking.take(onward), fire + beyond))
            walking[row] = np.minimum(self._final_fire + moved, going_on)
        return Ahead(walking[rows:], later[rows:], ended)
