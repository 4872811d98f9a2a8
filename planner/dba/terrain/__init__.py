"""Making a battlefield: choosing the pieces, rolling for them and placing them."""
