"""The DBA page's "Set up": the terrain, the armies and their deployment."""
