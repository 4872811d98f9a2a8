"""The tactical moves of a 3.0 battle. `referee` judges a move, prices it and carries it out."""
