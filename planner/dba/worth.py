"""What the loss of an element costs its side, whatever else has been lost. An ordinary element is worth 1."""

from rules.dba.armies.troops import Family
from rules.dba.combat.factors import Fighter

_DOUBLE = 1.5  # Only the first double element that is lost counts twice.
_EXPENDABLE = 0.4  # Hordes and scythed chariots count nothing towards defeat, but they leave a gap.
_MORE_FOR_THE_GENERAL = 1.5


def worth(fighter: Fighter) -> float:
    """Civilians count nothing towards defeat, but their place falls with them."""
    plain = _DOUBLE if fighter.troop.double else 1.0
    if fighter.troop.family in (Family.SCh, Family.Hd):
        plain = _EXPENDABLE
    return plain + _MORE_FOR_THE_GENERAL if fighter.general else plain
