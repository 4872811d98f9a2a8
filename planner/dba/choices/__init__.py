"""The choices before a battle that are made by playing it: the terrain, and the options of a list."""
