"""What is legal, and why: rule tables, frozen models and referees. No solver, no files, no screen."""
