"""The pieces of terrain before they are placed."""
