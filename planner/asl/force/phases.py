"""The Movement Phases that start from one place, whoever makes them, and what each asks of a unit.

A cost is one integer: risk, then CX turns, then half MF.
"""

from collections.abc import Iterable
from functools import cache
from math import ceil
from typing import NamedTuple

from planner.asl.search.adjacency import Network
from planner.asl.search.crowds import Crowds
from planner.asl.search.graph import footholds
from planner.asl.search.phase import Arrival, Budget, Demand, Trail, phase_moves, unpack
from planner.asl.search.risk import MINEFIELD, Risks
from rules.asl.map.hexes import Location, OffMap
from rules.asl.movement.fortifications import posts_in
from rules.asl.movement.move_kind import ORDINARY
from rules.asl.posts import Stand, plain
from rules.asl.situation import Place, Situation

CX_COST, RISK_COST = 1 << 16, 1 << 26
#: The solver has 64 bits, so risks are coarser than a single route's, and those from `MOST_RISK` up are alike.
RISK_SCALE, MOST_RISK = 1 << 18, 1 << 22
NO_NEED = -99


class Way(NamedTuple):
    """A Movement Phase. `need` is the allowance that it takes, in whole MF and without the road bonus."""

    end: int
    need: int
    half_mf: int  # without those of marsh
    risk: int
    trail: Trail
    demand: Demand


class Ground:
    """The map for one force. Places are numbered as in the network, and those off the map follow.

    `stands` tell the posts within a location apart, and `places` do not. No step enters the `shunned` locations.
    """

    def __init__(
        self,
        situation: Situation,
        starts: Iterable[Place],
        most_mf: int,
        under_fire: bool,
        shunned: frozenset[Location],
    ) -> None:
        self.situation, self.most_mf = situation, most_mf
        risks = Risks(situation.without_friends, RISK_SCALE) if under_fire else None
        edges = dict.fromkeys(start for start in starts if isinstance(start, OffMap))
        # Each start off the map takes a network of its own, so it waits for a caller, who watches the clock.
        bare = cache(lambda edge: Network(situation.without_friends, edge, ORDINARY, 0, risks))
        self._shared = bare(None)
        self._network = cache(
            lambda edge, crowds: bare(edge).crowded(frozenset((dict(crowds) | dict.fromkeys(shunned)).items()))
        )
        self._need = cache(self._whole_mf)
        self.stands: list[Stand] = [*footholds(situation), *edges]
        self.places: list[Place] = list(map(plain, self.stands))
        self.number = {stand: number for number, stand in enumerate(self.stands)}

    def numbers_in(self, location: Location) -> list[int]:
        """The number of a location, and those of its posts."""
        return [self.number[location], *(self.number[post] for post in posts_in(self.situation, location))]

    def standing(self, place: int) -> int:
        """The cost of the fire where a turn ends."""
        on_map = isinstance(self.places[place], Location)
        return cost_of(unpack(self._shared.standing(place))[0], 0) if on_map else 0

    def advances(self, place: int, crowds: Crowds) -> list[tuple[int, int]]:
        """Where an advance leads, and its half MF."""
        network, node = self._node(place, crowds)
        return [(to, half_mf) for to, half_mf, _ in network.advances[node]]

    def ways(self, origin: int, crowds: Crowds) -> tuple[Network, list[Way]]:
        """Every phase from `origin` that no other beats, staying put included, and the network of their trails."""
        network, node = self._node(origin, crowds)
        budget, ways = Budget(2 * self.most_mf, 2 * self.most_mf), []
        for end, trail, demand in phase_moves(network, [(node, 0, Arrival(0, 0, node))], budget):
            risk, _, half_mf = unpack(trail[1])
            ways.append(
                Way(origin if end == node else end, self._need(demand), half_mf, risk % MINEFIELD, trail, demand)
            )
        return network, ways

    def _whole_mf(self, demand: Demand) -> int:
        """Allowances are whole MF."""
        return max(ceil(demand.need / 2 + demand.kind.move_kind.spare_mf(self.situation.rules)), NO_NEED)

    def _node(self, place: int, crowds: Crowds) -> tuple[Network, int]:
        at = self.stands[place]
        network: Network = self._network(at if isinstance(at, OffMap) else None, crowds)
        return network, network.index[at]


def cost_of(risk: int, half_mf: int) -> int:
    """One unit's turn, without its CX and the fire where it ends."""
    return min(risk, MOST_RISK) * RISK_COST + half_mf
