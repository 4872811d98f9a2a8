"""The sequence of play in 3.0: actions, what is legal now, and a battle as its start and its log."""
