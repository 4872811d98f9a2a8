"""Ogniem i Mieczem answers in words."""
