"""The map: its hexes, their terrain, and where each board lies."""
