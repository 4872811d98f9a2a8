"""What is best: graphs and searches built from `rules`, and the files that feed them."""
