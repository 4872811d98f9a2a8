"""Drawings of a split and of a campaign's map, and cards of their forces."""
