"""Plans that are built directly, without the solver, by prioritized planning: one team after another."""
