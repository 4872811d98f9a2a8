"""The page that plans a whole force's move."""
