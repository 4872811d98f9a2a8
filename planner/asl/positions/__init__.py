"""Changing a position as a player does at the table, and the sample position."""
