"""The campaign: its map and set-up, the entries of its log, and what each entry does."""
