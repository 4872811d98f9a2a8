"""The Movement Phases that start from one place, whoever makes them, and what each asks of a unit.

A cost is one integer: the risk from mines and fire, then CX turns, then half MF.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from math import ceil
from typing import NamedTuple

from planner.asl.search.double_time import DoubleTimeChoices, slowest
from planner.asl.search.graph import footholds
from planner.asl.search.network.adjacency import Network
from planner.asl.search.network.crowds import Crowds
from planner.asl.search.network.risk import MINEFIELD, Risks
from planner.asl.search.phase import Arrival, Budget, Demand, Trail, phase_moves, unpack
from rules.asl.map.hexes import Lane, Location, OffMap
from rules.asl.movement.fortifications import posts_in
from rules.asl.movement.move_kind import ORDINARY
from rules.asl.movement.orders import Orders
from rules.asl.posts import Post, Stand, plain
from rules.asl.situation import Place, Situation
from rules.asl.units import Members

CX_COST, RISK_COST = 1 << 16, 1 << 26
#: The solver has 64 bits, so risks are coarser than a single route's, and those from `MOST_RISK` up are alike.
RISK_SCALE, MOST_RISK = 1 << 18, 1 << 22
NO_NEED = -99
NOBODY_THERE: Crowds = frozenset()


class Way(NamedTuple):
    """A Movement Phase. `need` is the allowance that it takes, in whole MF and without the road bonus."""

    end: int
    need: int
    half_mf: int  # without those of marsh
    mines: int
    danger: int  # the cost of its fire and its mines
    trail: Trail
    demand: Demand

    def cost(self, allowance: float) -> int:
        """For each unit of a stack with this allowance, all of which marsh takes."""
        return self.danger + (max(0, int(2 * allowance)) if self.demand.takes_all else self.half_mf)


class Ground:
    """The map for one force. Places are numbered as in the network, and those off the map follow.

    `stands` tell the posts within a location apart, and `places` do not. A unit in a post takes the `rooms_of` both
    the post and its location. A minefield costs more than any turn's fire.
    """

    def __init__(self, situation: Situation, starts: Iterable[Place], most_mf: int, under_fire: bool) -> None:
        self.situation, self.most_mf = situation, most_mf
        self.mine_cost = (2 * MOST_RISK + 1 if under_fire else 1) * RISK_COST
        risks = Risks(situation.without_friends, RISK_SCALE) if under_fire else None
        edges = tuple(dict.fromkeys(start for start in starts if isinstance(start, OffMap)))
        self.network = Network(situation.without_friends, None, ORDINARY, 0, risks, entries=edges)
        self._crowded = lru_cache(256)(self.network.crowded)
        self._need = cache(self._whole_mf)
        self.stands: list[Stand] = [*footholds(situation), *edges]
        self.places: list[Place] = list(map(plain, self.stands))
        self.number = {stand: number for number, stand in enumerate(self.stands)}
        self.rooms_of = [tuple(dict.fromkeys((own, self.number[at]))) for own, at in enumerate(self.places)]

    def numbers_in(self, location: Location) -> list[int]:
        """The number of a location, and those of its posts."""
        return [self.number[location], *(self.number[post] for post in posts_in(self.situation, location))]

    def standing(self, place: int) -> int:
        """The cost of the fire where a turn ends."""
        on_map = isinstance(self.places[place], Location)
        return cost_of(unpack(self.network.standing(place))[0], 0) if on_map else 0

    def advances(self, place: int, crowds: Crowds) -> list[tuple[int, int, int]]:
        """Where an advance leads, its half MF, and the minefields that it enters."""
        advances = self._crowded(crowds).advances[self.network.index[self.stands[place]]]
        return [(to, half_mf, 1 if mines else 0) for to, half_mf, mines in advances]

    def ways(self, origin: int, crowds: Crowds, most_mf: int | None = None) -> tuple[Network, list[Way]]:
        """Every phase from `origin` that no other beats, staying put included, and the network of their trails."""
        network, node = self._crowded(crowds), self.network.index[self.stands[origin]]
        most, ways = 2 * (most_mf or self.most_mf), []
        for end, trail, demand in phase_moves(network, [(node, 0, Arrival(0, 0, node))], Budget(most, most)):
            risk, _, half_mf = unpack(trail[1])
            mines, fire = divmod(risk, MINEFIELD)
            danger = cost_of(fire, 0) + mines * self.mine_cost if risk else 0
            ways.append(Way(origin if end == node else end, self._need(demand), half_mf, mines, danger, trail, demand))
        return network, ways

    def _whole_mf(self, demand: Demand) -> int:
        """Allowances are whole MF."""
        return max(ceil(demand.need / 2 + demand.kind.move_kind.spare_mf(self.situation.rules)), NO_NEED)


def cost_of(risk: int, half_mf: int) -> int:
    """One unit's turn, without its mines, its CX and the fire where it ends."""
    return min(risk, MOST_RISK) * RISK_COST + half_mf


def meeting(
    choices: DoubleTimeChoices, need: int, demand: Demand, walkers: Members
) -> Iterator[tuple[Orders, Members, float]]:
    """The least tiring ways to make a phase: the orders without a path, who is CX after it, and the allowance."""
    kind = demand.kind
    walkers = choices.everybody if demand.walks or kind.minimum_move else walkers
    spare = kind.move_kind.spare_mf(choices.rules)  # a choice's MF are without it, and a way's need with it
    for choice in slowest(choices.usable(walkers, demand.wades), int(2 * (need - spare))):
        cx = choices.everybody if demand.winds else choice.runners
        yield kind._replace(double_time=choice.runners, loans=choice.loans), cx, choice.mf


def passed(orders: Orders) -> frozenset[Stand]:
    """The places whose room a path needs."""
    locations = (Location(stop.hex) if isinstance(stop, Lane) else plain(stop) for stop in orders.path)
    return frozenset([*locations, *(stop for stop in orders.path if isinstance(stop, Post))])
