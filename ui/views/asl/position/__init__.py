"""The panels that open and change the position, for a stack and a force alike."""
