"""What the search remembers of the ways that it has found, and how they become orders."""

from typing import NamedTuple

from planner.asl.search.adjacency import CX_RANK, HALF_MF_RANK, RISK_RANK, Network
from rules.asl.movement.allowance import Loan
from rules.asl.movement.referee import Orders, Score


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
        return unpack(self.rank)[0]

    @property
    def score(self) -> Score:
        _, cx_turns, half_mf = unpack(self.rank)
        return Score(self.turns, cx_turns, half_mf / 2, self.advance_loans is not None)


#: The nodes of a phase with the rank at each, newest first, nested down to the `Arrival` that it started from.
Trail = tuple[int, int, "Trail | Arrival"]


class Phase(NamedTuple):
    """A finished Movement Phase. Its rank does not yet count this turn as CX, and its orders lack the path."""

    rank: int
    trail: Trail
    orders: Orders


def unpack(rank: int) -> tuple[int, int, int]:
    """The risk, the CX turns and the half MF in a rank."""
    return rank // RISK_RANK, rank % RISK_RANK // CX_RANK, rank % CX_RANK // HALF_MF_RANK


def retrace(network: Network, trail: "Trail | Arrival", orders: Orders) -> tuple[Arrival, Orders]:
    """The arrival that a trail started from, and the orders with its path."""
    visited = []
    while not isinstance(trail, Arrival):
        node, rank, trail = trail
        visited.append((node % network.size, rank))
    path = network.path(visited[::-1])
    return trail, orders._replace(path=path, loans=orders.loans if path else ())
