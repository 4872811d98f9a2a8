"""Reading VASL board archives. Only this package needs numpy."""
