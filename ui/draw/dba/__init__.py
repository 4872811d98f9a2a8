"""Drawings of a DBA table."""
