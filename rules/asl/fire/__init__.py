"""Fire at moving infantry."""
