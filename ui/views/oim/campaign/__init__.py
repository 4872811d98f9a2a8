"""The umpire's page."""
