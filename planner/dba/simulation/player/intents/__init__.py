"""The kinds of thing that are worth doing in a bound, each with its value and its moves."""
