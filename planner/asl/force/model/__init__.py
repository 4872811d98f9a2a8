"""The master problem of the decomposition: a CP-SAT model of who goes where in each turn."""
