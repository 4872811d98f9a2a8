"""Playing a deployed battle many times, with an automatic player on each side."""
