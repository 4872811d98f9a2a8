"""Playing a battle by hand: what a drag means, and the choices that a player has."""
