"""Finding, reading and keeping boards."""
