"""The chance of arriving in a player's words, and the search for the route with the best odds."""
