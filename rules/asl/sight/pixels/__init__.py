"""The map as pixels, and the rays that are laid over them."""
