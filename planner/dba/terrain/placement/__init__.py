"""Placing the pieces on the table."""
