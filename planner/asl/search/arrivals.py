"""What the search remembers of the ways that it has found, and how they become orders."""

from typing import NamedTuple

from planner.asl.search.adjacency import CX_RANK, HALF_MF_RANK, RISK_RANK, Network
from planner.asl.search.double_time import DoubleTimeChoice
from rules.asl.map.hexes import Location
from rules.asl.movement.allowance import Loan
from rules.asl.movement.referee import Orders, Score
from rules.asl.units import Members

#: Stands for the CX units of a stack that a minimum move has pinned.
PINNED: Members = frozenset({-1})


class Arrival(NamedTuple):
    """The best way to end a turn in one state, and how that turn was played."""

    rank: int
    turns: int
    node: int
    move: "Phase | None" = None
    advance_loans: tuple[Loan, ...] | None = None  # None without an advance

    @property
    def risk(self) -> int:
        """That of all the fire so far, but for the shots where this turn ends."""
        return self.rank // RISK_RANK

    @property
    def score(self) -> Score:
        cx_turns, rest = divmod(self.rank % RISK_RANK, CX_RANK)
        return Score(self.turns, cx_turns, rest // HALF_MF_RANK / 2, self.advance_loans is not None)


#: The nodes of a phase with the rank at each, newest first, nested down to the `Arrival` that it started from.
Trail = tuple[int, int, "Trail | Arrival"]


class Phase(NamedTuple):
    """A finished Movement Phase. Its trail's rank does not yet count this turn as CX. `kind` says how it moved."""

    trail: Trail
    choice: DoubleTimeChoice
    kind: Orders = Orders()


def last_turn(network: Network, arrival: Arrival) -> tuple[Arrival, Orders]:
    """The arrival that this one's last turn started from, and the orders for that turn."""
    move, nodes = arrival.move, network.nodes
    assert move is not None
    visited = []
    trail: Trail | Arrival = move.trail
    while not isinstance(trail, Arrival):
        node, rank, trail = trail
        visited.append((node % network.size, rank))
    if move.kind.climb:
        return trail, move.kind
    path = network.path(visited[::-1])
    end = nodes[arrival.node]
    return trail, move.kind._replace(
        path=path,
        double_time=move.choice.runners,
        loans=move.choice.loans if path else (),
        advance=end if arrival.advance_loans is not None and isinstance(end, Location) else None,
        advance_loans=arrival.advance_loans or (),
    )
