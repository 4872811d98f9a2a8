"""The parts of the split view: its settings, its map, and the answers against an enemy who thinks."""
