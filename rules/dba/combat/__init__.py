"""Contact and support, combat factors and results, and command range."""
