"""The split of an army between tasks, and what it can expect."""
