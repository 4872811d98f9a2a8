"""Reading VASL's saved games and logs, as one side sees them."""
