"""Amounts of movement factors (MF)."""

from typing import NamedTuple


class Charge(NamedTuple):
    """An amount of MF, what it is for, and the rulebook section that says so."""

    mf: float
    reason: str
    rule: str


def mf_text(mf: float) -> str:
    """MF as a player writes them: `1½`, `−1`."""
    whole, half = divmod(abs(mf), 1)
    digits = f"{whole:.0f}" if whole or not half else ""
    return ("−" if mf < 0 else "") + digits + ("½" if half else "")
