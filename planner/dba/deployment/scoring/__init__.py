"""The score of a deployment."""
