"""A plan for a whole force. `docs/asl-plan.md` describes the method."""
