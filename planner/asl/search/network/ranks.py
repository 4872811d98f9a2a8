"""The rank of a way, by which the search compares it with others."""

from planner.asl.search.network.risk import MINEFIELD
from rules.asl.movement.prices import Price

NEVER = 1 << 200  # more than any rank or cost

# A plan's rank is one integer: its risk from mines, and from fire if that counts, then CX turns, then half MF,
# then a final advance, and then (for looks) bypassed hexsides.
BYPASS_RANK = 1
ADVANCE_RANK = 1 << 16
HALF_MF_RANK = ADVANCE_RANK << 1
CX_RANK = HALF_MF_RANK << 24
RISK_RANK = CX_RANK << 8


def mines_rank(price: Price) -> int:
    return MINEFIELD * RISK_RANK if price.enters_mines else 0
