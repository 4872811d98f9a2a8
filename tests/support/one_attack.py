"""The chance of coming through one attack, counted from the dice."""

from fractions import Fraction
from itertools import product

ONE, TWO, FOUR, EIGHT = "KK110P", "KKK110P", "KKK2110P", "KKKK22110P"


def through(results, modifier, pins=True):
    """One attack on morale 7. `results` runs from a final roll of 0: K for casualties, P, or a check's modifier."""
    going = 0
    for attack, check in product([a + b for a in range(1, 7) for b in range(1, 7)], repeat=2):
        result = results[max(attack + modifier, 0) :][:1]
        if result == "P":
            going += check <= 7 or not pins
        elif result.isdigit():
            going += check + int(result) < 7 or (check + int(result) == 7 and not pins)
        else:
            going += result != "K"
    return Fraction(going, 1296)
