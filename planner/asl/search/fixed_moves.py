"""Moves of a fixed shape, which the search tries as they stand: one dear step, the wary moves, and climbs."""

from collections.abc import Iterator

from planner.asl.search.adjacency import ADVANCE_RANK, CX_RANK, HALF_MF_RANK, Network
from planner.asl.search.arrivals import PINNED, Arrival, Phase, Trail
from planner.asl.search.double_time import DoubleTimeChoice, DoubleTimeChoices, double_time_choices, slowest
from rules.asl.fire.defensive_fire import climbing
from rules.asl.map.hexes import Location
from rules.asl.movement.allowance import LEAST_MF_TO_MOVE
from rules.asl.movement.climbing import Cliff, Climb
from rules.asl.movement.referee import Orders
from rules.asl.movement.road_bonus import ROAD_BONUS, RoadBonus
from rules.asl.special_moves.assault_dash import ASSAULT, DASH
from rules.asl.units import Members

#: Each move comes with the units that it leaves CX.
Offers = Iterator[tuple[Members, Phase]]
_MINIMUM_MOVE = Orders(minimum_move=True)


def single_steps(network: Network, choices: DoubleTimeChoices, usable: list[DoubleTimeChoice], start: Trail) -> Offers:
    """The two moves that are one step whatever it costs: into marsh, and the minimum move."""
    for to, cost, price in network.hops[start[0]]:
        if cost <= 2 * choices.walk.mf and not price.takes_all:
            continue
        rank = start[1] + network.entering(to, price)
        if price.takes_all and not price.from_below:
            for choice in slowest(usable, 2 * LEAST_MF_TO_MOVE):
                yield choice.runners, Phase((to, rank + int(2 * choice.mf) * HALF_MF_RANK, start), choice)
        if choices.may_minimum_move:
            paid = max(0, int(2 * choices.walk.mf)) if price.takes_all else cost
            # A pinned stack cannot advance, so it must not displace a move that can.
            cx = PINNED if choices.rules.minimum_move_pins else choices.everybody
            yield cx, Phase((to, rank + paid * HALF_MF_RANK, start), choices.walk, _MINIMUM_MOVE)


def wary_moves(network: Network, choices: DoubleTimeChoices, tired: Members, starts: list[Trail]) -> Offers:
    """Assault movement and Dash. They come after the ordinary moves, and so displace only those that risk more."""
    for move_kind in (ASSAULT, DASH):
        if move_kind.refusal(network.situation, choices.stack):
            continue
        special, kind = double_time_choices(choices.stack, choices.rules, move_kind), Orders(move_kind=move_kind)
        for start in starts:
            for hops in network.wary_paths(start[0], move_kind):
                trail = start
                for to, cost, _, risk in hops:
                    trail = to, trail[1] + cost * HALF_MF_RANK + risk, trail
                bonuses, soaked = {hop[2].road_bonus for hop in hops}, [hop[2].soaks for hop in hops]
                road = RoadBonus.EARNS in bonuses and RoadBonus.FORFEITS not in bonuses
                needed = sum(hop[1] for hop in hops) - int(2 * ROAD_BONUS.mf) * road
                for choice in slowest(special.usable(tired, any(soaked[:-1])), needed):
                    yield choices.everybody if any(soaked) else choice.runners, Phase(trail, choice, kind)


def over_cliff(network: Network, choices: DoubleTimeChoices, start: Trail, to: int, face: Cliff, cost: int) -> Arrival:
    """The end of a climb on which every roll is good. Its earlier turns are no states, for they offer no choice."""
    node, rank, arrival = start
    origin = network.nodes[node]
    assert isinstance(arrival, Arrival)
    assert isinstance(origin, Location)
    for level in range(1, face.levels + 1):
        down = level == face.levels and not face.up
        rank += network.fire(climbing(origin, face.step.to)) * (level > 1)  # where the last turn ended
        rank += network.fire(climbing(face.step.to if down else origin, face.step.to))
        rank += int(2 * choices.walk.mf) * HALF_MF_RANK
        phase = Phase((node, rank, arrival), choices.walk, Orders(climb=Climb(face.step.to, level)))
        arrival = Arrival(rank, arrival.turns + 1, node, phase)
    rank += CX_RANK + cost * HALF_MF_RANK + ADVANCE_RANK * face.up
    return arrival._replace(rank=rank, node=to, advance_loans=() if face.up else None)
