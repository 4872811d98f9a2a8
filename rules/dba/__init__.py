"""De Bellis Antiquitatis, editions 3.0 and 2.2: setting up. `referee` judges a finished table."""
