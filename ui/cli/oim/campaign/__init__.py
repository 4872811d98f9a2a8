"""The `planner oim campaign` commands."""
