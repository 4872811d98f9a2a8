"""A climb over a cliff, which takes whole turns and so lies outside the search's phases."""

from planner.asl.search.network.adjacency import Network
from planner.asl.search.network.ranks import ADVANCE_RANK, CX_RANK, HALF_MF_RANK, mines_rank
from planner.asl.search.phase import Arrival, Phase, setting_out
from rules.asl.fire.targets import climbing
from rules.asl.map.hexes import Location
from rules.asl.movement.climbing import Cliff, Climb
from rules.asl.movement.orders import Orders


def over_cliff(network: Network, arrival: Arrival, to: int, face: Cliff, cost: int, allowance_mf: float) -> Arrival:
    """The end of a climb on which every roll is good. Its earlier turns are no states, for they offer no choice."""
    node, rank, _ = setting_out(network, arrival)
    origin, beyond = network.nodes[node], face.to
    assert isinstance(origin, Location)
    for level in range(1, face.levels + 1):
        if level > 1:  # the last turn ended on the cliff
            rank += network.fire(climbing(origin, beyond))
        down = level == face.levels and not face.up
        rank += network.fire(climbing(beyond if down else origin, beyond))
        rank += int(2 * allowance_mf) * HALF_MF_RANK
        phase = Phase(rank, (node, rank, arrival), Orders(climb=Climb(beyond, level)))
        arrival = Arrival(rank, arrival.turns + 1, node, phase)
    rank += mines_rank(face.price)
    if face.up:
        return arrival._replace(rank=rank + CX_RANK + cost * HALF_MF_RANK + ADVANCE_RANK, node=to, advance_loans=())
    return arrival._replace(rank=rank + CX_RANK, node=to)
