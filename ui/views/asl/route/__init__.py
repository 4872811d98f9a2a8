"""The part of the page that answers a question about one stack."""
