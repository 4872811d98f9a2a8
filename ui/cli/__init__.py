"""The `planner` program. Solvers and Streamlit are imported inside the commands, to keep `--help` quick."""
