"""Choosing a deployment by playing it."""
