"""The places that an element or a camp may be given."""
