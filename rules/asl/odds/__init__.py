"""The chance that a stack arrives: the results of fire, and the worst that the defender can do."""
