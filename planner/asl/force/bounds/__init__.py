"""What holds for every plan: the least turns, the legs that each mover could use, and who can never arrive."""
