"""Advanced Squad Leader: infantry movement. `referee` replays a finished answer."""
