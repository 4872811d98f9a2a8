"""The clickable map, and what a click on it does."""
