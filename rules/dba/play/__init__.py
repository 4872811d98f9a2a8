"""A 3.0 battle under way: its state, the ground, and how elements stand to each other."""
