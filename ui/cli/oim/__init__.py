"""The `planner oim` commands."""
