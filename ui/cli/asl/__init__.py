"""The `planner asl` commands."""
