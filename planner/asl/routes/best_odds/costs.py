"""The cost of a way is its risk, and a trifle for each thing that decides between equal odds, in the usual order."""

TURN_COST = 1e-9
CX_COST = 2e-11
HALF_MF_COST = 2e-14
ADVANCE_COST = 1e-14
#: More than all the trifles of a route. Chances that differ by a smaller share count as equal.
ALIKE = 3e-7
