"""ASL answers in words."""
