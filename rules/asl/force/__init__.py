"""A whole force's move: its file, its units and weapons, and the referee of a plan."""
