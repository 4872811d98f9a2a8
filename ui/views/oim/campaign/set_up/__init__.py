"""Setting up a campaign, and correcting its set-up."""
