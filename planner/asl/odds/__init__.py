"""The chance of arriving, in a player's words."""
