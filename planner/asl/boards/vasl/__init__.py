"""Reading VASL board archives, with their overlays and their artwork."""
