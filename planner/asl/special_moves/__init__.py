"""The special moves, each found by the route search under that move's limits."""
