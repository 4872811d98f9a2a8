"""The Ogniem i Mieczem page."""
