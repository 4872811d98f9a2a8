"""The special moves, each found by the route search in that move's manner."""
