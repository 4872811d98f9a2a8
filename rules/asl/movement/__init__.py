"""Infantry movement: allowances, the cost of each step, and the referee of a move."""
