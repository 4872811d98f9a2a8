"""The part of the page that plans a whole force's move."""
