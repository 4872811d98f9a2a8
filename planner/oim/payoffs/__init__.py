"""Each side's exact best answer to what the other does."""
