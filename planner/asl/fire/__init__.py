"""Lines of sight and enemy fire."""
