"""The best use of a bound's PIPs."""
