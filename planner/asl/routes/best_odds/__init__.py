"""The search for the route with the highest chance of arriving."""
