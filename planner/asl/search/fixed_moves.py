"""Moves of a fixed shape, which the search tries as they stand: one dear step, the wary moves, and climbs."""

from collections.abc import Iterator

from planner.asl.search.adjacency import ADVANCE_RANK, CX_RANK, HALF_MF_RANK, Network
from planner.asl.search.arrivals import PINNED, Arrival, Phase, Trail
from planner.asl.search.double_time import DoubleTimeChoice, DoubleTimeChoices, pace_of, slowest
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


def single_steps(network: Network, pace: DoubleTimeChoices, gaits: list[DoubleTimeChoice], start: Trail) -> Offers:
    """The two moves that are one step whatever it costs: into marsh, and the minimum move."""
    for to, cost, price in network.hops[start[0]]:
        if cost <= 2 * pace.walk.mf and not price.takes_all:
            continue
        rank = start[1] + network.entering(to, price)
        if price.takes_all and not price.from_below:
            for gait in slowest(gaits, 2 * LEAST_MF_TO_MOVE):
                yield gait.runners, Phase((to, rank + int(2 * gait.mf) * HALF_MF_RANK, start), gait)
        if pace.may_minimum_move:
            paid = max(0, int(2 * pace.walk.mf)) if price.takes_all else cost
            # A pinned stack cannot advance, so it must not displace a move that can.
            cx = PINNED if pace.rules.minimum_move_pins else pace.everybody
            yield cx, Phase((to, rank + paid * HALF_MF_RANK, start), pace.walk, _MINIMUM_MOVE)


def wary_moves(network: Network, pace: DoubleTimeChoices, tired: Members, starts: list[Trail]) -> Offers:
    """Assault movement and Dash. They come after the ordinary moves, and so displace only those that risk more."""
    for manner in (ASSAULT, DASH):
        if manner.refusal(network.situation, pace.stack):
            continue
        wary, kind = pace_of(pace.stack, pace.rules, manner), Orders(manner=manner)
        for start in starts:
            for hops in network.wary_paths(start[0], manner):
                trail = start
                for to, cost, _, risk in hops:
                    trail = to, trail[1] + cost * HALF_MF_RANK + risk, trail
                bonuses, soaked = {hop[2].road_bonus for hop in hops}, [hop[2].soaks for hop in hops]
                road = RoadBonus.EARNS in bonuses and RoadBonus.FORFEITS not in bonuses
                needed = sum(hop[1] for hop in hops) - int(2 * ROAD_BONUS.mf) * road
                for gait in slowest(wary.gaits(tired, any(soaked[:-1])), needed):
                    yield pace.everybody if any(soaked) else gait.runners, Phase(trail, gait, kind)


def over_cliff(network: Network, pace: DoubleTimeChoices, start: Trail, to: int, face: Cliff, cost: int) -> Arrival:
    """The end of a climb on which every roll is good. Its earlier turns are no states, for they offer no choice."""
    node, rank, arrival = start
    origin = network.nodes[node]
    assert isinstance(arrival, Arrival)
    assert isinstance(origin, Location)
    for level in range(1, face.levels + 1):
        down = level == face.levels and not face.up
        rank += network.fire(climbing(origin, face.step.to)) * (level > 1)  # where the last turn ended
        rank += network.fire(climbing(face.step.to if down else origin, face.step.to))
        rank += int(2 * pace.walk.mf) * HALF_MF_RANK
        phase = Phase((node, rank, arrival), pace.walk, Orders(climb=Climb(face.step.to, level)))
        arrival = Arrival(rank, arrival.turns + 1, node, phase)
    rank += CX_RANK + cost * HALF_MF_RANK + ADVANCE_RANK * face.up
    return arrival._replace(rank=rank, node=to, advance_loans=() if face.up else None)
