"""The best legal deployment of two armies."""
