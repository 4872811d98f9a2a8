"""Recoils, flights and pursuits."""
