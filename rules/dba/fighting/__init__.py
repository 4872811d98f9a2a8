"""Shooting and close combat on the table, the moves that follow from them, and victory."""
