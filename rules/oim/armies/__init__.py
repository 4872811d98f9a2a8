"""Army lists, rosters, and their referee."""
