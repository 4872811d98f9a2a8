"""Combat and command."""
