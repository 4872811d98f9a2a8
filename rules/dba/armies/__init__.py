"""Troop types, army lists and allies."""
