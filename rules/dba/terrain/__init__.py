"""The terrain rules: what may be chosen, how large it may be, and where it may lie."""
