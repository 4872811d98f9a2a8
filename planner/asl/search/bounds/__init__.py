"""Bounds that let the search drop a way early: on the turns that it still needs, and on the risk that lies ahead."""
