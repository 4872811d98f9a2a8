"""The best roster, and the check of a player's own."""
