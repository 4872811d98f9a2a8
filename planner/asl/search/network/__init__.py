"""The map graph as the search reads it: numbered nodes and lists of steps, weighted by MF, fire and crowds."""
