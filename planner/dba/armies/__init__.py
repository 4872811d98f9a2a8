"""Armies by name, in files and in sheets, and the odds of a fight."""
