"""Where two armies may stand: base edges, camps, zones, garrisons, landings and the swap."""
