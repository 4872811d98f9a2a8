"""Troops, army lists and combat."""
