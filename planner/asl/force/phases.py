"""The Movement Phases that start from one place, whoever makes them, and what each asks of a unit.

A cost is one integer: risk, then CX turns, then half MF.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from planner.asl.search.adjacency import COUNTRY, HALF_MF_RANK, LAYERS, RISK_RANK, ROAD, SOAKED, STAIRS, Network
from planner.asl.search.arrivals import Arrival, Phase, Trail, last_turn
from planner.asl.search.double_time import DoubleTimeChoice
from planner.asl.search.phase import sweep
from planner.asl.search.risk import Danger
from rules.asl.force.force import Place
from rules.asl.map.hexes import Location, OffMap
from rules.asl.movement.allowance import LEAST_MF_TO_MOVE
from rules.asl.movement.move_kind import ORDINARY
from rules.asl.movement.referee import Orders
from rules.asl.movement.road_bonus import ROAD_BONUS, RoadBonus
from rules.asl.situation import Situation
from rules.asl.special_moves.assault_dash import ASSAULT, DASH
from rules.asl.units import Stack, overstacking

CX_COST, RISK_COST = 1 << 16, 1 << 26
#: The solver has 64 bits, so risks are coarser than a single route's, and those from `MOST_RISK` up are alike.
RISK_SCALE, MOST_RISK = 1 << 18, 1 << 22
NO_NEED = -99
_NEVER = 1 << 200
_ROAD_HALF_MF = int(2 * ROAD_BONUS.mf)
_PLAIN, _MINIMUM_MOVE = Orders(), Orders(minimum_move=True)

#: The half MF that overstacking adds in some locations, or None where it is forbidden.
Crowds = frozenset[tuple[Location, int | None]]


class Way(NamedTuple):
    """A Movement Phase. `need` is the allowance that it takes, in whole MF and without the road bonus."""

    end: int
    need: int
    half_mf: int
    risk: int
    trail: Trail
    kind: Orders = _PLAIN
    winds: bool = False  # every unit ends it CX
    wades: bool = False  # and is so before its last step
    takes_all: bool = False  # marsh, whose MF are not in `half_mf`

    def orders(self, network: Network, choice: DoubleTimeChoice) -> Orders:
        return last_turn(network, Arrival(0, 1, self.trail[0] % network.size, Phase(self.trail, choice, self.kind)))[1]


class Ground:
    """The map for one force. Places are numbered as in the network, and those off the map follow."""

    def __init__(self, situation: Situation, starts: Iterable[Place], most_mf: int, under_fire: bool) -> None:
        self.situation, self.most_mf, self.under_fire = situation, most_mf, under_fire
        danger = Danger(situation, RISK_SCALE) if under_fire else None
        self._shared = Network(situation, None, ORDINARY, 0, {}, danger)
        edges = dict.fromkeys(start for start in starts if isinstance(start, OffMap))
        self.places: list[Place] = [*(node for node in self._shared.nodes if isinstance(node, Location)), *edges]
        self.number = {place: number for number, place in enumerate(self.places)}
        self._entering = {edge: Network(situation, edge, ORDINARY, 0, {}, danger) for edge in edges}
        self._least = [_NEVER] * (len(self._shared.moves) + len(LAYERS))
        self.network = cache(self._network)

    def crowds(self, stack: Stack, others: Iterable[tuple[Location, Stack]]) -> Crowds:
        """What it costs a stack to come among these units."""
        rules = self.situation.rules
        charges = ((location, overstacking((*stack, *units), rules)) for location, units in others)
        return frozenset((at, int(2 * charge.mf) if rules.overstacking else None) for at, charge in charges if charge)

    def standing(self, place: int) -> int:
        """The cost of the fire where a turn ends."""
        on_map = isinstance(self.places[place], Location)
        return min(self._shared.standing(place) // RISK_RANK, MOST_RISK) * RISK_COST if on_map else 0

    def advances(self, place: int, crowds: Crowds) -> list[tuple[int, int]]:
        """Where an advance leads, and its half MF."""
        network = self.network(self._edge(place), crowds)
        return network.advances[network.index[self.places[place]]]

    def ways(self, origin: int, crowds: Crowds) -> tuple[Network, list[Way]]:
        """Every phase from `origin` that no other beats, staying put included, and the network of their trails."""
        network = self.network(self._edge(origin), crowds)
        node = network.index[self.places[origin]]
        start: Trail = node, 0, Arrival(0, 0, node)
        ways = [Way(origin, NO_NEED, 0, 0, start), *self._walks(network, start), *self._steps(network, start)]
        return network, ways + (list(self._wary_ways(network, start)) if self.under_fire else [])

    def _edge(self, place: int) -> OffMap | None:
        return edge if isinstance(edge := self.places[place], OffMap) else None

    def _network(self, edge: OffMap | None, crowds: Crowds) -> Network:
        network = self._entering[edge] if edge else self._shared
        return network.crowded(dict(crowds)) if crowds else network

    def _walks(self, network: Network, start: Trail) -> Iterator[Way]:
        most, size = 2 * self.most_mf, network.size
        reach = {COUNTRY: most, SOAKED: most, ROAD: most + _ROAD_HALF_MF, STAIRS: most + _ROAD_HALF_MF}
        for spent, reached in sweep(network, [start], [reach[layer] for layer in LAYERS], self._least.copy(), _NEVER):
            for trail in reached if spent else ():
                layer, end = divmod(trail[0], size)
                if layer == SOAKED:
                    wades = trail[2][0] // size == SOAKED
                    yield Way(end, _whole(spent), spent, trail[1] // RISK_RANK, trail, _PLAIN, True, wades)
                elif layer != STAIRS:
                    yield Way(end, _whole(spent - _ROAD_HALF_MF * (layer == ROAD)), spent, trail[1] // RISK_RANK, trail)

    def _steps(self, network: Network, start: Trail) -> Iterator[Way]:
        """The moves that are one step whatever it costs: into marsh, and the minimum move."""
        rules = self.situation.rules
        for to, cost, price in network.hops[start[0]]:
            fire, paid = network.entering(to, price), 0 if price.takes_all else cost
            trail = to, fire + paid * HALF_MF_RANK, start
            step = Way(to, LEAST_MF_TO_MOVE, paid, fire // RISK_RANK, trail, takes_all=price.takes_all)
            if price.takes_all and not price.from_below:
                yield step
            if rules.minimum_move:
                need = step.need if rules.minimum_move_needs_mf else NO_NEED
                yield step._replace(need=need, kind=_MINIMUM_MOVE, winds=True)

    def _wary_ways(self, network: Network, start: Trail) -> Iterator[Way]:
        for move_kind in (ASSAULT, DASH):
            for hops in () if move_kind.refusal(self.situation, ()) else network.wary_paths(start[0], move_kind):
                trail = start
                for to, cost, _, risk in hops:
                    trail = to, trail[1] + cost * HALF_MF_RANK + risk, trail
                bonuses, soaked = {hop[2].road_bonus for hop in hops}, [hop[2].soaks for hop in hops]
                road = RoadBonus.EARNS in bonuses and RoadBonus.FORFEITS not in bonuses
                spent = sum(hop[1] for hop in hops)
                need = _whole(spent + int(2 * move_kind.spare_mf(self.situation.rules)) - _ROAD_HALF_MF * road)
                kind, risk = Orders(move_kind=move_kind), trail[1] // RISK_RANK
                yield Way(trail[0], need, spent, risk, trail, kind, any(soaked), any(soaked[:-1]))


def cost_of(risk: int, half_mf: int) -> int:
    """One unit's turn, without its CX and the fire where it ends."""
    return min(risk, MOST_RISK) * RISK_COST + half_mf


def _whole(half_mf: int) -> int:
    """Allowances are whole MF."""
    return (half_mf + 1) // 2
