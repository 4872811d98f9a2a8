"""The `planner dba` commands."""
