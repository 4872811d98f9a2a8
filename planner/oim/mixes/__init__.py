"""What to do against an enemy who thinks: the mix, its dice, and the steadiest split."""
