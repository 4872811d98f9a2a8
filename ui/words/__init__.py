"""Answers laid out as lines and tables, for both the commands and the pages."""
