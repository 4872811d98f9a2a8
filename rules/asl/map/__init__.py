"""The map: hexes, their terrain, and boards joined together."""
