"""The ASL page."""
