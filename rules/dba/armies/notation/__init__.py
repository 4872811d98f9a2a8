"""Army lists as players write them."""
