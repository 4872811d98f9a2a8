"""The search over whole plans: a first plan, large neighbourhood search, and the proof."""
