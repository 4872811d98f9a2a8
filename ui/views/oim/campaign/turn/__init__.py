"""What the umpire does in a turn: forming forces, giving orders and settling contacts."""
