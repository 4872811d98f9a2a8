"""Ogniem i Mieczem: army lists, rosters, and the Moldavian campaign's losses and score."""
