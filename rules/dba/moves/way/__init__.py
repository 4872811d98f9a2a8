"""The way that a move takes over the table, and all that it meets there: going, obstacles and threat zones."""
