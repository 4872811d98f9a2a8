"""The least risk that still lies between each node and the goals, with so many turns left.

It is worked out backwards from the goals, under looser rules: only Double Time makes a unit CX, and an advance or a
phase that ends by itself may cost anything. It needs the fire in every hex, so it pays only on a long way.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from math import gcd, inf

import numpy as np

from planner.asl.search.bounds.edge_arrays import Edges, Floats
from planner.asl.search.double_time import DoubleTimeChoice, DoubleTimeChoices
from planner.asl.search.network.adjacency import ROAD, Network
from planner.asl.search.network.ranks import RISK_RANK
from planner.asl.search.network.weights import Move
from planner.asl.search.phase import Arrival, Budget, whole_moves
from planner.progress import Stopped, is_stopped, tell
from rules.asl.movement.orders import Limits
from rules.asl.movement.road_bonus import ROAD_BONUS
from rules.asl.posts import Stand
from rules.asl.units import Members

ROUNDING = 1e-11  # as a share of a risk; far more than sums of floats are out by
_ANY_RISK = 1e200  # more than that of any route, but less than that of none


class RiskBound:
    """In all of this, `turns` are left, and `tired` ended the turn before them CX."""

    def __init__(
        self, network: Network, goals: Sequence[Stand], choices: DoubleTimeChoices, limits: Limits, may_stop: bool
    ) -> None:
        """With `may_stop`, a stop raises `Stopped`."""
        self._choices, self._limits = choices, limits
        nodes, wanted = range(network.size), {network.index.get(goal) for goal in goals}
        self._at_goal = np.array([inf if wanted.isdisjoint(network.goals_met(node)) else 0 for node in nodes])
        tell("Weighing the fire in each hex")
        country, whole = [], []
        for node in nodes:
            if may_stop and is_stopped():
                raise Stopped
            country.append(network.moves[node])
            whole += _whole_moves(network, node, choices)
        self._standing = np.array([network.standing(node) / RISK_RANK for node in nodes])
        self._country, self._whole = _Walks(country), Edges(whole)
        self._road = _Walks([network.moves[ROAD * network.size + node] for node in nodes])
        self._advances = Edges([row for node in nodes for row in _advances(network, node, limits)])
        self.least, self._playing = cache(self._least), cache(self._least_playing)

    def ceilings(self, most_risks: Mapping[int, float]) -> Callable[[Members, int], list[float]]:
        """By `tired` and the turns played, the most risk with which a way may stand at each node.

        With more, it cannot lead to a route within any limit on turns that is as safe as `most_risks` asks there.
        """
        allowed = {limit: min(risk * (1 + 2 * ROUNDING), _ANY_RISK) for limit, risk in most_risks.items()}

        def ceiling(tired: Members, played: int) -> list[float]:
            spare = [risk - self.least(tired, limit - played) for limit, risk in allowed.items() if limit >= played]
            found: list[float] = np.maximum.reduce(spare).tolist()
            return found

        return ceiling

    def _least(self, tired: Members, turns: int) -> Floats:
        """The shots where the turn before has ended are part of it."""
        if turns == 0:
            return self._at_goal
        found: Floats = np.minimum(self._at_goal, self._standing + self.setting_out(tired, turns))
        return found

    def setting_out(self, tired: Members, turns: int) -> Floats:
        """The least risk from the beginning of a Movement Phase."""
        usable = self._choices.usable(tired if self._limits.cx else self._choices.everybody)
        found: Floats = np.minimum.reduce([self._playing(choice, turns) for choice in usable])
        return found

    def _least_playing(self, choice: DoubleTimeChoice, turns: int) -> Floats:
        advances, whole = self._advances, self._whole
        moved = advances.least(advances.values[0] + self.least(choice.runners, turns - 1)[advances.to])
        ways = (
            self._country.least(moved, int(2 * choice.mf)),
            self._road.least(moved, int(2 * (choice.mf + ROAD_BONUS.mf))),
            whole.least(whole.values[0] + moved[whole.to]),
        )
        found: Floats = np.minimum.reduce(ways)
        return found


class _Walks:
    """The steps from each node, in whatever layer they end."""

    def __init__(self, moves: Sequence[Sequence[Move]]) -> None:
        size = len(moves)
        self._origins = np.array([node for node, steps in enumerate(moves) if steps], np.intp)
        rows = [(at, to % size, cost, float(rank // RISK_RANK)) for at in range(size) for cost, to, rank in moves[at]]
        self._edges = Edges(rows) if rows else None
        self._unit = gcd(*{row[2] for row in rows})

    def least(self, moved: Floats, half_mf: int) -> Floats:
        """The least risk of a walk from each node, with `moved` still to come where it ends."""
        if not (edges := self._edges) or half_mf <= 0:
            return moved
        size, rows, (costs, risks) = len(moved), half_mf // self._unit + 1, edges.values
        # A row for each amount of MF that is left. Rows of infinity in front stand for steps that cost more.
        table = np.full((2 * rows, size), inf)
        table[rows:] = moved
        onward = (rows - np.minimum(costs.astype(np.intp) // self._unit, rows)) * size + edges.to
        for left in range(1, rows):
            going_on = edges.least(risks + table[left:].take(onward))
            table[rows + left, self._origins] = np.minimum(moved[self._origins], going_on)
        found: Floats = table[-1]
        return found


def _advances(network: Network, node: int, limits: Limits) -> list[tuple[int, int, float]]:
    """To stay is among them, but no phase ends at a corner."""
    if not network.is_location[node]:
        return [(node, node, inf)]
    advances = network.advances[node] if limits.advance else ()
    return [(node, node, 0.0), *((node, to, mines / RISK_RANK) for to, _, mines in advances)]


def _whole_moves(network: Network, node: int, choices: DoubleTimeChoices) -> list[tuple[int, int, float]]:
    """The first leads nowhere, and is there because `Edges` needs one from each node."""
    budget = Budget(0, 0, int(2 * choices.walk.mf))
    moves = whole_moves(network, [(node, 0, Arrival(0, 0, node))], budget) if network.is_location[node] else ()
    return [(node, node, inf), *((node, end, float(trail[1] // RISK_RANK)) for end, trail, _ in moves)]
