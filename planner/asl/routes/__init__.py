"""One stack's route, its reach, and the cost of a path."""
