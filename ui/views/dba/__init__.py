"""The DBA page."""
