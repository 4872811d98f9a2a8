"""DBA answers in words."""
