"""How far each type moves, and which friends it may pass through."""

from rules.dba.armies.troops import Family, Troop
from rules.dba.features.kinds import Going

_CIVILIANS_MOVES = (2, 1)  # They move as solid foot.


def allowance(troop: Troop, going: Going) -> int:
    """The length of one move in BW, if this is the worst going on the way."""
    good, other = troop.moves if troop.family else _CIVILIANS_MOVES
    return good if going is Going.GOOD else other


def passes_through(troop: Troop, friend: Troop) -> bool:
    """Whether a type may pass through a friend when it moves or flees. A recoil has other rules."""
    return troop.family is Family.Ps or (troop.mounted and friend.family is Family.Ps)
