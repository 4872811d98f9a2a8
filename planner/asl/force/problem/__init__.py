"""A force's question in numbers: its places, the legs between them, what each unit can do, and the time allowed."""
