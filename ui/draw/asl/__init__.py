"""The ASL map: its terrain, and the answers drawn over it."""
