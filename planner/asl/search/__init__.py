"""The exact search over the map graph, which routes, special moves and force plans share."""
