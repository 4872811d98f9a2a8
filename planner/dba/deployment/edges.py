"""Which base edge suits the invader."""

from collections.abc import Mapping

from ortools.graph.python.min_cost_flow import SimpleMinCostFlow  # type: ignore[import-untyped]

from planner.dba.deployment.candidates.grid import Grid, Recruit, Squeeze
from planner.dba.deployment.candidates.placements import Rank, SideView
from planner.dba.deployment.scoring.opposition import enemy_list, expected_troops
from planner.dba.deployment.scoring.score import Scorer
from rules.dba.armies.army import Army
from rules.dba.battle import Battle
from rules.dba.board import Edge
from rules.dba.deployment.limits import water_behind
from rules.dba.side import Role
from rules.dba.terrain.base_edges import base_edges

_SHARES = 100  # an element is divided into so many, as a list's options are taken in an even mix
_WATER_BEHIND = -40
_TERMS = ("combat", "ground")
_HOLDING_A_FILE = 100


def edge_margins(battle: Battle, armies: Mapping[Role, Army]) -> dict[Edge, int]:
    """For each edge that the invader may ask for, how much better the ground suits him than it does the defender.

    The best comes first. This is an estimate, made before either side has deployed.
    """
    margins = {
        edge: _ground_for(SideView(battle, Role.INVADER, edge), armies)
        - _ground_for(SideView(battle, Role.DEFENDER, edge.opposite), armies)
        for edge in base_edges(battle).preferred
    }
    return dict(sorted(margins.items(), key=lambda item: -item[1]))


def _ground_for(view: SideView, armies: Mapping[Role, Army]) -> int:
    """The points for combat and ground when an army's troops are given the strips that suit them best."""
    scorer = Scorer(view, enemy_list(view, armies[view.role.enemy]), view.battle.side(Role.INVADER).weights)
    expected = expected_troops(armies[view.role])
    grid = Grid(view, [], Squeeze.LINES)
    placements = grid.row([Recruit(troop, False) for troop in expected], grid.front, Rank.FRONT)
    placements = [one for one in placements if not round(one.spot.along - view.middle, 3) % 1]
    nodes = {key: node for node, key in enumerate([*expected, *dict.fromkeys(one.spot for one in placements)], 1)}
    flow = SimpleMinCostFlow()
    for placement in placements:
        points = sum(scorer.own_points(placement)[term] * scorer.weight(term) for term in _TERMS) // 100
        flow.add_arc_with_capacity_and_unit_cost(
            nodes[placement.troop], nodes[placement.spot], _SHARES, -points - _HOLDING_A_FILE
        )
    for spot in {one.spot for one in placements}:
        flow.add_arc_with_capacity_and_unit_cost(nodes[spot], 0, _SHARES, 0)
    supplies = {nodes[troop]: round(number * _SHARES) for troop, number in expected.items()}
    for node, supply in supplies.items():
        flow.add_arc_with_capacity_and_unit_cost(node, 0, supply, 0)
        flow.set_node_supply(node, supply)
    flow.set_node_supply(0, -sum(supplies.values()))
    flow.solve()
    return round(-int(flow.optimal_cost()) / _SHARES) + _WATER_BEHIND * bool(water_behind(view.battle, view.edge))
