"""Which base edge suits the invader."""

from collections.abc import Mapping

from ortools.graph.python.min_cost_flow import SimpleMinCostFlow  # type: ignore[import-untyped]

from planner.dba.deployment.candidates.grid import Grid, Squeeze
from planner.dba.deployment.candidates.placements import Rank, SideView
from planner.dba.deployment.scoring.opposition import enemy_list, expected_troops
from planner.dba.deployment.scoring.score import Scorer
from planner.progress import Clock, OutOfTimeError, in_time
from rules.dba.armies.army import Army
from rules.dba.armies.lists import Fielded
from rules.dba.battle import Battle
from rules.dba.board import Edge
from rules.dba.deployment.limits import water_behind
from rules.dba.editions import Edition
from rules.dba.elements import edge_of
from rules.dba.side import Role
from rules.dba.terrain.base_edges import base_edges
from rules.prose import listed, signed

_SHARES = 100  # an element is divided into so many, as a list's options are taken in an even mix
_WATER_BEHIND = -40
_HOLDING_A_FILE = 100


def edges_to_try(battle: Battle, armies: Mapping[Role, Army], clock: Clock) -> list[tuple[Edge, str]]:
    """The invader's edges, each with its reason. First comes the one whose ground suits him most, and the defender
    least. This is an estimate, made before either side has deployed."""
    allowed = base_edges(battle)
    if edge := edge_of(battle, Role.INVADER):
        return [(edge, "")]
    if len(allowed.preferred) == 1:
        return [(allowed.preferred[0], allowed.text)]
    try:
        margins = {
            edge: _ground_for(SideView(battle, Role.INVADER, edge), armies, clock)
            - _ground_for(SideView(battle, Role.DEFENDER, edge.opposite), armies, clock)
            for edge in in_time(allowed.preferred, clock)
        }
        edges = sorted(margins, key=lambda edge: -margins[edge])
        figures = listed(f"{edge} {signed(margins[edge])}" for edge in edges)
        why = f"By an estimate of how much better the ground suits him than the defender, the edges score {figures}."
    except OutOfTimeError:
        edges = sorted(allowed.preferred, key=lambda edge: bool(water_behind(battle, edge)))
        why = "There was no time to compare the edges."
    if battle.edition is Edition.V3:
        return [(edge, f"{allowed.text} He takes the {edge}. {why}") for edge in edges]
    dice = "This set-up assumes that the die gives it to him."
    return [(edge, f"{allowed.text} He prefers the {edge}. {dice} {why}") for edge in edges]


def _ground_for(view: SideView, armies: Mapping[Role, Army], clock: Clock) -> int:
    """The points for combat and ground when an army's troops are given the strips that suit them best."""
    scorer = Scorer(view, enemy_list(view, armies[view.role.enemy]), view.battle.side(Role.INVADER).weights)
    expected = expected_troops(armies[view.role])
    grid = Grid(view, [], Squeeze.LINES)
    placements = grid.row([Fielded(troop) for troop in expected], grid.front, Rank.FRONT)
    placements = [one for one in placements if not round(one.spot.along - view.middle, 3) % 1]
    nodes = {key: node for node, key in enumerate([*expected, *dict.fromkeys(one.spot for one in placements)], 1)}
    flow = SimpleMinCostFlow()
    for one in in_time(placements, clock):
        points = scorer.own_hundredths(one, ("combat", "ground")) // 100
        flow.add_arc_with_capacity_and_unit_cost(nodes[one.troop], nodes[one.spot], _SHARES, -points - _HOLDING_A_FILE)
    for spot in {one.spot for one in placements}:
        flow.add_arc_with_capacity_and_unit_cost(nodes[spot], 0, _SHARES, 0)
    supplies = {nodes[troop]: round(number * _SHARES) for troop, number in expected.items()}
    for node, supply in supplies.items():
        flow.add_arc_with_capacity_and_unit_cost(node, 0, supply, 0)
        flow.set_node_supply(node, supply)
    flow.set_node_supply(0, -sum(supplies.values()))
    flow.solve()
    water = _WATER_BEHIND if water_behind(view.battle, view.edge) else 0
    return round(-int(flow.optimal_cost()) / _SHARES) + water
