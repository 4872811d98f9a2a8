"""What matters on the table now."""
