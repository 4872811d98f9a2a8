"""Advanced Squad Leader: infantry movement, sight and fire. `movement.referee` replays a finished answer."""
