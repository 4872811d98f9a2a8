"""One round between two elements: support, factors, results and the dice."""
