"""Drawings of a split, and cards of its forces."""
